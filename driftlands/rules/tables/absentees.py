"""Past players whom clients are not told of, so that a join does not grow with a world's age."""

from driftlands.rules.tables.declaration import Never, Table, Through
from driftlands.world.entries import Entry, Player, Vitals
from driftlands.world.rows import Life
from driftlands.world.tables import World
from driftlands.world.view import WorldView


class Absentee(Entry):
    player: str


def is_absentee(world: WorldView, player: str) -> bool:
    return player in world.table(Absentee)


def review(world: World) -> None:
    """As someone arrives. Clients that are already here keep the rows that they have."""
    absentees, shown = world.table(Absentee), _worth_showing(world)
    for player in world.players:
        if player in shown and player in absentees:
            world.drop(absentees[player])
        elif player not in shown and player not in absentees:
            world.put(Absentee(player))


def _worth_showing(world: WorldView) -> set[str]:
    """Those here or fallen, the last to have left, and the makers of the gear that can be seen."""
    shown = {seat.player for seat in world.seats.values()}
    shown |= {each.player for each in world.vitals.values() if each.life is not Life.ALIVE}
    away = [player for player in world.players if player not in shown]
    away.sort(key=lambda player: world.last_seen[player].seen_t, reverse=True)
    shown.update(away[: world.content.netcode.max_away_players_sent])
    players = [player for player in world.players.values() if player.id in shown]
    held = [stack for player in players for stack in (*player.bag, *player.equipment) if stack]
    held += [stack for chest in world.chests.values() for stack in chest.stacks]
    return shown | {world.gear[stack.gear].crafter for stack in held if stack.gear in world.gear}


TABLES = (
    Table(
        Absentee,
        key="player",
        saved=Never("it is worked out at each join"),
        shown=Through((Player, Vitals)),
    ),
)
