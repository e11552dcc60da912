"""The drain: every change to the world in one tick, in its pinned order, with no waiting."""

from collections.abc import Callable, Sequence
from typing import Any

from driftlands.rules import (
    bodies,
    caches,
    defences,
    enemies,
    firing,
    forgetting,
    harvesting,
    hazards,
    lairs,
    lands,
    logbook,
    pickups,
    presence,
    summons,
    vitals,
    wardens,
)
from driftlands.rules.commands import Commands
from driftlands.rules.tables import absentees
from driftlands.tide import TideState
from driftlands.world import proposals as p
from driftlands.world.entries import Enemy, Seat
from driftlands.world.inputs import (
    AccessChanged,
    Arrival,
    Arrived,
    Forgotten,
    Left,
    Posed,
    Submitted,
)
from driftlands.world.tables import World


def drain(
    world: World,
    commands: Commands,
    tide: TideState,
    land: p.LandProposals,
    combat: Sequence[p.CombatProposal],
    poses: Sequence[Posed],
    arrivals: Sequence[Arrival],
) -> None:
    if tide is not world.tide:
        _pass_time(world, tide)
    for pose in poses:
        if rule := presence.apply_pose(world, pose):
            world.changes.refused_poses.append((pose.connection, rule))
    _hand_out_spoils(world)
    _close_lands(world, commands, land)
    returning = _fight(world, combat)
    commands.resolve_due()
    for arrival in arrivals:
        _take(world, commands, arrival)
    _change_lands(world, land, returning)
    _settle(world)


def _pass_time(world: World, tide: TideState) -> None:
    """What goes by `t`, which moves once a second, and also while the world sleeps."""
    world.set(tide)
    harvesting.forget_regrown(world)
    pickups.fade_old(world)
    wardens.heal_the_unfought(world)
    lairs.take_turns(world)


def _hand_out_spoils(world: World) -> None:
    pickups.hand_out(world)
    caches.hand_out(world)


def _close_lands(world: World, commands: Commands, land: p.LandProposals) -> None:
    for docking in land.closing:
        commands.resolve_due_harvests(socket=docking[1])
        lands.soft_close(world, docking)


def _fight(world: World, combat: Sequence[p.CombatProposal]) -> list[p.Returned]:
    """Returns the enemies that are due back, which wait for the other spawns."""
    returning = []
    for proposal in combat:
        if isinstance(proposal, p.Returned):
            returning.append(proposal)
        else:
            _COMBAT[type(proposal)](world, proposal)
    firing.run_timers(world)
    return returning


def _change_lands(world: World, land: p.LandProposals, returning: list[p.Returned]) -> None:
    for docking in land.tearing_down:
        lands.tear_down(world, docking)
    for returned in returning:
        lands.return_enemy(world, returned)
    for stage, layout in land.opening:
        lands.open_land(world, stage, layout)


def _settle(world: World) -> None:
    """What follows from all the rest, whichever rule did it."""
    if Enemy in world.changes.touched:
        summons.dismiss_strays(world)
        wardens.review(world)
    logbook.record(world)


def _take(world: World, commands: Commands, arrival: Arrival) -> None:
    match arrival:
        case Submitted():
            commands.submit(arrival)
        case Arrived(connection, slot, player, name):
            world.put(Seat(connection, slot, player, name))
            absentees.review(world)
        case Left(connection):
            seat = world.seats[connection]
            vitals.stop_reviving(world, seat.player)
            presence.leave(world, seat)
        case AccessChanged(access):
            world.set(access)
            presence.rename(world)
        case Forgotten(player) if not any(winding == player for winding, _ in commands.pending):
            forgetting.forget(world, player)


def _move(world: World, moved: p.Moved) -> None:
    enemy = world.enemies.get(moved.body)
    if world.docked(enemy.socket) if enemy else moved.body in world.effects:
        bodies.move(world, moved.body, moved.x, moved.y, moved.facing)


def _expire(world: World, expired: p.Expired) -> None:
    if effect := world.effects.get(expired.body):
        firing.end_effect(world, effect)
    elif expired.body in world.bodies:
        bodies.despawn(world, expired.body)


_COMBAT: dict[type, Callable[[World, Any], None]] = {
    p.TimerDue: vitals.run_timer,
    p.HealDue: vitals.heal,
    p.Moved: _move,
    p.PhaseChanged: enemies.change_phase,
    p.Blow: vitals.land_blow,
    p.Summoned: summons.summon,
    p.Erupted: hazards.erupt,
    p.MendDue: defences.mend,
    p.EffectLands: firing.land_effect,
    p.Expired: _expire,
}
