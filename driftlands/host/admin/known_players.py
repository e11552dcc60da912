"""Everyone whom a world knows of, and which of them an operator means."""

from collections.abc import Callable
from typing import NamedTuple

from actors.messages import Roster
from driftlands.content.problems import printable
from driftlands.errors import UserError
from driftlands.host.reclaims import folded
from driftlands.host.registry import OpenWorld

# Anything shorter is more likely a mistyped name.
_LEAST_ID_DIGITS = 4


class Player(NamedTuple):
    """`seen_utc` is None for one with no character, and `rtt_ms` for one who is away."""

    id: str
    name: str
    connected: bool = False
    banned: bool = False
    items: int = 0
    seen_utc: int | None = None
    rtt_ms: float | None = None

    def __str__(self) -> str:
        state = "connected" if self.connected else "away"
        return f"{printable(self.name)} (id {self.id[:8]}, {state}, {self.items} items)"


def players_of(world: OpenWorld, roster: Roster) -> list[Player]:
    """Everyone with a row, a seat or a ban. Going back can leave them with no row."""
    view, access = world.hosted.view, roster.access
    names = dict.fromkeys(access.banned, "") | world.rowless
    names |= {row.id: row.name for row in view.players.values()} | {**roster.seated}

    def described(player: str, name: str) -> Player:
        row, seen = view.players.get(player), view.last_seen.get(player)
        connected, rtt_s = player in roster.seated, roster.rtts_s.get(player)
        return Player(
            player,
            access.names.get(player, name),
            connected,
            player in access.banned,
            sum(stack.count for stack in row.bag) if row else 0,
            view.t if connected else seen.seen_t if seen else None,
            None if rtt_s is None else round(rtt_s * 1000, 1),
        )

    return [described(*each) for each in names.items()]


def waiting_in(roster: Roster) -> list[Player]:
    return [Player(*each) for each in roster.waiting.items()]


def pick(
    players: list[Player],
    typed: str,
    fits: Callable[[Player], bool] = lambda _: True,
    unfit: str = "",
) -> Player:
    wanted = folded(typed)
    # A whole id wins, even over someone who has taken it as their name.
    found = [each for each in players if each.id == wanted] or [
        each
        for each in players
        if (wanted and folded(each.name) == wanted)
        or (len(wanted) >= _LEAST_ID_DIGITS and each.id.startswith(wanted))
    ]
    if not found:
        raise UserError(
            f"No player has the name or id {typed!r}. `driftlands admin status` lists them."
        )
    fitting = list({each.id: each for each in found if fits(each)}.values())
    if not fitting:
        raise UserError(f"{printable(found[0].name or typed)} {unfit}.")
    if len(fitting) > 1:
        choices = " or ".join(map(str, fitting))
        raise UserError(f"{typed!r} could be {choices}. Name one by id.")
    return fitting[0]
