"""The session behind a real websocket on loopback: how a connection ends, and what it is told."""

from contextlib import asynccontextmanager

import pytest

from actors.messages import Dismiss
from actors.observe.events import SessionLeft
from actors.session.socket_link import SocketLink
from driftlands.world.commands import SessionReady
from tests.support.loopback import BINARY, TEXT, frame, loopback, until
from tests.support.scenes import Scene, pinned
from tests.support.speaker import hello, refusals
from transport.codec import encode_command, encode_record
from transport.records import Close, Ping
from transport.websocket import PeerGone


@asynccontextmanager
async def listening(scene):
    async def on_peer(peer):
        first_message = await peer.receive()
        peer.admitted()
        link = SocketLink(peer, first_message, scene.content.netcode.flood_burst_records)
        scene.world.connect(link)
        await link.run()

    async with loopback(on_peer) as server:
        yield server


async def play_until(scene, condition):
    """The stage's clock moves only while this waits."""

    def ticked():
        scene.step()
        return condition()

    await until(ticked)


def patient_scene():
    return Scene(pinned(netcode={"ready_timeout_s": 3600, "disconnect_timeout_ms": 3_600_000}))


async def joined_raw(scene, server):
    client = await (await server.raw()).upgrade()
    await client.send(frame(BINARY, encode_record(hello(data_hash=scene.content.data_hash))))
    await play_until(scene, lambda: scene.view.seats)
    await client.send(frame(BINARY, encode_command(1, SessionReady(bytes(16)))))
    await play_until(scene, lambda: scene.view.bodies)
    return client


@pytest.mark.parametrize(
    "sent", [frame(TEXT, b"hello"), frame(BINARY, bytes(8193))], ids=["text", "over 8 KB"]
)
async def test_a_message_of_the_wrong_sort_is_closed_and_counted(sent):
    scene = patient_scene()
    async with listening(scene) as server:
        client = await joined_raw(scene, server)
        await client.send(sent)
        await client.stream.send_eof()
        await play_until(scene, lambda: not scene.view.bodies)
        assert Close.PROTOCOL_ERROR.to_bytes(2, "big") in await client.read_to_end()
    assert [(action, count) for (action, _, _), count in refusals(scene).items()] == [("closed", 1)]


async def test_a_flood_is_ended_even_if_no_tick_comes_to_read_it():
    scene = Scene(pinned(netcode={"flood_burst_records": 50}))
    async with listening(scene) as server, server.connect() as peer:
        peer.send_nowait(encode_record(hello()))
        await play_until(scene, lambda: scene.view.seats)
        (connection,) = scene.session.seats.connections.values()
        for _ in range(1000):
            peer.send_nowait(encode_record(Ping(1)))
        connection.link.ping()  # which keeps the socket read between ticks
        with pytest.raises(PeerGone) as gone:
            while True:
                await peer.receive()
    assert gone.value.code == Close.FLOODING


async def test_a_connection_that_is_reset_gives_up_its_body_and_slot():
    scene = patient_scene()
    async with listening(scene) as server:
        (await joined_raw(scene, server)).reset()
        await play_until(scene, lambda: not scene.view.bodies)
    assert [event.reason for event in scene.logged(SessionLeft)] == ["connection_lost"]
    assert not scene.session.has_work


@pytest.mark.parametrize("close", list(Close), ids=lambda close: close.name)
async def test_each_close_code_arrives_with_words_to_act_on(close):
    scene = patient_scene()
    async with listening(scene) as server, server.connect() as peer:
        peer.send_nowait(encode_record(hello()))
        await until(lambda: scene.session.seats.connections)
        scene.world.tell_session(Dismiss(close))
        with pytest.raises(PeerGone) as gone:
            await peer.receive()
    assert (gone.value.code, gone.value.reason) == (close, close.words)


async def test_a_websocket_pong_counts_as_a_sign_of_life():
    scene = patient_scene()
    async with listening(scene) as server, server.connect() as peer:
        peer.send_nowait(encode_record(hello()))
        await play_until(scene, lambda: scene.view.seats)
        (connection,) = scene.session.seats.connections.values()
        await play_until(scene, lambda: connection.rtts_s)
        assert connection.last_pong_s > connection.last_record_s
