"""A fleet's HTTP: the probes, and taking a request about one world to the host that has it."""

import dataclasses
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec
import trio

from driftlands.fleet import relay
from driftlands.fleet.keeper import Keeper
from driftlands.fleet.router import FleetRouter, NotNow, TooManyGuesses
from driftlands.host.keyring import Key
from transport import join_code
from transport.http import Request, Response

_BY_CODE = ("/characters", "/reclaim")
_RELAY_PATIENCE_S = 30


class _HasCode(msgspec.Struct):
    code: str
    keys: list[Key] = []


class FleetRoutes:
    """`answer_here` is a lone host's routes."""

    def __init__(
        self,
        answer_here: Callable[[Request], Awaitable[Response]],
        router: FleetRouter,
        keeper: Keeper,
    ) -> None:
        self._answer_here, self._router, self._keeper = answer_here, router, keeper

    async def answer(self, request: Request) -> Response:
        """No probe asks after the database: in an outage, a balancer would be left with no host."""
        if request.method == "GET" and request.path in ("/livez", "/readyz"):
            is_unready = request.path == "/readyz" and self._router.is_stopping
            return _json(503, status="stopping") if is_unready else _json(200, status="ok")
        try:
            address = self._router.relayed_for(request.headers, relay.subject_of(request))
            request = dataclasses.replace(request, address=address or request.address)
            if name := await self._world_of(request, relayed=bool(address)):
                return await self._answer_at(name, request, relayed=bool(address))
        except NotNow as refusal:
            return _json(503, error=refusal.words)
        except TooManyGuesses:
            return _json(429, error="Too many wrong codes.")
        return await self._answer_here(request)

    async def _world_of(self, request: Request, *, relayed: bool) -> str | None:
        if request.method == "POST" and request.path in _BY_CODE:
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                asked = msgspec.json.decode(request.body, type=_HasCode)
                code, key = join_code.canonical(asked.code) or "", "".join(asked.keys[:1])
                return await self._router.look_up(
                    code, request.address, bytes.fromhex(key), relayed=relayed
                )
        return None

    async def _answer_at(self, name: str, request: Request, *, relayed: bool) -> Response:
        with self._keeper.using(name):
            other = await self._router.place(name, relayed=relayed)
            if other is None:
                return await self._answer_here(request)
        try:
            send = partial(relay.relay_request, request, other, _RELAY_PATIENCE_S)
            return await trio.to_thread.run_sync(send, abandon_on_cancel=True)
        except OSError:
            raise NotNow("world_moving") from None


def _json(code: int, **fields: str) -> Response:
    body = msgspec.json.encode(fields)
    return Response(code, body, "application/json", {"Cache-Control": "no-store"})
