"""One world's deciding actors, stepped by hand with no event loop."""

from functools import partial

from actors.combat_state import CombatState
from actors.commit_channel import HostCommitChannel
from actors.land_lifecycle import NOTHING_TO_DO, LandLifecycle
from actors.messages import Flush, TickInputs
from actors.tide_clock import TideClock
from driftlands.content.layout import build_layout
from driftlands.content.model import Content
from driftlands.save.tables import SavedWorld


class Lockstep:
    """The four actors whose steps decide a world's state. A replay needs no others."""

    def __init__(self, saved: SavedWorld, content: Content) -> None:
        self.commit = HostCommitChannel(saved, content)
        self.view = self.commit.view
        self.tide = TideClock(self.view)
        self.lands = LandLifecycle(
            content, partial(build_layout, first_docking=saved.meta.first_docking)
        )
        self.combat = CombatState(self.view)

    def tick(self, inputs: TickInputs) -> Flush:
        tide = self.tide.step(inputs.utc)
        land = self.lands.step(tide) if self.commit.needs_lands(tide) else NOTHING_TO_DO
        combat = self.combat.step(self.commit.announce(inputs.utc))
        return self.commit.step(inputs, tide, land, combat)
