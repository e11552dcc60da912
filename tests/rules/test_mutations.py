"""What each mutation does, and how one is gained, fitted and kept."""

import math

import pytest
from msgspec.structs import replace

from driftlands.client import Reason
from driftlands.config_files import check_content
from driftlands.world import outcomes as o
from driftlands.world.commands import FitMutation
from driftlands.world.journal import Economy
from driftlands.world.lighthouse import Lighthouse
from driftlands.world.mutations import Collection, FoundMutation
from driftlands.world.rows import EffectShapeRow, FrenzyRow, SparkDamageRow
from tests.support.scenes import Scene, pinned
from tests.support.stage import Stage, content_with

SPOT = 30.5, 0.5
LOOK = {"title": "Odd", "description": "", "colour": "#ffffff", "emblem": "fork", "price": {}}
ROUND = {
    "sparks": {"beam": {"damage": 20, "cooldown_s": 1}, "hook": {"damage": 10, "cooldown_s": 1}},
    "enemies": {"dummy": {"radius": 0.4}, "rusher": {"hp": 20, "sight": 0, "loot": None}},
}


def armed(spark, *enemies, link=(), rock=(), **mutation):
    """Ada stands on the land and aims east, with a mutation of these keys on her first Spark."""
    scene = Scene(pinned(mutations={"odd": LOOK | mutation}, **ROUND), enemies=enemies, rock=rock)
    ada = scene.join(**dict(link))
    own(scene, ada, "odd")
    scene.accepted(ada.socket(0, spark))
    scene.accepted(ada.fit(0, "odd"))
    scene.put(ada, *SPOT)
    ada.body.aim = (3, 0)
    return scene, ada


def own(scene, client, *names):
    with scene.arranging() as world:
        world.put(Collection(client.player_id.hex(), names))
        for name in names:
            world.put(FoundMutation(name))


def shoot(scene, client):
    """Returns what each enemy has lost, once all is over."""
    scene.accepted(client.fire(0))
    scene.wait(1)
    scene.until(lambda: not scene.view.effects)
    return [scene.content.enemies[each.kind].hp - each.hp for each in scene.view.enemies.values()]


def dummies(*cells):
    return [("dummy", *cell) for cell in cells]


def test_each_fork_of_a_beam_hits_for_its_share():
    targets = dummies((34, 0), (34, 4), (34, -4), (30, 4))
    scene, ada = armed("beam", *targets, forks=3, spread_deg=45, damage=0.5)
    assert shoot(scene, ada) == [10, 10, 10, 0]
    assert ada.mirror.rows[SparkDamageRow][ada.player_id].sockets[0].total == 10


def test_eight_forks_are_predicted_and_each_adopts_its_own():
    scene, ada = armed("hook", forks=8, spread_deg=20, link={"rtt_ms": 180})
    ticket = ada.fire(0)
    shots = dict(scene.until(lambda: ada.sparks.projectiles))
    assert [shot % 16 for shot in shots] == list(range(8))
    assert not any(shot.entity for shot in shots.values())
    scene.accepted(ticket)
    assert ada.sparks.projectiles == shots
    for shot in shots.values():
        assert shot.direction == pytest.approx(scene.view.effects[shot.entity].direction)
    scene.until(lambda: not ada.sparks.projectiles)


def test_a_piercing_hook_hits_each_once_and_catches_the_next():
    scene, ada = armed("hook", *dummies((32, 0), (33, 0), (36, 0), (38, 0)), pierce=2)
    assert shoot(scene, ada) == [10, 10, 10, 0]
    xs = [scene.view.bodies[enemy].x for enemy in scene.view.enemies]
    assert xs[:2] == [32.5, 33.5]
    assert xs[2] < 34


def test_a_chain_leaps_to_the_nearest_in_sight_and_never_back():
    targets = dummies((34, 0), (34, 2), (34, 4), (34, 6), (34, -2))
    chain = {"leaps": 2, "reach": 3, "damage": 0.5}
    scene, ada = armed("beam", *targets, rock=[(34, -1)], chain=chain)
    assert shoot(scene, ada) == [20, 10, 10, 0, 0]
    assert [(leap.y, leap.to_y) for leap in scene.heard(ada, o.SparkLeapt)] == [
        (0.5, 2.5),
        (2.5, 4.5),
    ]


