"""One suite for both places that keep worlds: folders, and a real PostgreSQL."""

import time
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.fleet.collection import visiting
from driftlands.host import offline_edits
from driftlands.host.discovery import Wanted
from driftlands.host.folder_collection import FolderCollection
from driftlands.host.inspection import inspect
from driftlands.host.opening import WorldChoices, open_world
from driftlands.host.packing import Packed, snapshots_of
from driftlands.host.settings import Settings
from driftlands.save.history import Deed
from driftlands.save.reconcile import new_world
from driftlands.save.writer import to_document
from driftlands.world.entries import Access, Meta
from tests.support.fleet import PATIENT
from tests.support.operating import CODE, CONTENT, SEED, player_row

NOW = int(time.time())
FRESH = new_world(CONTENT, Meta(SEED, None, False), CODE, NOW)


def document(*names, **tables):
    players = tuple(player_row(f"{n:032x}", name) for n, name in enumerate(names))
    return to_document(replace(FRESH, players=players, **tables), CONTENT.config_version)


@pytest.fixture(params=["folders", "database"])
def visit(request, tmp_path):
    """Each visit is as another process's."""
    if request.param == "database":
        url = request.getfixturevalue("url")
        return lambda: visiting(url, PATIENT)

    @contextmanager
    def folders():
        found = (path for path in tmp_path.iterdir() if path.is_dir())
        yield FolderCollection({path.name: Wanted(path, False) for path in found}, tmp_path)

    return folders


@pytest.fixture
def worlds(visit):
    with visit() as collection:
        yield collection


@pytest.fixture
def cove(worlds):
    """Locked, and with no save yet."""
    with (store := worlds.create("cove")).lock():
        yield store


def test_the_newest_save_is_what_another_process_loads(cove, visit):
    assert cove.load() is None and cove.archive(NOW, "start") is None
    cove.write(document("Ada"))
    first = cove.load().counter
    cove.write(document("Ada", "Bø\0 '; --"))
    with visit() as others:
        loaded = others.world("cove").load(repair=False)
    assert loaded.document == document("Ada", "Bø\0 '; --")
    assert loaded.counter > first and not loaded.notes


def test_one_writer_at_a_time(worlds, visit):
    with (cove := worlds.create("cove")).lock():
        cove.write(document())
        with pytest.raises(UserError, match="host has the world"), visit() as others:
            others.world("cove").lock().__enter__()
    with visit() as others, (again := others.world("cove")).lock():
        again.write(document("Ada"))


def test_snapshots_are_found_by_name_reason_and_age(cove):
    cove.write(document("Ada"))
    old = cove.archive(NOW - 7200, "start")
    named = cove.keep(document("Bo"), NOW - 60, "named-before-the-wall")
    assert cove.load().document == document("Ada")
    assert cove.find(old, NOW) == cove.find("1h", NOW) == (old, NOW - 7200, document("Ada"))
    assert cove.find("Before the wall", NOW) == (named, NOW - 60, document("Bo"))
    with pytest.raises(UserError, match="no snapshot named"):
        cove.find("after", NOW)
    listed = {each.name: (each.reason, each.summary.players) for each in cove.candidates()}
    assert listed == {
        "world.json": (None, 1),
        old: ("start", 1),
        named: ("named-before-the-wall", 1),
    }


def test_snapshots_are_thinned(cove):
    cove.write(document())
    hour = NOW - NOW % 3600
    names = [cove.keep(document(), hour + second, "play") for second in range(8)]
    assert {each.name for each in cove.candidates() if each.reason} == {names[0], names[-1]}


def test_a_restore_keeps_what_it_displaces_and_todays_code(worlds):
    with (cove := worlds.create("cove")).lock():
        past = cove.keep(document("Ada"), NOW, "play")
        cove.write(document("Ada", "Bo", access=Access("NEWC0DE5")))
    displaced, _ = offline_edits.restore(cove, past, NOW)
    saved = inspect(cove).saved
    assert ([each.name for each in saved.players], saved.access.join_code) == (["Ada"], "NEWC0DE5")
    assert cove.find(displaced, NOW).document == document("Ada", "Bo", access=Access("NEWC0DE5"))
    assert [deed.kind for deed in cove.history()] == ["restore"]
    with pytest.raises(UserError, match="named 'nothing'"):
        offline_edits.restore(cove, "nothing", NOW)


def test_a_store_that_fails_in_mid_move_is_never_taken_for_a_whole_world(worlds, monkeypatch):
    def fail(*_):
        raise UserError("It is away.")

    packed = Packed(FRESH, CONTENT.config_version, Settings(), {}, [Deed(NOW, "take")])
    monkeypatch.setattr(store := worlds.create("cove"), "add_history", fail)
    with pytest.raises(UserError, match="away"):
        packed.write_to(store, NOW)
    assert store.load() is None

    packed.write_to(store := worlds.create("reef"), NOW)
    monkeypatch.setattr(store, "find", fail)
    with pytest.raises(UserError, match="away"):
        list(snapshots_of(store))


def test_history_is_in_order_and_bounded(cove):
    cove.write(document())
    for first in range(0, 45_000, 9000):
        cove.add_history(
            [Deed(n, "take", "ab" * 16, "Ada\0" * 9) for n in range(first, first + 9000)]
        )
    times = [deed.utc for deed in cove.history()]
    assert 14_000 <= len(times) <= 36_000
    assert times == list(range(45_000 - len(times), 45_000))


def test_parts_are_each_worlds_own_and_apart_from_the_hosts(cove, worlds):
    other = worlds.create("reef")
    for place, data in ((cove, b"1"), (cove, b"\0\xff"), (other, b"2"), (worlds, b"3")):
        place.write_part("token", data)
    assert [each.read_part("token") for each in (cove, other, worlds)] == [b"\0\xff", b"2", b"3"]
    for place in (cove, cove, worlds):
        place.write_part("token", None)
    assert [each.read_part("token") for each in (cove, other, worlds)] == [None, b"2", None]


def test_a_world_is_found_by_the_codes_that_its_save_has(cove, worlds):
    cove.write(document())
    assert worlds.find(CODE) == "cove"
    cove.write(document(access=Access("NEWC0DE5", (), {"REC0VERY": "a"}, {"ZSEDC0DE": "b"})))
    found = [worlds.find(code) for code in (CODE, "NEWC0DE5", "REC0VERY", "ZSEDC0DE")]
    assert found == [None, "cove", "cove", "cove"]


def test_names(worlds):
    for name in ("reef", "a_b", "a-c"):
        with (store := worlds.create(name)).lock():
            open_world(store, CONTENT, WorldChoices(), NOW)
    assert worlds.names() == ["a-c", "a_b", "reef"]
    for name, words in (("reef", "is taken"), ("../reef", "cannot name"), ("", "cannot name")):
        with pytest.raises(UserError, match=words):
            worlds.create(name)
    for name in ("cove", "\0", "\udcff"):
        with pytest.raises(UserError, match="no world named"):
            worlds.world(name)
