"""Which warden stands in a land's lair. `wardens` has what becomes of it."""

import math

from driftlands.rules import bodies
from driftlands.rules.enemies import put_enemy
from driftlands.rules.progress import lighthouse_of
from driftlands.world.entries import Cache, Enemy, Land, Warden
from driftlands.world.ground import middle
from driftlands.world.rows import Phase
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def fill(world: World, land: Land) -> None:
    """With the last warden if it is called there, or else the land's own, unless that has fallen.

    No enemy is saved, so this is also who rises after a restart.
    """
    content, lighthouse = world.content, lighthouse_of(world)
    has_fallen = land.docking in world.table(Cache)
    kind = None if has_fallen else content.lands[land.layout.template].warden
    if lighthouse.awaits_victory_at(land.docking):
        kind = content.lighthouse.calls or kind
    if kind and land.layout.lair:
        give_to(world, land, kind)


def give_to(world: World, land: Land, kind: str) -> Warden:
    """Whichever warden held the lair goes."""
    assert land.layout.lair
    for keeper in _keepers(world, land):
        bodies.despawn(world, keeper.id)
    enemy = put_enemy(world, kind, land.socket, middle(*land.layout.lair), None)
    return world.update(world.table(Warden)[enemy.id], keeps_lair=True)


def _keepers(world: WorldView, land: Land) -> list[Enemy]:
    wardens = (each for each in world.table(Warden).values() if each.keeps_lair)
    enemies = (world.enemies[each.id] for each in wardens)
    return [each for each in enemies if each.socket == land.socket and each.phase is not Phase.DEAD]


def take_turns(world: World) -> None:
    """Where the config is for practice, the next warden rises once a cache has been emptied."""
    content = world.content
    if not content.combat.wardens_take_turns:
        return
    kinds = [name for name, enemy in content.enemies.items() if enemy.forms]
    for cache in list(world.table(Cache).values()):
        visitors = (place for place in world.places.values() if world.players[place.player].body)
        is_clear = all(
            math.dist(place.point, (cache.x, cache.y)) > content.combat.enemy_respawn_clearance
            for place in visitors
        )
        land = world.lands[cache.docking[1]] if world.is_live(cache.docking) else None
        is_vacant = land and land.layout.lair and not _keepers(world, land)
        if kinds and land and is_vacant and is_clear and not cache.stacks:
            world.drop(cache)
            give_to(world, land, next((name for name in kinds if name > cache.warden), kinds[0]))
