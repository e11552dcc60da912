"""Takes each new websocket to the world that its Hello's join code opens."""

from collections.abc import Callable

import trio

from actors.session.admission import admits, credentials, has_code, read_hello, row_of
from actors.session.connection import Hangup
from driftlands.content.settings import Netcode
from driftlands.host.registry import CLOSED_WORDS, OpenWorld, Registry, WorldClosed
from driftlands.host.room import NO_ROOM_WORDS, Room
from transport import join_code
from transport.address_limits import AddressLimits
from transport.records import Close, player_id
from transport.websocket import BadMessage, Peer, PeerGone


class JoinRouter:
    def __init__(
        self,
        registry: Registry,
        room: Room,
        netcode: Netcode,
        on_refusal: Callable[[str, str], None],
    ) -> None:
        self._registry, self._netcode, self._on_refusal = registry, netcode, on_refusal
        self.addresses = AddressLimits(netcode.server)
        self._room = room

    async def receive(self, peer: Peer) -> None:
        try:
            name, message = await self._find_world(peer)
        except Hangup as hangup:
            self._on_refusal(hangup.rule, hangup.kind)
            await peer.close(hangup.close, hangup.words)
        except WorldClosed:
            self._on_refusal("world_closed", "Hello")
            await peer.close(Close.HOST_STOPPING, CLOSED_WORDS)
        except PeerGone:
            pass
        else:
            peer.admitted()
            await self._serve(name, peer, message)

    async def _serve(self, name: str, peer: Peer, message: bytes) -> None:
        if not await self._room.enter(name):
            self._on_refusal("host_full", "Hello")
            await peer.close(Close.HOST_STOPPING, NO_ROOM_WORDS)
            return
        try:
            if world := self._registry.worlds.get(name):
                await world.hosted.serve(peer, message)
            else:  # It was closed while this guest waited.
                await peer.close(Close.HOST_STOPPING, Close.HOST_STOPPING.words)
        finally:
            self._room.leave(name)

    async def world_asked_for(self, address: str, code: str, keys: list[str]) -> OpenWorld | None:
        """For a page's question. Wrong codes count as in a Hello. Raises Hangup or WorldClosed."""
        known = (self._known_player(bytes.fromhex(key)) for key in keys[:1])
        asker, canonical = next(known, None) or address, join_code.canonical(code) or ""
        if not await self._may_guess(asker):
            raise Hangup(Close.FLOODING, "too_many_wrong_codes")
        if world := self.world_with(canonical):
            return world
        self._refuse_if_closed(canonical)
        self.addresses.note_wrong_code(asker, code.encode())
        return None

    def _refuse_if_closed(self, code: str) -> None:
        if any(has_code(access, code) for access in self._registry.closed.values()):
            raise WorldClosed

    def world_with(self, code: str) -> OpenWorld | None:
        """The one that has this join code or recovery code."""
        worlds = self._registry.worlds.values()
        return next((each for each in worlds if has_code(each.hosted.view.access, code)), None)

    async def _may_guess(self, asker: str) -> bool:
        if penalty_s := self.addresses.penalty_s(asker):
            await trio.sleep(penalty_s)
        # Asked again after the wait, so that guesses made side by side gain nothing.
        return self.addresses.penalty_s(asker) is not None

    def _known_player(self, key: bytes) -> str | None:
        """They answer for their own wrong codes, and not for their household's."""
        key_id = player_id(key).hex()
        for world in self._registry.worlds.values():
            view = world.hosted.view
            player = row_of(view.access, key_id)
            if player in view.players and player not in view.access.banned:
                return player
        return None

    async def _first_message(self, peer: Peer) -> bytes:
        try:
            with trio.fail_after(self._netcode.hello_timeout_s):
                return await peer.receive()
        except trio.TooSlowError:
            raise Hangup(Close.TIMED_OUT, "no_hello") from None
        except BadMessage as bad:
            raise Hangup(Close.PROTOCOL_ERROR, bad.rule) from None

    async def _find_world(self, peer: Peer) -> tuple[str, bytes]:
        message = await self._first_message(peer)
        hello = read_hello(message)
        asker = self._known_player(hello.key) or peer.address
        if not await self._may_guess(asker):
            raise Hangup(Close.FLOODING, "too_many_wrong_codes", "Hello")
        code, key_id = credentials(hello)
        world = self.world_with(code)
        if world and admits(world.hosted.view.access, code, key_id):
            return world.name, message
        self._refuse_if_closed(code)
        self.addresses.note_wrong_code(asker, hello.join_code)
        raise Hangup(Close.UNKNOWN_JOIN_CODE, "unknown_join_code", "Hello")
