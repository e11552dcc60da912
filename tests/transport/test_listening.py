"""A peer that is listened to is read once a poll, by a short cut where its frames allow."""

import contextlib

import pytest
import trio
import trio.testing

from tests.support.loopback import (
    BINARY,
    MORE,
    PING,
    TEXT,
    RawClient,
    frame,
    loopback,
    pong_from,
    until,
)
from transport.websocket import BadMessage, PeerGone

MIXED = (
    frame(BINARY, b"one")
    + frame(BINARY, b"t", is_last=False)
    + frame(PING)
    + frame(MORE, b"wo")
    + frame(BINARY, frame(BINARY, b"not a message") * 10)
    + frame(BINARY, b"")
    + frame(BINARY, b"last")
)
MIXED_MESSAGES = [b"one", b"two", frame(BINARY, b"not a message") * 10, b"", b"last"]


class Listener:
    def __init__(self, on_message=None):
        self.heard, self.peer, self.ending = [], None, None
        self._on_message = on_message or self.heard.append

    async def __call__(self, peer):
        self.peer = peer
        try:
            await peer.listen(self._on_message)
        except Exception as ending:
            self.ending = ending

    async def poll_until(self, condition):
        await until(lambda: self.peer.poll() or condition())


@contextlib.asynccontextmanager
async def listening(on_message=None):
    listener = Listener(on_message)
    async with loopback(listener) as server:
        client = await (await server.raw()).upgrade()
        await until(lambda: listener.peer)
        yield listener, client


async def test_a_polled_message_and_its_answer_wake_no_task():
    class Steps(trio.abc.Instrument):
        count = 0

        def before_task_step(self, task):
            self.count += task.name.startswith("transport.")

    def answer(message):
        listener.heard.append(message)
        listener.peer.send_nowait(message)

    async with listening(answer) as (listener, client):
        steps = Steps()
        for count in range(1, 20):
            await client.send(frame(BINARY, b"pose"))
            await listener.poll_until(lambda count=count: len(listener.heard) == count)
            await client.read_until(b"pose")
            trio.lowlevel.add_instrument(steps)
        assert steps.count == 0


async def test_a_poll_hands_over_a_long_message_in_time_for_its_own_tick():
    async with listening() as (listener, client):
        await client.send(frame(BINARY, b"first"))
        await listener.poll_until(lambda: listener.heard)
        await client.send(frame(BINARY, bytes(500)) + frame(BINARY, b"last"))
        await trio.testing.wait_all_tasks_blocked(0.05)
        listener.peer.poll()
        assert listener.heard == [b"first", bytes(500), b"last"]


async def test_messages_wait_for_a_poll():
    async with listening() as (listener, client):
        await client.send(frame(BINARY, b"first"))
        await listener.poll_until(lambda: listener.heard)
        await client.send(frame(BINARY, b"second"))
        await trio.testing.wait_all_tasks_blocked(0.05)
        assert listener.heard == [b"first"]
        await listener.poll_until(lambda: listener.heard == [b"first", b"second"])


@pytest.mark.parametrize("piece_bytes", [1, 2, 5, 9, 19, 23, 64, len(MIXED)])
async def test_frames_of_every_kind_keep_their_order_however_they_are_cut(piece_bytes):
    async with listening() as (listener, client):
        for start in range(0, len(MIXED), piece_bytes):
            await client.send(MIXED[start : start + piece_bytes])
            listener.peer.poll()
            await trio.testing.wait_all_tasks_blocked()
        await listener.poll_until(lambda: b"last" in listener.heard)
        assert listener.heard == MIXED_MESSAGES


async def test_a_pong_needs_no_poll():
    listener = Listener()
    async with loopback(listener) as server, server.connect() as client:
        client.send_nowait(b"hello")
        await until(lambda: listener.peer)
        await listener.poll_until(lambda: listener.heard)
        await pong_from(listener.peer)
        assert listener.ending is None


@pytest.mark.parametrize("end", [RawClient.close, RawClient.reset])
async def test_a_poll_finds_that_the_peer_has_gone(end):
    async with listening() as (listener, client):
        await client.send(frame(BINARY, b"first"))
        await listener.poll_until(lambda: listener.heard)
        end(client)
        await listener.poll_until(lambda: listener.ending)
        assert isinstance(listener.ending, PeerGone)


async def test_text_ends_the_listening():
    async with listening() as (listener, client):
        await client.send(frame(TEXT, b"hello") + frame(BINARY, b"too late"))
        await listener.poll_until(lambda: listener.ending)
        assert isinstance(listener.ending, BadMessage)
        assert listener.heard == []


async def test_a_fault_in_the_handler_comes_out_of_listen_and_not_out_of_poll():
    async with listening({b"known": None}.__getitem__) as (listener, client):
        await client.send(frame(BINARY, b"known") + frame(BINARY, b"unknown"))
        await listener.poll_until(lambda: listener.ending)
        assert isinstance(listener.ending, KeyError)
