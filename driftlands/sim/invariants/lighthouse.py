"""The lighthouse takes each shard once, and its light calls one warden."""

from actors.messages import Flush
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.world.entries import Shard, Warden
from driftlands.world.lighthouse import Lighthouse


class Lenses(Invariant):
    def drained(self, flush: Flush) -> None:
        if Lighthouse in flush.touched or Warden in flush.touched:
            for lighthouse in self.view.table(Lighthouse).values():
                self._check_shards(lighthouse)
                self._check_call(lighthouse)

    def _check_shards(self, lighthouse: Lighthouse) -> None:
        lenses = lighthouse.lenses
        if len(self.view.table(Shard).keys() & lenses) < len(lenses):
            raise Broken("lighthouse", f"each lens must have a shard of its own, among {lenses}")

    def _check_call(self, lighthouse: Lighthouse) -> None:
        kind, called = self.content.lighthouse.calls, lighthouse.called
        land = self.view.lands.get(called[1]) if called else None
        standing = [each for each in self.view.enemies.values() if each.kind == kind and each.hp]
        if kind and called and land and self.view.is_live(called):
            here = sum(each.socket == land.socket for each in standing)
            if here != (not lighthouse.beaten):
                raise Broken("lighthouse", f"{here} of the last warden stand, after {lighthouse}")
