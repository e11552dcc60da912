from msgspec.structs import replace

from driftlands.client import ClientCore
from driftlands.rules import forgetting, presence
from driftlands.rules.enemies import put_enemy
from driftlands.world.outcomes import WelcomeBack
from tests.support.scenes import Scene, pinned
from tests.support.stage import JOIN_CODE, key_for


def lines(client, *happenings):
    book = client.mirror.logbook()
    return [(e.happening, e.subject, e.count, *e.names) for e in book if e.happening in happenings]


def build(scene, client, kind, x):
    scene.give(client, **scene.content.structures[kind].cost)
    scene.put(client, x + 0.5, 6.5)
    scene.accepted(client.place(kind, x, 4))


def test_it_tells_who_came_built_and_beat_a_warden_and_outlasts_a_restart():
    scene = Scene()
    ada, bo = scene.join("Ada"), scene.join("Bo")
    for x in range(3):
        build(scene, bo, "wall", x)
    scene.put(ada, 44, 0.5)
    with scene.arranging() as world:
        world.update(put_enemy(world, "mossback", 0, (45.5, 0.5), None), hp=1)
    ada.body.aim_at(45.5, 0.5)
    scene.accepted(ada.strike())
    assert lines(bo, "joined", "built", "beat") == [
        ("joined", None, 1, "Ada"),
        ("joined", None, 1, "Bo"),
        ("built", "wall", 3, "Bo"),
        ("beat", "mossback", 1, "Ada"),
    ]
    assert [line[1] for line in lines(bo, "sighted")] == list(scene.view.templates)
    before = bo.mirror.logbook()
    scene.restart()
    assert scene.rejoin(ada).mirror.logbook() == before


def test_only_someone_who_was_away_for_a_while_is_told_when_they_left():
    scene = Scene()
    ada, bo = scene.join("Ada"), scene.join("Bo")
    scene.drop(ada)
    scene.step()
    scene.rejoin(ada)
    scene.drop(ada)
    scene.step()
    left_t = scene.view.t
    scene.jump_to(scene.utc + scene.content.player.logbook.away_s)
    scene.rejoin(ada)
    assert (scene.heard(ada, WelcomeBack), scene.heard(bo, WelcomeBack)) == (
        [WelcomeBack(left_t)],
        [],
    )


def test_when_it_is_full_small_deeds_make_room_and_the_story_stays():
    scene = Scene(pinned(player={"logbook": {"entries": 6, "away_s": 0}}))
    ada = scene.join("Ada")
    build(scene, ada, "workbench", -4)
    story = ada.mirror.logbook()
    for x in range(5):
        build(scene, ada, "wall", x)
    book = ada.mirror.logbook()
    assert (len(book), book[: len(story)], book[-1].subject) == (6, story, "wall")
    scene.assert_mirrors_the_host(ada)


def test_an_entry_outlives_the_thing_that_it_names():
    scene = Scene()
    ada = scene.join("Ada")
    build(scene, ada, "lantern", 0)
    scene.restart(pinned(structures={"lantern": None}))
    assert lines(scene.join("Ada"), "built") == [("built", None, 1, "Ada")]


def test_a_name_that_the_host_takes_away_leaves_the_book_and_its_namesakes_stays():
    scene = Scene()
    ada, impostor = scene.join("Ada"), scene.rejoin(ClientCore(key_for("Bo"), "Ada", JOIN_CODE))
    who = impostor.player_id.hex()
    build(scene, impostor, "wall", 0)
    scene.drop(impostor)
    with scene.arranging() as world:
        world.set(replace(world.access, names={who: "Bo"}))
        presence.rename(world)
    assert [line[3:] for line in lines(ada, "joined", "built")] == [("Ada",), ("Bo",), ("Bo",)]
    with scene.arranging() as world:
        forgetting.forget(world, who)
    assert lines(ada, "joined", "built") == [("joined", None, 1, "Ada"), ("built", "wall", 1)]
