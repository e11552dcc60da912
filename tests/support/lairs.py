"""A `Scene` whose land has a lair, and a warden with round numbers to keep it."""

from msgspec.structs import replace

from driftlands.content.overlays import merge
from driftlands.world.entries import Cache, Shard, Warden
from driftlands.world.rows import Phase
from tests.support.scenes import Scene, pinned
from tests.support.stage import content_with

LAIR = 50.5, 0.5
BESIDE_IT = 48.5, 0.5
CACHE = {"stone": 70, "driftwood": 5}
SLAM = {"style": "slam", "trigger_range": 9, "reach": 0, "radius": 0.5, "damage": 10}
SLAM |= {"knockback": 0, "telegraph_s": 1, "attack_s": 0.2, "recover_s": 1}
KEEPER = {"title": "Keeper", "look": "boss", "colour": "#808080", "prefab": "prefabs/boss"}
KEEPER |= {"radius": 1, "hp": 1000, "stagger_meter": 60000, "speed": 0, "sight": 7}
KEEPER |= {"immovable": True, "cache": {item: {"count": count} for item, count in CACHE.items()}}


def with_keeper(attacks=(SLAM,), forms=({"attacks": [0]},), keeper=None, **overlays):
    entry = KEEPER | {"attacks": attacks, "forms": forms} | (keeper or {})
    lands = {name: {"warden": "keeper"} for name in content_with().lands}
    rules = {"warden_leash": 14, "warden_rest_s": 10, "warden_heal_per_s": 0.1}
    base = {"enemies": {"keeper": entry}, "lands": lands, "combat": rules}
    return pinned(**merge(base, overlays, ("pinned",), []))


class Lair(Scene):
    def __init__(self, content=None, **scene):
        super().__init__(content or with_keeper(), **scene)

    def _draw(self, content, docking):
        layout = yield from super()._draw(content, docking)
        return replace(layout, lair=tuple(map(int, LAIR)))

    @property
    def warden(self):
        """The one that stands, as an Enemy."""
        enemies = (self.view.enemies[each] for each in self.view.table(Warden))
        return next((enemy for enemy in enemies if enemy.phase is not Phase.DEAD), None)

    @property
    def shards(self):
        return list(self.view.table(Shard))

    @property
    def cached(self):
        caches = self.view.table(Cache).values()
        return {stack.item: stack.count for cache in caches for stack in cache.stacks}

    def weaken(self, hp):
        with self.arranging() as world:
            world.update(self.warden, hp=hp)

    def fell(self, client):
        """Returns on the very tick that it falls."""
        self.weaken(1)
        client.body.aim_at(*self.view.bodies[self.warden.id].point)
        self.until(lambda: not client.strike_cooldown_s)
        client.strike()
        self.until(lambda: self.warden is None, within_s=2)
