"""Writing the logbook: what a player who was away would want to hear, and the world's story."""

from collections.abc import Iterable

from driftlands.world.entries import Seat
from driftlands.world.journal import Combat, Economy, TideTurn
from driftlands.world.logbook import LogEntry
from driftlands.world.outcomes import WelcomeBack
from driftlands.world.rows import MAX_LOGGED_NAMES
from driftlands.world.tables import World
from driftlands.world.view import WorldView

_MAX_COUNT = 0xFFFF


def greet(world: World, seat: Seat, *, is_new: bool) -> None:
    rules = world.content.player.logbook
    if is_new:
        is_a_founder = len(world.players) <= world.content.netcode.max_players
        _write(world, "joined", "", [seat.player], lasting=is_a_founder)
    elif (seen := world.last_seen.get(seat.player)) and world.t - seen.seen_t >= rules.away_s:
        world.tell(WelcomeBack(seen.seen_t), seat.slot, only=seat.connection)


def rename(world: World, player: str, name: str | None) -> None:
    """The host has taken a player's name away, or with None has forgotten them."""
    for entry in [entry for entry in world.table(LogEntry).values() if player in dict(entry.doers)]:
        renamed = dict(entry.doers) | {player: name}
        doers = tuple((who, called) for who, called in renamed.items() if called is not None)
        if entry.happening == "joined" and not doers:
            world.drop(entry)
        else:
            world.update(entry, doers=doers)


def record(world: World) -> None:
    """At the end of a drain, from what its rules have noted."""
    for event in world.changes.journal:
        match event:
            case Economy():
                _record_deed(world, event)
            case Combat(kind="fall", source=warden):
                party = _party_at(world, world.ground.region_at(event.x, event.y))
                _write(world, "beat", warden, party, lasting=not _mentions(world, "beat", warden))
            case TideTurn(kind="dock", template=land) if not _mentions(world, "sighted", land):
                _write(world, "sighted", land, [], lasting=True)


def _record_deed(world: World, deed: Economy) -> None:
    content, doer = world.content, [deed.player]
    match deed.kind:
        case "build":
            is_landmark = content.structures[deed.item].kind in ("station", "lighthouse")
            is_first = is_landmark and not _mentions(world, "built", deed.item)
            _write(world, "built", deed.item, doer, lasting=is_first)
        case "craft" if content.items[deed.item].gear:
            _write(world, "crafted", deed.item, doer)
        case "mutation":
            _write(world, "mutated", deed.item, doer)
        case "lens":
            _write(world, "lens", deed.item, doer, deed.count, lasting=True)
        case "light":
            _write(world, "lit", deed.item, doer, lasting=not _mentions(world, "lit", deed.item))
        case "victory":
            crew = [seat.player for seat in world.seats.values() if seat.ready]
            _write(world, "won", deed.item, crew, deed.count, lasting=deed.count == 1)


def _party_at(world: WorldView, socket: int) -> list[str]:
    places = (world.places[player.id] for player in world.players.values() if player.body)
    return [place.player for place in places if place.docking and place.docking[1] == socket]


def _mentions(world: WorldView, happening: str, subject: str) -> bool:
    book = world.table(LogEntry).values()
    return any((entry.happening, entry.subject) == (happening, subject) for entry in book)


def _write(
    world: World,
    happening: str,
    subject: str,
    players: Iterable[str],
    count: int = 1,
    *,
    lasting: bool = False,
) -> None:
    """What someone builds or makes again in one sitting adds to one entry."""
    rules, book = world.content.player.logbook, world.table(LogEntry)
    doers = tuple((each, world.players[each].name) for each in players if each in world.players)
    doers, number = doers[:MAX_LOGGED_NAMES], max(book, default=0) + 1
    for entry in list(book.values()) if happening in ("built", "crafted") else ():
        is_alike = (entry.happening, entry.subject, entry.doers) == (happening, subject, doers)
        if is_alike and not entry.lasting and world.t - entry.t < rules.away_s:
            world.update(entry, t=world.t, count=min(_MAX_COUNT, entry.count + count))
            return
    while len(book) >= rules.entries:
        world.drop(min(book.values(), key=lambda entry: (entry.lasting, entry.number)))
    world.put(LogEntry(number, world.t, happening, subject, count, doers, lasting))
