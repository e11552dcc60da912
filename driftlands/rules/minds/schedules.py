"""What falls due in a tick: players' timers, and what Sparks have left behind."""

from driftlands.rules.archetypes import archetype_of
from driftlands.rules.archetypes.base import Pull
from driftlands.rules.folding import spark_of
from driftlands.rules.stats import full_hp
from driftlands.world.proposals import (
    CombatProposal,
    Expired,
    HealDue,
    TimerDue,
)
from driftlands.world.rows import Life
from driftlands.world.view import WorldView


def player_timers(world: WorldView, tick: int) -> list[CombatProposal]:
    due: list[CombatProposal] = [
        TimerDue(vitals.player)
        for vitals in world.vitals.values()
        if vitals.life is not Life.ALIVE and (vitals.reviver or tick >= vitals.until_tick)
    ]
    if tick % max(1, world.ticks(world.content.player.home_heal_period_s)) == 0:
        due += [
            HealDue(seat.player)
            for seat in world.seats.values()
            if seat.ready and world.vitals[seat.player].hp < full_hp(world, seat.player)
        ]
    return due


def run_effects(world: WorldView, tick: int) -> tuple[list[CombatProposal], dict[int, Pull]]:
    """The effects' proposals, and the pull that they put on each enemy."""
    proposals: list[CombatProposal] = []
    pulls: dict[int, Pull] = {}
    for effect in world.effects.values():
        if tick > effect.until_tick:
            proposals.append(Expired(effect.id))
        else:
            archetype = archetype_of(spark_of(world, effect))
            proposals += archetype.step(world, effect, tick, pulls)
    return proposals, pulls
