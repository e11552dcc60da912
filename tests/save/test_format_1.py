"""A world saved in format 1 must open, whole, for ever. Never make its fixture again."""

import shutil
from pathlib import Path

import msgspec
import pytest

from actors.storage.folder import WorldFolder
from driftlands.save.envelope import unseal
from driftlands.save.reader import from_document
from driftlands.save.writer import to_document
from tests.support.stage import Stage

FIXTURE = Path(__file__).parents[1] / "fixtures" / "format-1" / "world.json"
TABLES = msgspec.json.decode(FIXTURE.read_bytes())["tables"]


@pytest.fixture
def stage(tmp_path):
    shutil.copy(FIXTURE, tmp_path)
    seed, t = int(TABLES["meta"]["seed"], 16), TABLES["tide"]["last_good_t"]
    return Stage(seed=seed, utc=t, folder=WorldFolder(tmp_path))


def test_every_table_is_written_back_as_it_was_read():
    _, document = unseal(FIXTURE.read_bytes())
    assert all(TABLES.values()), "the fixture has something in every table"
    again = to_document(from_document(document), document.config_version)
    assert {name: msgspec.json.decode(table) for name, table in again.tables.items()} == TABLES


def test_it_opens_with_nothing_lost(stage):
    tables = stage.actors.commit.save_request(prompt=True).document.tables
    now = {name: msgspec.json.decode(table) for name, table in tables.items()}
    for permanent in ("meta", "access", "counters", "structures", "gear", "chests"):
        assert now[permanent] == TABLES[permanent]
    for kind in ("templates", "recipes", "origins"):
        assert set(now["known"][kind]) >= set(TABLES["known"][kind])
    for kept in ("id", "name", "frame", "sockets", "equipment", "bag"):
        assert [row[kept] for row in now["players"]] == [row[kept] for row in TABLES["players"]]


def test_its_players_find_their_things(stage):
    ada = stage.join("Ada")
    stage.assert_mirrors_the_host(ada)
    assert [player.name for player in ada.mirror.players()] == ["Ada", "Zoë 🐙", "Cy"]
    worn = ada.mirror.player(ada.player_id).worn
    assert {slot: piece.item for slot, piece in worn.items()} == {
        "weapon": "iron_cutlass",
        "tool": "stone_pick",
    }
    (chest,) = ada.mirror.chests()
    ada.body.place(0.5, 0.5)
    assert stage.answer(ada.take(chest.id, "pearl", 3)).accepted
