"""A world's age costs a joiner little, and nobody can age it quickly."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from actors.storage.folder import WorldFolder
from driftlands.client.core import ClientCore
from driftlands.save.reader import from_document
from driftlands.save.reconcile import new_world
from driftlands.save.writer import to_document
from driftlands.sim.disk import FakeDisk
from driftlands.world.entries import Chest, Counters, Gear, Meta, Stack, Structure
from tests.support.operating import player_row
from tests.support.scenes import Scene
from tests.support.stage import JOIN_CODE, START_UTC, Stage, content_with, key_for
from transport.records import Close, player_id


def id_of(name):
    return player_id(key_for(name)).hex()


def past_players(count):
    """The later the number, the later they left."""
    rows = (player_row(id_of(f"Past {n}"), f"Past {n}", stone=n + 1) for n in range(count))
    return tuple(replace(row, seen_t=n) for n, row in enumerate(rows))


def stage_with(**tables):
    saved = new_world(content_with(), Meta(f"{1:016x}", None, False), JOIN_CODE, START_UTC)
    folder = WorldFolder(Path("world"), FakeDisk())
    with folder.lock():
        folder.write(to_document(replace(saved, **tables), 1))
    return Stage(folder=folder)


def names_known_to(client):
    return {player.name for player in client.mirror.players()}


def bytes_to_join(stage):
    """On a first visit, and on a later one, when the client has the content."""
    ada = stage.join()
    first = sum(map(len, stage.wire_of(ada).received))
    stage.drop(ada)
    return first, sum(map(len, stage.wire_of(stage.rejoin(ada)).received))


def test_300_past_players_and_3000_discarded_pieces_cost_at_most_twice_a_fresh_join():
    dead = tuple(Gear(n + 1, "stone_pick", id_of(f"Past {n % 300}"), None, ()) for n in range(3000))
    stage = stage_with(players=past_players(300), gear=dead, counters=Counters(1, 3001))
    for old, fresh in zip(bytes_to_join(stage), bytes_to_join(stage_with()), strict=True):
        assert old <= 2 * fresh
    stage.restart()
    assert (len(stage.view.players), len(stage.view.gear)) == (301, 0)


def test_a_joiner_hears_of_the_last_to_leave_and_of_whoever_made_what_can_be_seen():
    gear = tuple(Gear(n, "stone_pick", id_of(f"Past {n}"), None, ()) for n in (1, 2))
    first, *others = past_players(30)
    stage = stage_with(
        players=(replace(first, bag=(Stack("stone_pick", 1, 2),)), *others),
        gear=gear,
        structures=(Structure(1, "chest", 2, 2, 1, 1),),
        chests=(Chest(1, (Stack("stone_pick", 1, 1),)),),
    )
    ada = stage.join("Ada")
    at_first = {"Ada", "Past 1", *(f"Past {n}" for n in range(25, 30))}
    assert names_known_to(ada) == at_first

    back = stage.join("Past 0")
    assert back.mirror.carried_counts() == {"stone_pick": 1}
    for client in (ada, back):
        assert names_known_to(client) == at_first | {"Past 0", "Past 2"}
        stage.assert_mirrors_the_host(client)


def test_a_discarded_piece_takes_its_story_with_it():
    scene = Scene()
    ada = scene.join()
    kept, _ = (scene.give_gear(ada, "stone_pick") for _ in range(2))
    scene.accepted(ada.discard(ada.mirror.carried()[-1]))
    assert [piece.gear for piece in from_document(scene.flush.save.document).gear] == [kept]
    assert list(scene.join("Bo").mirror.gear) == [kept]


@pytest.fixture
def crowded():
    stage = Stage(content_with(netcode={"new_player_burst": 3, "new_players_per_hour": 720}))
    for number in range(3):
        stage.drop(stage.join(f"Guest {number}"))
    return stage


def test_new_players_past_the_rate_are_told_to_wait_and_then_get_in(crowded):
    wire = crowded.connect(ClientCore(key_for("Late"), "Late", JOIN_CODE))
    assert crowded.until(lambda: wire.close) == Close.HOST_STOPPING
    assert "Many new players" in wire.words
    assert len(crowded.view.players) == 3
    crowded.wait(5)
    assert crowded.join("Late").ready


def test_known_players_are_never_kept_waiting(crowded):
    assert crowded.join("Guest 0").ready
