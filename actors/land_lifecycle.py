"""The land lifecycle: builds layouts a slice a tick, and says when lands open, close and go."""

from collections.abc import Callable, Generator

from actors.messages import LandReport, TideReport
from driftlands.content.layout import build_layout, finish
from driftlands.content.model import Content
from driftlands.content.terrain import LandLayout
from driftlands.tide import Docking, DockStarted, GraceExpired, PreloadDue, SoftClose
from driftlands.world.entries import DockingKey
from driftlands.world.proposals import LandProposals
from driftlands.world.rows import Stage

NOTHING_TO_DO = LandReport(LandProposals(), building=False)

Builder = Generator[None, None, LandLayout]


class LandLifecycle:
    def __init__(
        self, content: Content, build: Callable[[Content, Docking], Builder] = build_layout
    ) -> None:
        self._content, self._build = content, build
        self._building: dict[Docking, Builder] = {}
        self._preloaded: dict[Docking, LandLayout] = {}

    def step(self, tide: TideReport) -> LandReport:
        closing, tearing_down, docking_now = [], [], []
        for edge in tide.edges:
            match edge:
                case PreloadDue(docking):
                    self._building[docking] = self._build(self._content, docking)
                case DockStarted(docking):
                    docking_now.append(docking)
                case SoftClose(docking):
                    closing.append(_key(docking))
                    self._forget(docking)
                case GraceExpired(docking):
                    tearing_down.append(_key(docking))
                    self._forget(docking)
        # After a long sleep, a land can dock and close among one tick's edges. It never opens.
        opening = [
            (Stage.DOCKED, self._take_layout(docking))
            for docking in docking_now
            if _key(docking) not in closing
        ]
        if layout := self._build_a_slice():
            opening.append((Stage.ARRIVING, layout))
        proposals = LandProposals(tuple(closing), tuple(tearing_down), tuple(opening))
        return LandReport(proposals, building=bool(self._building))

    def _take_layout(self, docking: Docking) -> LandLayout:
        if docking in self._preloaded:
            return self._preloaded.pop(docking)
        return finish(self._building.pop(docking))

    def _forget(self, docking: Docking) -> None:
        self._building.pop(docking, None)
        self._preloaded.pop(docking, None)

    def _build_a_slice(self) -> LandLayout | None:
        """Work on the oldest layout under way, and return it if that finished it."""
        if not self._building:
            return None
        docking, builder = next(iter(self._building.items()))
        try:
            for _ in range(self._content.combat.layout_steps_per_tick):
                next(builder)
        except StopIteration as finished:
            del self._building[docking]
            self._preloaded[docking] = finished.value
        return self._preloaded.get(docking)


def _key(docking: Docking) -> DockingKey:
    return docking.epoch, docking.socket, docking.cycle
