"""The figures of one world's play. `balance`, `playtest compare` and the report all use these.

A measure is named by its family and, after a dot, what it is about: `seconds_to_kill.rusher`.
"""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from actors.observe import events
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.series import MAX_KEYS, Measure, Tally
from driftlands.world.journal import Combat, Economy, TideTurn

# An enemy that is left alone for this long has been given up on, and its next hit starts anew.
_FIGHT_GAP_S = 10
# The time before a deed counts as spent on it, walking included, up to this much.
_LONGEST_APPROACH_S = 30


class Family(NamedTuple):
    """`absent` is the figure of a world where it never happened, or None if that says nothing."""

    title: str
    absent: float | None


FAMILIES = {
    "won": Family("Share of fights won", 0),
    "seconds_to_win": Family("Seconds to win", None),
    "hp_lost": Family("HP lost in a fight", 0),
    "hp_dealt": Family("HP dealt in a fight", 0),
    "minutes_to": Family("Minutes of play to each milestone", math.inf),
    "evening_of": Family("The evening of each lens and tier, and of victory", math.inf),
    "eventful_evenings": Family("Share of evenings with a new lens or tier of gear", None),
    "time_on": Family("Share of players' time", 0),
    "income": Family("Items harvested an hour", 0),
    "income_on": Family("Items harvested an hour, while that land is docked", None),
    "loot": Family("Spoils collected an hour", 0),
    "loot_left": Family("Spoils left to fade an hour", 0),
    "kills": Family("Kills an hour", 0),
    "seconds_to_kill": Family("Seconds from first hit to kill", None),
    "hits_to_kill": Family("Hits to kill", None),
    "damage_taken": Family("HP lost an hour", 0),
    "downs": Family("Downs an hour", 0),
    "deaths": Family("Deaths an hour", 0),
    "spark_uses": Family("Sparks fired an hour", 0),
    "damage_dealt": Family("HP dealt an hour", 0),
}
_HARM = {"hurt": "damage_taken", "down": "downs", "death": "deaths"}
_PURSUITS = {"harvest": "harvesting"} | dict.fromkeys(("spend", "store", "take"), "housekeeping")
_SPOILS = {"loot": "loot", "fade": "loot_left"}

Figures = dict[str, float]


def family_of(measure: str) -> str:
    return measure.partition(".")[0]


class _Fight(NamedTuple):
    began_s: float
    last_hit_s: float
    hits: int


