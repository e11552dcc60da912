"""A recording's format: a gzip stream of frames, each a u32 length and a MessagePack array.

    Header, Start, Ticked, Ticked, ...        and a new Start whenever the world restarted

It holds no key, join code or recovery code.
"""

import gzip
import hashlib
import struct
import zlib
from collections.abc import Iterator
from typing import IO, Any

import msgspec
from msgspec.structs import replace

from actors.messages import Flush, SessionReport, TickInputs
from actors.storage import recorded_inputs as recorded
from actors.storage import recording_format_1 as format_1
from driftlands.errors import UserError
from driftlands.save.envelope import Document
from driftlands.save.reader import from_document
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.world import entries as e
from driftlands.world.inputs import AccessChanged
from driftlands.world.view import WorldView

RECORDING_FORMAT = 2

_LENGTH = struct.Struct("<I")
_MAX_FRAME_BYTES = 64 << 20


class RecordingFrame(msgspec.Struct, frozen=True, tag=True, array_like=True):
    """Base of all frames."""


class Header(RecordingFrame, frozen=True):
    """`config` is the content, as `Content.resolved`."""

    format: int
    version: str
    config: bytes


class Start(RecordingFrame, frozen=True):
    """A save's tables, which are migrated as any save's are. Format 1 names no `save_format`."""

    tables: dict[str, Any]
    save_format: int = 1

    @property
    def saved(self) -> SavedWorld:
        tables = {name: msgspec.json.encode(table) for name, table in self.tables.items()}
        return from_document(Document(0, tables, self.save_format))


class Ticked(RecordingFrame, frozen=True):
    """One tick's inputs, and a hash of all that they changed."""

    utc: int
    saving_ok: bool
    poses: tuple[recorded.Posed, ...]
    arrivals: tuple[recorded.Arrival, ...]
    changes: bytes

    @property
    def inputs(self) -> TickInputs:
        poses, arrivals = recorded.twins(self.poses), recorded.twins(self.arrivals)
        return TickInputs(self.utc, SessionReport(poses, arrivals, connected=True), self.saving_ok)


class CutShort(Exception):
    """The recording ends without its trailer, as after a crash."""


_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(Header | Start | Ticked).decode


def encode_frame(frame: RecordingFrame) -> bytes:
    body = _pack(frame)
    return _LENGTH.pack(len(body)) + body


def read_frames(file: IO[bytes]) -> Iterator[Header | Start | Ticked]:
    """Raises CutShort after the last whole frame, and UserError at a damaged one."""
    try:
        with gzip.open(file) as stream:
            while prefix := stream.read(_LENGTH.size):
                (length,) = _LENGTH.unpack(prefix)
                yield _unpack(stream.read(min(length, _MAX_FRAME_BYTES)))
    except EOFError:
        raise CutShort from None
    except (gzip.BadGzipFile, zlib.error, struct.error, msgspec.DecodeError, RecursionError):
        raise UserError(
            f"{file.name} is damaged, or is not a file that `driftlands host --record` made."
        ) from None


def _without_codes(access: e.Access) -> e.Access:
    return e.Access("", access.banned, seats=access.seats)


def start_frame(saved: SavedWorld) -> Start:
    document = to_document(replace(saved, access=_without_codes(saved.access)), config_version=0)
    tables = {name: msgspec.json.decode(table) for name, table in document.tables.items()}
    return Start(tables, document.format)


def tick_frame(world: WorldView, flush: Flush) -> Ticked:
    inputs = flush.inputs
    poses = recorded.twins(inputs.session.poses)
    arrivals = recorded.twins(
        AccessChanged(_without_codes(each.access)) if isinstance(each, AccessChanged) else each
        for each in inputs.session.arrivals
    )
    return Ticked(inputs.utc, inputs.saving_ok, poses, arrivals, changes_hash(world, flush))


def changes_hash(world: WorldView, flush: Flush, version: int = RECORDING_FORMAT) -> bytes:
    """Of each entry that the drain wrote or dropped, as it now stands, and of each answer."""
    entries: list[tuple[str, object, Any]] = [
        (kind.__name__, key, world.table(kind).get(key))
        for kind, keys in flush.touched.items()
        for key in keys
    ]
    told = flush.told
    if version == 1:
        entries, told = format_1.entries(entries), format_1.told(told)
    changed = _pack((world.t, world.counters, entries, told, flush.rejections))
    return hashlib.blake2b(changed, digest_size=8).digest()
