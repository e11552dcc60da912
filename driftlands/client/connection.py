"""Drives a client over a real websocket, at the tick rate, and brings it back after a drop."""

import contextlib
import random
import secrets
import ssl
from collections.abc import AsyncIterator, Iterator

import trio

from driftlands.client.client import Client
from driftlands.client.core import KEY_BYTES
from driftlands.client.errors import Disconnected
from driftlands.client.links import parse_link
from driftlands.client.slow_link import Delay, SlowLink
from driftlands.content.problems import printable
from transport import websocket
from transport.join_code import routing_hint
from transport.layout import Malformed
from transport.records import RETRIED_CLOSES, Close, Telemetry
from transport.websocket import LOST, NORMAL, BadMessage, ConnectFailed, Peer, PeerGone

# These apply until the content, which has the game's own numbers, has arrived.
_JOIN_TIMEOUT_S = 15.0
_JOINING_TICK_S = 0.02

_MAX_LATE_TICKS = 5
_TELEMETRY_PERIOD_S = 1.0
_CLOSE_WORDS = {close.value: close.words for close in Close} | {LOST: "The connection was lost."}


@contextlib.asynccontextmanager
async def connect(
    link: str,
    *,
    name: str,
    key: bytes | None = None,
    reconnect_s: float = 120.0,
    rtt_ms: float = 0.0,
    jitter_ms: float = 0.0,
    ssl_context: ssl.SSLContext | None = None,
) -> AsyncIterator[Client]:
    """Join the world at a join link, for as long as the block runs.

    `key` is the player's 16-byte secret: the same key is the same player, and without one each
    call makes a new player. After a drop the client tries for `reconnect_s` to rejoin. `rtt_ms`
    and `jitter_ms` put a simulated slow link under the connection.

    Raises UserError for a bad link, and Disconnected if it cannot join or, cancelling the block,
    once it cannot stay.
    """
    url, join_code = parse_link(link)
    client = Client(secrets.token_bytes(KEY_BYTES) if key is None else key, name, join_code)
    driver = _Driver(
        client, f"{url}?hint={routing_hint(join_code)}", rtt_ms, jitter_ms, ssl_context
    )
    with ungrouped():
        async with trio.open_nursery() as nursery:
            nursery.start_soon(driver.run, reconnect_s)
            await client.wait_until(lambda: True)
            yield client
            driver.leave()


@contextlib.contextmanager
def ungrouped() -> Iterator[None]:
    """Let a lone exception out of the groups that nurseries wrap it in."""
    try:
        yield
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error from error.__cause__


class _Driver:
    def __init__(
        self,
        client: Client,
        url: str,
        rtt_ms: float,
        jitter_ms: float,
        ssl_context: ssl.SSLContext | None,
    ) -> None:
        self._client, self._url, self._ssl_context = client, url, ssl_context
        self._link_ms = (rtt_ms, jitter_ms)
        self._leaving = False
        self._whole_run = trio.CancelScope()

    def leave(self) -> None:
        """Close politely if there is a connection to close, and otherwise stop trying."""
        self._leaving = True
        if not self._client.ready:
            self._whole_run.cancel()

    async def run(self, reconnect_s: float) -> None:
        try:
            with self._whole_run:
                await self._stay_connected(reconnect_s)
        finally:
            self._client.closed(self._client.close_code or NORMAL)

    async def _stay_connected(self, reconnect_s: float) -> None:
        client, dropped_s, wait_s = self._client, None, 0.0
        while (ending := await self._connect_once()) and not self._leaving:
            if client.ready:
                client.disconnects += 1
                dropped_s, wait_s = trio.current_time(), 0.0
            client.closed(ending.code or LOST)
            is_retried = ending.code in (None, LOST, *RETRIED_CLOSES)
            if not is_retried or dropped_s is None or trio.current_time() > dropped_s + reconnect_s:
                raise ending
            tuning = client.mirror.content.client
            wait_s = min(max(2 * wait_s, tuning.reconnect_min_s), tuning.reconnect_max_s)
            # Spread out, so that a restarted host does not meet everyone at once.
            await trio.sleep(wait_s * random.uniform(0.75, 1))

    async def _connect_once(self) -> Disconnected | None:
        """Why the connection ended, or None if the player left."""
        try:
            async with websocket.connect(
                self._url,
                timeout_s=_JOIN_TIMEOUT_S,
                wrap_stream=self._slow_link if any(self._link_ms) else None,
                ssl_context=self._ssl_context,
            ) as peer:
                self._client.open(trio.current_time())
                self._flush(peer)
                async with trio.open_nursery() as nursery:
                    nursery.start_soon(self._tick, peer, nursery.cancel_scope)
                    ending = await self._listen(peer)
                    nursery.cancel_scope.cancel()
                    return ending
                return None
        except ConnectFailed as failure:
            return Disconnected(str(failure))

    def _slow_link(self, stream: trio.abc.Stream, nursery: trio.Nursery) -> SlowLink:
        up, down = (Delay(*self._link_ms, f"{self._client.name} {way}") for way in ("up", "down"))
        return SlowLink(stream, nursery, up, down)

    async def _listen(self, peer: Peer) -> Disconnected:
        client = self._client
        try:
            with trio.move_on_after(_JOIN_TIMEOUT_S) as watchdog:
                while True:
                    client.receive(await peer.receive(), trio.current_time())
                    watchdog.relative_deadline = (
                        client.mirror.content.client.watchdog_s if client.ready else _JOIN_TIMEOUT_S
                    )
            return Disconnected(Close.TIMED_OUT.words, Close.TIMED_OUT)
        except PeerGone as gone:
            words = _CLOSE_WORDS.get(gone.code, f"The host closed with code {gone.code}.")
            if gone.code == Close.HOST_STOPPING and gone.reason:  # it has several causes
                words = printable(gone.reason)
            return Disconnected(words, gone.code)
        except (Malformed, BadMessage) as error:
            words = f"This client could not understand the host ({error})."
            return Disconnected(words, Close.PROTOCOL_ERROR)

    async def _tick(self, peer: Peer, connection: trio.CancelScope) -> None:
        client, ticks = self._client, 0
        due_s = reported_s = trio.current_time()
        while not self._leaving:
            tick_s = (
                1 / client.mirror.content.netcode.tick_rate if client.ready else _JOINING_TICK_S
            )
            due_s = max(due_s + tick_s, trio.current_time() - _MAX_LATE_TICKS * tick_s)
            await trio.sleep_until(due_s)
            now_s, ticks = trio.current_time(), ticks + 1
            client.step(now_s)
            if client.ready and client.rtt_s and now_s - reported_s >= _TELEMETRY_PERIOD_S:
                # Nothing is drawn, so there is no buffer, jump or warp to tell of.
                ticks_per_s = ticks / (now_s - reported_s)
                client.send(Telemetry(client.rtt_s * 1000, 0, 0, ticks_per_s, 0, 0))
                reported_s, ticks = now_s, 0
            self._flush(peer)
        connection.cancel()

    def _flush(self, peer: Peer) -> None:
        while message := self._client.outgoing():
            peer.send_nowait(message)
