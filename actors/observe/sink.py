"""Where log lines go. A pipe that stalls or closes costs lines, and never delays the game."""

import contextlib
import io
import json
import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from typing import IO, Any

import msgspec
import structlog
from structlog.typing import EventDict

MAX_QUEUED_LINES = 16_384
DRAIN_TIMEOUT_S = 1.0
# Each wake-up of the thread takes the interpreter from the tick, so lines gather for this long.
_BATCH_S = 0.08

# A person at a terminal wants who came and went, and what is wrong. The rest is for programs.
_NOT_FOR_A_TERMINAL = {
    "host_started",
    "host_ready",
    "host_stopped",
    "world_started",
    "world_skipped",  # standard error has said so
    "tick_stats",
    "link_stats",
    "combat",
    "economy",
    "tide",
}

_stamp = structlog.processors.TimeStamper(fmt="iso", utc=True)
_encode_json = msgspec.json.Encoder(enc_hook=str).encode
_for_terminal = structlog.dev.ConsoleRenderer(
    colors=False,
    sort_keys=False,
    pad_event_to=14,
    pad_level=False,
    exception_formatter=structlog.dev.plain_traceback,
)


@contextlib.contextmanager
def logging_to(stream: IO[Any] | io.TextIOBase) -> Iterator["Sink"]:
    """Send structlog's events to `stream`: readable lines on a terminal, JSON lines elsewhere."""
    previous = structlog.get_config()
    sink = Sink(stream)
    structlog.configure(
        processors=[structlog.processors.format_exc_info, sink.render],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_names: sink,
    )
    try:
        yield sink
    finally:
        structlog.configure(**previous)
        sink.close()


class Sink:
    """A bounded queue of rendered lines, and the thread that writes them."""

    def __init__(self, stream: IO[Any] | io.TextIOBase) -> None:
        self._is_terminal = stream.isatty()
        # Write below Python's buffer: a thread stuck holding its lock would abort the exit.
        binary: Any = getattr(stream, "buffer", stream)
        self._file = getattr(binary, "raw", binary)
        self._lines: deque[bytes] = deque()
        self._dropped = 0  # counted by those who log
        self._unwritten = 0  # counted by the thread
        self._reported = 0
        self._is_mid_line = False
        self._has_lines = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="log sink", daemon=True)
        self._thread.start()

    @property
    def lost_lines(self) -> int:
        return self._dropped + self._unwritten

    def render(self, _logger: object, level: str, event: EventDict) -> bytes:
        line: EventDict = {"event": event.get("event"), "level": level, **event}
        return _readable_line(line) if self._is_terminal else _json_line(_stamp(None, level, line))

    def queue(self, line: bytes) -> None:
        if len(self._lines) >= MAX_QUEUED_LINES:
            self._dropped += 1
        else:
            self._lines.append(line)
        if not self._has_lines.is_set():
            self._has_lines.set()

    info = warning = error = critical = queue  # the names by which structlog calls

    def close(self) -> None:
        self._closing.set()
        self._has_lines.set()
        self._thread.join(DRAIN_TIMEOUT_S)

    def _run(self) -> None:
        while not self._closing.is_set():
            self._has_lines.wait()
            self._closing.wait(_BATCH_S)
            if not self._lines:  # while they keep coming, nobody has to wake this thread
                self._has_lines.clear()
            self._write_batch()
        self._write_batch()

    def _write_batch(self) -> None:
        dropped = self._dropped  # what is dropped during this write belongs after the next batch
        lines = [self._lines.popleft() for _ in range(len(self._lines))]
        self._unwritten += self._write(lines)
        unreported = dropped + self._unwritten - self._reported
        if unreported:
            report = self.render(None, "warning", {"event": "log_lines_lost", "count": unreported})
            if not self._write([report]):
                self._reported += unreported

    def _write(self, lines: list[bytes]) -> int:
        """Write the lines, and say how many of them did not get out whole."""
        if not lines:
            return 0
        data = b"\n" * self._is_mid_line + b"\n".join(lines) + b"\n"
        written = 0
        with contextlib.suppress(OSError, ValueError):  # a broken pipe, a full disk, a closed file
            while written < len(data):
                written += self._write_some(data[written:])
            self._file.flush()
        if written:
            self._is_mid_line = not data.endswith(b"\n", 0, written)
        return min(len(lines), data.count(b"\n", written))

    def _write_some(self, data: bytes) -> int:
        if isinstance(self._file, io.TextIOBase):
            self._file.write(data.decode())
            return len(data)
        written: int | None = self._file.write(data)
        if written is None:  # a full pipe that another program has made non-blocking
            time.sleep(_BATCH_S)
        return written or 0


def _json_line(event: EventDict) -> bytes:
    try:
        return _encode_json(event)
    except UnicodeEncodeError:  # a file name that is not valid Unicode
        return json.dumps(event, default=str).encode()


def _readable_line(event: EventDict) -> bytes:
    is_routine_refusal = event["event"] == "refused" and event["action"] != "closed"
    if event["event"] in _NOT_FOR_A_TERMINAL or is_routine_refusal:
        raise structlog.DropEvent
    event = {key: value for key, value in event.items() if key != "tick" and value != ""}
    event["timestamp"] = time.strftime("%H:%M:%S")
    if "player" in event:
        event["player"] = event["player"][:8]
    if "traceback" in event:
        event["exception"] = event.pop("traceback").rstrip()
    # The renderer quotes a value's line breaks, so those that remain are a traceback's own.
    text = _for_terminal(None, event["level"], event)
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text).encode()
