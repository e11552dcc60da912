"""The movement vectors as scripts, which spell out in bytes all that the host says."""

import json
from collections.abc import Iterator
from typing import Any

from driftlands.config_files import load_content
from driftlands.conformance.scene import PLAYER, SLOT, Scene, merged
from driftlands.conformance.sources import VECTORS
from driftlands.world import outcomes
from driftlands.world.reasons import Reason
from transport.codec import encode_outcome

_ATTACKER, _DAMAGE = 9, 1


def movement_scripts() -> list[dict[str, Any]]:
    content = merged(json.loads(load_content().document), VECTORS["content"])
    return [
        {
            "name": vector["name"],
            "tick_rate": content["netcode"]["tick_rate"],
            "tolerance": VECTORS["tolerance"],
            "steps": list(_steps(merged(content, vector.get("content", {})), vector)),
        }
        for vector in VECTORS["vectors"]
    ]


def _steps(content: dict[str, Any], vector: dict[str, Any]) -> Iterator[dict[str, Any]]:
    scene = Scene(content, vector)
    welcome = [message.hex() for message in scene.welcome()]
    yield {"receive": welcome, "aim": [1, 0], "ticks": 1, "expect": {"sent": ["SessionReady"]}}
    yield {"receive": [scene.body().hex()], "ticks": 0}
    for step in vector["steps"]:
        said = [encode_outcome(SLOT, outcome).hex() for outcome in _outcomes(step)]
        kept = {
            key: step[key] for key in ("move", "aim", "press", "ticks", "expect") if key in step
        }
        yield {"receive": said, **kept}


def _outcomes(step: dict[str, Any]) -> Iterator[outcomes.Outcome]:
    if "reject" in step:
        yield outcomes.CommandRejected(step["reject"] + 1, Reason.Invalid)  # after SessionReady
    if "push" in step:
        yield outcomes.DamageAbsorbed(PLAYER, _ATTACKER, _DAMAGE, *step["push"])
    if "snap" in step:
        yield outcomes.PlayerSnapped(PLAYER, outcomes.Snap.DEPOSIT, *step["snap"])
