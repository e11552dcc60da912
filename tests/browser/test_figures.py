"""Figures that the page works out for itself are the host's."""

import random

import pytest
from msgspec.structs import replace

from driftlands.rules import stats
from tests.support.scenes import Scene
from tests.support.stepped_browser import BrowserClient

DESCRIBE = """async () => {
  const { describeGear } = await import("/js/play/items.js");
  return session.mirror.bag.map((stack) => describeGear(session.mirror, stack).power);
}"""


@pytest.mark.parametrize("bagful", range(2))
def test_a_cards_power_is_the_hosts_for_any_piece_traits_and_wear(run_js, bagful):
    scene, dice = Scene(), random.Random(1)
    content, first = scene.content, scene.join()
    for item in [name for name, item in content.items.items() if item.gear][bagful::2]:
        traits = dice.sample(sorted(content.gear.traits), 2)
        uses = dice.choice([0, dice.randrange(200), 9999])
        scene.give_gear(first, item, *traits, uses=uses, has_row=item != "iron_pick")
    scene.drop(first)
    scene.step()
    player = scene.player(BrowserClient(run_js, scene))

    wearing = [replace(player, equipment=(piece,) * 3) for piece in player.bag]
    slots = [content.items[piece.item].gear.slot for piece in player.bag]
    powers = [stats.power(scene.view, *each) for each in zip(wearing, slots, strict=True)]
    assert run_js(DESCRIBE) == pytest.approx(powers)
    assert len(set(powers)) > len(powers) / 2


def test_a_spark_is_drawn_as_far_as_gear_makes_it_reach(run_js):
    scene = Scene()
    bo = scene.join("Bo")
    scene.accepted(bo.socket(0, "blast"))
    scene.give_gear(bo, "stone_pick", "farsighted", worn=True)
    seen = BrowserClient(run_js, scene).seen

    drawn = next(each["sparks"]["blast"] for each in seen["players"] if each["name"] == "Bo")
    assert drawn["range"] == pytest.approx(scene.content.sparks["blast"].range * 1.2, abs=1 / 64)
