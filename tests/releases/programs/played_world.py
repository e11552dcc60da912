"""Has a release's bots play ten minutes on its own test stage, and leaves the world in a folder."""

import sys
from pathlib import Path

from actors.storage.folder import WorldFolder
from driftlands.client.bots import Bot
from tests.support.stage import Stage, content_with

LONG_AGO_UTC = 1_750_000_000

stage = Stage(
    content_with(netcode={"tick_rate": 20}), utc=LONG_AGO_UTC, folder=WorldFolder(Path(sys.argv[1]))
)
for seed, name in enumerate(["Ada", "Łukasz", "Bo"]):
    stage.before_step.append(Bot(stage.join(name), seed).step)
stage.wait(600)
stage.restart()
