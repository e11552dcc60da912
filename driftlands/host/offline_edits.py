"""The two changes that an operator makes to a world while no host has it. Each archives first."""

from pathlib import Path

from msgspec.structs import replace

from actors.storage.store import WorldStore
from driftlands import tide
from driftlands.errors import UserError
from driftlands.host.error_messages import describe_config, saving_in
from driftlands.host.inspection import inspect
from driftlands.host.opening import WorldChoices, meta_under
from driftlands.save.envelope import Document
from driftlands.save.history import Deed
from driftlands.save.reader import from_document
from driftlands.save.reconcile import reconcile
from driftlands.save.rollback import restored
from driftlands.save.writer import to_document


def restore(store: WorldStore, name: str, utc: int) -> tuple[str | None, list[str]]:
    """Go back to the file `name`. Returns the displaced save's archive, and notes."""
    notes = []

    def with_what_stays(document: Document) -> Document:
        """In the same write, so that no crash can bring back an old code."""
        saved = past = from_document(document)
        try:
            saved = restored(inspect(store).saved, past)
        except UserError:
            notes.append(f"No later save could be read, so the join code and bans are {name}'s.")
        if saved.meta != past.meta:
            notes.append(
                f"It was saved {describe_config(past.meta)}. "
                f"The world is still hosted {describe_config(saved.meta)}."
            )
        return to_document(saved, document.config_version)

    with store.lock():
        archive = store.restore(name, utc, with_what_stays)
        try:
            store.add_history([Deed(utc, "restore", detail=name)])
        except OSError as error:
            notes.append(f"The history could not be written: {error.strerror}.")
    return archive, notes


def reset_tide(
    store: WorldStore,
    profile: str | None,
    config_dir: Path | None,
    utc: int,
    next_dock: int | None,
    accept_config_change: bool = False,
) -> str | None:
    """Start a new epoch at `utc`. Returns the name of the old save's archive."""
    inspect(store)  # Locking would make a folder that was mistyped.
    with store.lock(), saving_in(store.where):
        world = inspect(store, profile, config_dir)
        choices = WorldChoices(world.profile, config_dir is not None, accept_config_change)
        meta = meta_under(choices, store.where, world.saved.meta)
        version = world.loaded.document.config_version
        content = world.content()
        state = tide.reset(world.saved.tide, content.tide, int(meta.seed, 16), utc, next_dock)
        reset = replace(world.saved, meta=meta, tide=state)
        ashore = reconcile(to_document(reset, version), content, utc)
        archive = store.archive(utc, "reset-tide")
        store.write(to_document(ashore.saved, version))
    return archive
