"""The end of a voyage, and the measures of its pace. A whole one takes minutes."""

import msgspec
import pytest
from msgspec.structs import replace

from actors.observe.events import SessionJoined, SessionLeft
from driftlands.balance.bot_world import empty_world
from driftlands.balance.evenings import pace_figures, play_evenings
from driftlands.balance.plan import Plan
from driftlands.cli.balance_text import voyage_line
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.measures import Measures
from driftlands.save.tables import Known
from driftlands.world.entries import Chest, Counters, Shard, Stack, Structure
from driftlands.world.journal import Combat, Economy
from driftlands.world.lighthouse import Lighthouse
from tests.support.stage import content_with

PLAN = Plan(seeds=1, bots=3, minutes=25, evenings=1, skill=0.8, rtt_ms=100, tick_rate=20)


def late_world(content, seed):
    """Five lenses, the shard and nearly all else for the sixth, and no forge of the third tier."""
    wardens = sorted(land.warden for land in content.lands.values())[:6]
    plenty = [
        Stack(name, item.stack)
        for name, item in content.items.items()
        if not (item.gear or item.heals)
        for _ in range(3)
    ]
    chests = [Chest(n + 1, tuple(plenty[n::3])) for n in range(3)]
    sites = [
        *(("strongbox", x, 2, 1, 1) for x in (-2, 0, 2)),
        ("workbench", -4, -1, 2, 1),
        ("forge", 3, -1, 2, 2),
        ("lighthouse", 0, -3, 2, 2),
    ]
    supplied = {item: count - 2 for item, count in content.lighthouse.lenses[5].cost.items()}
    return replace(
        empty_world(content, seed),
        known=Known((), (), {name: "grove" for name, item in content.items.items() if item.raw}),
        counters=Counters(next_structure=len(sites) + 1),
        structures=tuple(Structure(n, *site) for n, site in enumerate(sites, 1)),
        chests=tuple(chests),
        shards=tuple(map(Shard, wardens)),
        lighthouse=(Lighthouse(lenses=tuple(wardens[:5]), supplied=supplied),),
    )


def measures_of(content, log):
    measures = Measures(Catalogue.of(msgspec.json.decode(content.resolved)))
    for event, elapsed_s, *_ in log:
        measures.add(event, 1, elapsed_s)
    return measures


def test_bots_take_a_late_world_to_victory_and_the_run_stops_there():
    """They have no mutations, so the last warden is weakened."""
    content = content_with(netcode={"tick_rate": 20}, enemies={"the_undertow": {"hp": 6000}})
    log = play_evenings(content, PLAN, 1, lambda: None, late_world(content, 1))
    reached_s = measures_of(content, log).milestones_s
    assert reached_s["lens_6"] < reached_s["light"] < reached_s["victory"]
    assert reached_s["tier_3_station"] < reached_s["tier_3_gear"]
    assert log[-1].elapsed_s < reached_s["victory"] + 60


def test_the_pace_of_a_made_up_voyage():
    def deed(kind, item="", count=1):
        return Economy(kind, "ada", item, count)

    def evening(number, *deeds):
        began_s = number * 100_000
        yield SessionJoined("ada", "Ada", 0, 0), began_s
        yield from ((event, began_s + at_s) for at_s, event in deeds)
        yield SessionLeft("ada", "Ada", "left", 60), began_s + 60

    strike, zone = (Combat("hit", "ada", by, "husk", 1, 0, 0) for by in ("strike", "brine"))
    log = [
        *evening(1, (6, deed("harvest")), (10, deed("craft", "iron_pick")), (12, deed("lens"))),
        *evening(2, (12, strike), (15, zone), (18, deed("harvest"))),
        *evening(3, (50, deed("harvest")), (59, deed("lens", count=2))),
        *evening(4, (5, deed("victory"))),
    ]
    measures = measures_of(content_with(), log)
    figures = measures.figures() | pace_figures(PLAN._replace(minutes=1, evenings=9), measures)
    assert figures["time_on.harvesting"] == pytest.approx((6 + 6 + 30) / 240)
    assert figures["time_on.fighting"] == pytest.approx(12 / 240)
    assert voyage_line("seed 1", figures) == (
        "seed 1: victory on evening 4; lenses on 1, 3; "
        "50% of evenings eventful; 18% of time harvesting"
    )
