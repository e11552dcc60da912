"""Whatever waits on a lens must be opened by one, and each lens must have a shard to take."""

from collections.abc import Iterator

from driftlands.content.files import Files
from driftlands.content.problems import Problem


def gates(files: Files) -> Iterator[Problem]:
    lenses = len(files.lighthouse.lenses)
    for stem in ("recipes", "structures", "frames"):
        for name, entry in getattr(files, stem).items():
            if entry.lenses > lenses:
                message = f"is past the {lenses} lenses in lighthouse.json"
                yield Problem((stem, name, "lenses"), message)
    towers = {name: each for name, each in files.structures.items() if each.kind == "lighthouse"}
    for name in (name for name, tower in towers.items() if tower.lenses):
        yield Problem(("structures", name, "lenses"), "must be 0, since lenses are set in this")
    if lenses and not towers:
        message = "can never be set, since structures.json has no lighthouse"
        yield Problem(("lighthouse", "lenses"), message, is_warning=True)
    first = files.frames.get(files.player.default_frame)
    if first and first.lenses:
        path = ("frames", files.player.default_frame, "lenses")
        yield Problem(path, "must be 0, since every player starts in this frame")


def shards(files: Files) -> Iterator[Problem]:
    lands = files.lands if files.combat.wardens_take_turns else files.tide.pool
    wardens = {files.lands[name].warden for name in lands} - {None}
    if len(wardens) < (lenses := len(files.lighthouse.lenses)):
        message = f"has {len(wardens)} different wardens, too few for the {lenses} lenses"
        yield Problem(("tide", "pool"), message, is_warning=True)
