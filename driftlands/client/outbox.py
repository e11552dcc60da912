"""What a client has yet to send, and the commands that still await their answers."""

import struct
from collections import deque
from collections.abc import Callable, Generator
from typing import Any

import trio

from driftlands.client.errors import Disconnected, Rejected
from driftlands.world.commands import Command
from driftlands.world.fields import Message
from driftlands.world.reasons import Reason
from transport.codec import encode_command, encode_record
from transport.records import ClientRecord

MAX_MESSAGE_BYTES = 4096
MAX_UNANSWERED = 4096

_REASONS = {reason.value: reason for reason in Reason}


class Ticket:
    """One command's fate. Read it, or await it: that raises Rejected or Disconnected.

    `answered` turns true exactly once. The command was then `accepted`, or rejected for `reason`,
    or `lost` with the connection, in which case it may or may not have run. One that the client
    knew to be hopeless is rejected at once, unsent, and has `seq` 0.
    """

    def __init__(self, command: Command, seq: int, windup_s: float) -> None:
        self.command = command
        self.seq = seq
        self.answered = False
        self.accepted = False
        self.reason: Reason | int | None = None
        self.latency_s: float | None = None
        """From send to answer, less any windup."""
        self._windup_s = windup_s
        self._sent_s = 0.0
        self._watchers: list[Callable[[], None]] = []

    @property
    def lost(self) -> bool:
        return self.answered and not self.accepted and self.reason is None

    def when_answered(self, callback: Callable[[], None]) -> None:
        if self.answered:
            callback()
        else:
            self._watchers.append(callback)

    def __await__(self) -> Generator[Any, None, None]:
        answered = trio.Event()
        self.when_answered(answered.set)
        yield from answered.wait().__await__()
        if self.reason is not None:
            raise Rejected(self.reason)
        if not self.accepted:
            raise Disconnected("The connection ended before the host answered.")

    def __repr__(self) -> str:
        fate = "accepted" if self.accepted else "lost" if self.lost else self.reason or "waiting"
        return f"<Ticket {self.seq} {self.command}: {fate!r}>"

    def _settle(self, accepted: bool, reason: Reason | int | None) -> None:
        self.answered, self.accepted, self.reason = True, accepted, reason
        while self._watchers:
            self._watchers.pop(0)()


class Outbox:
    """Numbers commands, packs records into messages, and matches answers to tickets."""

    def __init__(self) -> None:
        self.is_open = False
        self.unanswered: dict[int, Ticket] = {}
        self.on_answer: Callable[[Ticket], None] = lambda ticket: None
        self.features: tuple[str, ...] = ()
        self._last_seq = 0
        self._queue: deque[tuple[bytes, Ticket | None]] = deque(maxlen=2 * MAX_UNANSWERED)

    def open(self) -> None:
        self.is_open, self.features, self._last_seq = True, (), 0

    def close(self) -> None:
        self.is_open = False
        self._queue.clear()
        while self.unanswered:
            self._lose_oldest()

    def host_knows(self, kind: type[Message]) -> bool:
        return kind.feature is None or kind.feature in self.features

    def send(self, record: ClientRecord) -> None:
        if self.is_open and self.host_knows(type(record)):
            self._queue.append((encode_record(record), None))

    def submit(self, command: Command, windup_s: float = 0.0) -> Ticket:
        if not self.is_open:
            return self.refuse(command, None)
        if not self.host_knows(type(command)):
            return self.refuse(command, Reason.Invalid)
        ticket = Ticket(command, self._last_seq + 1, windup_s)
        try:
            self._queue.append((encode_command(ticket.seq, command), ticket))
        except (struct.error, OverflowError):
            raise ValueError(f"A number in {command} does not fit its field.") from None
        self._last_seq = ticket.seq
        self.unanswered[ticket.seq] = ticket
        if len(self.unanswered) > MAX_UNANSWERED:
            self._lose_oldest()
        return ticket

    def refuse(self, command: Command, reason: Reason | None) -> Ticket:
        """A ticket for a command that is not worth sending."""
        ticket = Ticket(command, 0, 0.0)
        ticket._settle(False, reason)
        return ticket

    def answer(self, seq: int, reason: int | None, now_s: float) -> None:
        if ticket := self.unanswered.pop(seq, None):
            ticket.latency_s = max(0.0, now_s - ticket._sent_s - ticket._windup_s)
            ticket._settle(reason is None, None if reason is None else _REASONS.get(reason, reason))
            self.on_answer(ticket)

    def take_message(self, now_s: float) -> bytes | None:
        message = b""
        while self._queue and len(message) + len(self._queue[0][0]) <= MAX_MESSAGE_BYTES:
            record, ticket = self._queue.popleft()
            message += record
            if ticket:
                ticket._sent_s = now_s
        return message or None

    def _lose_oldest(self) -> None:
        self.unanswered.pop(next(iter(self.unanswered)))._settle(False, None)
