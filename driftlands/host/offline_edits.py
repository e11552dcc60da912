"""The two changes that an operator makes to a world while no host has it. Each archives first."""

from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from actors.storage.folder import WorldFolder
from driftlands import tide
from driftlands.errors import UserError
from driftlands.host.error_messages import saving_in
from driftlands.host.inspection import inspect
from driftlands.host.opening import WorldChoices, meta_under
from driftlands.save.envelope import Document
from driftlands.save.reader import from_document
from driftlands.save.reconcile import reconcile
from driftlands.save.writer import to_document


class _KeepingAccess(WorldFolder):
    """Carries over who may join in the same write, so no crash can bring back an old code."""

    def write(self, document: Document) -> None:
        with suppress(UserError):  # With no readable save, the document's own is all there is.
            saved = replace(from_document(document), access=inspect(self.path).saved.access)
            document = to_document(saved, document.config_version)
        super().write(document)


def restore(path: Path, name: str, utc: int) -> str | None:
    """Go back to the file `name`, but for who may join. Returns the displaced save's archive."""
    folder = _KeepingAccess(path)
    with folder.lock():
        return folder.restore(name, utc)


def reset_tide(
    path: Path,
    profile: str | None,
    config_dir: Path | None,
    utc: int,
    next_dock: int | None,
    accept_config_change: bool = False,
) -> str | None:
    """Start a new epoch at `utc`. Returns the name of the old save's archive."""
    inspect(path)  # Locking would make a folder that was mistyped.
    folder = WorldFolder(path)
    with folder.lock(), saving_in(path):
        world = inspect(path, profile, config_dir)
        choices = WorldChoices(world.profile, config_dir is not None, accept_config_change)
        meta = meta_under(choices, path, world.saved.meta)
        version = world.loaded.document.config_version
        content = world.content()
        state = tide.reset(world.saved.tide, content.tide, int(meta.seed, 16), utc, next_dock)
        reset = replace(world.saved, meta=meta, tide=state)
        ashore = reconcile(to_document(reset, version), content, utc)
        archive = folder.archive(utc, "reset-tide")
        folder.write(to_document(ashore.saved, version))
    return archive
