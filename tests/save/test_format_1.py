"""A world saved in format 1 must open, whole, for ever. Never make its fixture again."""

import copy
import shutil
from pathlib import Path

import msgspec
import pytest

from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.save.envelope import Document, unseal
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


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("meta", "seed"), "pearl"),
        (("tide", "sockets"), 0),
        (("tide", "pool"), ["grove"] * 8),
        (("tide", "last_good_t"), 2**63),
        (("harvest", 0, "swings"), -1),
        (("structures", 0, "width"), 10**9),
        (("structures", 0, "x"), 2**15),
        (("gear", 0, "crafter"), "Ada"),
        (("chests", 0, "stacks", 0, "count"), 2**16),
        (("players", 0, "name"), "é" * 33),
        (("players", 0, "x"), 512),
        (("players", 0, "equipment"), []),
        (("players", 0, "sockets", 0, "cooldown_s"), 1e300),
    ],
    ids=lambda part: str(part)[:40],
)
def test_a_value_that_could_not_be_played_is_refused_by_its_place(path, value):
    tables = holder = copy.deepcopy(TABLES)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    document = Document(1, {name: msgspec.json.encode(table) for name, table in tables.items()})
    with pytest.raises(UserError, match=rf"\$\.{path[0]}"):
        from_document(document)
