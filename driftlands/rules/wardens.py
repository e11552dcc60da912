"""A warden's life: it rises in its lair, changes form as it weakens, heals, and falls."""

import math
from typing import Literal

from driftlands.content.model import index_of
from driftlands.rules import bodies, caches
from driftlands.rules.enemies import can_be_hurt, put_enemy
from driftlands.world.entries import Cache, Enemy, Land, Shard, Warden
from driftlands.world.journal import Combat
from driftlands.world.outcomes import WardenFell
from driftlands.world.rows import Phase
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def raise_keeper(world: World, land: Land) -> None:
    """The land's own warden, unless it has fallen in this docking."""
    kind = world.content.lands[land.layout.template].warden
    if kind and land.layout.lair and land.docking not in world.table(Cache):
        world.update(_put_in_lair(world, land, kind), keeps_lair=True)


def call(world: World, land: Land, kind: str) -> Warden:
    """Another warden takes the lair, which the land must have. Whichever stood there goes."""
    for warden in list(world.table(Warden).values()):
        enemy = world.enemies.get(warden.id)
        if enemy and enemy.socket == land.socket and enemy.phase is not Phase.DEAD:
            bodies.despawn(world, warden.id)
    return _put_in_lair(world, land, kind)


def _put_in_lair(world: World, land: Land, kind: str) -> Warden:
    assert land.layout.lair
    x, y = land.layout.lair
    return world.table(Warden)[put_enemy(world, kind, land.socket, (x + 0.5, y + 0.5), None).id]


def review(world: World) -> list[Enemy]:
    """At the end of a drain, so that a warden falls in the tick that killed it, whatever did.

    Returns those that fell.
    """
    fallen = []
    for warden in list(world.table(Warden).values()):
        enemy = world.enemies.get(warden.id)
        if enemy is None:
            world.drop(warden)
        elif enemy.phase is Phase.DEAD:
            if not warden.has_fallen:
                _fall(world, warden, enemy)
                fallen.append(enemy)
        elif (form := _form_at(world, warden, enemy)) != warden.form:
            world.update(warden, form=form)
            _note(world, "form", enemy, f"form {form + 1}")
    return fallen


def _form_at(world: WorldView, warden: Warden, enemy: Enemy) -> int:
    later_forms = world.content.enemies[enemy.kind].forms[1:]
    return sum(enemy.hp <= form.below * warden.full_hp for form in later_forms)


def _fall(world: World, warden: Warden, enemy: Enemy) -> None:
    content, land = world.content, world.lands[enemy.socket]
    world.update(warden, has_fallen=True)
    has_a_land = any(each.warden == enemy.kind for each in content.lands.values())
    gives_shard = has_a_land and enemy.kind not in world.table(Shard)
    if gives_shard:
        world.put(Shard(enemy.kind))
    if warden.keeps_lair:
        caches.leave(world, land, enemy)
    _note(world, "fall", enemy, "shard" if gives_shard else "")
    kind = index_of(content.index.enemies, enemy.kind)
    world.tell(WardenFell(kind, *world.bodies[enemy.id].point, gives_shard))


def _note(world: World, kind: Literal["form", "fall"], enemy: Enemy, target: str) -> None:
    at, land = world.bodies[enemy.id].point, world.lands[enemy.socket].layout.template
    world.note(Combat(kind, "", enemy.kind, target, 0, *at, land, enemy_id=enemy.id))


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
        if kinds and is_clear and not cache.stacks and land and land.layout.lair:
            world.drop(cache)
            kind = next((name for name in kinds if name > cache.warden), kinds[0])
            world.update(_put_in_lair(world, land, kind), keeps_lair=True)


def heal_the_unfought(world: World) -> None:
    """Timed by `t`, which also passes while the world sleeps."""
    rules = world.content.combat
    for warden in list(world.table(Warden).values()):
        enemy = world.enemies[warden.id]
        if not can_be_hurt(world, enemy):
            continue
        if _is_fought(world, enemy):
            world.update(warden, heals_from_t=world.t + rules.warden_rest_s)
        elif enemy.hp < warden.full_hp and world.t > warden.heals_from_t:
            share = (world.t - warden.heals_from_t) * rules.warden_heal_per_s
            hp = min(warden.full_hp, enemy.hp + math.ceil(share * warden.full_hp))
            world.update(enemy, hp=hp)
            world.update(warden, heals_from_t=world.t)
        elif enemy.hp == warden.full_hp:
            world.update(warden, heals_from_t=world.t)


def _is_fought(world: WorldView, enemy: Enemy) -> bool:
    """A world may fall asleep with a warden in the middle of a blow."""
    return enemy.phase is not Phase.IDLE and any(seat.ready for seat in world.seats.values())
