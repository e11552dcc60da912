"""A world saved in any format must open, whole, for ever. A released fixture never changes."""

import shutil

import msgspec
import pytest

from actors.storage.folder import WorldFolder
from actors.storage.recording import RECORDING_FORMAT, read_frames
from driftlands.errors import UserError
from driftlands.host import offline_edits
from driftlands.playtest.replay import Replay
from driftlands.save.envelope import SAVE_FORMAT_VERSION, Document, unseal
from driftlands.save.reader import from_document
from driftlands.save.writer import to_document
from tests.save.formats import FIXTURES
from tests.support.stage import Stage

FORMATS = range(1, SAVE_FORMAT_VERSION + 1)
every_format = pytest.mark.parametrize("version", FORMATS)
older_formats = pytest.mark.parametrize("version", FORMATS[:-1])


def fixture(version):
    return FIXTURES / f"format-{version}" / "world.json"


def tables_of(document):
    return {name: msgspec.json.decode(table) for name, table in document.tables.items()}


def tables_in(path):
    return tables_of(unseal(path.read_bytes())[1])


def document_of(tables, version):
    return Document(1, {name: msgspec.json.encode(it) for name, it in tables.items()}, version)


def opened(version, path):
    shutil.copy(fixture(version), path)
    tables = tables_in(fixture(version))
    seed, t = int(tables["meta"]["seed"], 16), tables["tide"]["last_good_t"]
    return Stage(seed=seed, utc=t, folder=WorldFolder(path))


def known_to(old, new):
    """`new`, without the keys that a later format added."""
    if isinstance(old, dict):
        return {key: known_to(old[key], new[key]) for key in old}
    if isinstance(old, list):
        return [known_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_todays_fixture_has_something_in_every_table_and_is_written_back_as_it_was_read():
    _, document = unseal(fixture(SAVE_FORMAT_VERSION).read_bytes())
    assert all(tables_of(document).values())
    assert to_document(from_document(document), document.config_version) == document


@older_formats
def test_a_migration_keeps_every_value(version):
    _, document = unseal(fixture(version).read_bytes())
    assert document.format == version
    old = tables_of(document)
    assert known_to(old, tables_of(to_document(from_document(document), 1))) == old


@every_format
def test_it_opens_with_nothing_lost(version, tmp_path):
    old = tables_in(fixture(version))
    now = tables_of(opened(version, tmp_path).actors.commit.save_request(prompt=True).document)
    for permanent in ("meta", "access", "counters", "structures", "gear", "chests"):
        assert known_to(old[permanent], now[permanent]) == old[permanent]
    for kind in ("templates", "recipes", "origins"):
        assert set(now["known"][kind]) >= set(old["known"][kind])
    for kept in ("id", "name", "frame", "sockets", "equipment", "bag"):
        assert [row[kept] for row in now["players"]] == [row[kept] for row in old["players"]]


@older_formats
def test_a_world_is_archived_as_it_was_before_it_is_migrated(version, tmp_path):
    notes = " ".join(opened(version, tmp_path).notes)
    (archive,) = tmp_path.glob("archive-*-migrate.json")
    assert archive.read_bytes() == fixture(version).read_bytes()
    assert f"from format {version} to {SAVE_FORMAT_VERSION}" in notes
    assert archive.name in notes
    assert WorldFolder(tmp_path).load().document.format == SAVE_FORMAT_VERSION


@older_formats
def test_an_older_file_is_migrated_when_it_is_restored(version, tmp_path):
    stage = opened(SAVE_FORMAT_VERSION, tmp_path)
    shutil.copy(fixture(version), tmp_path / "backup-0.json")
    offline_edits.restore(WorldFolder(tmp_path), "backup-0.json", stage.utc)
    players = from_document(WorldFolder(tmp_path).load().document).players
    assert {player.seen_t for player in players} == {stage.utc}


@every_format
@pytest.mark.parametrize("path", [(), ("meta",), ("tide", "pool_start"), ("players", 0, "bag", 0)])
def test_an_unknown_table_or_field_is_refused_by_name(version, path):
    tables = holder = tables_in(fixture(version))
    for key in path:
        holder = holder[key]
    holder["windmill"] = 1
    with pytest.raises(UserError, match="unknown field `windmill`"):
        from_document(document_of(tables, version))


@older_formats
@pytest.mark.parametrize("spoilt", [{"players": 7}, {"players": [None]}, {"tide": {}}])
def test_tables_that_a_migration_cannot_follow_are_refused(version, spoilt):
    with pytest.raises(UserError, match="cannot be read"):
        from_document(document_of(tables_in(fixture(version)) | spoilt, version))


def test_a_recording_in_todays_format_opens():
    path = FIXTURES / f"format-{RECORDING_FORMAT}" / "evening.rec"
    with path.open("rb") as file:
        _, start, *ticks = read_frames(file)
    assert start.saved.access.join_code == ""
    arrivals = {type(each).__name__ for tick in ticks for each in tick.inputs.session.arrivals}
    assert arrivals >= {"Arrived", "Submitted", "Left", "AccessChanged"}
    with path.open("rb") as file:
        replay = Replay(file)
        replay.run(until=1)
    assert replay.ticks == 1


@every_format
def test_its_players_find_their_things(version, tmp_path):
    stage = opened(version, tmp_path)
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
    tables = holder = tables_in(fixture(SAVE_FORMAT_VERSION))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    document = document_of(tables, SAVE_FORMAT_VERSION)
    with pytest.raises(UserError, match=rf"\$\.{path[0]}"):
        from_document(document)
