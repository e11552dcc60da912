"""An export: a world's save, settings, overlay and history in one zip file, and no token."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from actors.session.admission import with_join_code
from actors.storage.history_file import MAX_FILE_BYTES, deeds_from
from actors.storage.names import HISTORY, SAVE
from actors.storage.parts import MAX_PART_BYTES
from actors.storage.store import WorldStore
from driftlands.config_files import amended, load_content
from driftlands.content.model import Content
from driftlands.content.overlays import difference
from driftlands.errors import UserError
from driftlands.host import settings as own
from driftlands.host.error_messages import no_world, saving_in
from driftlands.save.envelope import MAX_SAVE_BYTES, Damaged, Document, seal, unseal
from driftlands.save.history import Deed
from driftlands.save.reader import from_document
from driftlands.save.reconcile import reconcile
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from transport.join_code import new_code

NEW_CODE_NOTE = "Another world here has its join code, so it has been given a new one."

_SETTINGS, _OVERLAY = "settings.json", "overlay.json"
_MOST_BYTES = {
    SAVE: MAX_SAVE_BYTES,
    _SETTINGS: MAX_PART_BYTES,
    _OVERLAY: MAX_PART_BYTES,
    HISTORY: 4 * MAX_FILE_BYTES,
}
_MOST_ENTRIES = 1000

Snapshot = tuple[Document, int, str]
"""With its time and reason."""


class Packed(NamedTuple):
    """A whole world, in no store."""

    saved: SavedWorld
    config_version: int
    settings: own.Settings
    overlay: own.Overlay
    history: list[Deed]

    @property
    def document(self) -> Document:
        return to_document(self.saved, self.config_version)

    def with_new_code(self) -> "Packed":
        """For when another world has its join code. `NEW_CODE_NOTE` says so."""
        access = with_join_code(self.saved.access, new_code())
        return self._replace(saved=replace(self.saved, access=access))

    def check(self, base: Content, utc: int) -> None:
        """Raises the UserError with which a host of this config would refuse it."""
        reconcile(self.document, own.content_for(base, self.overlay, self.settings), utc)

    def write_to(
        self, store: WorldStore, utc: int, reason: str = "import", earlier: Iterable[Snapshot] = ()
    ) -> None:
        """The save makes it a world, so it goes after the rest, and no crash leaves half of one."""
        with store.lock(), saving_in(store.where):
            if store.load(repair=False):
                raise UserError(f"There is a world in {store.where} already. Name a new place.")
            if any(store.read_part(part) is not None for part in ("settings", "overlay", "token")):
                raise UserError(f"{store.where} has files in a world's way. Name an empty folder.")
            own.write_settings(store, self.settings)
            own.write_overlay(store, own.encoded(self.overlay) if self.overlay else None)
            for snapshot in earlier:
                store.keep(*snapshot)
            if self.history:
                store.add_history(self.history)
            store.write(self.document)
            store.archive(utc, reason)


def pack(store: WorldStore, base: Content) -> bytes:
    """`base` is the config that it is hosted with, which becomes part of its overlay."""
    if (loaded := store.load(repair=False)) is None:
        raise no_world(store.where)
    saved = from_document(loaded.document)
    saved = replace(saved, meta=replace(saved.meta, profile=None, has_overlay=False))
    trees = (load_content(), amended(base, own.read_overlay(store), _OVERLAY))
    files = {
        SAVE: seal(to_document(saved, loaded.document.config_version), loaded.counter),
        _SETTINGS: own.encoded(replace(own.read_settings(store), closed=False)),
        _OVERLAY: own.encoded(difference(*(msgspec.json.decode(it.resolved) for it in trees))),
        HISTORY: msgspec.json.Encoder().encode_lines(store.history()),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def snapshots_of(store: WorldStore) -> Iterator[Snapshot]:
    """The whole ones, oldest first. They are too many for an export."""
    for each in reversed(store.candidates()):
        if each.reason and each.utc is not None:
            try:
                yield store.find(each.name, each.utc).document, each.utc, each.reason
            except UserError:  # No fault, if a running host has just thinned it out.
                if each in store.candidates():
                    raise


def unpack(data: bytes) -> Packed:
    """Raises UserError. No name in the file is ever used as a path."""
    files = None
    with (
        suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError),
        zipfile.ZipFile(io.BytesIO(data)) as archive,
    ):
        files = _files_in(archive)
    if files is None or SAVE not in files:
        raise UserError("That is not a whole file from `driftlands world export`.")
    try:
        _, document = unseal(files[SAVE])
    except Damaged as error:
        raise UserError(f"The export's {SAVE} {error}.") from None
    saved = from_document(document)
    if saved.meta.profile or saved.meta.has_overlay:
        raise UserError(
            "That world was zipped without the config that it is hosted with. "
            "Make the file with `driftlands world export`."
        )
    settings = own.parse_settings(files.get(_SETTINGS), f"The export's {_SETTINGS}")
    overlay = own.parse_overlay(files.get(_OVERLAY), f"The export's {_OVERLAY}")
    history = list(deeds_from(files.get(HISTORY, b"")))
    return Packed(saved, document.config_version, replace(settings, closed=False), overlay, history)


def _files_in(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """One that was unpacked and zipped again has a folder around them, and litter beside them."""
    files: dict[str, bytes] = {}
    if len(entries := archive.infolist()) > _MOST_ENTRIES:
        raise UserError(f"That holds {len(entries)} files, so it is no export of one world.")
    for entry in entries:
        path = PureWindowsPath(entry.filename)  # which knows both slashes, and drives
        if path.anchor or ".." in path.parts:
            raise UserError(f"The export names {entry.filename!r:.80}, a path outside itself.")
        if (most := _MOST_BYTES.get(path.name)) is None:
            continue
        if path.name in files:
            raise UserError(f"The export has more than one {path.name}.")
        if entry.file_size > most:
            raise UserError(f"The export's {path.name} is larger than {most >> 20} MiB.")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError("The export was zipped again in a way that cannot be read here.")
        with archive.open(entry) as file:
            files[path.name] = file.read(most)  # Its stated size may be a lie.
    return files
