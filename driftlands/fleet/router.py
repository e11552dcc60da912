"""Takes each new websocket to its world: open here, opened now, or relayed to another host."""

import secrets
from collections.abc import Callable
from functools import partial

import trio

from actors.observe import events
from actors.session.admission import credentials, read_hello
from actors.session.connection import Hangup
from driftlands.errors import UserError
from driftlands.fleet import relay
from driftlands.fleet.database import DatabaseFailed
from driftlands.fleet.directory import Colleague
from driftlands.fleet.keeper import Keeper
from driftlands.fleet.world import Held
from driftlands.host.join_router import JoinRouter
from driftlands.host.registry import CLOSED_WORDS, Registry, WorldClosed
from driftlands.host.room import NO_ROOM_WORDS, Room
from transport.address_limits import household
from transport.records import Close
from transport.websocket import Peer

_WORDS = {
    "no_database": "The host cannot reach its database just now.",
    "world_moving": relay.MOVING_WORDS,
    "forged_relay": relay.MOVING_WORDS,  # A restarted host gets these until its old lease lapses.
    "host_full": NO_ROOM_WORDS,
    "host_stopping": Close.HOST_STOPPING.words,
    "world_closed": CLOSED_WORDS,
    "cannot_open": "This world cannot be opened just now. The host's log says why.",
}


class NotNow(Exception):
    """Worth trying again, so it is close code 1001 or status 503. `cause` is for operators."""

    def __init__(self, rule: str, cause: str = "") -> None:
        super().__init__(rule)
        self.rule, self.words, self.cause = rule, _WORDS[rule], cause


class TooManyGuesses(Exception):
    """The asker is past the fleet's limit on wrong codes."""


class FleetRouter(JoinRouter):
    def __init__(
        self,
        registry: Registry,
        room: Room,
        keeper: Keeper,
        on_refusal: Callable[[str, str], None],
        log: Callable[..., None],
    ) -> None:
        super().__init__(registry, room, registry.content.netcode, on_refusal)
        self._keeper, self._directory, self._log = keeper, keeper.directory, log
        self.is_stopping = False

    async def receive(self, peer: Peer) -> None:
        try:
            await super().receive(peer)
        except NotNow as refusal:
            self._on_refusal(refusal.rule, "Hello")
            await peer.close(Close.HOST_STOPPING, refusal.words)

    def relayed_for(self, headers: relay.Headers, subject: bytes) -> str | None:
        try:
            return relay.relayed_for(self._keeper.member.key, headers, subject)
        except relay.Forged:
            raise NotNow("forged_relay") from None

    async def look_up(self, code: str, address: str, key: bytes, *, relayed: bool) -> str | None:
        """The world with this code. A guess counts once, at the host that it first reaches."""
        asker = self._known_player(key) or address
        try:
            if relayed or self.addresses.is_proxy(asker):
                here = self.world_with(code)
                find = partial(self._registry.collection.find, code)
                return here.name if here else await self._keeper.ask(find)
            guess = await self._keeper.ask(partial(self._directory.guess, household(asker), code))
        except DatabaseFailed:
            if await self._may_guess(asker) and (here := self.world_with(code)):
                return here.name
            self.addresses.note_wrong_code(asker, code.encode())
            raise NotNow("no_database") from None
        limits = self._netcode.server
        if guess.wrong_before >= limits.wrong_codes_before_refusal:
            raise TooManyGuesses
        if guess.wrong_before >= limits.wrong_codes_before_slow:
            await trio.sleep(limits.wrong_code_delay_s)
        if guess.world is None and (here := self.world_with(code)):
            return here.name  # The code is too new to have been saved.
        return guess.world

    async def place(self, name: str, *, relayed: bool) -> Colleague | None:
        """The host to relay to or, once the world is open here, None. Raises NotNow."""
        if self.is_stopping:
            raise NotNow("host_stopping")
        if name in self._registry.worlds:
            return None
        try:
            if holder := await self._other_holder(name, relayed):
                return holder
            if not relayed and self._room.is_full and (other := await self._one_with_room(name)):
                return other
            return await self._open(name, relayed)
        except DatabaseFailed:
            raise NotNow("no_database") from None

    async def _find_world(self, peer: Peer) -> tuple[str, bytes]:
        message = await self._first_message(peer)
        hello = read_hello(message)
        far_address = self.relayed_for(peer.headers, message)
        peer.address, (code, _) = far_address or peer.address, credentials(hello)
        try:
            name = await self.look_up(code, peer.address, hello.key, relayed=bool(far_address))
        except TooManyGuesses:
            raise Hangup(Close.FLOODING, "too_many_wrong_codes", "Hello") from None
        if name is None:
            raise Hangup(Close.UNKNOWN_JOIN_CODE, "unknown_join_code", "Hello")
        return name, message

    async def _serve(self, name: str, peer: Peer, message: bytes) -> None:
        with self._keeper.using(name):
            other = await self.place(name, relayed=relay.HEADER in peer.headers)
            if other is None:
                return await super()._serve(name, peer, message)
        self._log(events.PlayerRelayed(other.id), world=name)
        return await relay.relay_player(peer, message, other, self._registry.content)

    async def _open(self, name: str, relayed: bool) -> Colleague | None:
        if not await self._room.enter(name):
            raise NotNow("host_full")
        try:
            await self._registry.open(name)
        except Held:  # Another host was quicker, or a lease has yet to lapse.
            if holder := await self._other_holder(name, relayed):
                return holder
            # A host that has only just started may not take a lapsed lease, but an older one may.
            if not relayed and (other := await self._one_with_room(name)):
                return other
            raise NotNow("world_moving") from None
        except WorldClosed:
            self._registry.closed.pop(name, None)  # Another host may be the one to reopen it.
            raise NotNow("world_closed") from None
        except UserError as error:  # During an upgrade, another host may be able to.
            self._log(events.WorldSkipped(str(error)), world=name)
            # By lot, or every retry could go to the same host, which cannot either.
            if not relayed and (other := await self._one_with_room(secrets.token_hex())):
                return other
            raise NotNow("cannot_open", str(error)) from None
        finally:
            self._room.leave(name)
        return None

    async def _other_holder(self, name: str, relayed: bool) -> Colleague | None:
        holder = await self._keeper.ask(partial(self._directory.holder_of, name))
        if holder is None or holder.id == self._keeper.member.id:
            return None
        if relayed or holder.address is None:
            raise NotNow("world_moving")
        return holder

    async def _one_with_room(self, lot: str) -> Colleague | None:
        """The same for the same `lot`."""
        me = self._keeper.member.id
        return await self._keeper.ask(
            partial(self._directory.host_for, lot, other_than=me, with_room=True)
        )
