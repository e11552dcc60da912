"""The session's inbox: it reports once a tick, delivers each flush, and answers questions."""

from collections.abc import Callable

from actors import messages as m
from actors.inboxes import Inboxes
from actors.observe.events import SessionJoined
from actors.session.connection import Connection, Progress
from actors.session.delivery import Delivery
from actors.session.reading import Reading
from actors.session.seats import Seats
from actors.session.tally import RefusalTally, TickTally, take_link_stats
from driftlands.content.model import Content
from driftlands.world.entries import Access
from driftlands.world.inputs import AccessChanged, Forgotten
from driftlands.world.journal import Loggable
from driftlands.world.outcomes import PlayerJoined
from transport.records import Announcement, Close


class Session:
    """It outlasts a restart, and so does its word on who may join. `clock` is monotonic seconds."""

    def __init__(
        self,
        content: Content,
        access: Access,
        to: Inboxes,
        *,
        clock: Callable[[], float],
        log: Callable[[Loggable], None],
        is_known: Callable[[str], bool],
    ) -> None:
        self._netcode, self._to, self._clock, self._log = content.netcode, to, clock, log
        self._refusals, self._ticks = RefusalTally(), TickTally()
        self.seats = Seats(content, access, clock, log, self._refusals, is_known)
        self._delivery = Delivery(content, self.seats, clock)
        self._reading = Reading(content, self.seats, clock, self._refusals, self._delivery.say, log)
        self._world_is_awake = False
        self._dismissed: Close | None = None
        self._savers: list[m.Reply[None]] = []
        self._savers_reported = 0

    @property
    def has_work(self) -> bool:
        return bool(self.seats.connections or self.seats.arrivals or self._savers)

    def step(self, message: m.ToSession) -> m.SessionReport | None:
        if isinstance(message, m.Tick):
            return self._report()
        if isinstance(message, m.TimedFlush):
            self._deliver(message)
        else:
            self._attend(message)
        if not self._world_is_awake and self.has_work:
            self._world_is_awake = True
            self._to.commit.post(m.Wake())
        return None

    def _attend(self, message: m.ToSession) -> None:
        seats = self.seats
        match message:
            case m.Connect(link, reply):
                if self._dismissed:
                    link.hang_up(self._dismissed, self._dismissed.words)
                else:
                    seats.open(link)
                reply(None)
            case m.TakeRoster(reply):
                names = {each.player: each.name for each in self._seated()}
                rtts_s = {each.player: each.last_rtt_s for each in self._seated()}
                reply(m.Roster(seats.access, names, seats.waiting, rtts_s))
            case m.Announce(text, reply):
                reply(self._announce(text))
            case m.ChangeAccess(change, reply):
                seats.change_access(change(seats.access))
                reply(None)
            case m.Kick(player, reply):
                if holder := seats.holder_of(player):
                    seats.hang_up(holder, Close.KICKED)
                reply(None)
            case m.Forget(player, reply):
                seats.arrivals.append(Forgotten(player))
                reply(None)
            case m.SaveNow(reply):
                self._savers.append(reply)
            case m.Restarted(saved_access, words):
                self._hang_up_all(Close.HOST_STOPPING, words)
                seats.arrivals = [AccessChanged(seats.access)] * (seats.access != saved_access)
                self._world_is_awake, self._savers_reported = False, 0
            case m.Dismiss(close, words, reply):
                self._dismissed = self._dismissed or close
                self._hang_up_all(close, words)
                reply(None)

    def _announce(self, text: str) -> int:
        for connection in (seated := self._seated()):
            connection.owed.append(Announcement(text))
        return len(seated)

    def _seated(self) -> list[Connection]:
        return [each for each in self.seats.connections.values() if each.slot is not None]

    def _report(self) -> m.SessionReport:
        poses = self._reading.read_all()
        self.seats.keep_time()
        self._savers_reported = len(self._savers)
        return m.SessionReport(
            poses,
            self.seats.take_arrivals(),
            connected=bool(self.seats.connections),
            save_now=bool(self._savers),
        )

    def _deliver(self, timed: m.TimedFlush) -> None:
        flush = timed.flush
        self._delivery.deliver(flush)
        self._account_for(flush)
        self._world_is_awake = not flush.resting
        # This drain's save is already in the flusher's inbox, so these come in behind it.
        while self._savers_reported:
            self._savers_reported -= 1
            self._to.flusher.post(m.WhenSaved(self._savers.pop(0)))
        if flush.tick % self._netcode.tick_rate == 0 or flush.resting:
            self.log_figures()
        self._ticks.count(timed, self._clock())
        if len(self._ticks) >= self._netcode.tick_rate or flush.resting or timed.last:
            self._log(self._ticks.summary())
            self._ticks = TickTally()

    def _hang_up_all(self, close: Close, words: str) -> None:
        for connection in list(self.seats.connections.values()):
            self.seats.hang_up(connection, close, words)
        self.log_figures()

    def log_figures(self) -> None:
        for connection in self.seats.connections.values():
            if connection.joined_s is not None:
                self._log(take_link_stats(connection))
        for refusals in self._refusals.take():
            self._log(refusals)
            if holder := self.seats.holder_of(refusals.player):
                holder.turned_away[refusals.action, refusals.kind, refusals.rule] += refusals.count

    def _account_for(self, flush: m.Flush) -> None:
        for outcome, _, _ in flush.told:
            if isinstance(outcome, PlayerJoined):
                self._note_join(outcome.player.hex())
        for intent, kind, reason in flush.rejections:
            self._refusals.count("rejected", reason.name, kind, intent.player)
        for number, rule in flush.refused_poses:
            connection = self.seats.connections.get(number)
            player = connection.player if connection else ""
            self._refusals.count(
                "snapped" if rule == "absent_land" else "ignored", rule, "Pose", player
            )
        for event in flush.journal:
            self._log(event)

    def _note_join(self, player: str) -> None:
        connection = self.seats.holder_of(player)
        if connection and connection.slot is not None and connection.progress is Progress.LIVE:
            connection.joined_s = self._clock()
            join_ms = round((connection.joined_s - connection.opened_s) * 1000, 1)
            self._log(SessionJoined(player, connection.name, connection.slot, join_ms))
