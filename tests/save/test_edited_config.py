"""Whatever is edited under a world, a player can walk to each stored thing and take it."""

import json
import math

import pytest
from msgspec import to_builtins

from driftlands.content.terrain import flood
from driftlands.world.ground import cell_at
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned

SHIPPED = json.loads(pinned().resolved)
HOME = SHIPPED["home"]
BEFORE = {
    "structures": {"coffer": SHIPPED["structures"]["chest"]},
    "items": {"opal": SHIPPED["items"]["stone"], "jet": SHIPPED["items"]["stone"]},
}
COFFER = (-8, 0)
RING = [(-8 + dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 2 in (abs(dx), abs(dy))]


def terrain(letter, nearest, furthest):
    """With this letter at those distances from the coffer."""
    west, north = HOME["origin"]
    rows = [
        "".join(
            letter if nearest <= math.dist((x, y), COFFER) <= furthest else old
            for x, old in enumerate(row, west)
        )
        for y, row in enumerate(HOME["terrain"], north)
    ]
    return {"home": {"terrain": rows, "sockets": HOME["sockets"][:1]}}


def coffer_with(**keys):
    return {"structures": {"coffer": SHIPPED["structures"]["chest"] | keys}}


def opal_with(**keys):
    return {"items": BEFORE["items"] | {"opal": SHIPPED["items"]["stone"] | keys}}


EDITS = {
    "the chest is deleted": {"structures": {}},
    "it becomes a wall": coffer_with(kind="wall", slots=0),
    "it becomes a floor": coffer_with(kind="floor", slots=0),
    "it becomes a station": coffer_with(kind="station", slots=0, tier=1),
    "it has one slot": coffer_with(slots=1),
    "it grows": coffer_with(width=4, height=4),
    "its items are deleted": {"items": {}},
    "an item stacks less": opal_with(stack=1),
    "an item becomes gear": opal_with(
        stack=1, raw=False, gear=SHIPPED["items"]["iron_pick"]["gear"]
    ),
    "the bag has one slot": {"player": {"bag_slots": 1}},
    "the sea takes its ground": terrain("~", 0, 6),
    "rock walls it in": terrain("#", 3, 6),
    "its walls are beyond demolishing": {"player": {"use_range": 1, "build_range": 0.5}},
    "their refund fits no bag": {
        "player": {"use_range": 1},
        "structures": BEFORE["structures"] | {"wall": {"cost": {"driftwood": 999, "stone": 999}}},
    },
}


def stocked_scene():
    scene = Scene(pinned(**BEFORE))
    scene.join(at=(COFFER[0] + 1.5, COFFER[1] + 0.5))
    coffer = scene.build("coffer", *COFFER, opal=3, jet=3, stone=60)
    for cell in RING:
        scene.build("wall", *cell)
    return scene, coffer


def walk_as_near_as_can_be(scene, ada, to):
    ground, square = scene.view.ground, range(-20, 21)
    free = {(x, y) for x in square for y in square if ground.walkable((x, y))}
    middles = [(x + 0.5, y + 0.5) for x, y in sorted(flood(cell_at(*ada.body.position), free))]
    scene.put(ada, *min(middles, key=lambda at: math.dist(at, to)))


@pytest.mark.parametrize("edit", EDITS)
def test_every_stored_thing_can_still_be_taken(edit):
    scene, coffer = stocked_scene()
    scene.put(scene.wires[0].client, 0.5, 0.5)
    scene.restart(pinned(**BEFORE | EDITS[edit]))
    assert scene.chest(coffer) == {"opal": 3, "jet": 3, "stone": 60}
    ada = scene.join()
    (chest,) = ada.mirror.chests()
    walk_as_near_as_can_be(scene, ada, chest.position)
    assert math.dist(ada.body.position, chest.position) <= scene.content.player.use_range
    while stacks := ada.mirror.chests()[0].contents:
        scene.accepted(ada.take(coffer, stacks[0], 1 if stacks[0].count <= 3 else None))
        scene.accepted(ada.discard(ada.mirror.carried()[0]))


@pytest.mark.parametrize("edit", ["the sea takes its ground", "rock walls it in"])
def test_the_host_is_told_what_moved_and_the_old_save_is_kept(edit):
    scene, coffer = stocked_scene()
    scene.restart(pinned(**BEFORE | EDITS[edit]))
    chest = scene.view.structures[coffer]
    assert f"moved with their goods: (-8, 0) to ({chest.x}, {chest.y})." in scene.notes[0]
    assert "start at home: Ada." in scene.notes[1]
    assert "kept as" in scene.notes[2]
    assert scene.join().body.position == scene.content.home.respawn
    scene.restart()
    assert scene.notes == ()


def test_nothing_moves_that_walls_alone_shut_in():
    scene, coffer = stocked_scene()
    scene.restart(pinned(**BEFORE, player={"use_range": 1}))
    chest = scene.view.structures[coffer]
    assert (scene.notes, chest.x, chest.y) == ((), *COFFER)


def test_a_reach_too_short_for_any_chest_is_named():
    scene, _ = stocked_scene()
    scene.restart(pinned(**BEFORE, player={"use_range": 0.5}))
    assert "a longer use_range" in scene.notes[0]


def test_what_is_no_longer_a_chest_only_empties_and_then_comes_down():
    scene, coffer = stocked_scene()
    scene.restart(pinned(**BEFORE | coffer_with(kind="wall", slots=0)))
    assert "are no longer chests" in scene.notes[0]
    ada = scene.join()
    scene.accepted(ada.take(coffer, "stone", 1))
    assert scene.refusal(ada.store(coffer, "stone")) == Reason.ChestFull
    for stack in ada.mirror.chests()[0].contents:
        scene.accepted(ada.take(coffer, stack))
    scene.accepted(ada.demolish(coffer))


def test_a_player_whose_land_now_docks_elsewhere_starts_at_home():
    scene = Scene()
    scene.join(at=(34.5, 0.5))
    scene.restart(pinned(home={"sockets": HOME["sockets"][1:]}))
    assert scene.join().body.position == scene.content.home.sockets[0].deposit


@pytest.mark.parametrize("slot", [None, "tool"])
def test_a_worn_piece_that_no_longer_fits_its_slot_comes_off(slot):
    blade = to_builtins(pinned().items["coral_blade"])
    scene = Scene(pinned(items={"sabre": blade}))
    scene.give_gear(scene.join(), "sabre", worn=True)
    gear = slot and blade["gear"] | {"slot": slot}
    scene.restart(pinned(items={"sabre": blade | {"gear": gear}}))
    assert "do nothing where they are worn" in scene.notes[0]
    ada = scene.join()
    scene.accepted(ada.unequip("weapon"))
    assert scene.bag(ada) == {"sabre": 1}
