"""Who did what to a world's things. It is kept beside the save, and no rollback changes it."""

from collections.abc import Iterable

import msgspec

from driftlands.world.journal import Economy, Loggable
from driftlands.world.view import WorldView

KINDS = ("build", "demolish", "take", "store", "discard", "rollback", "restore")


class Deed(msgspec.Struct, frozen=True):
    """One line of the history, as it is stored. The host's own deeds have no `player`.

    `name` is the player's at the time. `detail` is the chest used, or the snapshot gone back to.
    """

    utc: int
    kind: str
    player: str = ""
    name: str = ""
    item: str = ""
    count: int = 0
    detail: str = ""


def deeds_in(journal: Iterable[Loggable], world: WorldView, utc: int) -> tuple[Deed, ...]:
    def name_of(player: str) -> str:
        row = world.players.get(player)
        return row.name if row else ""

    return tuple(
        Deed(utc, each.kind, each.player, name_of(each.player), each.item, each.count, each.detail)
        for each in journal
        if isinstance(each, Economy) and each.kind in KINDS
    )
