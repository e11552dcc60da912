"""How far a world has come on its voyage."""

from collections.abc import Mapping

from driftlands.world.entries import DockingKey, Entry

MAX_VICTORIES = 0xFFFF


class Lighthouse(Entry):
    """It is the world's, not the tower's, so the tower can be moved. A world has one at most.

    `lenses` names the warden whose shard is in each. `supplied` has been brought for the next.
    `called` is the docking that the last warden was called to, and where it may be `beaten`.
    """

    id: int = 0
    lenses: tuple[str, ...] = ()
    supplied: Mapping[str, int] = {}
    called: DockingKey | None = None
    beaten: bool = False
    victories: int = 0

    def awaits_victory_at(self, docking: DockingKey) -> bool:
        return self.called == docking and not self.beaten
