"""The session: takes clients' messages, reports them once a tick, and delivers each flush."""

import itertools
from collections.abc import Callable

from actors.messages import Flush, Joining, SessionReport
from actors.observe.events import SessionJoined
from actors.session import intake
from actors.session.admission import read_hello
from actors.session.connection import Allowance, Connection, Hangup, Link, State
from actors.session.outbox import document_chunks, layout_chunks, state_records
from actors.session.seats import Seats
from actors.session.tally import RefusalTally, take_link_stats
from driftlands.content.model import Content
from driftlands.world.commands import SessionReady
from driftlands.world.entries import Access
from driftlands.world.fields import NOBODY
from driftlands.world.inputs import Posed, Submitted
from driftlands.world.journal import Event
from driftlands.world.outcomes import CommandRejected, PlayerJoined
from driftlands.world.reasons import Reason
from transport import records as r
from transport.codec import decode_client_message, encode_outcome, encode_record
from transport.layout import Malformed
from transport.records import Close

_HEARING = (State.SYNCING, State.LIVE)


class Session:
    """`clock` is monotonic seconds. `wake` is called when a sleeping world would have work."""

    def __init__(
        self,
        content: Content,
        access: Access,
        *,
        clock: Callable[[], float],
        log: Callable[[Event], None],
        wake: Callable[[], None] = lambda: None,
    ) -> None:
        self._content, self._netcode = content, content.netcode
        self._clock, self._log, self._wake = clock, log, wake
        self._numbers = itertools.count(1)
        self._refusals = RefusalTally()
        self.seats = Seats(content, access, clock, log, self._refusals)
        self._poses: dict[int, Posed] = {}
        self._chat: list[bytes] = []
        self._late: dict[Connection, list[CommandRejected | r.Ping]] = {}
        self._save_now = False

    def open(self, link: Link) -> Connection:
        netcode, now_s = self._netcode, self._clock()
        records = Allowance(netcode.max_records_per_s, netcode.flood_burst_records, now_s)
        chat = Allowance(netcode.chat_per_s, netcode.chat_burst, now_s)
        connection = Connection(
            next(self._numbers), link, records, chat, now_s, now_s, now_s, now_s
        )
        self.seats.connections[connection.number] = connection
        self._wake()
        return connection

    def receive(self, connection: Connection, message: bytes) -> None:
        if connection.state is State.CLOSED:
            return
        connection.bytes_in += len(message)
        connection.last_record_s = now_s = self._clock()
        try:
            hello = read_hello(message) if connection.state is State.GREETING else None
            records = decode_client_message(message)
            if not connection.records.spend(len(records), now_s):
                raise Hangup(Close.FLOODING, "flood")
            if hello:
                self.seats.greet(connection, hello)
            for record in records[1:] if hello else records:
                self._take(connection, record)
        except Malformed:
            self.seats.refuse(connection, Hangup(Close.PROTOCOL_ERROR, "malformed"))
        except Hangup as hangup:
            self.seats.refuse(connection, hangup)

    def pong(self, connection: Connection, rtt_s: float) -> None:
        connection.rtts_s.append(rtt_s)
        connection.last_pong_s = self._clock()

    def save_now(self) -> None:
        self._save_now = True
        self._wake()

    @property
    def has_work(self) -> bool:
        return bool(self.seats.connections or self.seats.arrivals or self._save_now)

    def step(self) -> SessionReport:
        self.seats.keep_time()
        report = SessionReport(
            tuple(self._poses.values()),
            self.seats.take_arrivals(),
            connected=bool(self.seats.connections),
            save_now=self._save_now,
        )
        self._poses, self._save_now = {}, False
        for connection in self.seats.connections.values():
            connection.commands_this_tick = 0
        return report

    def deliver(self, flush: Flush) -> None:
        """Queue one drain's records for everyone, and send each client its one message."""
        shared, private = self._encode(flush)
        layouts = layout_chunks(self._content, flush.state) if flush.state.layouts else None
        for connection in self.seats.connections.values():
            if connection.state in _HEARING:
                connection.outbox.add(private.get(connection.number, shared))
                if layouts:
                    connection.outbox.add_layouts(layouts)
        if flush.joining:
            self._start_syncing(flush.joining, flush.tick)
        if self._late:
            self._answer_late(flush.tick)
        for connection in list(self.seats.connections.values()):
            self._send(connection)
        self._account_for(flush)
        if flush.tick % self._netcode.tick_rate == 0 or flush.resting:
            self.log_figures()

    def log_figures(self) -> None:
        for connection in self.seats.connections.values():
            if connection.joined_s is not None:
                self._log(take_link_stats(connection))
        for refusals in self._refusals.take():
            self._log(refusals)

    def _take(self, connection: Connection, record: r.ClientRecord) -> None:
        try:
            match record:
                case r.Pose():
                    extent = self._content.home.world_half_extent
                    self._poses[connection.number] = intake.check_pose(connection, record, extent)
                case r.Submit():
                    self._submit(connection, record)
                case r.Ping():
                    self._late.setdefault(connection, []).append(record)
                case r.Telemetry():
                    intake.require_finite(record)
                    connection.telemetry = record
                case r.Say():
                    self._say(connection, record)
                case r.Hello():
                    raise Hangup(Close.PROTOCOL_ERROR, "second_hello", "Hello")
        except intake.Dropped as dropped:
            self._refusals.count("dropped", dropped.rule, dropped.kind, connection.player)

    def _submit(self, connection: Connection, submit: r.Submit) -> None:
        command = intake.check_submit(connection, submit, self._netcode)
        connection.commands_this_tick += 1
        if connection.commands_this_tick > self._netcode.max_envelopes_per_tick:
            reason = Reason.RateLimited
        elif connection.state is not State.LIVE:
            reason = Reason.NotReady if isinstance(command, SessionReady) else Reason.ActorDead
        else:
            self.seats.arrivals.append(Submitted(connection.number, submit.client_seq, command))
            return
        self._late.setdefault(connection, []).append(CommandRejected(submit.client_seq, reason))
        self._refusals.count("rejected", reason.name, type(command).__name__, connection.player)

    def _say(self, connection: Connection, say: r.Say) -> None:
        text = intake.plain_text(say.text)
        if connection.joined_s is None or not text:
            raise intake.Dropped("no_body" if text else "empty", "Say")
        if not connection.chat.spend(1, self._clock()):
            raise intake.Dropped("chat_rate", "Say")
        self._chat.append(encode_record(r.Said(bytes.fromhex(connection.player), text)))

    def _encode(self, flush: Flush) -> tuple[list[bytes], dict[int, list[bytes]]]:
        """The records for everyone, encoded once, and the whole list of each who has more."""
        state = flush.state
        eventful = state.rows or state.despawned or flush.told or flush.rejections
        shared = state_records(self._content, flush.tick, state) if eventful else []
        private: dict[int, list[bytes]] = {}

        def add(record: bytes, only: int | None) -> None:
            if only is not None:
                private.setdefault(only, list(shared)).append(record)
                return
            for records in (shared, *private.values()):
                records.append(record)

        for outcome, owner, only in flush.told:
            add(encode_outcome(owner, outcome), only)
        for intent, _, reason in flush.rejections:
            rejected = CommandRejected(intent.client_seq, reason)
            add(encode_outcome(intent.slot, rejected), intent.connection)
        for line in self._chat:
            add(line, None)
        self._chat.clear()
        return shared, private

    def _start_syncing(self, joining: Joining, tick: int) -> None:
        snapshot = document_chunks(self._content, r.DocumentKind.SNAPSHOT, joining.snapshot)
        baseline = state_records(self._content, tick, joining.baseline)
        layouts = layout_chunks(self._content, joining.baseline)
        for number in joining.connections:
            if connection := self.seats.connections.get(number):
                connection.state = State.SYNCING
                connection.outbox.add_snapshot(snapshot)
                connection.outbox.add(baseline)
                connection.outbox.add_layouts(layouts)

    def _answer_late(self, tick: int) -> None:
        """The session's own answers go last, and wait for a client's snapshot to be queued."""
        for connection in list(self._late):
            if connection.state is State.CLOSED:
                del self._late[connection]
            elif connection.state in _HEARING:
                slot = NOBODY if connection.slot is None else connection.slot
                connection.outbox.add(
                    [
                        encode_record(r.Pong(answer.token, tick))
                        if isinstance(answer, r.Ping)
                        else encode_outcome(slot, answer)
                        for answer in self._late.pop(connection)
                    ]
                )

    def _send(self, connection: Connection) -> None:
        """A client that is behind is sent nothing more, and is dropped if it stays so."""
        outbox, netcode = connection.outbox, self._netcode
        backlog_bytes = connection.link.backlog_bytes
        if backlog_bytes + outbox.size <= netcode.send_queue_bytes:
            connection.backed_up_s = None
        elif connection.backed_up_s is None:
            connection.backed_up_s = self._clock()
        elif self._clock() - connection.backed_up_s > netcode.send_stall_s:
            self.seats.refuse(connection, Hangup(Close.TOO_SLOW, "send_queue_full"))
            return
        if outbox.size and backlog_bytes <= netcode.send_queue_bytes:
            message = outbox.next_message()
            connection.bytes_out += len(message)
            connection.link.send(message)
            if connection.state is State.SYNCING and outbox.snapshot_is_sent:
                connection.state = State.LIVE

    def _account_for(self, flush: Flush) -> None:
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
        if connection and connection.slot is not None and connection.state is State.LIVE:
            connection.joined_s = self._clock()
            join_ms = round((connection.joined_s - connection.opened_s) * 1000, 1)
            self._log(SessionJoined(player, connection.name, connection.slot, join_ms))
