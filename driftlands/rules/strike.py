"""The strike button and the dash."""

from driftlands.content.definitions import ComboHit
from driftlands.rules import combo
from driftlands.rules.enemies import Hit, hostiles_in_arc, hurt_enemy
from driftlands.rules.gear import dull
from driftlands.rules.geometry import unit
from driftlands.rules.harvesting import harvest
from driftlands.rules.preconditions import Intent, next_ready, require_cooled
from driftlands.rules.stats import frame_of, half_up, power
from driftlands.rules.windups import Windup
from driftlands.world.commands import DashStarted, StrikeResolve, Target
from driftlands.world.outcomes import PlayerDashed, StrikeChained
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

LANE = -1  # Spark sockets wind up in lanes 0 to 3


def wind_up(world: WorldView, intent: Intent, command: StrikeResolve) -> Windup:
    require(command.target <= Target.NODE, Reason.Invalid)
    require_cooled(world, world.timers[intent.player].strike, intent.tick)
    strike, aim = world.content.player.strike, (command.aim_x, command.aim_y)
    if command.target == Target.NODE:
        windup_s = strike.windup_s if strike.harvest_windup_s is None else strike.harvest_windup_s
        return Windup(intent, command, LANE, intent.tick + world.ticks(windup_s), None, aim)
    place = combo.place_in_chain(world, intent)
    prelude = StrikeChained(place) if place else None
    due_tick = intent.tick + world.ticks(strike.windup_s)
    return Windup(intent, command, LANE, due_tick, None, aim, prelude)


def resolve(world: World, intent: Intent, command: StrikeResolve) -> None:
    if command.target == Target.NODE:
        harvest(world, intent, command.node)
        chained = 0
    else:
        place = combo.place_in_chain(world, intent)
        _swing(world, intent, command, combo.hit_at(world, place))
        chained = combo.place_after(world, place)
    timers, cooldown_s = world.timers[intent.player], world.content.player.strike.cooldown_s
    ready_tick = next_ready(world, timers.strike, intent.tick, cooldown_s)
    world.update(timers, strike=ready_tick, chained=chained)


def _swing(world: World, intent: Intent, command: StrikeResolve, times: ComboHit) -> None:
    require(intent.docking is None or world.is_live(intent.docking), Reason.LandGone)
    strike, origin = world.content.player.strike, world.places[intent.player].point
    reach = strike.range * times.range + world.content.netcode.range_slack_units
    aim = unit(command.aim_x, command.aim_y)
    victims = hostiles_in_arc(world, origin, aim, reach, min(360, strike.arc_deg * times.arc))
    weapon = power(world, world.players[intent.player], "weapon")
    damage = max(1, strike.damage * times.damage * (1 + weapon))
    stagger, knockback = half_up(strike.stagger * times.stagger), strike.knockback * times.knockback
    hit = Hit(intent.player, None, origin, damage, stagger, knockback)
    for enemy in victims:
        hurt_enemy(world, enemy, hit)
    if victims:
        dull(world, intent.player, "weapon")


def dash(world: World, intent: Intent, _: DashStarted) -> None:
    timers = world.timers[intent.player]
    frame = frame_of(world.content, world.players[intent.player].frame)
    require_cooled(world, timers.dash, intent.tick)
    world.update(
        timers,
        dash=next_ready(world, timers.dash, intent.tick, frame.dash_cooldown_s),
        vulnerable=max(timers.vulnerable, intent.tick + 1 + world.ticks(frame.invulnerable_s)),
        chained=0,
    )
    world.tell(PlayerDashed(), intent.slot)
