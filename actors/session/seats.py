"""Connections and their slots: seating them, timing them out, and letting them go."""

import itertools
from collections.abc import Callable

from actors.observe.events import SessionLeft, SessionWaiting
from actors.session import admission
from actors.session.connection import Allowance, Connection, Hangup, Link, Progress
from actors.session.intake import visible_name
from actors.session.outbox import document_chunks
from actors.session.tally import RefusalTally
from driftlands.content.model import Content
from driftlands.world.entries import Access
from driftlands.world.inputs import AccessChanged, Arrival, Arrived, Left
from driftlands.world.journal import Loggable
from transport.codec import encode_record
from transport.records import PROTOCOL, Close, DocumentKind, Hello, Welcome

_TOO_MANY = "Many new players have joined this world lately. Try again in a few minutes."
WAITING_WORDS = "Waiting for the host to let you in."
NOBODY_NEW_WORDS = "This world is not taking new players."
_MOST_WAITING = 20


class Seats:
    """`arrivals` is what the commit channel has yet to be told, in order."""

    def __init__(
        self,
        content: Content,
        access: Access,
        clock: Callable[[], float],
        log: Callable[[Loggable], None],
        refusals: RefusalTally,
        is_known: Callable[[str], bool],
    ) -> None:
        self._content, self._netcode = content, content.netcode
        self._clock, self._log, self._refusals = clock, log, refusals
        self._is_known = is_known
        per_s, burst = self._netcode.new_players_per_hour / 3600, self._netcode.new_player_burst
        self._newcomers = Allowance(per_s, burst, clock())
        self._numbers, self._pinged_s = itertools.count(1), clock()
        self.access = access
        self.connections: dict[int, Connection] = {}
        self.arrivals: list[Arrival] = []
        self._waiting: dict[str, str] = {}

    @property
    def waiting(self) -> dict[str, str]:
        """The names, by id, of the newcomers who have asked to be approved. The latest is last."""
        return {
            player: name
            for player, name in self._waiting.items()
            if not (player in self.access.banned or self._is_welcome(player))
        }

    def open(self, link: Link) -> None:
        netcode, now_s, number = self._netcode, self._clock(), next(self._numbers)
        records = Allowance(netcode.max_records_per_s, netcode.flood_burst_records, now_s)
        chat = Allowance(netcode.chat_per_s, netcode.chat_burst, now_s)
        if not self.connections:
            self._pinged_s = now_s
        self.connections[number] = Connection(number, link, records, chat, now_s, now_s, now_s)

    def take_arrivals(self) -> tuple[Arrival, ...]:
        arrivals, self.arrivals = tuple(self.arrivals), []
        return arrivals

    def holder_of(self, player: str) -> Connection | None:
        seated = (each for each in self.connections.values() if each.slot is not None)
        return next((each for each in seated if each.player == player), None)

    def change_access(self, access: Access) -> None:
        if access != self.access:
            self.access = access
            self.arrivals.append(AccessChanged(access))

    def greet(self, connection: Connection, hello: Hello) -> None:
        connection.player = admission.player_for(self.access, hello)
        if hello.data_hash not in (0, self._content.data_hash):
            raise Hangup(Close.CONFIG_VERSION, "data_hash", "Hello")
        typed = visible_name(hello.name) or f"Drifter {connection.player[:4]}"
        connection.name = self.access.names.get(connection.player, typed)
        if not self._is_welcome(connection.player):
            self._keep_out(connection)
            return
        connection.hello, connection.progress = hello, Progress.WAITING
        if holder := self.holder_of(connection.player):
            holder.link.ping()
        self._try_to_seat(connection, hello)

    def _is_welcome(self, player: str) -> bool:
        return self._is_known(player) or admission.takes_newcomer(self.access, player)

    def _keep_out(self, connection: Connection) -> None:
        """Clients try again by themselves after this close, and so come in once they may."""
        rule, words = "nobody_new", NOBODY_NEW_WORDS
        if self.access.joining == "approved":
            rule, words, others = "not_approved", WAITING_WORDS, self.waiting
            if others.pop(connection.player, None) is None:
                self._log(SessionWaiting(connection.player, connection.name))
            latest = [*others.items(), (connection.player, connection.name)]
            self._waiting = dict(latest[-_MOST_WAITING:])
        self.refuse(connection, Hangup(Close.HOST_STOPPING, rule, "Hello"), words)

    def _try_to_seat(self, connection: Connection, hello: Hello) -> None:
        """Seat it, refuse it, or leave it waiting for its key's holder to answer a ping."""
        netcode, now_s = self._netcode, self._clock()
        # A ban, a new code or a recovery may have come while it waited.
        connection.player = admission.player_for(self.access, hello)
        if holder := self.holder_of(connection.player):
            idle = now_s - holder.last_record_s >= netcode.seat_idle_s
            if not idle and holder.last_pong_s > connection.opened_s:
                raise Hangup(Close.KEY_IN_USE, "key_in_use", "Hello")
            if (
                not idle
                and now_s - max(connection.opened_s, holder.opened_s) < netcode.seat_probe_s
            ):
                return
            self.hang_up(holder, Close.SEAT_TAKEN)
        taken = {each.slot for each in self.connections.values()}
        slot = next((slot for slot in range(netcode.max_players) if slot not in taken), None)
        if slot is None:
            raise Hangup(Close.WORLD_FULL, "world_full", "Hello")
        if not (self._is_known(connection.player) or self._newcomers.spend(1, now_s)):
            # Clients try again by themselves after this close.
            self.refuse(connection, Hangup(Close.HOST_STOPPING, "new_players", "Hello"), _TOO_MANY)
            return
        self.change_access(admission.redeem(self.access, hello))
        connection.slot, connection.progress = slot, Progress.SEATED
        self.arrivals.append(Arrived(connection.number, slot, connection.player, connection.name))
        self._welcome(connection, slot, with_content=hello.data_hash == 0)

    def _welcome(self, connection: Connection, slot: int, *, with_content: bool) -> None:
        content, player = self._content, bytes.fromhex(connection.player)
        welcome = Welcome(PROTOCOL, slot, player, self._netcode.tick_rate, content.data_hash)
        connection.outbox.add([encode_record(welcome)])
        if with_content:
            connection.outbox.add(document_chunks(content, DocumentKind.CONTENT, content.document))

    def keep_time(self) -> None:
        """All are pinged in one tick, so that their pongs can share a wake-up."""
        now_s = self._clock()
        if is_a_beat := (now_s - self._pinged_s) * 1000 >= self._netcode.heartbeat_ms:
            self._pinged_s = now_s
        for connection in list(self.connections.values()):
            try:
                if is_a_beat:
                    self._take_pulse(connection, now_s)
                if connection.joined_s is None:
                    self._follow_joining(connection, now_s)
            except Hangup as hangup:
                self.refuse(connection, hangup)

    def _take_pulse(self, connection: Connection, now_s: float) -> None:
        connection.link.ping()
        heard_s = max(connection.last_pong_s, connection.last_record_s)
        if (now_s - heard_s) * 1000 > self._netcode.disconnect_timeout_ms:
            raise Hangup(Close.TIMED_OUT, "no_heartbeat")

    def _follow_joining(self, connection: Connection, now_s: float) -> None:
        netcode, age_s = self._netcode, now_s - connection.opened_s
        if connection.progress is Progress.GREETING and age_s > netcode.hello_timeout_s:
            raise Hangup(Close.TIMED_OUT, "no_hello")
        if now_s - (connection.synced_s or connection.opened_s) > netcode.ready_timeout_s:
            raise Hangup(Close.TIMED_OUT, "not_ready")
        if connection.progress is Progress.WAITING and connection.hello:
            self._try_to_seat(connection, connection.hello)

    def refuse(self, connection: Connection, hangup: Hangup, words: str = "") -> None:
        if connection.progress is not Progress.CLOSED:
            self._refusals.count("closed", hangup.rule, hangup.kind, connection.player)
            self.hang_up(connection, hangup.close, words or hangup.words)

    def hang_up(self, connection: Connection, close: Close, words: str = "") -> None:
        if connection.progress is not Progress.CLOSED:
            connection.link.hang_up(close, words or close.words)
            self.release(connection, close.name.lower())

    def release(self, connection: Connection, reason: str) -> None:
        """The connection has ended. Doing this twice, or late, touches no other connection."""
        if connection.progress is Progress.CLOSED:
            return
        connection.progress = Progress.CLOSED
        del self.connections[connection.number]
        if connection.slot is not None:
            self.arrivals.append(Left(connection.number))
        if connection.joined_s is not None:
            played_s = round(self._clock() - connection.joined_s, 1)
            self._log(SessionLeft(connection.player, connection.name, reason, played_s))
