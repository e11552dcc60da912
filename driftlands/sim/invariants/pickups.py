"""What lies on the ground and in caches is what fell, less what was taken or has faded."""

from collections import Counter

from actors.messages import Flush
from driftlands.rules.stacks import totals
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant, differences
from driftlands.world import entries as e
from driftlands.world.journal import Economy

_SIGN_IN_JOURNAL = {"drop": 1, "loot": -1, "heal": -1, "fade": -1}


class Spoils(Invariant):
    """With `Items`, which counts each `loot` into a bag, this follows spoils from kill to chest."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._books = self._lying()

    def drained(self, flush: Flush) -> None:
        moves = [x for x in flush.journal if isinstance(x, Economy) and x.kind in _SIGN_IN_JOURNAL]
        for event in moves:
            self._books[event.item] += _SIGN_IN_JOURNAL[event.kind] * event.count
        if moves or not flush.touched.keys().isdisjoint((e.Pickup, e.Cache, e.Land)):
            self._take_stock()

    def _lying(self) -> Counter[str]:
        lying = Counter[str]()
        for pickup in self.view.pickups.values():
            lying[pickup.item] += pickup.count
        for cache in self.view.table(e.Cache).values():
            lying += totals(cache.stacks)
        return lying

    def _take_stock(self) -> None:
        pickups = self.view.pickups.values()
        if (lying := self._lying()) != self._books:
            raise Broken("spoils", f"against the log, {differences(lying, self._books)}")
        if len(pickups) > self.content.combat.pickups.most:
            raise Broken("spoils", f"{len(pickups)} pickups lie on the ground")
        if adrift := [each.item for each in pickups if not self.view.docked(each.socket)]:
            raise Broken("spoils", f"{adrift[0]} lies where no land is docked")
        for warden in self.view.table(e.Warden).values():
            enemy = self.view.enemies[warden.id]
            is_down = self.view.lands[enemy.socket].docking in self.view.table(e.Cache)
            is_called = enemy.kind == self.content.lighthouse.calls
            if warden.keeps_lair and is_down and not (warden.has_fallen or is_called):
                raise Broken("spoils", "a warden stands again beside its own cache")
