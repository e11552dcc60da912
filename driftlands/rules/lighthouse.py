"""The lighthouse: its tower, bringing materials to it, and setting its lenses."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from driftlands.content.lighthouse import Lens
from driftlands.content.model import name_at
from driftlands.rules.crafting import learn_recipes
from driftlands.rules.payment import Payment, pay, plan_payment
from driftlands.rules.preconditions import Intent, found
from driftlands.rules.progress import lighthouse_of
from driftlands.rules.structures import at_hand
from driftlands.world.commands import GrantLens, SetLens, SupplyLens
from driftlands.world.entries import Player, Shard, Structure
from driftlands.world.journal import Economy
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.outcomes import LensSet, LensSupplied
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World
from driftlands.world.view import WorldView


def require_at_lighthouse(world: WorldView, player: str) -> Structure:
    return found(next(iter(at_hand(world, player, "lighthouse")), None), Reason.NotAtLighthouse)


def plan_payment_there(world: WorldView, player: Player, cost: Mapping[str, int]) -> Payment:
    """As on a building site, the chests beside the tower pay too."""
    tower = require_at_lighthouse(world, player.id).point
    return plan_payment(world, player, cost, world.places[player.id].point, tower)


def _next_lens(world: WorldView, number: int) -> tuple[Lighthouse, Lens]:
    """A command names its lens, so that one which comes late cannot spend on the lens after."""
    lighthouse, lenses = lighthouse_of(world), world.content.lighthouse.lenses
    require(number == len(lighthouse.lenses) < len(lenses), Reason.NotWanted)
    return lighthouse, lenses[number]


def _owed(lighthouse: Lighthouse, lens: Lens) -> Counter[str]:
    return Counter(lens.cost) - Counter(lighthouse.supplied)


def supply(world: World, intent: Intent, command: SupplyLens) -> None:
    player = world.players[intent.player]
    require_at_lighthouse(world, player.id)
    lighthouse, lens = _next_lens(world, command.lens)
    item = name_at(world.content.index.items, command.item) or ""
    require(0 < command.count <= _owed(lighthouse, lens)[item], Reason.NotWanted)
    gift = Counter({item: command.count})
    payment = plan_payment_there(world, player, gift)

    world.put(replace(lighthouse, supplied=dict(Counter(lighthouse.supplied) + gift)))
    pay(world, player, payment, "lens", f"lens {command.lens + 1}")
    world.tell(LensSupplied(command.item, command.count), intent.slot)


def set_lens(world: World, intent: Intent, command: SetLens) -> None:
    player = world.players[intent.player]
    require_at_lighthouse(world, player.id)
    lighthouse, lens = _next_lens(world, command.lens)
    spare = (warden for warden in world.table(Shard) if warden not in lighthouse.lenses)
    warden = found(next(spare, None), Reason.NoShard)
    owed = _owed(lighthouse, lens)
    payment = plan_payment_there(world, player, owed)

    pay(world, player, payment, "lens", f"lens {command.lens + 1}")
    for item, count in owed.items():
        world.tell(LensSupplied(world.content.index.items.index(item), count), intent.slot)
    _mount(world, intent, warden)


def grant(world: World, intent: Intent, _: GrantLens) -> None:
    _next_lens(world, len(lighthouse_of(world).lenses))
    _mount(world, intent, warden="")


def _mount(world: World, intent: Intent, warden: str) -> None:
    lighthouse = lighthouse_of(world)
    number = len(lighthouse.lenses)
    # There is a surplus only if the config has made the lens cheaper. It goes to the next.
    surplus = Counter(lighthouse.supplied) - Counter(world.content.lighthouse.lenses[number].cost)
    world.put(replace(lighthouse, lenses=(*lighthouse.lenses, warden), supplied=dict(surplus)))
    learn_recipes(world)
    world.tell(LensSet(number), intent.slot)
    world.note(Economy("lens", intent.player, warden, number + 1))