def test_an_echo_follows_the_aim_and_does_not_echo():
    scene, ada = armed("beam", *dummies((34, 0), (30, 4)), echo={"delay_s": 0.3, "damage": 0.5})
    scene.accepted(ada.fire(0))
    ada.body.aim = (0, 3)
    scene.wait(1.5)
    assert [hit.damage for hit in scene.heard(ada, o.SwingLanded)] == [20, 10]
    assert [enemy.hp for enemy in scene.view.enemies.values()] == [480, 490]
    assert [shot.spawn_id % 16 for shot in scene.heard(ada, o.SparkFired)] == [0, 8]


@pytest.mark.parametrize("mishap", ["falls", "leaves", "land closes"])
def test_an_echo_is_lost_with_its_caster(mishap):
    scene, ada = armed("hook", echo={"delay_s": 0.3, "damage": 0.5})
    bo = scene.join("Bo")
    scene.accepted(ada.fire(0))
    if mishap == "land closes":
        scene.close_land()
    else:
        scene.wound(ada, 0) if mishap == "falls" else scene.drop(ada)
    scene.wait(0.5)
    assert len(scene.heard(bo, o.SparkFired)) == 1


@pytest.mark.parametrize(
    ("spark", "at", "x"),
    [("beam", "end", 34.5), ("wisp", "end", 33.5), ("blink", "caster", 30.5)],
)
def test_a_zone_is_left_once_and_shown_at_its_size(spark, at, x):
    fan = {"forks": 3, "spread_deg": 30} if spark == "beam" else {}
    leaves = {"spark": "brine", "at": at, "size": 0.5, "duration": 0.25}
    scene, ada = armed(spark, *dummies((34, 0)), leaves=leaves, **fan)
    ada.fire(0)
    (pool,) = scene.until(lambda: [it for it in scene.view.effects.values() if it.spark == "brine"])
    assert scene.view.bodies[pool.id].point == pytest.approx((x, 0.5), abs=0.5)
    shown = ada.mirror.rows[EffectShapeRow]
    assert shown[pool.id].radius == pytest.approx(
        scene.content.sparks["brine"].radius / 2, abs=0.02
    )
    scene.until(lambda: not scene.view.effects, within_s=1.2)
    assert shown == {}
    scene.assert_mirrors_the_host(ada)


def test_a_closing_land_takes_an_effect_with_nothing_left_behind():
    scene, ada = armed("wisp", leaves={"spark": "brine"})
    scene.accepted(ada.fire(0))
    scene.close_land()
    assert not scene.view.effects
    scene.assert_mirrors_the_host(ada)


def test_bursts_set_each_other_off_and_each_kill_heals_and_quickens():
    row = [("rusher", 34, y) for y in (0, 2, 4)]
    frenzy = {"cooldown": 0.5, "stacks": 2, "duration_s": 2}
    burst = {"radius": 2, "damage": 20}
    scene, ada = armed("beam", *row, *dummies((34, 6), (34, 9)), burst=burst, heal=7, frenzy=frenzy)
    scene.wound(ada, 82)
    assert shoot(scene, ada) == [20, 20, 20, 20, 0]
    assert [heal.hp for heal in scene.heard(ada, o.LifeSiphoned)] == [7, 7, 4]
    assert ada.mirror.rows[FrenzyRow][ada.player_id].stacks == 2
    assert ada.sparks.stats(0).cooldown_ticks == 13
    scene.accepted(ada.fire(0))
    assert scene.player(ada).sockets[0].ready_tick <= scene.view.tick
    scene.wait(1)
    assert ada.sparks.stats(0).cooldown_ticks == 50


def test_another_sockets_kill_does_not_heal():
    scene, ada = armed("beam", ("rusher", 34, 0), heal=7)
    scene.put(ada, 0.5, 0.5)
    scene.accepted(ada.socket(1, "beam"))
    scene.put(ada, *SPOT)
    scene.wound(ada, 50)
    scene.accepted(ada.fire(1))
    assert (scene.enemy.hp, scene.vitals(ada).hp) == (0, 50)


