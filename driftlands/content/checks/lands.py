"""A template must have room for all that it lists, and a landing that is safe."""

from collections import Counter
from collections.abc import Iterator

from driftlands.content.files import Files
from driftlands.content.layout import layout
from driftlands.content.problems import Problem

LEAST_SAFE_RADIUS = 3


def room(files: Files, seeds: int) -> Iterator[Problem]:
    """The generator uses only cells that can be reached, and keeps enemies off the landing."""
    if files.combat.landing_safe_radius < LEAST_SAFE_RADIUS:
        message = f"is under {LEAST_SAFE_RADIUS}, so enemies can wait at the end of a causeway"
        yield Problem(("combat", "landing_safe_radius"), message, is_warning=True)
    for name, land in files.lands.items():
        samples = [layout(files, name, seed) for seed in range(seeds)]
        for key, wanted, tries, where in (
            ("nodes", land.nodes, [each.nodes for each in samples], "can be reached"),
            ("enemies", land.enemies, [each.spawns for each in samples], "is clear of the landing"),
            ("roamers", land.roamers, [each.roamers for each in samples], "is left"),
            ("hazards", land.hazards, [each.hazards for each in samples], "is left"),
        ):
            fewest = min(tries, key=len)
            if left_out := Counter(wanted) - Counter(kind for kind, _ in fewest):
                yield Problem(
                    ("lands", name, key),
                    f"only {len(fewest)} of {sum(wanted.values())} fit on ground that {where} "
                    f"({', '.join(left_out)} left out); "
                    "list fewer, or give the land more length or width, or less rock",
                    # A released overlay may have shrunk a land before these were shipped for it.
                    is_warning=key in ("roamers", "hazards"),
                )
