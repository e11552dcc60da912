import math
import random

import pytest

from actors.observe.events import SessionJoined, SessionLeft
from driftlands.playtest.catalogue import Catalogue
from driftlands.playtest.inference import Estimate, changes, estimates, fewest_pairs
from driftlands.playtest.measures import Measures
from driftlands.world.journal import Combat, Economy, TideTurn

CONFIG = {
    "items": {"pick": {"gear": {"slot": "tool", "tier": 2}}, "kelp": {}},
    "sparks": {"hook": {}, "wisp": {}},
}
JOIN, LEAVE = SessionJoined("a", "Ada", 0, 1), SessionLeft("a", "Ada", "left", 0)


def measured(*timed):
    measures = Measures(Catalogue.of(CONFIG))
    for at_s, event in timed:
        measures.add(event, 1, at_s)
    return measures


def blow(kind, enemy_id):
    return Combat(kind, "a", "strike", "husk", 5, 0, 0, enemy_id=enemy_id)


def test_only_time_with_somebody_playing_counts():
    figures = measured(
        (0, TideTurn("dock", 0, 1, "reef", 0)),
        (100, JOIN),
        (130, Economy("harvest", "a", "kelp", 6, "reef")),
        (160, LEAVE),
        (500, TideTurn("close", 0, 1, "reef", 0)),
        (9000, JOIN),
        (9060, Economy("craft", "a", "pick", 1, "pick")),
    ).figures()
    assert figures == {
        "minutes_to.first_tool": 2,
        "minutes_to.tier_2_gear": 2,
        "time_on.harvesting": 0.25,
        "income": 180,
        "income.kelp": 180,
        "income_on.reef": 360,
    }


def test_a_kill_is_timed_from_the_first_hit_of_its_own_fight():
    abandoned = [(1, blow("hit", 7))]
    fight = [(30, blow("hit", 7)), (31, blow("hit", 8)), (33, blow("hit", 7))]
    figures = measured((0, JOIN), *abandoned, *fight, (33, blow("kill", 7))).figures()
    assert (figures["seconds_to_kill.husk"], figures["hits_to_kill.husk"]) == (3, 2)


def test_what_was_never_used_is_named():
    measures = measured((0, Combat("spark", "a", "hook", "", 0, 0, 0)))
    assert measures.catalogue.unused(measures.used)["sparks"] == ["wisp"]


def test_no_node_is_called_unused_by_a_log_that_names_none():
    measures = measured((0, Economy("harvest", "a", "kelp", 6, "reef")))
    assert "nodes" not in measures.catalogue.unused(measures.used)


def test_an_interval_is_that_of_the_sign_test():
    worlds = [{"kills": n} for n in range(1, 17)]
    assert estimates(worlds, ["kills"]) == {"kills": Estimate(8.5, 4, 13, 16)}


def test_a_measure_that_a_world_lacks_counts_as_its_family_says():
    names = ["minutes_to.x", "downs.x", "hits_to_kill.x"]
    found = estimates([dict.fromkeys(names, 4), {}, {}], names)
    assert [(each.median, each.worlds) for each in found.values()] == [
        (math.inf, 3),
        (0, 3),
        (4, 1),
    ]


def test_wins_are_a_share():
    found = estimates([{"won": n < 15} for n in range(20)], ["won"])["won"]
    assert (found.median, found.low, found.high) == pytest.approx((0.75, 0.531, 0.888))


def noise(dice, shift=0.0, measures=20):
    return [
        {f"kills.{n}": dice.gauss(10 + shift * (n == 0), 1) for n in range(measures)}
        for _ in range(16)
    ]


def test_noise_seldom_passes_for_a_change():
    """Tested one by one at 5%, two in three of these trials would find something."""
    dice = random.Random(1)
    assert sum(bool(changes(noise(dice), noise(dice))) for _ in range(20)) <= 2


def test_a_real_change_is_found_among_noise():
    dice = random.Random(1)
    (change,) = changes(noise(dice), noise(dice, shift=3))
    assert change.measure == "kills.0"
    assert change.after - change.before == pytest.approx(3, abs=1)


def test_the_fewest_pairs_are_those_that_can_show_a_change_in_every_seed():
    dice = random.Random(1)
    before, after = (noise(dice, shift, measures=80) for shift in (0, 100))
    enough = fewest_pairs(80)
    assert changes(before[:enough], after[:enough])
    assert not changes(before[:10], after[:10])


def test_spoils_count_apart_from_harvests_by_what_became_of_them():
    fates = [("drop", 9), ("loot", 5), ("heal", 1), ("fade", 3)]
    spoils = [(60, Economy(kind, "a", "sinew", count, "reef")) for kind, count in fates]
    figures = measured((0, JOIN), *spoils, (1800, LEAVE)).figures()
    assert figures == {"loot": 10, "loot.sinew": 10, "loot_left": 6, "loot_left.sinew": 6}