def test_a_drawing_beam_pulls_and_a_swollen_one_is_wider():
    scene, ada = armed("beam", *dummies((36, 1)), draws=2, size=3)
    assert shoot(scene, ada) == [20]
    assert math.dist(scene.enemy_at, SPOT) == pytest.approx(math.hypot(6, 1) - 2, abs=0.1)


def test_a_zone_that_follows_starts_and_stays_round_its_caster():
    scene, ada = armed("brine", *dummies((40, 5)), follows=True)
    scene.accepted(ada.fire(0))
    (zone,) = scene.view.effects
    assert scene.view.bodies[zone].point == SPOT
    scene.put(ada, 40.5, 4.5)
    scene.wait(0.6)
    assert scene.enemy.hp < 500


@pytest.mark.parametrize(("ward_s", "is_hurt"), [(3, False), (0.02, True)])
def test_a_ward_outlasts_a_dash(ward_s, is_hurt):
    scene, ada = armed("beam", ("husk", 40, 5), ward_s=ward_s)
    scene.accepted(ada.fire(0))
    scene.accepted(ada.dash())
    scene.wait(0.4)
    scene.put(ada, 39.5, 5.5)
    scene.wait(2)
    assert (scene.vitals(ada).hp < 100) == is_hurt


def test_fitting_needs_home_a_suited_spark_and_room_which_lenses_add():
    scene = Scene()
    ada = scene.join()
    assert scene.refusal(ada.fit(0, "fork")) == Reason.NotOwned
    assert scene.refusal(ada.grant_mutation("fork")) == Reason.NotSandbox
    scene.accepted(ada.fit(0, None, replaces="fork"))
    own(scene, ada, "fork", "scatter", "haste")
    assert scene.refusal(ada.submit(FitMutation(4, 0, 0))) == Reason.Invalid
    assert scene.refusal(ada.fit(1, "fork")) == Reason.Unsuited
    for _ in range(2):  # as a double click does
        scene.accepted(ada.fit(0, "fork"))
    assert scene.refusal(ada.fit(0, "scatter")) == Reason.NoFreeSlot
    scene.accepted(ada.fit(0, "haste", replaces="fork"))
    scene.accepted(ada.fit(3, "haste"))
    assert [ada.mirror.fitted(ada.player_id, at) for at in range(4)] == [[], [], [], ["haste"]]

    with scene.arranging() as world:
        world.put(Lighthouse(lenses=("husk",) * 3))
    scene.accepted(ada.fit(0, "fork"))
    scene.accepted(ada.fit(0, "scatter"))
    shape = ada.sparks.shape(0)
    assert (shape.forks, shape.spread_deg) == (8, scene.content.mutations["fork"].spread_deg)
    scene.accepted(ada.socket(0, "blink"))
    assert (ada.sparks.shape(0).forks, ada.sparks.shape(0).fitted) == (1, shape.fitted)
    scene.put(ada, *SPOT)
    assert scene.refusal(ada.fit(3, None, replaces="haste")) == Reason.NotAtHome


def at_shrine(stage, client):
    client.body.place(*stage.until(lambda: client.mirror.shrines(client.player_id))[0])
    stage.step(2)
    assert stage.answer(client.consult_shrine()).accepted
    return client.mirror.shrine_offers()


def test_a_shrine_gives_each_player_one_of_their_own_three_across_restarts():
    stage = Stage(content_with("gym"))
    ada, bo = stage.join("Ada"), stage.join("Bo")
    assert stage.answer(ada.consult_shrine()).reason == Reason.NotAtShrine
    offers = at_shrine(stage, ada)
    assert len(set(offers)) == 3
    assert at_shrine(stage, bo) != offers
    other = next(name for name in stage.content.mutations if name not in offers)
    assert stage.answer(ada.take_mutation(other)).reason == Reason.NotOffered

    stage.restart()
    assert at_shrine(stage, stage.rejoin(ada)) == offers
    tickets = [ada.take_mutation(name) for name in offers[:2]]
    assert [stage.answer(each).reason for each in tickets] == [None, Reason.ShrineSpent]
    stage.wait(3)
    stage.restart(saving=False)
    stage.rejoin(ada)
    assert (ada.mirror.mutations(ada.player_id), ada.mirror.known_mutations()) == (offers[:1],) * 2
    assert ada.mirror.shrines(ada.player_id) == []
    assert stage.answer(ada.take_mutation(offers[1])).reason == Reason.ShrineSpent


