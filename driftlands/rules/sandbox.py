"""What a designer may conjure in a sandbox world, to see content without playing to it."""

import math

from msgspec.structs import replace

from driftlands.rules.crafting import learn_recipes, new_stack, record_made
from driftlands.rules.enemies import put_enemy
from driftlands.rules.inventory import bag_with, set_bag
from driftlands.rules.minds.arena import enemy_cells
from driftlands.rules.preconditions import Intent, found, named
from driftlands.rules.stats import full_hp
from driftlands.rules.vitals import get_up
from driftlands.tide import Tide
from driftlands.world.commands import DockLand, Give, Heal, SpawnEnemy
from driftlands.world.entries import Origin, Stack, Warden
from driftlands.world.ground import middle
from driftlands.world.journal import Economy
from driftlands.world.outcomes import TideSkipped
from driftlands.world.reasons import Reason, require
from driftlands.world.rows import Life
from driftlands.world.tables import World


def give(world: World, intent: Intent, command: Give) -> None:
    content, player = world.content, world.players[intent.player]
    item = named(content.index.items, command.item)
    stack, recipe = Stack(item, command.count), None
    if content.items[item].gear:
        makers = (name for name, each in content.recipes.items() if each.output == item)
        recipe = found(next(makers, None), Reason.Invalid)
        stack = new_stack(world, content.recipes[recipe])
    require(0 < command.count == stack.count, Reason.Invalid)
    bag = bag_with(world, player.bag, stack)

    if recipe:
        record_made(world, intent, recipe, stack)
    elif item not in world.origins:
        _as_if_gathered(world, item)
    set_bag(world, player, bag)
    world.note(Economy("give", player.id, item, stack.count))


def _as_if_gathered(world: World, item: str) -> None:
    for name, land in world.content.lands.items():
        if any(world.content.nodes[kind].item == item for kind in land.nodes):
            world.put(Origin(item, name))
            learn_recipes(world)
            return


def spawn(world: World, intent: Intent, command: SpawnEnemy) -> None:
    kind = named(world.content.index.enemies, command.enemy)
    socket = found(world.places[intent.player].docking, Reason.NotOnLand)[1]
    land = found(world.docked(socket), Reason.NotOnLand)
    conjured = sum(enemy.spot is None and not enemy.summoner for enemy in world.enemies.values())
    conjured -= sum(warden.keeps_lair for warden in world.table(Warden).values())
    require(conjured < world.content.combat.max_sandbox_enemies, Reason.TooManyEnemies)
    middles = [middle(*cell) for cell in enemy_cells(world.content, land)]
    at = min(middles, key=lambda each: math.dist(each, (command.x, command.y)), default=None)
    put_enemy(world, kind, socket, found(at, Reason.NotOnLand), None)


def heal(world: World, intent: Intent, _: Heal) -> None:
    life = world.vitals[intent.player].life
    require(life is not Life.DEAD, Reason.ActorDead)
    if life is Life.DOWNED:
        get_up(world, intent.player)
    world.update(world.vitals[intent.player], hp=full_hp(world, intent.player))


def dock_land(world: World, intent: Intent, command: DockLand) -> None:
    """Moves the whole schedule earlier, so that the land's next docking begins now."""
    name, state = named(world.content.index.lands, command.land), world.tide
    tide = Tide(world.seed, world.content.tide, state)
    first = tide.latest_number(world.t) + 1
    # Each pool deals all its lands in a round, and the round under way may have dealt this one.
    ahead = range(first, first + 2 * sum(len(era.pool) for era in state.eras))
    number = next((n for n in ahead if tide.docking(n).template == name), None)
    skipped_s = tide.docks_at(found(number, Reason.NotInPool)) - world.t
    world.set(replace(state, activation_t=state.activation_t - skipped_s))
    world.tell(TideSkipped(world.tide.activation_t), intent.slot)
