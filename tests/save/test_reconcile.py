"""Each step of loading a save, through a real stop and start."""

import re

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.rules.stats import power
from driftlands.save.reader import from_document
from driftlands.save.reconcile import reconcile
from driftlands.save.writer import to_document
from driftlands.world.commands import FireSpark
from driftlands.world.reasons import Reason
from driftlands.world.rows import Life
from tests.support.scenes import Scene, pinned

SHIPPED = pinned()
EXTRAS = {
    "items": {
        "moonstone": to_builtins(SHIPPED.items["stone"]),
        "moon_blade": to_builtins(SHIPPED.items["coral_blade"]),
    },
    "recipes": {"moon_blade": {"output": "moon_blade", "inputs": {"stone": 1}}},
    "structures": {"coffer": to_builtins(SHIPPED.structures["chest"], enc_hook=dict)},
    "lands": {"moon": to_builtins(SHIPPED.lands["grove"], enc_hook=dict)},
    "tide": {"pool": ["moon", "grove", "bog"]},
    "sparks": {"moonbeam": to_builtins(SHIPPED.sparks["beam"])},
    "frames": {"moonwalker": to_builtins(SHIPPED.frames["bathynaut"])},
    "gear": {"traits": {"moonlit": {"title": "Moonlit", "description": "", "slots": ["weapon"]}}},
}


def document(scene):
    return scene.actors.commit.save_request(prompt=True).document


def saved(scene):
    return from_document(document(scene))


def test_what_the_config_loses_is_kept_and_is_whole_again_when_it_is_put_back():
    scene = Scene(pinned(**EXTRAS))
    while scene.visit().docking.template != "moon":
        scene.jump_to(scene.visit(1).docks_at)
    ada = scene.join()
    scene.learn_everything()
    coffer = scene.build("coffer", 2, 0, moonstone=70, stone=5)
    scene.give(ada, moonstone=3)
    scene.give_gear(ada, "moon_blade", "moonlit", worn=True)
    scene.accepted(ada.choose_frame("moonwalker"))
    scene.accepted(ada.socket(0, "moonbeam"))
    before, edge = saved(scene), power(scene.view, scene.player(ada), "weapon")

    scene.restart(SHIPPED)
    for name in ("moonstone", "moon_blade", "coffer", "moon", "moonbeam", "moonwalker", "moonlit"):
        assert any(re.search(rf"\b{name}[,.]", note) for note in scene.notes), name
    assert "The save as it was is kept as" in scene.notes[-1]
    ada = scene.join()
    scene.assert_mirrors_the_host(ada)
    assert [(stack.item, stack.count) for stack in ada.mirror.carried()] == [(None, 3)]
    assert [relic.kind for relic in ada.mirror.structures()] == [None]
    assert scene.view.ground.walkable((2, 0))
    assert ada.mirror.player(ada.player_id).frame == "harpooner"
    assert power(scene.view, scene.player(ada), "weapon") == 0
    assert scene.refusal(ada.demolish(coffer)) == Reason.ChestNotEmpty
    assert scene.refusal(ada.place("wall", 2, 0)) == Reason.Occupied
    assert scene.refusal(ada.submit(FireSpark(0, 1))) == Reason.EmptySocket

    scene.restart(pinned(**EXTRAS))
    after = saved(scene)
    assert set(after.known.templates) >= set(before.known.templates)
    known = replace(after.known, templates=before.known.templates)
    written = len(before.logbook)
    assert {entry.happening for entry in after.logbook[written:]} <= {"sighted"}
    assert replace(after, tide=before.tide, known=known, logbook=after.logbook[:written]) == before
    ada = scene.join()
    assert power(scene.view, scene.player(ada), "weapon") == edge > 0
    assert not scene.view.ground.walkable((2, 0))
    scene.accepted(ada.take(coffer, "moonstone", 70))
    scene.accepted(ada.craft("moon_blade"))
    scene.accepted(ada.fire(0))


def test_an_empty_relic_can_be_cleared_away_for_no_refund():
    scene = Scene(pinned(**EXTRAS))
    coffer = scene.build("coffer", 2, 0)
    scene.restart(SHIPPED)
    ada = scene.join()
    scene.accepted(ada.demolish(coffer))
    assert (scene.view.structures, scene.view.chests, scene.bag(ada)) == ({}, {}, {})


def test_an_unchanged_config_changes_nothing_and_says_nothing():
    scene = Scene(nodes=[("boulder", 35, 0)])
    ada = scene.join(at=(34.5, 0.5))
    scene.accepted(ada.harvest(ada.mirror.nodes()[0]))
    before = document(scene)
    scene.restart()
    assert (document(scene), scene.notes) == (before, ())


