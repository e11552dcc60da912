"""A log that may be left running for years: it never outgrows a fixed share of the disk."""

import io
import logging
from logging.handlers import RotatingFileHandler
from pathlib import Path

from driftlands.errors import UserError

FILE_BYTES = 20_000_000
OLDER_FILES = 4


class _Handler(RotatingFileHandler):
    terminator = ""

    def handleError(self, record: logging.LogRecord) -> None:
        raise  # so that the sink counts the lines as lost


class LogFile(io.TextIOBase):
    """Adds to `path`. When that is full it becomes `path.1`, and so on, between two writes."""

    def __init__(self, path: Path) -> None:
        try:
            self._handler = _Handler(path, "a", FILE_BYTES, OLDER_FILES, encoding="utf-8")
        except OSError as error:
            raise UserError(f"--log {path} cannot be written: {error.strerror}.") from None

    def write(self, text: str, /) -> int:
        self._handler.emit(logging.makeLogRecord({"msg": text}))
        return len(text)
