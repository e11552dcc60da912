"""Looks at a world without taking it, so that a host may be running there."""

from pathlib import Path
from typing import NamedTuple

from actors.storage.store import Loaded, WorldStore
from driftlands.config_files import load_content
from driftlands.content.model import Content
from driftlands.host.error_messages import no_world
from driftlands.host.settings import content_for, read_overlay, read_settings
from driftlands.save.reader import from_document
from driftlands.save.reconcile import reconcile
from driftlands.save.tables import SavedWorld
from driftlands.tide import TideState, clock_ahead_warning


class Inspected(NamedTuple):
    """A world as it was saved. `profile` and `config_dir` are the config to read it with."""

    loaded: Loaded
    saved: SavedWorld
    profile: str | None
    config_dir: Path | None
    store: WorldStore

    @property
    def lacks_overlay(self) -> bool:
        return self.saved.meta.has_overlay and self.config_dir is None

    def content(self) -> Content:
        """With the world's own overlay and settings."""
        base = load_content(self.profile, self.config_dir)
        return content_for(base, read_overlay(self.store), read_settings(self.store))

    def tide(self, utc: int) -> TideState:
        """The tide that a host would resume with, as far as can be told without its overlay."""
        if self.lacks_overlay:
            return self.saved.tide
        return reconcile(self.loaded.document, self.content(), utc).saved.tide

    def notes(self, utc: int) -> list[str]:
        """What a host would say on opening it. Raises the UserError that would stop one."""
        if self.lacks_overlay:
            changes: tuple[str, ...] = (
                "This world was hosted with an overlay. Add --config to compare it with that.",
            )
        else:
            changes = reconcile(self.loaded.document, self.content(), utc).notes
        warning = clock_ahead_warning(self.saved.tide, utc)
        return [*self.loaded.notes, *changes, *([warning] if warning else [])]


def inspect(
    store: WorldStore, profile: str | None = None, config_dir: Path | None = None
) -> Inspected:
    """The profile is the one that the save records, unless another is given."""
    loaded = store.load(repair=False)
    if loaded is None:
        raise no_world(store.where)
    saved = from_document(loaded.document)
    return Inspected(loaded, saved, profile or saved.meta.profile, config_dir, store)
