"""Records a world. Frames are encoded on the tick, then compressed and written by a thread."""

import gzip
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from actors.messages import Flush
from actors.observe.events import RecordingFailed
from actors.storage.recording import RECORDING_FORMAT, Header, encode_frame, start_frame, tick_frame
from driftlands import __version__
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.save.tables import SavedWorld
from driftlands.world.journal import Loggable
from driftlands.world.view import WorldView

_MAX_WAITING_BATCHES = 120
_CLOSE_TIMEOUT_S = 0.5


def require_recordable(path: Path) -> None:
    """Raises the UserError that a `Recorder` would, for one who has yet to make its world."""
    _create(path).close()
    path.unlink()


def _create(path: Path) -> BinaryIO:
    try:
        return path.open("xb")
    except FileExistsError:
        raise UserError(f"--record {path} already exists. Give a new file's name.") from None
    except OSError as error:
        raise UserError(f"--record {path} cannot be written: {error.strerror}.") from None


class Recorder:
    """A supervisor's witness. If its disk fails, the recording ends and the game goes on."""

    def __init__(self, path: Path, content: Content, log: Callable[[Loggable], None]) -> None:
        self._file = _create(path)
        self._path, self._log = path, log
        self._frames_per_batch = content.netcode.tick_rate // 2  # what a crash can lose
        self._frames = [encode_frame(Header(RECORDING_FORMAT, __version__, content.resolved))]
        self._batches: queue.Queue[bytes | None] = queue.Queue(_MAX_WAITING_BATCHES)
        self._world: WorldView | None = None
        self._error: str | None = None
        self._ended = False
        self._thread = threading.Thread(target=self._write, name="recorder", daemon=True)
        self._thread.start()

    def started(self, saved: SavedWorld, view: WorldView) -> None:
        self._world = view
        self._frames.append(encode_frame(start_frame(saved)))
        self._hand_over()

    def flushed(self, flush: Flush) -> None:
        if self._world and not self._ended:
            self._frames.append(encode_frame(tick_frame(self._world, flush)))
            if len(self._frames) >= self._frames_per_batch or flush.resting:
                self._hand_over()

    def close(self) -> None:
        """Finish the file. One of a world that never started is removed."""
        self._hand_over()
        with suppress(queue.Full):
            self._batches.put_nowait(None)
        self._thread.join(_CLOSE_TIMEOUT_S)
        if self._world is None:
            self._path.unlink(missing_ok=True)

    def _hand_over(self) -> None:
        batch, self._frames = b"".join(self._frames), []
        if self._ended:
            return
        try:
            self._batches.put_nowait(batch)
        except queue.Full:
            self._error = "the disk fell a minute behind"
        if self._error:
            self._ended = True
            self._log(RecordingFailed(self._error))

    def _write(self) -> None:
        try:
            # The empty name keeps this machine's file name out of the gzip header.
            with self._file, gzip.GzipFile("", "wb", compresslevel=6, fileobj=self._file) as stream:
                while (batch := self._batches.get()) is not None:
                    stream.write(batch)
                    stream.flush()
        except OSError as error:
            self._error = error.strerror or str(error)
