"""A warden's forms, its healing, and what its fall gives."""

from collections import Counter
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from driftlands.client.bots import Bot
from driftlands.config_files import check_content
from driftlands.rules import lairs
from driftlands.sim.invariants.base import Broken
from driftlands.sim.invariants.pickups import Spoils
from driftlands.world.entries import Cache, Shard
from driftlands.world.journal import Combat
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.outcomes import WardenFell
from driftlands.world.rows import CacheRow, Phase, WardenRow
from tests.support.lairs import BESIDE_IT, CACHE, LAIR, SLAM, Lair, with_keeper
from tests.support.scenes import PINNED
from tests.support.stage import content_with

TWO_FORMS = {"attacks": [SLAM] * 3, "forms": [{"attacks": [0, 1]}, {"below": 0.5, "attacks": [2]}]}
ASHORE = 22.5, 0.5


def next_attack(scene):
    scene.until(lambda: scene.warden.phase is not Phase.TELEGRAPH)
    scene.until(lambda: scene.warden.phase is Phase.TELEGRAPH)
    return scene.warden.attack


def test_each_shipped_land_has_a_warden_of_its_own_whose_forms_can_be_told_apart():
    content = content_with()
    names = {content.lands[land].warden for land in content.tide.pool} | {content.lighthouse.calls}
    assert len({content.enemies[name].look for name in names}) == 9
    for first, *later in (content.enemies[name].forms for name in names):
        assert later and all(form.colour and form.cry for form in later)
        assert all(set(form.attacks) - set(first.attacks) for form in later)


def test_it_changes_form_and_attacks_at_its_threshold_and_shows_nothing_else_of_its_health():
    scene = Lair(with_keeper(**TWO_FORMS))
    ada = scene.join(at=BESIDE_IT)
    scene.weaken(501)
    assert [next_attack(scene) for _ in range(3)] in ([0, 1, 0], [1, 0, 1])
    assert list(ada.mirror.rows[WardenRow].values()) == [WardenRow(scene.warden.id, 0)]
    scene.weaken(500)
    assert (ada.mirror.enemy(scene.warden.id).form, next_attack(scene)) == (1, 2)
    assert [each.target for each in scene.logged(Combat) if each.kind == "form"] == ["form 2"]


def test_it_heals_only_once_nobody_has_fought_it_for_a_while():
    scene = Lair(with_keeper(**TWO_FORMS))
    ada = scene.join(at=BESIDE_IT)
    scene.weaken(100)
    scene.wait(12)
    scene.put(ada, *ASHORE)
    scene.wait(9)
    assert scene.warden.hp == 100
    scene.wait(5)
    assert 100 < scene.warden.hp < 1000
    scene.wait(9)
    assert (scene.warden.hp, ada.mirror.enemy(scene.warden.id).form) == (1000, 0)


def test_it_heals_while_the_world_sleeps():
    scene = Lair()
    ada = scene.join(at=BESIDE_IT)
    scene.weaken(100)
    scene.drop(ada)
    scene.step(2)
    scene.jump_to(scene.utc + 60)
    assert scene.warden.hp == 1000


def test_it_cannot_be_led_from_its_lair():
    scene = Lair(with_keeper([SLAM | {"trigger_range": 0}], keeper={"speed": 8, "sight": 30}))
    ada = scene.join(at=(LAIR[0] - 13, 0.5))
    scene.until(lambda: scene.enemy_at[0] < LAIR[0] - 10)
    scene.put(ada, LAIR[0] - 15, 0.5)
    scene.until(lambda: scene.enemy_at[0] > LAIR[0] - 1.5, within_s=3)


def test_a_decoy_cannot_lead_it_from_its_lair_either():
    rules = {"combat": {"warden_leash": 4}, "keeper": {"speed": 8}}
    scene = Lair(with_keeper([SLAM | {"trigger_range": 0}], **rules))
    ada = scene.join(at=(LAIR[0] - 10, 0.5))
    ada.body.aim_at(LAIR[0] - 6, 0.5)
    scene.accepted(ada.fire(1))
    scene.wait(1)
    assert scene.view.effects and scene.enemy_at == LAIR


def test_its_fall_gives_the_world_a_shard_and_its_cache_to_whoever_walks_up():
    scene = Lair()
    ada, bo = scene.join("Ada", at=BESIDE_IT), scene.join("Bo")
    scene.fell(ada)
    assert (bo.mirror.shards(), scene.cached) == (["keeper"], CACHE)
    assert [fall.shard for fall in scene.heard(bo, WardenFell)] == [True]
    scene.put(bo, *bo.mirror.caches()[0].position)
    scene.wait(3)
    assert (scene.bag(bo), scene.cached, ada.mirror.rows[WardenRow]) == (CACHE, {}, {})
    scene.assert_mirrors_the_host(ada)


