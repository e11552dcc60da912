"""What a hazard does to enemies, and to other hazards. Players are hit as by any attack."""

from msgspec.structs import replace

from driftlands.content.model import UNKNOWN
from driftlands.rules.enemies import can_be_hurt, hostiles_near
from driftlands.rules.geometry import along, toward
from driftlands.world.journal import Combat
from driftlands.world.outcomes import SwingLanded
from driftlands.world.proposals import Erupted, Struck
from driftlands.world.rows import Phase
from driftlands.world.tables import World


def erupt(world: World, erupted: Erupted) -> None:
    """Nobody is credited, so what it kills leaves no spoils."""
    hazard = world.enemies.get(erupted.hazard)
    if hazard is None or not can_be_hurt(world, hazard):
        return
    kinds, centre = world.content.enemies, world.bodies[hazard.id].point
    attack = kinds[hazard.kind].attacks[0]
    damage = round(attack.damage * world.content.combat.hazard_enemy_factor)
    for enemy, at, _ in list(hostiles_near(world, centre, attack.radius)):
        if enemy.id == hazard.id:
            continue
        push = along((0.0, 0.0), toward(centre, at), attack.knockback)
        world.changes.notices.append(Struck(enemy.id, "", push))
        if kinds[enemy.kind].hazard:
            continue
        lost, lethal = min(damage, enemy.hp), damage >= enemy.hp
        world.update(enemy, hp=enemy.hp - lost)
        if lethal:
            world.update(enemy, phase=Phase.DEAD, frame=0)
        world.tell(SwingLanded(enemy.id, *at, damage, False, lethal, UNKNOWN))
        deed = Combat("hazard_hit", "", hazard.kind, enemy.kind, lost, *at, enemy_id=enemy.id)
        deed = replace(deed, land=world.lands[hazard.socket].layout.template)
        world.note(deed)
        if lethal:
            world.note(replace(deed, kind="hazard_kill", amount=0))
