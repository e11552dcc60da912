"""One seed, from an empty world through each evening. The world sleeps through the gaps."""

from collections.abc import Callable

import msgspec

from driftlands.balance.bot_world import BotWorld, Logged, bot_clients, empty_world
from driftlands.balance.plan import Plan
from driftlands.client.bots import Bot
from driftlands.content.model import Content
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.measures import Figures, Measures
from driftlands.save.tables import SavedWorld
from driftlands.world.journal import Economy

GAPS_H = (48, 72)
"""From the start of one evening to that of the next, in turn: three evenings a week, roughly."""


def play_evenings(
    content: Content,
    plan: Plan,
    seed: int,
    on_second: Callable[[], None],
    saved: SavedWorld | None = None,
) -> list[Logged]:
    """Until the evenings run out, or the plan's milestone is reached."""
    world = BotWorld(saved or empty_world(content, seed), content, plan)
    catalogue = Catalogue.of(msgspec.json.decode(content.resolved))
    clients = bot_clients(content, plan.bots)
    bots = [Bot(client, seed << 8 | n, skill=plan.skill) for n, client in enumerate(clients)]
    for evening in range(plan.evenings):
        began_s = world.now_s
        for client, bot in zip(clients, bots, strict=True):
            world.seat(client, bot)
        for _ in range(round(plan.minutes * 60)):
            logged = len(world.log)
            world.play(1, on_second)
            deeds = (each.event for each in world.log[logged:] if isinstance(each.event, Economy))
            if any(plan.until in catalogue.milestones(deed) for deed in deeds):
                world.leave()
                return world.log
        world.leave()
        world.sleep(max(0, began_s + GAPS_H[evening % len(GAPS_H)] * 3600 - world.now_s))
    return world.log


def pace_figures(plan: Plan, measures: Measures) -> Figures:
    """How the voyage fell into evenings. One evening alone says nothing of that."""
    if plan.evenings == 1:
        return {}
    evenings = {
        name: min(plan.evenings, int(at_s / 60 // plan.minutes) + 1)
        for name, at_s in measures.milestones_s.items()
    }
    steps = {
        name: evening
        for name, evening in evenings.items()
        if name.startswith("lens_") or name.endswith("_gear")
    }
    played = evenings.get(plan.until, plan.evenings)
    figures = {"eventful_evenings": len(set(steps.values())) / played}
    if "victory" in evenings:
        steps["victory"] = evenings["victory"]
    return figures | {f"evening_of.{name}": evening for name, evening in steps.items()}
