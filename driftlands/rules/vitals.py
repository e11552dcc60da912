"""A player's health: Alive → Downed → Dead → Alive, or from Downed back up by a revive."""

from driftlands.rules import fractions, losses
from driftlands.rules.enemies import can_be_hurt
from driftlands.rules.gear import dull
from driftlands.rules.geometry import along, distance_to_segment, toward
from driftlands.rules.preconditions import Intent, found, require_reach, within
from driftlands.rules.presence import remove_body, snap
from driftlands.rules.scaling import blow_factor
from driftlands.rules.stats import damage_taken, full_hp, half_up
from driftlands.world.commands import GiveUp, ReviveCancel, ReviveStart
from driftlands.world.entries import Player, Vitals
from driftlands.world.fields import NOBODY
from driftlands.world.journal import Combat
from driftlands.world.outcomes import DamageAbsorbed, PlayerDied, PlayerDowned, PlayerRevived, Snap
from driftlands.world.proposals import Blow, BlowLanded, HealDue, TimerDue
from driftlands.world.reasons import Reason, require
from driftlands.world.rows import Life
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def is_standing(world: WorldView, player: str) -> bool:
    return bool(world.players[player].body) and world.vitals[player].life is Life.ALIVE


def land_blow(world: World, blow: Blow) -> None:
    """Who is hit is decided here, by this tick's poses."""
    enemy = world.enemies.get(blow.enemy)
    if enemy is None or not can_be_hurt(world, enemy):
        return
    attack = world.content.enemies[enemy.kind].attacks[enemy.attack]
    for player in list(world.players.values()):
        place = world.places[player.id]
        if (
            is_standing(world, player.id)
            and place.docking
            and player.id not in blow.spared
            and world.tick >= world.timers[player.id].vulnerable
            and distance_to_segment(place.point, blow.start, blow.end) <= attack.radius
            and (blow.wedge is None or blow.wedge.depth(blow.end, place.point) >= 0)
        ):
            exact = damage_taken(world, player, attack.damage * blow_factor(world, enemy))
            damage = fractions.settle(world, player.id, fractions.TAKEN, exact)
            away = toward(world.bodies[enemy.id].point, place.point)
            push = along((0.0, 0.0), away, attack.knockback)
            hurt = DamageAbsorbed(bytes.fromhex(player.id), enemy.id, damage, *push)
            world.tell(hurt, player.slot)
            world.changes.notices.append(BlowLanded(enemy.id, player.id))
            _hurt(world, player, damage, enemy.kind, f"{enemy.kind} {attack.style}")


def _hurt(world: World, player: Player, damage: int, source: str, cause: str) -> None:
    vitals, at = world.vitals[player.id], world.places[player.id].point
    dull(world, player.id, "armour")
    world.note(Combat("hurt", player.id, source, "", min(damage, vitals.hp), *at, cause=cause))
    if damage < vitals.hp:
        world.update(vitals, hp=vitals.hp - damage)
        return
    until_tick = world.tick + world.ticks(world.content.player.bleed_out_s)
    world.put(Vitals(player.id, 0, Life.DOWNED, until_tick, cause=cause))
    stop_reviving(world, player.id)
    world.tell(PlayerDowned(bytes.fromhex(player.id)), player.slot)
    world.note(Combat("down", player.id, source, "", 0, *at, cause=cause))


def run_timer(world: World, due: TimerDue) -> None:
    vitals = world.vitals[due.player]
    if vitals.life is Life.DOWNED and world.tick >= vitals.until_tick:
        _die(world, world.players[due.player], "bleed_out")
    elif vitals.life is Life.DEAD and world.tick >= vitals.until_tick:
        world.put(Vitals(due.player, full_hp(world, due.player)))
        snap(world, due.player, world.content.home.respawn, Snap.RESPAWN)
    elif vitals.reviver:
        _continue_revive(world, vitals, vitals.reviver)


def give_up(world: World, intent: Intent, _: GiveUp) -> None:
    require(world.vitals[intent.player].life is Life.DOWNED, Reason.NotDown)
    _die(world, world.players[intent.player], "gave_up")


def _die(world: World, player: Player, how: str) -> None:
    cause, at = world.vitals[player.id].cause, world.places[player.id].point
    lost = losses.forfeit(world, player, cause)
    respawn_tick = world.tick + world.ticks(world.content.player.respawn_s)
    world.put(Vitals(player.id, 0, Life.DEAD, respawn_tick))
    world.tell(PlayerDied(bytes.fromhex(player.id), lost), player.slot)
    world.note(Combat("death", player.id, how, "", 0, *at, cause=cause))
    if player.slot == NOBODY:
        remove_body(world, player)


def heal(world: World, due: HealDue) -> None:
    vitals = world.vitals[due.player]
    if is_standing(world, due.player) and world.places[due.player].docking is None:
        healed = vitals.hp + world.content.player.home_heal_hp
        world.update(vitals, hp=min(healed, full_hp(world, due.player)))


def start_revive(world: World, intent: Intent, command: ReviveStart) -> None:
    rules = world.content.player
    fallen = found(world.vitals.get(command.player.hex()), Reason.NotDowned)
    require(fallen.life is Life.DOWNED, Reason.NotDowned)
    require(fallen.reviver is None, Reason.AlreadyReviving)
    require_reach(world, intent.player, world.places[fallen.player].point, rules.revive_range)
    stop_reviving(world, intent.player)
    # Bleeding pauses: the whole revive is added now, and what is not used is taken off again.
    ticks = world.ticks(rules.revive_s)
    world.update(
        fallen,
        until_tick=fallen.until_tick + ticks,
        reviver=intent.player,
        revived_tick=world.tick + ticks,
    )


def cancel_revive(world: World, intent: Intent, command: ReviveCancel) -> None:
    fallen = world.vitals.get(command.player.hex())
    require(fallen and fallen.reviver == intent.player, Reason.NothingToCancel)
    stop_reviving(world, intent.player)


def stop_reviving(world: World, reviver: str) -> None:
    for vitals in [vitals for vitals in world.vitals.values() if vitals.reviver == reviver]:
        unused = max(0, vitals.revived_tick - world.tick)
        world.update(vitals, until_tick=vitals.until_tick - unused, reviver=None, revived_tick=0)


def _continue_revive(world: World, fallen: Vitals, reviver: str) -> None:
    rules, at = world.content.player, world.places[fallen.player].point
    if not within(world, world.places[reviver].point, at, rules.revive_range):
        stop_reviving(world, reviver)
    elif world.tick >= fallen.revived_tick:
        hp = get_up(world, fallen.player, world.players[reviver].slot)
        world.note(Combat("revive", reviver, "revive", fallen.player, hp, *at))


def get_up(world: World, fallen: str, helper_slot: int = NOBODY) -> int:
    """Returns the health that they get up with."""
    player = world.players[fallen]
    hp = max(1, half_up(full_hp(world, fallen) * world.content.player.revive_hp))
    world.put(Vitals(fallen, hp))
    world.tell(PlayerRevived(bytes.fromhex(fallen)), helper_slot)
    if player.slot == NOBODY:
        remove_body(world, player)
    return hp
