"""A host of a fleet: it starts with no world, and opens each as somebody joins it."""

import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from urllib.parse import urlsplit

import trio

from actors.observe import events
from driftlands.content.model import Content
from driftlands.errors import UserError
from driftlands.fleet.collection import DatabaseCollection
from driftlands.fleet.database import Database
from driftlands.fleet.keeper import Keeper
from driftlands.fleet.router import FleetRouter
from driftlands.fleet.routes import FleetRoutes
from driftlands.host import descriptors
from driftlands.host.links import lan_addresses
from driftlands.host.process import Host, HostOptions
from driftlands.host.registry import Prepared
from driftlands.host.signals import StopRequest
from driftlands.world.journal import Loggable
from transport import server
from transport.http import Request, Response
from transport.ports import addresses_in, family_of


class FleetHost(Host):
    """`advertise` is where other hosts reach it, if that is not the address that it is bound to."""

    _router: FleetRouter

    def __init__(
        self,
        content: Content,
        options: HostOptions,
        tell: Callable[[str], None],
        lost_log_lines: Callable[[], int],
        advertise: str | None,
    ) -> None:
        assert isinstance(options.worlds, DatabaseCollection)
        self._collection, self._advertise = options.worlds, advertise
        self._member, self._database = options.worlds.member, options.worlds.database
        descriptors.share_out(0, 2 * content.netcode.server.max_connections)  # A relay takes two.
        super().__init__(content, options, tell, lost_log_lines)

    async def run(self, stop: StopRequest) -> None:
        with Database(self._database.url, self._database.limits, 1) as self._for_beats:
            await super().run(stop)

    def _make_router(self) -> FleetRouter:
        registry, room = self._registry, self._room
        self._keeper = Keeper(self._collection, registry, self._has_room, self._log)
        return FleetRouter(registry, room, self._keeper, self._on_refusal, self._log)

    def _request_handler(self) -> Callable[[Request], Awaitable[Response]]:
        here = super()._request_handler()
        return FleetRoutes(here, self._registry, self._router, self._keeper, self._admin).answer

    def _has_room(self) -> bool:
        return not (self._room.is_full or self._router.is_stopping)

    def _prepare_all(self, stop: StopRequest) -> list[Prepared]:
        bind, port = self._options.bind, self._links.port
        self._member.address = authority(self._advertise or _own_address(bind), port)
        with self._database.explaining_errors():
            self._member.beat(has_room=True)
        return []

    async def _serve(self, port: server.Listening) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._keeper.run, self._for_beats)
            await super()._serve(port)

    def _announce(self) -> None:
        member = self._member
        self._tell(f"Hosting the worlds in {self._database.where}, as {member.id}.")
        self._tell(f"Other hosts reach this one at {member.address}.")
        self._show_console_link()
        self._tell("Ctrl-C saves and stops.")
        self._log(events.HostReady(self._links.port, []))

    async def _stop(self, before_goodbyes: Callable[[], Awaitable[None]] | None = None) -> None:
        self._router.is_stopping = True
        await super()._stop(self._keeper.leave)

    def _log(self, event: Loggable, **context: object) -> None:
        super()._log(event, host=self._member.id, **context)


def authority(typed: str, port: int) -> str:
    """HOST:PORT, from a name or an address with or without a port."""
    with suppress(OSError, UnicodeError):
        socket.inet_pton(socket.AF_INET6, typed)
        typed = f"[{typed}]"
    with suppress(ValueError):
        parts = urlsplit(f"//{typed}")
        if parts.hostname and parts.netloc == typed and typed.isascii() and not parts.username:
            return typed if parts.port else f"{typed.removesuffix(':')}:{port}"
    raise UserError(f"--advertise {typed!r} is not like 10.0.0.5, or host-3.internal:7777.")


def _own_address(bind: str) -> str:
    bound = addresses_in(bind)[0]
    if bound not in ("0.0.0.0", "::"):
        return bound
    return next(iter(lan_addresses(family_of(bound))), "localhost")
