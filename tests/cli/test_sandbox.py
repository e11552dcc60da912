"""`host --sandbox` marks a new world for good, and never an ordinary one."""

import trio

from driftlands.client import connect
from tests.support.operating import cli_json, files_in, make_world, refusal
from tests.support.processes import hosting


async def conjure_stone(link):
    async with connect(link, name="Ada") as ada:
        await ada.give("stone", 3)
        return ada.mirror.carried_counts()["stone"]


def test_a_sandbox_stays_one_without_the_flag(tmp_path):
    for flags in (["--sandbox"], []):
        with hosting("--world", tmp_path, *flags) as host:
            assert trio.run(conjure_stone, host.link) == 3
        assert "is a sandbox, for good" in "".join(host.said)
    assert cli_json("world", "show", tmp_path)["sandbox"] is True


def test_an_ordinary_world_is_refused_and_left_as_it_was(tmp_path):
    make_world(tmp_path)
    before = files_in(tmp_path)
    said = refusal(
        "host", "--world", tmp_path, "--port", "0", "--sandbox", "--accept-config-change"
    )
    assert "is an ordinary one" in said
    assert files_in(tmp_path) == before