def test_a_bot_empties_a_cache_on_its_land():
    scene = Lair()
    ada = scene.join(at=BESIDE_IT)
    scene.fell(ada)
    scene.put(ada, 30.5, 0.5)
    scene.before_step.append(Bot(ada, seed=1).step)
    scene.until(lambda: scene.bag(ada) == CACHE, within_s=10)


def test_for_practice_the_next_warden_rises_once_the_cache_is_emptied_and_left():
    scene = Lair(with_keeper(combat={"wardens_take_turns": True, "enemy_respawn_clearance": 3}))
    ada = scene.join(at=BESIDE_IT)
    scene.fell(ada)
    for place in (ASHORE, LAIR):
        scene.put(ada, *place)
        scene.wait(1.1)
        assert scene.warden is None
    scene.put(ada, *ASHORE)
    assert scene.until(lambda: scene.warden, within_s=2).kind == "kilnheart"


def test_what_does_not_fit_stays_and_two_who_arrive_at_once_double_nothing():
    scene = Lair(with_keeper(player={"bag_slots": 1}))
    ada, bo = scene.join("Ada", at=BESIDE_IT), scene.join("Bo", at=BESIDE_IT)
    scene.fell(ada)
    for player in (ada, bo):
        player.body.place(*LAIR)
    scene.wait(3)
    assert scene.bag(ada) and scene.bag(bo) and scene.cached
    assert scene.item_totals() + Counter(scene.cached) == CACHE


def test_it_stays_down_for_its_docking_across_restarts_and_gives_one_shard_ever():
    scene = Lair()
    scene.fell(scene.join(at=BESIDE_IT))
    scene.restart()
    ada = scene.join()
    scene.jump_to(scene.utc + 1000)
    scene.wait(1)
    assert (scene.warden, scene.cached) == (None, CACHE)

    scene.jump_to(scene.visit(1).docks_at)
    scene.wait(1)
    assert (scene.warden.hp, scene.cached, ada.mirror.rows[CacheRow]) == (1000, {}, {})
    scene.put(ada, *BESIDE_IT)
    scene.fell(ada)
    assert (scene.shards, scene.cached) == (["keeper"], CACHE)
    assert [fall.shard for fall in scene.heard(ada, WardenFell)] == [False]


def test_a_cache_is_forgotten_if_its_land_left_while_the_host_was_stopped():
    scene = Lair()
    scene.fell(scene.join(at=BESIDE_IT))
    scene.wait(1)
    scene.utc = scene.visit(1).docks_at
    scene.restart(saving=False)
    scene.join()
    assert (scene.shards, scene.cached, scene.warden.hp) == (["keeper"], {}, 1000)


@pytest.mark.parametrize("ticks_later", [0, 1, 5, 30, 80])
def test_a_crash_as_it_falls_keeps_all_of_the_fall_or_none(ticks_later):
    scene = Lair()
    scene.fell(scene.join(at=(LAIR[0] - 0.5, LAIR[1])))
    scene.step(ticks_later)
    scene.restart(saving=False)
    scene.join("Bo")
    kept = bool(scene.warden), scene.shards, scene.item_totals() + Counter(scene.cached)
    assert kept == (False, ["keeper"], CACHE) or (ticks_later < 25 and kept == (True, [], {}))


@pytest.mark.parametrize("ticks_to_spare", [-1, 0, 1])
def test_a_land_that_leaves_as_the_last_blow_lands_gives_all_or_nothing(ticks_to_spare):
    summon = SLAM | {"style": "summon", "summons": "dummy", "count": 2, "radius": 3, "damage": 0}
    scene = Lair(with_keeper([summon | {"telegraph_s": 1.1}]))
    ada = scene.join(at=BESIDE_IT)
    scene.until(lambda: len(scene.view.enemies) == 3)
    scene.weaken(1)
    ada.body.aim_at(*LAIR)
    ada.strike()
    scene.step(scene.view.ticks(scene.content.player.strike.windup_s) + ticks_to_spare)
    scene.close_land()
    scene.wait(1)
    assert (scene.shards, scene.cached) == ((["keeper"], CACHE) if ticks_to_spare > 0 else ([], {}))
    scene.jump_to(scene.visit(0).docks_at - 31)
    scene.step()
    assert not (scene.view.enemies or scene.cached or scene.item_totals())
    scene.assert_mirrors_the_host(ada)


