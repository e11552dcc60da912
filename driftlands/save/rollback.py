"""Going back to an earlier save of a world, with what must never go back."""

from msgspec.structs import astuple, replace

from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.save.envelope import Document
from driftlands.save.reader import from_document
from driftlands.save.reconcile import reconcile
from driftlands.save.tables import SavedWorld
from driftlands.save.writer import to_document
from driftlands.world.entries import Counters


def restored(present: SavedWorld, past: SavedWorld) -> SavedWorld:
    """The past, with today's word on who may join, what they are called, and the config.

    No id is given out twice, since the history and the log name things by id.
    """
    counters = Counters(*map(max, astuple(present.counters), astuple(past.counters)))
    meta = present.meta if present.meta.seed == past.meta.seed else past.meta
    return _with_given_names(replace(past, meta=meta, access=present.access, counters=counters))


def _with_given_names(saved: SavedWorld) -> SavedWorld:
    """The names that the host took away are in an old save's rows and logbook."""
    given = saved.access.names
    players = (replace(each, name=given.get(each.id, each.name)) for each in saved.players)
    logbook = (
        replace(entry, doers=tuple((who, given.get(who, name)) for who, name in entry.doers))
        for entry in saved.logbook
    )
    return replace(saved, players=tuple(players), logbook=tuple(logbook))


def rolled_back(present: Document, past: Document, content: Content, utc: int) -> SavedWorld:
    """For a running world, whose tide goes on. It is reconciled, and ready to be played."""
    now, then = from_document(present), from_document(past)
    if now.meta.seed != then.meta.seed:
        raise UserError(
            "That is a save of another world. To put it in this one's place, stop the host and "
            "use `driftlands world restore`."
        )
    saved = replace(restored(now, then), tide=now.tide)
    return reconcile(to_document(saved, past.config_version), content, utc).saved