def test_an_older_config_version_is_archived_and_a_newer_one_is_refused():
    scene = Scene(pinned(manifest={"config_version": 7}))
    scene.restart(pinned(manifest={"config_version": 8}))
    assert scene.notes[0] == "The config_version goes from 7 to 8."
    assert "kept as" in scene.notes[1]
    with pytest.raises(UserError, match="config_version 8, but this config has 7"):
        scene.restart(pinned(manifest={"config_version": 7}))


def test_a_table_that_cannot_be_read_is_named():
    whole = document(Scene())
    broken = replace(whole, tables={**whole.tables, "chests": b'[{"instance":"one"}]'})
    with pytest.raises(UserError, match=r"chests\[0\]\.instance"):
        reconcile(broken, SHIPPED, 0)


@pytest.mark.parametrize(("away_s", "later_s"), [(500, 500), (-500, 0)])
def test_the_tide_resumes_from_the_clock_unless_the_save_is_ahead(away_s, later_s):
    scene = Scene()
    t = scene.view.t
    scene.utc = t + away_s
    scene.restart()
    scene.step()
    assert (scene.view.t, scene.view.tide.epoch) == (t + later_s, 0)


def test_known_recipes_are_those_saved_and_those_that_now_start_known():
    scene = Scene(nodes=[("boulder", 35, 0)])
    scene.learn_everything()
    known = set(scene.view.recipes)
    fresh = Scene()
    starting = set(fresh.view.recipes)
    changed = pinned(recipes={"rope": {"starting": False}, "plank": {"starting": True}})
    for each in (scene, fresh):
        each.restart(changed)
    assert (set(scene.view.recipes), set(fresh.view.recipes)) == (known, starting | {"plank"})
    assert {"rope", "plank"} & starting == {"rope"}


@pytest.mark.parametrize("then", ["still docked", "in its grace", "next docking", "new epoch"])
def test_harvests_and_places_on_a_land_last_only_as_long_as_that_docking(then):
    scene = Scene(nodes=[("boulder", 35, 0)])
    ada = scene.join(at=(34.5, 0.5))
    scene.accepted(ada.harvest(ada.mirror.nodes()[0]))
    times = {"in its grace": scene.visit().closes_at, "next docking": scene.visit(1).docks_at}
    scene.utc = times.get(then, scene.utc + 10)
    scene.restart(pinned(tide={"gap_s": 200}) if then == "new epoch" else None)
    kept = then == "still docked"
    assert [diff.swings for diff in saved(scene).harvest] == [3] * kept
    place = (34.5, 0.5) if kept else scene.content.home.sockets[0].deposit
    ada = scene.join()
    assert ada.body.position == place
    assert (3 in [node.swings for node in ada.mirror.nodes()]) == kept
    assert ada.mirror.carried_counts() == {"stone": 2}


def test_a_player_on_a_socket_that_is_gone_goes_to_the_respawn_point():
    scene = Scene()
    scene.join()
    world = saved(scene)
    adrift = replace(world, players=(replace(world.players[0], x=99, docking=(0, 200, 0)),))
    (player,) = reconcile(to_document(adrift, 1), SHIPPED, scene.utc).saved.players
    assert (player.x, player.y, player.docking) == (*SHIPPED.home.respawn, None)


def test_a_bag_that_has_shrunk_keeps_all_that_it_holds_and_only_empties():
    scene = Scene()
    ada = scene.join()
    chest = scene.build("chest", 2, 0, clay=1)
    scene.give(ada, stone=150, driftwood=1)
    scene.restart(pinned(player={"bag_slots": 2}, items={"stone": {"stack": 20}}))
    assert "Bags with more stacks than slots: 1" in scene.notes[0]
    ada = scene.join()
    assert ada.mirror.carried_counts() == {"stone": 150, "driftwood": 1}
    assert scene.refusal(ada.take(chest, "clay")) == Reason.BagFull
    scene.accepted(ada.store(chest, "stone", 150))
    scene.accepted(ada.take(chest, "clay"))
    assert scene.item_totals() == {"stone": 150, "driftwood": 1, "clay": 1}


def test_everyone_comes_back_standing_and_whole():
    scene = Scene()
    ada = scene.join(at=(40, 0.5))
    scene.wound(ada, 0)
    scene.restart()
    scene.rejoin(ada)
    assert (scene.vitals(ada).life, scene.vitals(ada).hp) == (Life.ALIVE, 100)
