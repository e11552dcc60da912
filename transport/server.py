"""One port for HTTP and websockets. Whatever goes wrong on a connection ends only that one.

Refusals are reported by rule: too_many_connections, too_many_handshakes, slow_handshake,
bad_request, oversize_request, bad_handshake and accept_failed (as when descriptors run out).
"""

import dataclasses
import ssl
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import trio

from driftlands.content.settings import ServerLimits
from driftlands.errors import UserError
from transport import websocket
from transport.address_limits import AddressLimits, QueuePlace
from transport.http import BadRequest, BodyLimit, HttpConnection, Request, Response
from transport.ports import open_port, port_of
from transport.stream import STREAM_ENDED, SocketStream
from transport.websocket import BadMessage, ConnectFailed, Peer, PeerGone

WEBSOCKET_PATH = "/ws"
_ACCEPT_RETRY_S = 0.1


@dataclass(frozen=True, slots=True)
class Listening:
    """An open port. `serve` closes it; call `close` only if it is never served."""

    port: int
    listeners: list[trio.SocketListener]
    tls: ssl.SSLContext | None

    def close(self) -> None:
        for listener in self.listeners:
            listener.socket.close()


async def listen(
    bind: str, port: int, tls_cert: str | Path | None = None, tls_key: str | Path | None = None
) -> Listening:
    """Open the port on each address in `bind`, between commas, or raise a UserError."""
    tls = load_certificate(tls_cert, tls_key)
    listeners = await open_port(bind, port)
    return Listening(port_of(listeners[0]), listeners, tls)


async def serve(
    listening: Listening,
    *,
    on_peer: Callable[[Peer], Awaitable[None]],
    on_request: Callable[[Request], Awaitable[Response]],
    on_refusal: Callable[[str], None],
    on_fault: Callable[[Exception], None],
    addresses: AddressLimits,
    limits: ServerLimits,
    trusted_proxies: Iterable[str] = (),
    body_limit: BodyLimit | None = None,
) -> None:
    """Serve until cancelled. A websocket lasts as long as its `on_peer` call."""
    server = _Server(
        on_peer, on_request, on_refusal, on_fault, addresses, limits, listening.tls, body_limit
    )
    try:
        addresses.trust(trusted_proxies)
        async with trio.open_nursery() as nursery:
            for listener in listening.listeners:
                nursery.start_soon(server.accept_for_ever, listener, nursery)
    finally:
        listening.close()


@dataclass(slots=True)
class _Server:
    on_peer: Callable[[Peer], Awaitable[None]]
    on_request: Callable[[Request], Awaitable[Response]]
    on_refusal: Callable[[str], None]
    on_fault: Callable[[Exception], None]
    addresses: AddressLimits
    limits: ServerLimits
    tls: ssl.SSLContext | None
    body_limit: BodyLimit | None
    connections: int = 0

    async def accept_for_ever(self, listener: trio.SocketListener, nursery: trio.Nursery) -> None:
        while True:
            try:
                tcp = SocketStream(await listener.accept())
            except OSError:
                self.on_refusal("accept_failed")
                await trio.sleep(_ACCEPT_RETRY_S)
                continue
            address = tcp.remote_address()
            if address is None:
                tcp.close()
            elif self.connections >= self.limits.max_connections:
                self.on_refusal("too_many_connections")
                tcp.close()
            elif (place := self.addresses.enter(address)) is None:
                self.on_refusal("too_many_handshakes")
                tcp.close()
            else:
                self.connections += 1
                nursery.start_soon(self._run_connection, tcp, address, place)

    async def _run_connection(self, tcp: SocketStream, address: str, place: QueuePlace) -> None:
        try:
            if await self._wait_turn(place):
                await self._converse(tcp, address, place)
        except STREAM_ENDED:
            pass
        except Exception as fault:
            self.on_fault(fault)
        finally:
            self.connections -= 1
            place.leave()
            tcp.close()

    async def _wait_turn(self, place: QueuePlace | None) -> bool:
        if place is not None:
            with trio.move_on_after(self.limits.handshake_timeout_s):
                await place.wait_turn()
                return True
        self.on_refusal("too_many_handshakes")
        return False

    async def _converse(self, tcp: SocketStream, socket_address: str, place: QueuePlace) -> None:
        stream: trio.abc.Stream = tcp
        if self.tls is not None:
            stream = trio.SSLStream(tcp, self.tls, server_side=True, https_compatible=True)
        http = HttpConnection(
            stream,
            max_request_bytes=self.limits.max_request_bytes,
            timeout_s=self.limits.handshake_timeout_s,
            body_limit=self.body_limit,
        )
        try:
            while (request := await http.read_request()) is not None:
                forwarded_for = request.headers.get("x-forwarded-for", "")
                address = self.addresses.client_address(socket_address, forwarded_for)
                request = dataclasses.replace(request, address=address)
                if _asks_for_websocket(request):
                    own_place = (
                        place if address == socket_address else self.addresses.enter(address)
                    )
                    await self._upgrade(stream, request, http.bytes_read_ahead(), own_place)
                    return
                place.end_turn()
                if not await http.respond(await self._answer(request)):
                    return
        except BadRequest as bad:
            self.on_refusal(bad.rule)
            await http.respond(bad.response)
            await tcp.linger(self.limits.close_timeout_s)

    async def _answer(self, request: Request) -> Response:
        try:
            return await self.on_request(request)
        except Exception as fault:
            self.on_fault(fault)
            return Response(500, b"The host could not answer. Its log says why.\n")

    async def _upgrade(
        self, stream: trio.abc.Stream, request: Request, read_ahead: bytes, place: QueuePlace | None
    ) -> None:
        try:
            if not await self._wait_turn(place) or place is None:
                return
            async with trio.open_nursery() as nursery:
                try:
                    peer = await websocket.accept(
                        stream,
                        nursery,
                        headers=request.headers,
                        already_read=read_ahead,
                        address=request.address,
                        limits=self.limits,
                        on_admitted=place.leave,
                    )
                except ConnectFailed:
                    self.on_refusal("bad_handshake")
                else:
                    await self._run_peer(peer)
                nursery.cancel_scope.cancel()
        finally:
            if place is not None:
                place.leave()

    async def _run_peer(self, peer: Peer) -> None:
        farewell = (websocket.GOING_AWAY, "The host is stopping.")
        try:
            try:
                await self.on_peer(peer)
            except* (PeerGone, BadMessage):
                pass
            farewell = (websocket.NORMAL, "")
        except Exception as fault:
            farewell = (websocket.INTERNAL_ERROR, "The host met a fault. Its log says which.")
            self.on_fault(fault)
        finally:
            await peer.close(*farewell)


def _asks_for_websocket(request: Request) -> bool:
    is_at_the_path = request.method == "GET" and request.path == WEBSOCKET_PATH
    return is_at_the_path and "upgrade" in request.headers


def load_certificate(
    cert: str | Path | None, key: str | Path | None, into: ssl.SSLContext | None = None
) -> ssl.SSLContext | None:
    """A failure can spoil `into`, so try the files without it first."""
    if cert is None:
        if key is not None:
            raise UserError("--tls-key needs --tls-cert as well.")
        return None
    context = into or ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password="")  # never prompt
    except OSError as error:
        files = f"--tls-cert {cert}" + (f" with --tls-key {key}" if key else " without --tls-key")
        raise UserError(
            f"Cannot use {files} ({error.strerror}): "
            "give a PEM certificate chain and its own unencrypted PEM key."
        ) from None
    return context
