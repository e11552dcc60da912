"""Game minutes that bots take from an empty world to each milestone. Run it to print JSON."""

import json
import statistics

from driftlands.client.bots import Bot
from tests.support.stage import Stage, content_with

SEEDS = range(1, 6)
CREWS = (1, 3)
MAX_MINUTES = 180
MILESTONES = {"first_tool", "first_chest", "first_station", "second_tier_gear"}


def reached(stage: Stage) -> set[str]:
    content, view = stage.content, stage.view
    kinds = {content.structures[structure.kind].kind for structure in view.structures.values()}
    gear = [content.items[content.recipes[row.recipe].output].gear for row in view.gear.values()]
    firsts = {f"first_{kind}" for kind in kinds | {piece.slot for piece in gear}}
    return MILESTONES & (firsts | {"second_tier_gear" for piece in gear if piece.tier == 2})


def minutes_to(seed: int, bots: int) -> dict[str, float]:
    stage, minutes = Stage(content_with(netcode={"tick_rate": 20}), seed=seed), {}
    stage.before_step += [Bot(stage.join(f"Bot {n}"), seed + n).step for n in range(bots)]
    while set(minutes) < MILESTONES and stage.now_s < MAX_MINUTES * 60:
        stage.wait(3)
        minutes = dict.fromkeys(reached(stage), round(stage.now_s / 60, 1)) | minutes
    return dict.fromkeys(MILESTONES, float("inf")) | minutes


def main() -> None:
    for bots in CREWS:
        runs = [minutes_to(seed, bots) for seed in SEEDS]
        columns = {name: [run[name] for run in runs] for name in sorted(MILESTONES)}
        medians = {name: statistics.median(column) for name, column in columns.items()}
        print(json.dumps({"bots": bots, "median_minutes": medians, "by_seed": columns}))


if __name__ == "__main__":
    main()
