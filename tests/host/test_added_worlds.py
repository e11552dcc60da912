"""Worlds that a console adds: a full disk, two requests at once, and folders that are copied."""

import errno
import shutil
from types import SimpleNamespace

import pytest
import trio
import trio.testing

from actors.hosted import HostedWorld
from actors.storage.folder import WorldFolder
from driftlands.errors import UserError
from driftlands.host.admin import configuring, lifecycle, tokens
from driftlands.host.admin.call import Call
from driftlands.host.admin.dispatcher import Dispatcher
from driftlands.host.admin_file import Contact
from driftlands.host.discovery import added_to, left_out, worlds_to_host
from driftlands.host.folder_collection import FolderCollection
from driftlands.host.links import Links
from driftlands.host.opening import WorldChoices
from driftlands.host.packing import pack
from driftlands.host.registry import Registry
from tests.support.operating import CODE, CONTENT, cli, make_world
from transport.http import Request

CONTACT = Contact("127.0.0.1", 1, None)


def folders(*paths):
    return FolderCollection(worlds_to_host(paths, None, print))


@pytest.fixture
async def call(tmp_path):
    registry = Registry(
        folders(tmp_path / "first"),
        CONTENT,
        WorldChoices(),
        record=None,
        contact=lambda: CONTACT,
        tell=print,
        log=lambda *_, **__: None,
    )
    links = Links("127.0.0.1", 1, tls=False, public_url=None)
    async with registry.running():
        yield Call(SimpleNamespace(registry=registry, links=links), "test", "")


async def test_a_world_that_the_disk_had_no_room_for_leaves_nothing(call, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(UserError, match="No space"):
        patch.setattr(WorldFolder, "write", full)
        await lifecycle.create(call, lifecycle.Founding(world="isle"))
    assert list((tmp_path / "first/more-worlds").iterdir()) == []
    assert (await lifecycle.create(call, lifecycle.Founding(world="isle")))["state"] == "ok"


async def test_of_two_imports_at_once_only_one_keeps_the_join_code(call, tmp_path):
    data = pack(WorldFolder(make_world(tmp_path / "elsewhere")), CONTENT)
    async with trio.open_nursery() as nursery:
        for name in "abcd":
            nursery.start_soon(lifecycle.import_world, call, lifecycle.Upload(data, name))
    codes = [world.hosted.view.access.join_code for world in call.registry.worlds.values()]
    assert len(set(codes)) == 4 and CODE in codes


async def test_a_world_is_not_closed_under_a_rollback(call, monkeypatch):
    admin, order = Dispatcher(call.host, "token", print), []
    rolling, roll_back = trio.Event(), HostedWorld.roll_back

    async def ask(action, body=b""):
        headers = {"authorization": "Bearer token"}
        answer = await admin.answer(
            Request("POST", f"/admin/worlds/isle/{action}", {}, headers, body)
        )
        order.append((action, answer.status))

    async def slowly(hosted, past):
        rolling.set()
        await trio.testing.wait_all_tasks_blocked(0.2)
        return await roll_back(hosted, past)

    monkeypatch.setattr(HostedWorld, "roll_back", slowly)
    await lifecycle.create(call, lifecycle.Founding(world="isle"))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(ask, "rollback", b'{"snapshot": "start"}')
        await rolling.wait()
        await ask("close")
    assert order == [("rollback", 200), ("close", 200)]


async def test_an_overlay_too_large_to_be_read_again_is_not_written(call):
    text = "{} // " + "x" * (4 << 20)
    with pytest.raises(UserError, match="larger than 4 MiB"):
        await configuring.set_overlay(Call(call.host, "", "first"), configuring.NewOverlay(text))


def test_a_groups_console_does_not_open_a_copy_that_is_hosted_for_others(tmp_path):
    def token_once_hosted(path):
        with folders(path).publish(path.name, CONTACT):
            return tokens.read_or_make(WorldFolder(path))

    ours = token_once_hosted(world := make_world(tmp_path / "ours"))
    assert token_once_hosted(shutil.copytree(world, tmp_path / "theirs")) != ours
    assert token_once_hosted(world) == ours


def test_an_added_world_is_never_left_behind_in_silence(tmp_path):
    first = make_world(tmp_path / "all/first")
    added = make_world(first / "more-worlds/isle")
    copy = shutil.copytree(first, tmp_path / "copy")
    for path in (first, copy):
        worlds = worlds_to_host([path], None, print)
        worlds |= added_to(worlds, print)
        assert worlds["isle"].path == path / "more-worlds/isle" and left_out(worlds) == []
    for named, parent in (([tmp_path / "new", first], None), ([], first.parent)):
        (sentence,) = left_out(worlds_to_host(named, parent, print))
        assert str(added) in sentence
    assert f"{added} is a world" in cli("world", "export", first, tmp_path / "first.zip").stderr
