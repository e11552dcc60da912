"""The lighthouse: its lenses, what they open and do to enemies, and the ending."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from driftlands.client import Reason
from driftlands.rules import scaling
from driftlands.rules.enemies import Hit, hurt_enemy, put_enemy
from driftlands.world.commands import SetLens, SupplyLens
from driftlands.world.entries import Shard
from driftlands.world.journal import Economy
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.outcomes import DamageAbsorbed, LensSet, VoyageWon
from tests.support.scenes import Scene, pinned
from tests.support.stage import Stage, content_with

SCALING = {"hp": 0.2, "damage": 0.1, "spoils": 0.5, "near": 10, "far": 30, "near_share": 0.25}
LAST = content_with().lighthouse.calls


def priced(**cost):
    lens = {"title": "Lens", "colour": "#ffffff", "cost": cost}
    return pinned(lighthouse={"scaling": SCALING, "lenses": [lens] * 6})


def tended(*shards, **scene):
    scene = Scene(priced(stone=10, driftwood=4), **scene)
    scene.tower = scene.build("lighthouse", 1, -3)
    with scene.arranging() as world:
        for warden in shards:
            world.put(Shard(warden))
    return scene, scene.join()


def with_lenses(stage, count):
    with stage.arranging() as world:
        world.put(Lighthouse(lenses=tuple(f"warden_{n}" for n in range(count))))


def test_a_lens_is_brought_a_little_at_a_time_and_takes_a_shard():
    scene, ada = tended("mossback")
    bo, chest = scene.join("Bo"), scene.build("chest", -2, 1, driftwood=9)
    scene.give(ada, stone=6)
    scene.give(bo, stone=30)
    scene.accepted(ada.supply_lens("stone", 6))
    assert scene.refusal(ada.set_lens()) == Reason.MissingItems
    assert scene.refusal(bo.supply_lens("stone", 5)) == Reason.NotWanted
    assert scene.refusal(bo.supply_lens("fibre", 1)) == Reason.NotWanted
    scene.wait(1)
    scene.restart(saving=False)
    scene.rejoin(bo)
    assert bo.mirror.lighthouse().owed == {"stone": 4, "driftwood": 4}
    scene.accepted(bo.set_lens())
    assert (scene.bag(bo), scene.chest(chest)) == ({"stone": 26}, {"driftwood": 5})
    assert bo.mirror.lighthouse().lenses == ("mossback",)
    assert bo.mirror.lighthouse().owed == {"stone": 10, "driftwood": 4}
    assert Economy("lens", bo.player_id.hex(), "mossback", 1, land="home") in scene.log
    assert scene.refusal(bo.set_lens()) == Reason.NoShard
    scene.assert_mirrors_the_host(bo)


def test_a_chest_on_the_towers_far_side_pays_as_the_logbook_says():
    scene, ada = tended("mossback")
    chest = scene.build("chest", 3, -6, stone=12, driftwood=4)
    scene.accepted(ada.set_lens())
    assert scene.chest(chest) == {"stone": 2}


def test_two_who_set_one_lens_at_once_pay_for_one():
    scene, ada = tended("mossback", "kilnheart")
    bo = scene.join("Bo")
    for each in (ada, bo):
        scene.give(each, stone=10, driftwood=4)
    tickets = [ada.set_lens(), bo.set_lens(), bo.supply_lens("stone", 1)]
    scene.step(2)
    assert [each.reason for each in tickets] == [None, Reason.NotWanted, Reason.NotWanted]
    assert (scene.heard(bo, LensSet), scene.bag(bo).total()) == ([LensSet(0)], 14)


def test_there_is_one_tower_which_can_be_moved_and_must_be_near():
    scene, ada = tended("mossback")
    scene.give(ada, stone=90, driftwood=4, plank=16, rope=6)
    assert scene.refusal(ada.place("lighthouse", -4, 2)) == Reason.HasLighthouse
    scene.accepted(ada.set_lens())
    scene.accepted(ada.demolish(scene.tower))
    assert scene.refusal(ada.supply_lens("stone", 1)) == Reason.NotAtLighthouse
    scene.accepted(ada.place("lighthouse", -4, 2))
    assert ada.mirror.lighthouse().lenses == ("mossback",)
    scene.put(ada, 8.5, 0.5)
    assert scene.refusal(ada.supply_lens("stone", 1)) == Reason.NotAtLighthouse


def test_nonsense_is_refused():
    scene, ada = tended("mossback")
    stone = scene.content.index.items.index("stone")
    for command in (SupplyLens(0, stone, 0), SupplyLens(0, 0xFFFF, 1), SetLens(200)):
        assert scene.refusal(ada.submit(command)) == Reason.NotWanted
    assert scene.refusal(ada.grant_lens()) == Reason.NotSandbox
    assert scene.refusal(ada.light_lighthouse()) == Reason.NeedsLens


def test_what_was_brought_for_a_lens_that_became_cheaper_goes_to_the_next():
    scene, ada = tended("mossback")
    scene.give(ada, stone=10)
    scene.accepted(ada.supply_lens("stone", 10))
    scene.restart(priced(stone=6))
    ada = scene.join()
    scene.accepted(ada.set_lens())
    assert ada.mirror.lighthouse().owed == {"stone": 2}


def test_lenses_open_frames_structures_and_recipes():
    scene, ada = tended()
    with scene.arranging() as world:
        world.set(replace(world.meta, sandbox=True))
    scene.learn_everything()
    scene.give(ada, chitin=1, plank=1)
    assert scene.refusal(ada.choose_frame("lamplighter")) == Reason.NeedsLens
    assert scene.refusal(ada.place("chitin_wall", 3, 3)) == Reason.NeedsLens
    scene.accepted(ada.grant_lens())
    scene.accepted(ada.choose_frame("lamplighter"))
    scene.accepted(ada.place("chitin_wall", 3, 3))
    for known in (False, True):
        scene.accepted(ada.grant_lens())
        assert ("fang_glaive" in ada.mirror.known_recipes()) == known
    scene.build("tideforge", -3, 1)
    scene.give(ada, **scene.content.recipes["fang_glaive"].inputs)
    scene.accepted(ada.craft("fang_glaive"))
    assert [len(piece.traits) for piece in scene.view.gear.values()] == [3]


def test_every_shipped_lens_opens_something():
    content = content_with()
    gates = {
        each.lenses for table in (content.structures, content.frames) for each in table.values()
    }
    assert gates >= set(range(len(content.lighthouse.lenses)))  # the last opens the light


def test_enemies_that_spawn_after_a_lens_are_tougher_and_richer_mostly_far_out():
    scene, ada = tended(enemies=[("husk", 65, 10)])
    with_lenses(scene, 4)
    with scene.arranging() as world:
        husks = [put_enemy(world, "husk", 0, (x, 0.0), None) for x in (28.0, 41.0, 60.0)]
    assert [each.hp for each in (scene.enemy, *husks)] == [110, 132, 165, 198]
    assert [scaling.spoils_factor(scene.view, each) for each in husks] == [1.5, 2.25, 3]
    scene.put(ada, 59, 0)
    (blow,) = scene.until(lambda: scene.heard(ada, DamageAbsorbed))
    assert blow.damage == round(1.4 * scene.content.enemies["husk"].attacks[0].damage)


@pytest.fixture
def lit():
    stage = Stage(content_with(netcode={"tick_rate": 20}))
    Scene.build(stage, "lighthouse", 1, -3)
    with_lenses(stage, 6)
    ada = stage.join()
    assert stage.answer(ada.light_lighthouse()).accepted
    stage.step()
    return stage, ada


def wardens(stage):
    kinds = stage.content.enemies
    return [each for each in stage.view.enemies.values() if kinds[each.kind].forms and each.hp]


def test_the_light_calls_the_last_warden_once_and_it_outlasts_a_restart(lit):
    stage, ada = lit
    assert stage.answer(ada.light_lighthouse()).reason == Reason.AlreadyCalled
    stage.wait(1)
    stage.restart(saving=False)
    stage.rejoin(ada)
    assert [(w.kind, w.hp) for w in wardens(stage)] == [(LAST, stage.content.enemies[LAST].hp)]


@pytest.mark.parametrize("restarts", [False, True])
def test_it_can_be_called_again_once_its_land_has_left(lit, restarts):
    stage, ada = lit
    tide = stage.content.tide
    stage.utc += tide.window_s + tide.gap_s
    if restarts:
        stage.restart()
        stage.rejoin(ada)
    stage.until(lambda: wardens(stage) and wardens(stage)[0].kind != LAST)
    assert ada.mirror.lighthouse().called is None
    assert stage.answer(ada.light_lighthouse()).accepted
    assert [each.kind for each in wardens(stage)] == [LAST]


def test_its_fall_is_the_victory_and_the_world_goes_on(lit):
    stage, ada = lit
    with stage.arranging() as world:
        blow = Hit(ada.player_id.hex(), None, (0, 0), 1e6, 0, 0)
        hurt_enemy(world, wardens(stage)[0], blow)
    stage.wait(1)
    assert [each.what for each in ada.take_events()].count(VoyageWon(1)) == 1
    stage.restart(saving=False)
    stage.rejoin(ada)
    assert ada.mirror.lighthouse().victories == 1
    assert LAST not in [each.kind for each in wardens(stage)]
    assert stage.answer(ada.light_lighthouse()).reason == Reason.AlreadyBeaten


def test_with_no_land_docked_the_light_waits():
    scene, ada = tended()
    with_lenses(scene, 6)
    scene.close_land()
    assert scene.refusal(ada.light_lighthouse()) == Reason.NoLandToCall


def test_with_no_last_warden_the_light_is_the_victory():
    stage = Stage(content_with(lighthouse={"calls": None}))
    Scene.build(stage, "lighthouse", 1, -3)
    with_lenses(stage, 6)
    ada = stage.join()
    stage.answer(ada.light_lighthouse())
    assert ada.mirror.lighthouse().victories == 1


def test_the_players_guide_has_the_shipped_lenses():
    content, guide = content_with(), Path(__file__).parents[2] / "docs" / "voyage.md"
    text = " ".join(guide.read_text(encoding="utf-8").split())
    for lens in content.lighthouse.lenses:
        row = text.partition(f"| {lens.title} | ")[2].partition(" |")[0]
        assert set(row.split(", ")) == {
            f"{n} {content.items[i].title}" for i, n in lens.cost.items()
        }
    more = content.lighthouse.scaling
    assert (
        f"{more.hp:.0%} more health, hit {more.damage:.0%} harder and leave {more.spoils:.0%}"
        in text
    )
