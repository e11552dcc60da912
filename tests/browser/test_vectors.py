"""Every client is held to `clients/vectors.json`, over the wire. docs/clients.md has its format."""

import math

import pytest

from driftlands.client.core import ClientCore
from driftlands.world import outcomes
from driftlands.world.commands import StrikeResolve, Target
from tests.support.scripted_host import PLAYER, VECTORS, ScriptedHost, merged, shipped_document
from tests.support.stage import JOIN_CODE, key_for
from tests.support.stepped_browser import SteppedBrowser


class PythonPlayer(ClientCore):
    move, aim, pressed = (0, 0), (1, 0), ()

    def __init__(self, _request):
        super().__init__(key_for("Ada"), "Ada", JOIN_CODE)

    def step(self, now_s):
        self.receive(b"", now_s)  # so that a press happens at this tick's time
        self.body.walk(*self.move)
        self.body.aim = tuple(self.aim)
        for action in self.pressed:
            {"strike": self.strike, "dash": self.dash}.get(action, lambda a=action: self.spark(a))()
        self.pressed = ()
        super().step(now_s)

    def spark(self, action):
        self.fire(int(action.removeprefix("spark")) - 1)

    def observed(self):
        return {
            "at": self.body.position,
            "strike_wait_s": self.strike_cooldown_s,
            "dash_wait_s": self.dash_cooldown_s,
            "spark_waits_s": [self.sparks.cooldown_s(socket) for socket in range(4)],
            "shots_deg": [
                math.degrees(math.atan2(shot.direction[1], shot.direction[0]))
                for shot in self.sparks.projectiles.values()
            ],
            "chests": [chest.id for chest in self.chests_in_reach()],
        }


class BrowserPlayer(SteppedBrowser):
    CHESTS = """async () => (await import("/js/play/targets.js"))
      .structuresNear(session.mirror, session.body.at)
      .flatMap(({row, definition}) => (definition.kind === "chest" ? row.instance : []))"""

    def __init__(self, request):
        super().__init__(request.getfixturevalue("run_js"))

    def observed(self):
        seen = self.seen
        return {
            "at": seen["at"],
            "strike_wait_s": seen["strike_wait_ms"] / 1000,
            "dash_wait_s": seen["dash_wait_ms"] / 1000,
            "spark_waits_s": [wait / 1000 for wait in seen["waits_ms"]],
            "shots_deg": [math.degrees(effect["facing"]) for effect in seen["effects"]],
            "chests": self.run_js(self.CHESTS),
        }


def words_for(command):
    if isinstance(command, StrikeResolve):
        node = f" {command.node}" if command.node else ""
        return f"StrikeResolve {Target(command.target).name}{node}"
    return type(command).__name__


def play(player, vector):
    """Yields what each step showed."""
    content = merged(merged(shipped_document(), VECTORS["content"]), vector.get("content", {}))
    player.aim = (1, 0)
    host = ScriptedHost(player, content, vector)
    for step in vector["steps"]:
        sent_before = len(host.commands)
        if "reject" in step:
            host.reject(step["reject"])
        if "push" in step:
            host.tell(outcomes.DamageAbsorbed(PLAYER, 9, 1, *step["push"]))
        if "snap" in step:
            host.tell(outcomes.PlayerSnapped(PLAYER, outcomes.Snap.DEPOSIT, *step["snap"]))
        player.move, player.aim = step.get("move", player.move), step.get("aim", player.aim)
        player.pressed = step.get("press", [])
        for _ in range(step["ticks"]):
            host.step()
        sent = [words_for(command) for _, command in host.commands[sent_before:]]
        yield player.observed() | {"sent": sent}


@pytest.mark.parametrize("kind", [PythonPlayer, BrowserPlayer])
@pytest.mark.parametrize("vector", VECTORS["vectors"], ids=lambda vector: vector["name"])
def test_the_client_follows_the_vector(request, kind, vector):
    for step, seen in zip(vector["steps"], play(kind(request), vector), strict=True):
        for key, expected in step["expect"].items():
            assert seen[key] == pytest.approx(expected, abs=VECTORS["tolerance"]), (key, step)
