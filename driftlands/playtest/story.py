"""What happened in the game, for the report: who was there, what they made, and what hurt them."""

from collections import defaultdict
from typing import NamedTuple

from actors.observe import events
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.measures import Measures
from driftlands.playtest.series import MAX_KEYS, Series, Spots, Tally
from driftlands.world.journal import Combat, Economy, TideTurn

GAINS = ("harvest", "loot", "craft", "refund", "give")
USES = ("spend", "discard", "loss")


class Moment(NamedTuple):
    """A step on the timeline. `who` is a player's id, or a land."""

    at_s: float
    kind: str
    who: str


class Story:
    """Times are on the summary's axis. The timeline keeps its first `MAX_KEYS` moments."""

    def __init__(self) -> None:
        self.measures = Measures(Catalogue())
        self.milestones_at_s: dict[str, float] = {}
        self.moments: list[Moment] = []
        self.progress: defaultdict[str, Series] = defaultdict(Series)
        self.gained, self.used = Series(), Series()
        self.items, self.sources, self.sinks = Tally(), Tally(), Tally()
        self.downs_by_land, self.lands = Tally(), Tally()
        self.fights, self.downs, self.deaths = Spots(), Spots(), Spots()

    def add(self, event: events.LogEvent, run: int, elapsed_s: float, at_s: float) -> None:
        self.measures.add(event, run, elapsed_s)
        match event:
            case Combat():
                self._combat(event, at_s)
            case Economy():
                self._economy(event, at_s)
            case TideTurn():
                self.lands.add(event.kind, event.template)
                if event.kind in ("dock", "resume", "close"):
                    self._mark(at_s, "close" if event.kind == "close" else "dock", event.template)
            case events.SessionJoined():
                self._mark(at_s, "join", event.player)
            case events.SessionLeft():
                self._mark(at_s, "leave", event.player)
            case events.HostStarted():
                self._mark(at_s, "start", "")

    def _mark(self, at_s: float, kind: str, who: str) -> None:
        if len(self.moments) < MAX_KEYS:
            self.moments.append(Moment(at_s, kind, who))

    def _combat(self, event: Combat, at_s: float) -> None:
        if event.kind in ("hit", "hurt"):
            self.fights.add(event.x, event.y)
        elif event.kind == "kill":
            self.progress["kill"].add(at_s, 1)
        elif event.kind in ("down", "death"):
            (self.downs if event.kind == "down" else self.deaths).add(event.x, event.y)
            self._mark(at_s, event.kind, event.player)
        if event.kind == "down":
            self.downs_by_land.add(event.land or "unknown", event.cause or event.source)

    def _economy(self, event: Economy, at_s: float) -> None:
        self.items.add(event.kind, event.item, event.count)
        if event.kind in GAINS:
            self.gained.add(at_s, event.count)
        elif event.kind in USES:
            self.used.add(at_s, event.count)
            way = event.cause if event.kind == "spend" and event.cause else event.kind
            self.sinks.add(way, event.detail or event.item, event.count)
        if event.kind in ("harvest", "loot"):
            self.sources.add(event.detail, event.item, event.count)
        elif event.kind in ("craft", "build"):
            self.progress[event.kind].add(at_s, 1)
        for milestone in self.measures.catalogue.milestones(event):
            self.milestones_at_s.setdefault(milestone, at_s)