def test_the_next_docking_has_a_fresh_shrine_that_offers_only_what_is_lacking():
    stage = Stage()
    ada = stage.join()
    own(stage, ada, *list(stage.content.mutations)[2:])
    with stage.arranging() as world:
        world.set(replace(world.meta, sandbox=True))
    for left in (2, 1):
        offers = at_shrine(stage, ada)
        assert len(offers) == left
        assert stage.answer(ada.take_mutation(offers[0])).accepted
        assert stage.answer(ada.dock("atoll")).accepted
        stage.wait(0.5)
    assert at_shrine(stage, ada) == []


def test_the_lighthouse_sells_what_an_absent_friend_found():
    scene = Scene(pinned(mutations={"odd": LOOK | {"price": {"stone": 5}}}))
    ada, bo = scene.join("Ada"), scene.join("Bo")
    assert scene.refusal(ada.buy_mutation("odd")) == Reason.NotForSale
    own(scene, bo, "odd")
    scene.drop(bo)
    scene.step()
    assert scene.refusal(ada.buy_mutation("odd")) == Reason.NotAtLighthouse
    scene.build("lighthouse", 2, 0)
    scene.give(ada, stone=3)
    assert scene.refusal(ada.buy_mutation("odd")) == Reason.MissingItems
    chest = scene.build("chest", 7, 0, stone=9)
    tickets = [ada.buy_mutation("odd") for _ in range(2)]
    assert [scene.answer(each).reason for each in tickets] == [None, Reason.AlreadyOwned]
    assert (scene.bag(ada), scene.chest(chest)) == ({}, {"stone": 7})
    logged = [(each.kind, each.item, each.count, each.cause) for each in scene.logged(Economy)]
    assert logged == [("spend", "stone", 5, "buy"), ("mutation", "odd", 1, "buy")]


def test_one_that_the_config_loses_lies_idle_until_it_is_back():
    scene, ada = armed("hook", forks=4, spread_deg=10)
    with_it = scene.content
    scene.restart(pinned(**ROUND))
    assert any("mutations are not in the config" in note for note in scene.notes)
    ada = scene.join()
    assert ada.sparks.shape(0).forks == 1
    scene.accepted(ada.fire(0))
    scene.restart(with_it)
    assert scene.join().sparks.shape(0).forks == 4


def test_the_most_that_the_config_allows_still_fits_the_wire():
    most = dict.fromkeys(("damage", "stagger", "range", "cooldown", "size"), 4)
    most |= {"forks": 8, "spread_deg": 360, "pierce": 16, "ward_s": 3600}
    names = tuple(f"odd{number}" for number in range(8))
    scene = Scene(pinned(mutations=dict.fromkeys(names, LOOK | most)), enemies=dummies((34, 0)))
    ada = scene.join(at=SPOT)
    with scene.arranging() as world:
        world.put(Collection(ada.player_id.hex(), names, (names, (), (), ())))
    scene.accepted(ada.fire(0))
    scene.step(2)
    scene.assert_mirrors_the_host(ada)


@pytest.mark.parametrize(
    ("keys", "words", "is_warning"),
    [
        ({"forks": 2}, "odd.spread_deg: is needed", False),
        ({"forks": 9, "spread_deg": 5}, "odd.forks: must be", False),
        ({"price": {"stoen": 1}}, "'stoen' is not in items.json", False),
        ({"leaves": {"spark": "beam"}}, "is not a zone or decoy", True),
        ({"pierce": 1, "follows": True}, "suits no Spark", True),
    ],
)
def test_config_check_names_what_is_wrong(keys, words, is_warning):
    (problem,) = check_content(overrides={"mutations": {"odd": LOOK | keys}})[1]
    assert (words in str(problem), problem.is_warning) == (True, is_warning)


def test_an_overlay_without_brine_loses_only_linger():
    overlay = {"sparks": {"brine": None}, "frames": {"bathynaut": {"sparks": ["beam"] * 4}}}
    content, problems = check_content(overrides=overlay)
    assert set(content_with().mutations) - set(content.mutations) == {"linger"}
    assert all(problem.is_warning for problem in problems)
