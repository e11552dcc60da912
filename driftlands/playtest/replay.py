"""Feeds a recording to the host's own actors, and compares each tick's hash."""

import hashlib
from collections.abc import Callable, Iterator
from typing import IO

from msgspec.structs import replace

from actors.lockstep import Lockstep
from actors.storage.recording import (
    RECORDING_FORMAT,
    CutShort,
    Header,
    Start,
    Ticked,
    changes_hash,
    encode_frame,
    read_frames,
)
from driftlands.config_files import recorded_content
from driftlands.errors import UserError
from driftlands.save.envelope import Document
from driftlands.save.reader import from_document
from driftlands.save.writer import to_document


class Replay:
    """`ticks` counts those replayed. A tick's own number starts again if the world restarted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._frames = self._until_cut(read_frames(file))
        self.ticks = 0
        self.diverged_at: int | None = None
        self.cut_short = False
        header, start = next(self._frames, None), None
        if isinstance(header, Header) and header.format > RECORDING_FORMAT:
            raise UserError(f"{file.name} needs Driftlands {header.version} or later. Upgrade.")
        if not isinstance(header, Header) or not isinstance(
            start := next(self._frames, None), Start
        ):
            raise UserError(f"{file.name} is empty, or ends before its world starts.")
        self.version, self._format = header.version, header.format
        self.content = recorded_content(header.config)
        self._actors = Lockstep(start.saved, self.content)
        self._chain = hashlib.blake2b(encode_frame(start), digest_size=16)

    @property
    def tick(self) -> int:
        return self._actors.view.tick

    @property
    def state_hash(self) -> str:
        """Of the starting save and every change since, so it stands for the whole state."""
        return self._chain.hexdigest()

    def run(self, until: int | None = None, on_tick: Callable[[], None] = lambda: None) -> None:
        """To the end, to the first tick that differs, or to the end of tick `until`."""
        while self.tick != until and self.diverged_at is None:
            match next(self._frames, None):
                case Ticked() as frame:
                    self._step(frame)
                    on_tick()
                case Start() as start:
                    self._actors = Lockstep(start.saved, self.content)
                case _:
                    return

    def document(self, join_code: str) -> Document:
        """The world as it stands. A recording has no join code, so it needs a new one."""
        saved = from_document(self._actors.commit.save_request(prompt=True).document)
        saved = replace(saved, access=replace(saved.access, join_code=join_code))
        return to_document(saved, self.content.config_version)

    def _step(self, frame: Ticked) -> None:
        self.ticks += 1
        tick = self.tick + 1
        try:
            flush = self._actors.tick(frame.inputs)
            changes = changes_hash(self._actors.view, flush, self._format)
        except LookupError:  # the inputs name something that this world does not have
            changes = b""
        self._chain.update(changes)
        if changes != frame.changes:
            self.diverged_at = tick

    def _until_cut(
        self, frames: Iterator[Header | Start | Ticked]
    ) -> Iterator[Header | Start | Ticked]:
        try:
            yield from frames
        except CutShort:
            self.cut_short = True
