"""The whole host inside a test's own event loop, where faults can be planted and tasks counted."""

import json
import socket
import time
from contextlib import asynccontextmanager
from unittest import mock

import trio
from structlog.testing import capture_logs

from actors.hosted import HostedWorld
from actors.storage.folder import WorldFolder
from driftlands.client.connection import ungrouped
from driftlands.host.discovery import Wanted
from driftlands.host.folder_collection import FolderCollection
from driftlands.host.opening import WorldChoices
from driftlands.host.process import Host, HostOptions
from driftlands.host.signals import StopRequest
from driftlands.save.reader import from_document
from driftlands.world.commands import SessionReady
from tests.faults.ledger import OVERLAY, stocked_world
from tests.support.loopback import BINARY, CLOSE, PATIENCE_S, UPGRADE, RawClient, frame, until
from tests.support.processes import hosting, save_world, write_overlay
from tests.support.stage import JOIN_CODE, content_with, key_for
from transport.codec import encode_command, encode_record
from transport.records import PROTOCOL, Hello, player_id

SNAPSHOT_MARK = b'"known_templates"'
GOODBYE = frame(CLOSE, (1000).to_bytes(2, "big"))


def stock(path, join_code=JOIN_CODE, has_overlay=False):
    content = content_with(**OVERLAY)
    save_world(path, stocked_world(content, int(time.time()), join_code, has_overlay))
    return path


def on_disk(path):
    return from_document(WorldFolder(path).load(repair=False).document)


def ledger_process(tmp_path, overlays=None, **options):
    """`hosting`, for the stocked world in `tmp_path / "world"`. It is made if it is not there."""
    world = tmp_path / "world"
    if not world.exists():
        stock(world, has_overlay=True)
    overlay = write_overlay(tmp_path / "overlay", **OVERLAY, **overlays or {})
    return hosting("--world", world, "--config", overlay, **options)


class LocalHost:
    """`worlds` has each `HostedWorld`, by join code."""

    def __init__(self, events):
        self.events, self.said, self.worlds, self.raw_clients = events, [], {}, []

    def logged(self, event, **fields):
        wanted = {"event": event, **fields}.items()
        return [line for line in self.events if wanted <= line.items()]

    @property
    def connections(self):
        """Those that the first world's session holds, by number."""
        return self.world._wiring.session.seats.connections

    async def until_ready(self):
        await until(lambda: self.logged("host_ready") and JOIN_CODE in self.worlds)
        (ready,) = self.logged("host_ready")
        self.port, self.links = ready["port"], [world["link"] for world in ready["worlds"]]
        self.link, self.world = self.links[0], self.worlds[JOIN_CODE]

    async def raw(self, first_bytes=b""):
        """With a small receive buffer, so that the host soon notices if it stops reading."""
        tcp = trio.socket.socket()
        tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        await tcp.connect(("127.0.0.1", self.port))
        self.raw_clients.append(client := RawClient(trio.SocketStream(tcp)))
        await client.send(first_bytes)
        return client

    async def raw_player(self, name):
        """It has a body. From here on it neither reads nor answers a ping."""
        joins = len(self.logged("player_joined", name=name))
        client = await self.raw(UPGRADE)
        await client.read_until(b"\r\n\r\n")
        await client.send(hello(name))
        await client.read_until(SNAPSHOT_MARK)
        await client.send(ready(name))
        await until(lambda: len(self.logged("player_joined", name=name)) > joins)
        return client


def hello(name, join_code=JOIN_CODE):
    return frame(BINARY, encode_record(Hello(PROTOCOL, key_for(name), join_code.encode(), 0, name)))


def ready(name):
    return frame(BINARY, encode_command(1, SessionReady(player_id(key_for(name)))))


@asynccontextmanager
async def local_host(*paths, **overlays):
    """Stops as at a signal when the block ends, and so raises UserError if it could not save."""
    worlds = {path.name: Wanted(path, was_named=True) for path in paths}
    options = HostOptions(FolderCollection(worlds), WorldChoices(), "127.0.0.1", 0)
    stop = StopRequest()
    real_run = HostedWorld.run

    async def run_and_note(world):
        local.worlds[world.view.access.join_code] = world
        await real_run(world)

    with capture_logs() as events, mock.patch.object(HostedWorld, "run", run_and_note):
        local = LocalHost(events)
        host = Host(content_with(**OVERLAY, **overlays), options, local.said.append, lambda: 0)
        with ungrouped(), trio.fail_after(3 * PATIENCE_S):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(host.run, stop)
                try:
                    await local.until_ready()
                    yield local
                finally:
                    for client in local.raw_clients:
                        client.close()
                stop.ask()


async def health(host):
    """The HTTP status of /healthz, and the word that it gives."""
    async with await trio.open_tcp_stream("127.0.0.1", host.port) as stream:
        client = RawClient(stream)
        await client.send(b"GET /healthz HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n")
        head, _, body = (await client.read_to_end()).partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)["status"]