@pytest.mark.parametrize("bug", [None, "against the log", "stands again"])
def test_the_simulators_invariant_follows_a_cache_from_fall_to_teardown(bug):
    scene = Lair(with_keeper(player={"bag_slots": 1}))
    ada = scene.join(at=BESIDE_IT)
    invariant = Spoils(SimpleNamespace(view=scene.view, content=scene.content))
    scene.before_step.append(lambda _: invariant.drained(scene.flush))
    scene.fell(ada)
    scene.put(ada, *LAIR)
    with pytest.raises(Broken, match=bug) if bug else nullcontext():
        with scene.arranging() as world:
            (cache,) = world.table(Cache).values()
            if bug == "against the log":
                world.update(cache, stacks=cache.stacks * 2)
            elif bug:
                world.drop(cache)
                lairs.fill(world, world.lands[0])
                world.put(cache)
        scene.jump_to(scene.visit(1).docks_at)
        scene.step(2)


def light(scene):
    with scene.arranging() as world:
        world.put(Lighthouse(called=world.lands[0].docking))
        lairs.fill(world, world.lands[0])


@pytest.mark.parametrize("keeper_fell", [False, True])
def test_the_last_wardens_spoils_outlast_a_crash_and_the_lair_stays_empty(keeper_fell):
    scene = Lair()
    ada = scene.join(at=BESIDE_IT)
    if keeper_fell:
        scene.fell(ada)
    light(scene)
    assert [enemy.kind for enemy in ada.mirror.enemies()] == ["the_undertow"]
    scene.fell(ada)
    scene.wait(0.5)
    scene.restart(saving=False)
    assert scene.join("Bo").mirror.lighthouse().victories == 1
    cached = {"deep_scale": 8, "ambergris": 4} | (CACHE if keeper_fell else {})
    assert (scene.warden, scene.shards, scene.cached) == (None, ["keeper"] * keeper_fell, cached)


def test_in_practice_no_warden_takes_its_turn_while_the_last_one_stands():
    scene = Lair(with_keeper(combat={"wardens_take_turns": True}))
    ada = scene.join(at=BESIDE_IT)
    scene.fell(ada)
    scene.put(ada, *LAIR)
    light(scene)
    scene.put(ada, *ASHORE)
    scene.wait(2)
    assert [enemy.kind for enemy in ada.mirror.enemies()] == ["the_undertow"]


def test_a_hazard_that_fells_it_still_gives_the_shard_and_the_cache():
    scene = Lair(enemies=[("geyser", 51, 0)])
    ada = scene.join(at=(46.5, 0.5))
    scene.weaken(1)
    scene.until(lambda: scene.warden is None, within_s=8)
    assert (scene.shards, scene.cached) == (["keeper"], CACHE)
    assert ada.mirror.logbook()[-1].names == ("Ada",)


def test_the_richest_cache_still_fits_a_save():
    rich = {"cache": {"stone": {"count": 999, "extra": 999}}}
    scaling = {"scaling": {"spoils": 5}}
    content = with_keeper(keeper=rich, omens={"calm": {"spoils": 10}}, lighthouse=scaling)
    scene = Lair(content, omen="calm")
    ada = scene.join(at=BESIDE_IT)
    with scene.arranging() as world:
        world.update(scene.warden, lenses=6)
    scene.fell(ada)
    scene.restart()
    assert scene.cached["stone"] == 0xFFFF


def test_shards_outlast_a_config_that_lacks_their_wardens_and_can_still_be_spent():
    scene = Lair()
    scene.fell(scene.join(at=BESIDE_IT))
    with scene.arranging() as world:
        world.put(Shard("another"))
    scene.build("lighthouse", 1, -3)
    scene.restart(content_with(tide=PINNED["tide"]))
    assert any("keeper" in note for note in scene.notes)
    bo = scene.join("Bo")
    assert (bo.mirror.shards(), bo.mirror.lighthouse().spare_shards) == ([None, None], 2)
    scene.give(bo, **scene.content.lighthouse.lenses[0].cost)
    scene.accepted(bo.set_lens())
    assert bo.mirror.lighthouse().spare_shards == 1


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        ({"enemies": {"mossback": {"forms": {"1": {"attacks": [4]}}}}}, "counted from 0"),
        ({"enemies": {"mossback": {"forms": {"1": {"below": 1}}}}}, "must be less than the form"),
        ({"enemies": {"mossback": {"forms": {"0": {"below": 0.9}}}}}, "the first form"),
        ({"enemies": {"mossback": {"cache": {"iron_plate": {}}}}}, "is gear"),
        ({"enemies": {"mossback": {"cache": {"balm": {}}}}}, "cannot be kept"),
        ({"lands": {"grove": {"warden": "husk"}}}, "is no warden"),
        ({"lighthouse": {"calls": "husk"}}, "is no warden"),
    ],
)
def test_a_warden_that_makes_no_sense_is_refused(overrides, words):
    content, problems = check_content(overrides=overrides)
    assert content is None and words in str(problems[0])
