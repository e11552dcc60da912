"""A warden's life: it changes form as it weakens, heals, and falls."""

import math
from typing import Literal

from driftlands.content.model import index_of
from driftlands.rules import caches, ending
from driftlands.rules.enemies import can_be_hurt
from driftlands.world.entries import Enemy, Shard, Warden
from driftlands.world.journal import Combat
from driftlands.world.outcomes import WardenFell
from driftlands.world.rows import Phase
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def review(world: World) -> None:
    """At the end of a drain, so that a warden falls in the tick that killed it, whatever did."""
    for warden in list(world.table(Warden).values()):
        enemy = world.enemies[warden.id]
        if enemy.phase is Phase.DEAD:
            if not warden.has_fallen:
                _fall(world, warden, enemy)
        elif (form := _form_at(world, warden, enemy)) != warden.form:
            world.update(warden, form=form)
            _note(world, "form", enemy, f"form {form + 1}")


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
        caches.drop(world, land, enemy)
    _note(world, "fall", enemy, "shard" if gives_shard else "")
    kind = index_of(content.index.enemies, enemy.kind)
    world.tell(WardenFell(kind, *world.bodies[enemy.id].point, gives_shard))
    ending.warden_fell(world, enemy)


def _note(world: World, kind: Literal["form", "fall"], enemy: Enemy, target: str) -> None:
    at, land = world.bodies[enemy.id].point, world.lands[enemy.socket].layout.template
    world.note(Combat(kind, "", enemy.kind, target, 0, *at, land, enemy_id=enemy.id))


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
