"""The strike button and the dash."""

from driftlands.rules.enemies import Hit, hostiles_in_arc, hurt_enemy
from driftlands.rules.gear import dull
from driftlands.rules.geometry import unit
from driftlands.rules.harvesting import harvest
from driftlands.rules.preconditions import Intent, next_ready, require_cooled
from driftlands.rules.stats import frame_of, power
from driftlands.rules.windups import Windup
from driftlands.world.commands import DashStarted, StrikeResolve, Target
from driftlands.world.outcomes import PlayerDashed
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView

LANE = -1  # Spark sockets wind up in lanes 0 to 3


def wind_up(world: WorldView, intent: Intent, command: StrikeResolve) -> Windup:
    require(command.target <= Target.NODE, Reason.Invalid)
    require_cooled(world, world.timers[intent.player].strike, intent.tick)
    due_tick = intent.tick + world.ticks(world.content.player.strike.windup_s)
    return Windup(intent, command, LANE, due_tick, None, (command.aim_x, command.aim_y))


def resolve(world: World, intent: Intent, command: StrikeResolve) -> None:
    if command.target == Target.NODE:
        harvest(world, intent, command.node)
    else:
        _swing(world, intent, command)
    timers, cooldown_s = world.timers[intent.player], world.content.player.strike.cooldown_s
    world.update(timers, strike=next_ready(world, timers.strike, intent.tick, cooldown_s))


def _swing(world: World, intent: Intent, command: StrikeResolve) -> None:
    require(intent.docking is None or world.is_live(intent.docking), Reason.LandGone)
    strike, origin = world.content.player.strike, world.places[intent.player].point
    reach = strike.range + world.content.netcode.range_slack_units
    aim = unit(command.aim_x, command.aim_y)
    victims = hostiles_in_arc(world, origin, aim, reach, strike.arc_deg)
    weapon = power(world, world.players[intent.player], "weapon")
    damage = max(1, strike.damage * (1 + weapon))
    hit = Hit(intent.player, None, origin, damage, strike.stagger, strike.knockback)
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
        vulnerable=intent.tick + 1 + world.ticks(frame.invulnerable_s),
    )
    world.tell(PlayerDashed(), intent.slot)
