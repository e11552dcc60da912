"""Bytes to lines, and lines to events. Whatever else a log holds is skipped and counted."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from datetime import UTC, datetime

import msgspec

from actors.observe.events import LogEvent

MAX_LINE_CHARS = 4 * 1024 * 1024  # the longest real line holds the config
_LINE_START = '{"event"'


class Stamp(msgspec.Struct):
    """What a line has besides its event's own fields."""

    event: str
    timestamp: str
    world: str = ""
    tick: int | None = None
    host: str = ""


Entry = tuple[LogEvent, Stamp, float]
"""An event, its stamp, and its time in Unix seconds."""

_decode_stamp = msgspec.json.Decoder(Stamp).decode
_decode_event: Callable[[str], LogEvent] = msgspec.json.Decoder(LogEvent).decode
_UNREADABLE = (ValueError, OverflowError, OSError, RecursionError)


def line_batches(read: Callable[[], bytes]) -> Iterator[list[str]]:
    """The lines that each `read` completes. One that is too long comes out cut short."""
    chunk = read()
    if 0 < len(chunk) < 4:  # PowerShell may send its byte order mark ahead
        chunk += read()
    characters = codecs.getincrementaldecoder(json.detect_encoding(chunk))(errors="replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    unfinished = ""
    while chunk:
        *lines, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        unfinished = unfinished[:MAX_LINE_CHARS]
        yield lines
        chunk = read()
    if last := unfinished + decoder.decode(b"", final=True):
        yield [last.removesuffix("\n")]


class Parser:
    """Reads lines one by one, and keeps count."""

    def __init__(self) -> None:
        self.lines = 0
        self.skipped = 0
        self.first_skip = ""

    def parse(self, line: str) -> Entry | None:
        self.lines += 1
        try:
            return _entry(line)
        except _UNREADABLE:
            return self._salvage(line.strip("\ufeff \t"))

    def _salvage(self, line: str) -> Entry | None:
        """Where logs were joined, a whole line may follow a cut-off one with no break between."""
        if not line:
            return None
        start = max(0, line.rfind(_LINE_START))
        try:
            entry = _entry(line[start:])
        except _UNREADABLE as error:
            self._skip(_fault(line, error))
            return None
        if start and line.startswith("{"):  # any other prefix is a service manager's label
            self._skip("is cut off")
        return entry

    def _skip(self, fault: str) -> None:
        self.skipped += 1
        self.first_skip = self.first_skip or f"line {self.lines} {fault}"


def _entry(line: str) -> Entry:
    stamp = _decode_stamp(line)
    moment = datetime.fromisoformat(stamp.timestamp)
    if stamp.timestamp[10::16] != "TZ":  # not spelled as below, which is the host's usual way
        if moment.tzinfo is None:
            raise ValueError("its timestamp has no time zone")
        stamp.timestamp = moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    return _decode_event(line), stamp, moment.timestamp()


def _fault(line: str, error: Exception) -> str:
    if len(line) >= MAX_LINE_CHARS:
        return f"is over {MAX_LINE_CHARS:,} characters long"
    if "\0" in line:
        return "is binary, or UTF-16 joined to UTF-8 (unpack it, or save all of it as UTF-8)"
    if not line.startswith("{"):
        return "is not a JSON log line"
    if type(error) in (msgspec.DecodeError, RecursionError):
        return "is cut off or garbled"
    return f"is not an event that this version knows: {str(error)[:120]!r}"
