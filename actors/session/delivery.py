"""From what a drain did to what each client is sent."""

from collections.abc import Callable

from actors.messages import Flush, Joining
from actors.session.connection import Behind, Connection, Hangup, Progress
from actors.session.outbox import document_chunks, layout_chunks, state_records
from actors.session.seats import Seats
from driftlands.content.model import Content
from driftlands.world.fields import NOBODY
from driftlands.world.outcomes import CommandRejected
from transport import records as r
from transport.codec import encode_outcome, encode_record
from transport.records import Close

_HEARING = (Progress.SYNCING, Progress.LIVE)


class Delivery:
    def __init__(self, content: Content, seats: Seats, clock: Callable[[], float]) -> None:
        self._content, self._netcode = content, content.netcode
        self._seats, self._clock = seats, clock
        self._most_backlog_bytes = min(self._netcode.send_queue_bytes, r.MAX_HOST_MESSAGE_BYTES)
        self._chat: list[bytes] = []

    def say(self, said: r.Said) -> None:
        self._chat.append(encode_record(said))

    def deliver(self, flush: Flush) -> None:
        """Queue one drain's records for everyone, and send each client its one message."""
        shared, private = self._encode(flush)
        layouts = layout_chunks(self._content, flush.state) if flush.state.layouts else None
        for connection in self._seats.connections.values():
            if connection.progress in _HEARING:
                connection.outbox.add(private.get(connection.number, shared))
                if layouts:
                    connection.outbox.add_layouts(layouts)
        if flush.joining:
            self._start_syncing(flush.joining, flush.tick)
        for connection in list(self._seats.connections.values()):
            if connection.owed and connection.progress in _HEARING:
                self._answer(connection, flush.tick)
            self._send(connection)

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
            if connection := self._seats.connections.get(number):
                connection.progress = Progress.SYNCING
                connection.outbox.add_snapshot(snapshot)
                connection.outbox.add(baseline)
                connection.outbox.add_layouts(layouts)

    def _answer(self, connection: Connection, tick: int) -> None:
        """The session's own answers go last, and wait for a client's snapshot to be queued."""
        slot = NOBODY if connection.slot is None else connection.slot
        owed, connection.owed = connection.owed, []
        records = (r.Pong(each.token, tick) if isinstance(each, r.Ping) else each for each in owed)
        connection.outbox.add(
            [
                encode_outcome(slot, each)
                if isinstance(each, CommandRejected)
                else encode_record(each)
                for each in records
            ]
        )

    def _send(self, connection: Connection) -> None:
        """A link is handed little more than it has taken, so that its progress shows soon."""
        outbox, netcode = connection.outbox, self._netcode
        backlog_bytes = connection.link.backlog_bytes
        if backlog_bytes + outbox.size <= netcode.send_queue_bytes:
            connection.behind = None
        elif self._has_stalled(connection, backlog_bytes + outbox.size):
            self._seats.refuse(connection, Hangup(Close.TOO_SLOW, "send_queue_full"))
            return
        if outbox.size and backlog_bytes <= self._most_backlog_bytes:
            message = outbox.next_message()
            connection.bytes_out += len(message)
            connection.link.send(message)
            if connection.progress is Progress.SYNCING:
                connection.synced_s = self._clock()
                if outbox.snapshot_is_sent:
                    connection.progress = Progress.LIVE

    def _has_stalled(self, connection: Connection, behind_bytes: int) -> bool:
        """A client may be any way behind, as a joiner is, for as long as it keeps gaining."""
        if connection.behind is None or behind_bytes < connection.behind.least_bytes:
            connection.behind = Behind(behind_bytes, self._clock())
        return self._clock() - connection.behind.since_s > self._netcode.send_stall_s
