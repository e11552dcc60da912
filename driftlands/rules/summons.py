"""Enemies that another calls up. They last only while it fights."""

import math

from driftlands.rules.enemies import can_be_hurt, put_enemy
from driftlands.rules.geometry import along
from driftlands.rules.minds.arena import enemy_cells
from driftlands.world.ground import cell_at, middle
from driftlands.world.proposals import Summoned
from driftlands.world.rows import Phase
from driftlands.world.tables import World


def summon(world: World, summoned: Summoned) -> None:
    """What was summoned summons nothing, so no config can fill a land."""
    caller = world.enemies.get(summoned.caller)
    if caller is None or caller.summoner or not can_be_hurt(world, caller):
        return
    attack = world.content.enemies[caller.kind].attacks[caller.attack]
    assert attack.summons
    standing = sum(
        enemy.summoner == caller.id and enemy.phase is not Phase.DEAD
        for enemy in world.enemies.values()
    )
    cells = frozenset(enemy_cells(world.content, world.lands[caller.socket]))
    for number in range(standing, attack.count):
        angle = math.tau * number / attack.count
        at = along(caller.mark, (math.cos(angle), math.sin(angle)), attack.radius)
        if cell_at(*at) not in cells:
            at = world.bodies[caller.id].point
        minion = put_enemy(world, attack.summons, caller.socket, middle(*cell_at(*at)), None)
        world.update(minion, summoner=caller.id)


def dismiss_strays(world: World) -> None:
    """They drop, to nobody's credit, once their summoner has fallen or lost its targets."""
    for minion in [enemy for enemy in world.enemies.values() if enemy.summoner]:
        caller = world.enemies.get(minion.summoner)
        is_stray = caller is None or caller.phase in (Phase.IDLE, Phase.DEAD)
        if is_stray and can_be_hurt(world, minion):
            world.update(minion, hp=0, phase=Phase.DEAD, frame=0)
