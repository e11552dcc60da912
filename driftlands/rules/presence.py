"""Where players are: joining, leaving, poses, and the snaps by which the host moves them."""

from driftlands.content.model import SharedContent
from driftlands.rules import bodies, logbook, losses
from driftlands.rules.geometry import Point, facing_of
from driftlands.rules.inventory import sync_bag
from driftlands.rules.preconditions import Intent, next_ready, require_cooled
from driftlands.world.commands import MarkMap
from driftlands.world.entries import LastSeen, Place, Player, Seat, SparkSocket, Timers, Vitals
from driftlands.world.fields import NOBODY
from driftlands.world.ground import HOME
from driftlands.world.inputs import Posed
from driftlands.world.outcomes import MapMarked, PlayerJoined, PlayerLeft, PlayerSnapped, Snap
from driftlands.world.reasons import Reason, require
from driftlands.world.rows import Life
from driftlands.world.tables import World


def deposit_point(content: SharedContent, socket: int) -> Point:
    """A saved socket that the config no longer has puts its players at the respawn point."""
    home = content.home
    return home.sockets[socket].deposit if socket < len(home.sockets) else home.respawn


def join(world: World, seat: Seat) -> None:
    require(not seat.ready, Reason.AlreadyJoined)
    is_new = seat.player not in world.players
    player = world.players.get(seat.player) or _enrol(world, seat)
    place = world.places[player.id]
    if place.docking and not world.is_live(place.docking):
        place = world.put(Place(player.id, *deposit_point(world.content, place.docking[1])))
    remove_body(world, player)  # one that lay downed gives way to one that this slot owns
    facing = facing_of(place.aim_x, place.aim_y)
    body = bodies.spawn(world, world.content.player.prefab, place.point, facing, seat.slot)
    world.update(seat, ready=True)
    name = world.access.names.get(player.id, seat.name)
    sync_bag(world, world.update(player, name=name, slot=seat.slot, body=body))
    losses.remind(world, player.id)
    world.tell(PlayerJoined(bytes.fromhex(player.id), place.x, place.y), seat.slot)
    logbook.greet(world, seat, is_new=is_new)


def _enrol(world: World, seat: Seat) -> Player:
    name = world.content.player.default_frame
    frame = world.content.frames[name]
    world.put(Place(seat.player, *world.content.home.respawn))
    world.put(Vitals(seat.player, frame.hp))
    world.put(Timers(seat.player))
    return world.put(Player(seat.player, seat.name, name, tuple(map(SparkSocket, frame.sparks))))


def rename(world: World) -> None:
    for player_id, name in world.access.names.items():
        if (player := world.players.get(player_id)) and player.name != name:
            world.update(player, name=name)
            logbook.rename(world, player_id, name)


def leave(world: World, seat: Seat) -> None:
    world.drop(seat)
    if seat.ready:
        player = world.update(world.players[seat.player], slot=NOBODY)
        world.put(LastSeen(player.id, world.t))
        if world.vitals[player.id].life is not Life.DOWNED:
            remove_body(world, player)
        world.tell(PlayerLeft(bytes.fromhex(player.id)), seat.slot)


def remove_body(world: World, player: Player) -> None:
    if player.body:
        bodies.despawn(world, player.body)
        world.update(player, body=0)


def apply_pose(world: World, pose: Posed) -> str | None:
    """Returns the name of the rule that turned the pose away, if one did."""
    seat = world.seats.get(pose.connection)
    if seat is None or not seat.ready:
        return "no_body"
    if world.vitals[seat.player].life is not Life.ALIVE:
        return "downed"
    if pose.snap_count != seat.snaps % 256:
        return "stale_snap_count"
    region = world.ground.region_at(pose.x, pose.y)
    land = world.docked(region)
    if land is None and region != HOME:
        snap(world, seat.player, deposit_point(world.content, region), Snap.DEPOSIT)
        return "absent_land"
    docking = land.docking if land else None
    world.put(Place(seat.player, pose.x, pose.y, docking, pose.aim_x, pose.aim_y))
    body = world.players[seat.player].body
    bodies.move(world, body, pose.x, pose.y, facing_of(pose.aim_x, pose.aim_y))
    return None


def snap(world: World, player_id: str, to: Point, reason: Snap) -> None:
    """Put a player somewhere at home. Poses sent before they hear of it are ignored."""
    player = world.players[player_id]
    world.update(world.places[player_id], x=to[0], y=to[1], docking=None)
    if player.body:
        bodies.move(world, player.body, *to, world.bodies[player.body].shown.facing)
    seat = next((seat for seat in world.seats.values() if seat.player == player_id), None)
    if seat and not seat.ready:
        return  # PlayerJoined will say where they are, and leave no doubt about their snap count
    if seat:
        world.update(seat, snaps=seat.snaps + 1)
    world.tell(PlayerSnapped(bytes.fromhex(player_id), reason, *to), player.slot)


def mark_map(world: World, intent: Intent, command: MarkMap) -> None:
    timers = world.timers[intent.player]
    extent = world.content.home.world_half_extent
    require(max(abs(command.x), abs(command.y)) <= extent, Reason.OutOfRange)
    require_cooled(world, timers.mark, intent.tick)
    cooldown_s = world.content.player.mark_cooldown_s
    world.update(timers, mark=next_ready(world, timers.mark, intent.tick, cooldown_s))
    world.tell(MapMarked(command.x, command.y), intent.slot)