class Measures:
    """Its clock is `played_s`, which runs only while somebody is in the world."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.played_s = 0.0
        self.milestones_s: dict[str, float] = {}
        self.totals = Tally()
        self._used = Tally()
        self._per_kill: defaultdict[str, Measure] = defaultdict(Measure)
        self._docked_s: Counter[str] = Counter()
        self._spent_s: defaultdict[str, float] = defaultdict(float)
        self._players_s = 0.0
        self._given = 0
        self._is_older_log = False
        self._begin(0)

    def add(self, event: events.LogEvent, run: int, elapsed_s: float) -> None:
        if run != self._run:
            self._begin(run)
        self._pass_time(elapsed_s)
        match event:
            case Combat():
                self._combat(event)
            case Economy():
                self._economy(event)
            case events.SessionJoined() if len(self._present) < MAX_KEYS:
                self._present[event.player] = self.played_s
            case events.SessionLeft():
                self._present.pop(event.player, None)
            case TideTurn(kind="dock" | "resume") if len(self._docked_s) < MAX_KEYS:
                self._docked[event.socket] = event.template
            case TideTurn(kind="close"):
                self._docked.pop(event.socket, None)

    def figures(self) -> Figures:
        figures = {f"minutes_to.{name}": at_s / 60 for name, at_s in self.milestones_s.items()}
        figures |= {name: each.percentile(50) or 0 for name, each in self._per_kill.items()}
        for pursuit, spent_s in self._spent_s.items():
            figures[f"time_on.{pursuit}"] = spent_s / self._players_s
        for land, docked_s in self._docked_s.items():
            figures[f"income_on.{land}"] = self.totals["income_on", land] * 3600 / docked_s
        for family, totals in self.totals.by_kind().items():
            if self.played_s and family in FAMILIES and family != "income_on":
                figures[family] = totals.total() * 3600 / self.played_s
                figures |= {f"{family}.{k}": n * 3600 / self.played_s for k, n in totals.items()}
        return figures

    def caveats(self) -> list[str]:
        """Why these figures may not be like another playtest's."""
        caveats = {
            f"A sandbox gave {self._given:,} items, so progress was not earned.": self._given,
            "This log is from an earlier version: its damage includes overkill, its causes name "
            "no attack, and it has no time to kill.": self._is_older_log,
        }
        return [caveat for caveat, applies in caveats.items() if applies]

    @property
    def used(self) -> set[tuple[str, str]]:
        """Pairs of a config file and a name in it."""
        return set(self._used)

    def _begin(self, run: int) -> None:
        self._run, self._elapsed_s = run, 0.0
        self._present: dict[str, float] = {}
        """Each player who is here, and when they last did something."""
        self._docked: dict[int, str] = {}
        self._fights: dict[int, _Fight] = {}

    def _pass_time(self, elapsed_s: float) -> None:
        passed_s = elapsed_s - self._elapsed_s
        self._elapsed_s = max(elapsed_s, self._elapsed_s)
        if passed_s > 0 and self._present:
            self.played_s += passed_s
            self._players_s += passed_s * len(self._present)
            self._docked_s.update(dict.fromkeys(self._docked.values(), passed_s))

    def _spend_time(self, player: str, pursuit: str) -> None:
        if (since_s := self._present.get(player, math.inf)) < self.played_s:
            self._spent_s[pursuit] += min(self.played_s - since_s, _LONGEST_APPROACH_S)
            self._present[player] = self.played_s

    def _economy(self, event: Economy) -> None:
        if event.kind in _PURSUITS:
            self._spend_time(event.player, _PURSUITS[event.kind])
        for milestone in self.catalogue.milestones(event):
            self.milestones_s.setdefault(milestone, self.played_s)
        if event.kind == "harvest":
            self.totals.add("income", event.item, event.count)
            self.totals.add("income_on", event.detail, event.count)
            self._used.add("nodes", event.cause)
        elif event.kind in _SPOILS:
            self.totals.add(_SPOILS[event.kind], event.item, event.count)
        elif event.kind == "craft":
            self._used.add("recipes", event.detail)
        elif event.kind == "build":
            self._used.add("structures", event.item)
        elif event.kind == "give":
            self._given += event.count

    def _combat(self, event: Combat) -> None:
        if event.kind in ("hit", "hurt") and not (event.enemy_id or event.cause):
            self._is_older_log = True
        if event.kind in _HARM:
            amount = event.amount if event.kind == "hurt" else 1
            self.totals.add(_HARM[event.kind], event.cause or event.source, amount)
        elif event.kind == "spark":
            self.totals.add("spark_uses", event.source)
            self._used.add("sparks", event.source)
        elif event.kind == "hit":
            self.totals.add("damage_dealt", event.source, event.amount)
            self._follow_fight(event.enemy_id)
            if event.source == "strike":  # a zone goes on hitting while its caster harvests
                self._spend_time(event.player, "fighting")
        elif event.kind == "kill":
            self.totals.add("kills", event.target)
            self._used.add("enemies", event.target)
            self._end_fight(event)

    def _follow_fight(self, enemy_id: int) -> None:
        now_s = self.played_s
        self._fights = {
            each: fight
            for each, fight in self._fights.items()
            if now_s - fight.last_hit_s <= _FIGHT_GAP_S
        }
        if enemy_id and len(self._fights) < MAX_KEYS:  # an older log has no ids
            began_s, _, hits = self._fights.get(enemy_id, (now_s, now_s, 0))
            self._fights[enemy_id] = _Fight(began_s, now_s, hits + 1)

    def _end_fight(self, kill: Combat) -> None:
        fight = self._fights.pop(kill.enemy_id, None)
        if fight and len(self._per_kill) < MAX_KEYS:
            self._per_kill[f"seconds_to_kill.{kill.target}"].add(0, self.played_s - fight.began_s)
            self._per_kill[f"hits_to_kill.{kill.target}"].add(0, fight.hits)
