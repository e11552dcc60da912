"""Copied folders, misplaced backups, wrong clocks and old links."""

import shutil
import time

import pytest

from driftlands.client import connect
from driftlands.host import registry
from driftlands.host.copies import find_copies, note_hosted
from driftlands.host.discovery import worlds_to_host
from driftlands.world.entries import Access
from tests.faults.hosts import local_host, stock
from tests.support.loopback import until
from tests.support.operating import CODE, cli_json, make_world, refusal, turned_away
from tests.support.processes import hosting
from tests.support.stage import JOIN_CODE
from transport.records import Close

YEAR_S = 365 * 86_400


def test_a_copy_never_stands_in_for_the_world_that_it_was_made_from(tmp_path):
    real = tmp_path / "our-island"
    with hosting("--world", real) as host:
        shutil.copytree(real, tmp_path / "a-copy")
        said = refusal("admin", "rotate-code", "--world", tmp_path / "a-copy")
        assert f"copy of {real}" in said
        assert cli_json("admin", "status", "--world", real)["join_code"] == host.join_code

        code = cli_json("admin", "rotate-code", "--world", real)["join_code"]
        assert host.stop() == 0
    shutil.copytree(real, tmp_path / "bak")

    with hosting("--worlds", tmp_path) as host:
        assert [(each["name"], each["join_code"]) for each in host.worlds] == [("our-island", code)]
        host.stop()
    for copy in ("a-copy", "bak"):
        assert f"{copy} was copied from our-island" in "".join(host.said)


def test_of_copies_that_no_host_has_marked_the_one_played_on_is_hosted(tmp_path):
    shutil.copytree(make_world(tmp_path / "island"), tmp_path / "bak")
    make_world(tmp_path / "island")
    with hosting("--worlds", tmp_path) as host:
        assert [(each["name"], each["join_code"]) for each in host.worlds] == [("island", CODE)]


def copies_in(parent):
    return set(find_copies(worlds_to_host([], parent, print)))


@pytest.mark.parametrize("marked", [False, True], ids=["from the release", "renamed since"])
def test_a_copy_with_the_old_code_is_not_hosted_once_the_world_has_a_new_one(marked, tmp_path):
    world = make_world(tmp_path / "island")
    if marked:
        note_hosted(world, "island")
    shutil.copytree(world, tmp_path / "bak")
    note_hosted(make_world(world, access=Access("N3WC0DE1")), "island")
    if marked:
        world = world.rename(tmp_path / "family")
    assert copies_in(tmp_path) == {"bak"}
    note_hosted(world, world.name)
    assert copies_in(tmp_path) == {"bak"}


def test_worlds_that_were_given_one_seed_are_not_taken_for_copies(tmp_path):
    worlds = make_world(tmp_path / "a"), make_world(tmp_path / "b", access=Access("N3WC0DE1"))
    assert copies_in(tmp_path) == set()
    for world in worlds:
        note_hosted(world, world.name)
    assert copies_in(tmp_path) == set()


def test_of_two_folders_with_the_same_save_the_one_made_later_is_the_copy(tmp_path):
    save = make_world(tmp_path / "island") / "world.json"
    copy = shutil.copytree(save.parent, tmp_path / "bak") / "world.json"
    while copy.stat().st_ctime_ns == save.stat().st_ctime_ns:  # a file system's clock is coarse
        copy.unlink()
        shutil.copy2(save, copy)
    assert copies_in(tmp_path) == {"bak"}


def test_world_and_worlds_mixed_up_point_to_the_folder_and_never_to_an_old_save(tmp_path):
    world = make_world(make_world(tmp_path / "island"))
    other = make_world(tmp_path / "other", profile="gym")
    said = refusal("host", "--port", 0, "--world", tmp_path, "--world", other)
    assert f"there is {world / 'world.json'}. To host that, give --world {world}." in said
    assert "is itself a world" in refusal("host", "--port", 0, "--worlds", world)


@pytest.mark.parametrize(
    "name", ["world (1).json", "world.json.bak", "island/world.json", "a/b/world.json", "old.zip"]
)
def test_a_misplaced_backup_is_named_and_no_new_world_starts(name, tmp_path):
    world = tmp_path / "world"
    (world / name).parent.mkdir(parents=True)
    shutil.copy(make_world(tmp_path / "elsewhere") / "world.json", world / name)
    # Had it gone on, the second world's profile would have stopped it.
    other = make_world(tmp_path / "other", profile="gym")
    said = refusal("host", "--port", 0, "--world", world, "--world", other)
    assert f"there is {world / name}" in said
    assert not (world / "world.json").exists()


async def test_a_save_beside_a_world_or_a_new_ones_folder_is_pointed_out(tmp_path):
    save = stock(tmp_path / "old") / "world.json"
    shutil.copy(save, tmp_path / "old" / "world - Copy.json")
    shutil.copy(save, tmp_path / "world.json")
    async with local_host(tmp_path / "old", tmp_path / "new") as host:
        said = "\n".join(host.said)
    assert "old: world - Copy.json is a save, but is not in use" in said
    assert "new: This is a new world" in said
    assert f"new: {tmp_path / 'world.json'} is a save, but lies outside" in said


async def test_a_clock_that_is_put_right_under_a_running_world_is_reported(tmp_path, monkeypatch):
    error_s = YEAR_S
    monkeypatch.setattr(registry, "_utc_clock", lambda _: lambda: int(time.time()) + error_s)
    async with local_host(stock(tmp_path)) as host, connect(host.link, name="Ada"):
        await until(lambda: host.world.view.tide.last_good_t > time.time() + YEAR_S / 2)
        error_s = 0
        seconds = len(host.logged("tick_stats"))
        await until(lambda: len(host.logged("tick_stats")) >= seconds + 2)
    (waiting,) = host.logged("tide_waiting")
    assert waiting["ahead_s"] == pytest.approx(YEAR_S, abs=60)
    assert len([line for line in host.said if "reset-tide" in line]) == 1

    async with local_host(tmp_path) as host:
        await until(lambda: host.logged("tide_waiting"))
    assert len([line for line in host.said if "reset-tide" in line]) == 1


async def test_an_old_link_locks_nobody_out_and_guessing_stays_slow(tmp_path):
    limits = {"server": {"wrong_codes_before_slow": 3, "wrong_codes_before_refusal": 3}}
    async with local_host(stock(tmp_path), netcode=limits) as host:

        async def knock(code, key=None):
            return await turned_away(host.link.replace(JOIN_CODE, code), key=key)

        for _ in range(5):
            assert await knock("0000000D") == Close.UNKNOWN_JOIN_CODE
        assert await knock(JOIN_CODE, known := b"ada." * 4) is None

        for guess in ("00000001", "00000002"):
            assert await knock(guess) == Close.UNKNOWN_JOIN_CODE
        assert await knock(JOIN_CODE) == Close.FLOODING
        assert await knock(JOIN_CODE, known) is None

        for guess in ("00000003", "00000004", "00000005"):
            assert await knock(guess, known) == Close.UNKNOWN_JOIN_CODE
        assert await knock(JOIN_CODE, known) == Close.FLOODING
