"""A land's life in the tables: arriving → docked → leaving → gone."""

from typing import Literal

from driftlands.content.terrain import LandLayout
from driftlands.rules import bodies, caches, ending, lairs, pickups
from driftlands.rules.enemies import spawn_enemy
from driftlands.rules.presence import deposit_point, snap
from driftlands.rules.vitals import get_up
from driftlands.world.entries import DockingKey, Land, Node, SeenTemplate
from driftlands.world.ground import middle
from driftlands.world.journal import TideTurn
from driftlands.world.outcomes import Snap
from driftlands.world.proposals import Returned
from driftlands.world.rows import Life, Phase, Stage
from driftlands.world.tables import World

_Turn = Literal["preload", "dock", "close", "teardown", "deposit", "evict"]


def _note(world: World, kind: _Turn, land: Land, player: str = "") -> None:
    layout = land.layout
    omen = layout.omen or ""
    world.note(TideTurn(kind, land.socket, layout.cycle, layout.template, world.t, player, omen))


def open_land(world: World, stage: Stage, layout: LandLayout) -> None:
    land = world.put(Land(layout.socket, stage, layout))
    if stage is Stage.ARRIVING:
        _note(world, "preload", land)
        return
    world.edit_ground().dock(layout)
    for spot in layout.nodes:
        world.put(Node(spot.id, spot.kind, middle(spot.x, spot.y), land.docking))
    for number in range(len(layout.spawns)):
        spawn_enemy(world, land, number)
    lairs.fill(world, land)
    if layout.template not in world.templates:
        world.put(SeenTemplate(layout.template))
    _note(world, "dock", land)


def return_enemy(world: World, returned: Returned) -> None:
    if land := world.docked(returned.socket):
        spawn_enemy(world, land, returned.spot)


def soft_close(world: World, docking: DockingKey) -> None:
    if not world.is_live(docking):
        return
    land = world.update(world.lands[docking[1]], stage=Stage.LEAVING)
    world.edit_ground().undock(land.socket)
    _note(world, "close", land)
    for enemy in list(world.enemies.values()):
        if enemy.socket == land.socket and enemy.phase is not Phase.DEAD:
            world.update(enemy, phase=Phase.IDLE, frame=0)
    for effect in list(world.effects.values()):
        if effect.region == land.socket:
            bodies.despawn(world, effect.id)
    pickups.clear(world, land.socket)
    _put_ashore(world, land, Snap.DEPOSIT)


def tear_down(world: World, docking: DockingKey) -> None:
    ending.lapse(world, docking)
    for diff in [diff for diff in world.diffs.values() if diff.key[:3] == docking]:
        world.drop(diff)
    caches.clear(world, docking)
    land = world.lands.get(docking[1])
    if land is None or land.docking != docking:
        return
    pickups.clear(world, land.socket)
    _put_ashore(world, land, Snap.EVICTION)
    for enemy in [enemy for enemy in world.enemies.values() if enemy.socket == land.socket]:
        bodies.despawn(world, enemy.id)
    for node in [node for node in world.nodes.values() if node.docking == docking]:
        world.drop(node)
    world.drop(land)
    _note(world, "teardown", land)


def _put_ashore(world: World, land: Land, reason: Snap) -> None:
    """Players with no body keep their saved docking, and are placed when they next join."""
    for player in list(world.players.values()):
        if player.body and world.places[player.id].docking == land.docking:
            snap(world, player.id, deposit_point(world.content, land.socket), reason)
            _note(world, "deposit" if reason is Snap.DEPOSIT else "evict", land, player.id)
            if world.vitals[player.id].life is Life.DOWNED:
                get_up(world, player.id)
