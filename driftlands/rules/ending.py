"""Lighting the lighthouse, which calls the last warden, and the victory over it."""

from msgspec.structs import replace

from driftlands.rules import lairs
from driftlands.rules.lighthouse import require_at_lighthouse
from driftlands.rules.preconditions import Intent
from driftlands.rules.progress import lenses_set, lighthouse_of
from driftlands.world.commands import LightLighthouse
from driftlands.world.entries import DockingKey, Enemy, Land
from driftlands.world.journal import Economy
from driftlands.world.lighthouse import MAX_VICTORIES
from driftlands.world.outcomes import LighthouseLit, VoyageWon
from driftlands.world.reasons import Reason, require
from driftlands.world.tables import World


def light(world: World, intent: Intent, _: LightLighthouse) -> None:
    rules, lighthouse = world.content.lighthouse, lighthouse_of(world)
    require_at_lighthouse(world, intent.player)
    require(lenses_set(world) >= len(rules.lenses), Reason.NeedsLens)
    is_called = lighthouse.called is not None and world.is_live(lighthouse.called)
    require(not is_called, Reason.AlreadyBeaten if lighthouse.beaten else Reason.AlreadyCalled)
    lands = [land for land in map(world.docked, world.lands) if land and land.layout.lair]
    require(lands, Reason.NoLandToCall)
    land = max(lands, key=lambda land: (land.layout.cycle, land.socket))  # the last to leave

    world.put(replace(lighthouse, called=land.docking, beaten=False))
    world.tell(LighthouseLit(land.socket), intent.slot)
    world.note(Economy("light", intent.player, rules.calls or "", 1, land.layout.template))
    if rules.calls:
        lairs.fill(world, land)
    else:
        _win(world, land)


def lapse(world: World, docking: DockingKey) -> None:
    if (lighthouse := lighthouse_of(world)).called == docking:
        world.put(replace(lighthouse, called=None, beaten=False))


def warden_fell(world: World, enemy: Enemy) -> None:
    land = world.lands[enemy.socket]
    is_awaited = lighthouse_of(world).awaits_victory_at(land.docking)
    if is_awaited and enemy.kind == world.content.lighthouse.calls:
        _win(world, land)


def _win(world: World, land: Land) -> None:
    lighthouse, warden = lighthouse_of(world), world.content.lighthouse.calls or ""
    victories = min(lighthouse.victories + 1, MAX_VICTORIES)
    world.put(replace(lighthouse, beaten=True, victories=victories))
    world.tell(VoyageWon(victories))
    world.note(Economy("victory", "", warden, victories, land.layout.template))
