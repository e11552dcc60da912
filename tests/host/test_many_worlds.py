import json
import shutil

import trio

from actors.storage.folder import WorldFolder
from driftlands.client import connect
from tests.support.operating import cli_json, fetch, files_in, make_world, refusal, turned_away
from tests.support.processes import driftlands_after, hosting
from transport.records import Close


def with_folders(parent, *names):
    for name in names:
        (parent / name).mkdir()
    return parent


async def test_the_code_picks_the_world_and_each_has_its_own_lock_and_token(tmp_path):
    with hosting("--worlds", with_folders(tmp_path, "east", "west")) as host:
        east, west = host.worlds
        async with connect(east["link"], name="Ada"), connect(west["link"], name="Bo"):
            for world, player in (("east", "Ada"), ("west", "Bo")):
                status = cli_json("admin", "status", "--world", tmp_path / world)
                assert [each["name"] for each in status["players"]] == [player]
                assert host.wait_for("player_joined", name=player)["world"] == world
                assert "Another host" in refusal("world", "reset-tide", tmp_path / world)
        cli_json("admin", "rotate-code", "--world", tmp_path / "east")
        assert await turned_away(east["link"]) == Close.UNKNOWN_JOIN_CODE
        assert await turned_away(west["link"]) is None


async def test_worlds_that_cannot_be_opened_are_reported_and_the_rest_are_hosted(tmp_path):
    with_folders(tmp_path, "damaged", "notes", ".git")
    shutil.copytree(make_world(tmp_path / "good"), tmp_path / "good-copy")
    (tmp_path / "damaged/world.json").write_text("{")
    (tmp_path / "notes/todo.txt").touch()
    with WorldFolder(tmp_path / "busy").lock(), hosting("--worlds", tmp_path) as host:
        assert [world["name"] for world in host.worlds] == ["good"]
        assert await turned_away(host.link) is None
        status, health = fetch(host.port, "/healthz")
        with WorldFolder(tmp_path / "good-copy").lock():
            assert host.stop() == 0
    assert (status, json.loads(health)["failed"], json.loads(health)["worlds"]) == (503, 3, 4)
    said = "".join(host.said)
    for words in ("busy. Another host", "damaged. The world", "same join code", "notes alone"):
        assert words in said
    skipped = {line["world"]: line["error"] for line in host.logged("world_skipped")}
    assert skipped.keys() == {"busy", "damaged", "good-copy"}
    assert "Another host" in skipped["busy"]
    assert list(files_in(tmp_path / "notes")) == ["todo.txt"]


def test_a_start_fails_without_a_world_that_was_named_or_with_none_at_all(tmp_path):
    def refused(*flags):
        return refusal("host", "--port", 0, *flags)

    assert "has no worlds" in refused("--worlds", tmp_path)
    with WorldFolder(busy := tmp_path / "busy").lock():
        assert "None of the worlds" in refused("--worlds", tmp_path)
        assert "Another host" in refused("--world", tmp_path / "free", "--world", busy)
    assert not (tmp_path / "free/admin.json").exists()
    assert "both named busy" in refused("--world", busy, "--world", tmp_path / "free/busy")
    assert "one world at a time" in refused("--worlds", tmp_path, "--join-code", "7K3M9QXA")


# An event loop that goes to sleep for hours has no timer set, so no world is ticking.
LOG_EACH_REST = """
import functools, structlog, trio

class Rests(trio.abc.Instrument):
    def before_io_wait(self, timeout):
        if timeout > 3600:
            structlog.get_logger().info("at_rest")

trio.run = functools.partial(trio.run, instruments=[Rests()])
"""


def test_a_hundred_empty_worlds_come_to_rest_and_write_nothing(tmp_path):
    def saves():
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/world.json")}

    def next_rest(after):
        earlier = host.events[: host.events.index(after)]
        host.wait_for("at_rest", count=1 + sum(line["event"] == "at_rest" for line in earlier))

    with_folders(tmp_path, *map(str, range(100)))
    with hosting("--worlds", tmp_path, command=driftlands_after(LOG_EACH_REST)) as host:
        next_rest(after=host.wait_for("host_ready"))
        before, visited = saves(), host.worlds[-1]
        assert trio.run(turned_away, visited["link"]) is None
        next_rest(after=host.wait_for("player_left"))
        written = {path.parent.name for path, _ in saves().items() - before.items()}
        assert len(before) == 100 and written <= {visited["name"]}
        assert host.stop() == 0
