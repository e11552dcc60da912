"""Bringing down wardens together, and tending the lighthouse.

Bots cannot confer. They set out by the tide's clock, which all of them see, and meet at the lair.
"""

import math

from driftlands.client import Enemy, Player, Structure
from driftlands.client.bots import fighting
from driftlands.client.bots.actions import Actions, Task
from driftlands.client.bots.goals import towers
from driftlands.world.rows import Life, Phase

LAIR_UNITS = 11
"""A warden is left in peace from this far."""

_RAID_EVERY_S = 600
_SETTING_OUT_S = 150
_MUSTER_S = 45
_MUSTERED_UNITS = LAIR_UNITS + 4
_FIT_HP = 0.8


def wardens(actions: Actions) -> list[Enemy]:
    return [each for each in actions.mirror.enemies() if actions.content.enemies[each.kind].forms]


def warden_to_raid(actions: Actions) -> Enemy | None:
    """One that a friend is fighting or else, when it is time to set out, the first that stands."""
    crew = _crew(actions)
    if not all({"weapon", "armour"} <= player.worn.keys() for player in crew):
        return None
    standing = [each for each in wardens(actions) if not actions.shuns(("enemy", each.id))]
    is_time = actions.mirror.t % _RAID_EVERY_S < _SETTING_OUT_S
    roused = [each for each in standing if each.phase != Phase.IDLE and _near(crew, each)]
    return next(iter(roused or standing * is_time), None)


def raid(actions: Actions, warden: Enemy) -> Task:
    def is_roused() -> bool:
        now = actions.mirror.enemy(warden.id)
        return now is None or now.phase != Phase.IDLE

    def has_mustered() -> bool:
        crew = _crew(actions)
        return _near(crew, warden) == len(crew)

    if not is_roused() and actions.me.hp < _FIT_HP * actions.client.body.frame.hp:
        yield from fighting.retreat(actions)
    yield from actions.go(warden.position, LAIR_UNITS)
    yield from actions.until(lambda: is_roused() or has_mustered(), _MUSTER_S)
    yield from fighting.fight(actions, warden, _RAID_EVERY_S)


def _crew(actions: Actions) -> list[Player]:
    return [player for player in actions.mirror.players() if player.connected]


def _near(crew: list[Player], warden: Enemy) -> int:
    return sum(
        player.life is Life.ALIVE and math.dist(player.position, warden.position) < _MUSTERED_UNITS
        for player in crew
        if player.position
    )


def tend_lighthouse(actions: Actions) -> Task | None:
    """Set the lens that is paid for or, after the last, light it. Bots win only once."""
    state, built = actions.mirror.lighthouse(), towers(actions.mirror)
    if not built:
        return None
    if len(state.lenses) < len(actions.content.lighthouse.lenses):
        return _set_lens(actions, built[0]) if state.spare_shards and not state.owed else None
    is_due = state.called is None and not state.victories and actions.mirror.docked
    return _light(actions, built[0]) if is_due else None


def _set_lens(actions: Actions, tower: Structure) -> Task:
    yield from actions.go_to_use(tower.position)
    if not actions.mirror.lighthouse().owed:
        yield from actions.ask(actions.client.set_lens())


def _light(actions: Actions, tower: Structure) -> Task:
    yield from actions.go_to_use(tower.position)
    yield from actions.ask(actions.client.light_lighthouse())
