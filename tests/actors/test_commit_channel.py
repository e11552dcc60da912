"""The commit channel leaves the tide clock asleep, and nobody can tell."""

from msgspec.structs import replace

from actors.commit_channel import HostCommitChannel
from actors.storage.recording import changes_hash
from actors.tide_clock import TideClock
from tests.support.stage import Stage


class Witness:
    def __init__(self):
        self.drains = []

    def started(self, saved, view):
        self._view = view

    def flushed(self, flush):
        self.drains.append((self._view.tide, changes_hash(self._view, flush)))


def play_with_time():
    """Steps of the clock, a sandbox's skips and a restart, several to a second."""
    witness = Witness()
    stage = Stage(witness=witness)
    with stage.arranging() as world:
        world.set(replace(world.meta, sandbox=True))
    ada = stage.join()
    for step_s in (0, 1, -30, 0, 86_400 * 9, -1):
        stage.utc += step_s
        stage.step(3)
        for land in ("bog", "ruins"):
            assert stage.answer(ada.dock(land)).accepted
            stage.step(3)
    stage.restart()
    stage.rejoin(ada)
    stage.wait(2)
    return witness.drains


def test_a_world_goes_through_the_same_states_as_if_the_tide_clock_were_always_asked(monkeypatch):
    asked, step = [], TideClock.step
    monkeypatch.setattr(TideClock, "step", lambda *given: asked.append(given) or step(*given))
    sparing = play_with_time()
    assert len(asked) < len(sparing) / 2

    monkeypatch.setattr(HostCommitChannel, "unmoved_tide", lambda *_: None)
    assert play_with_time() == sparing
