"""A fleet's HTTP: the probes, and taking each request to the hosts that it concerns."""

import dataclasses
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
import trio

from driftlands.fleet import relay
from driftlands.fleet.database import DatabaseFailed
from driftlands.fleet.directory import Colleague
from driftlands.fleet.keeper import Keeper
from driftlands.fleet.router import FleetRouter, NotNow, TooManyGuesses
from driftlands.host import characters, reclaims
from driftlands.host.admin.dispatcher import PATIENCE_S, Dispatcher
from driftlands.host.registry import Registry
from driftlands.host.routes import read_question
from transport import join_code
from transport.http import Request, Response, json_response

_BY_CODE = ("/characters", "/reclaim")
_MOST_RELAYED_REQUESTS = 40


@dataclasses.dataclass
class FleetRoutes:
    """`answer_here` is a lone host's routes."""

    answer_here: Callable[[Request], Awaitable[Response]]
    registry: Registry
    router: FleetRouter
    keeper: Keeper
    admin: Dispatcher

    def __post_init__(self) -> None:
        # Not trio's shared threads, or one frozen host could keep this one from opening worlds.
        self._threads = trio.CapacityLimiter(_MOST_RELAYED_REQUESTS)

    async def answer(self, request: Request) -> Response:
        """No probe asks after the database: in an outage, a balancer would be left with no host."""
        if request.method == "GET" and request.path in ("/livez", "/readyz"):
            if request.path == "/readyz" and self.router.is_stopping:
                return json_response(503, {"status": "stopping"})
            return json_response(200, {"status": "ok"})
        try:
            address = self.router.relayed_for(request.headers, relay.subject_of(request))
            request = dataclasses.replace(request, address=address or request.address)
            return await self._route(request, relayed=bool(address))
        except NotNow as refusal:
            status = 409 if refusal.rule == "world_closed" else 503
            return json_response(status, {"error": refusal.words})
        except TooManyGuesses:
            return json_response(429, {"error": "Too many wrong codes."})

    async def _route(self, request: Request, *, relayed: bool) -> Response:
        match request.method, request.path:
            case "POST", path if path in _BY_CODE:
                if name := await self._world_by_code(request, relayed=relayed):
                    patience_s = relay.first_answer_s(self.registry.content)
                    return await self._answer_at(name, request, patience_s, relayed=relayed)
            case "POST", "/admin/host/worlds" if not relayed:
                return await self._list_worlds(request)
            case "POST", "/admin/host/reload" if not relayed:
                return await self._reload(request)
            case "POST", path if path.startswith("/admin/"):
                if (name := await self.admin.world_of(request)) and await self._exists(name):
                    return await self._administer(name, request, relayed=relayed)
        return await self.answer_here(request)

    async def _world_by_code(self, request: Request, *, relayed: bool) -> str | None:
        if not isinstance(asked := read_question(request), characters.Question | reclaims.Asking):
            return None
        keys = asked.keys if isinstance(asked, characters.Question) else []
        code, key = join_code.canonical(asked.code) or "", bytes.fromhex("".join(keys[:1]))
        return await self.router.look_up(code, request.address, key, relayed=relayed)

    async def _exists(self, name: str) -> bool:
        with suppress(DatabaseFailed):
            return name in self.registry.worlds or bool(
                await self.keeper.ask(partial(self.registry.collection.world, name))
            )
        return False

    async def _answer_at(
        self, name: str, request: Request, patience_s: float, *, relayed: bool
    ) -> Response:
        with self.keeper.using(name):
            if (other := await self.router.place(name, relayed=relayed)) is None:
                return await self.answer_here(request)
        return await self._ask(other, request, patience_s)

    async def _administer(self, name: str, request: Request, *, relayed: bool) -> Response:
        """A world that is closed or will not open is answered for here, with the reason."""
        try:
            return await self._answer_at(name, request, PATIENCE_S, relayed=relayed)
        except NotNow as refusal:
            if refusal.rule not in ("cannot_open", "world_closed"):
                raise
            self.registry.failures[name] = refusal.cause
            return await self.answer_here(request)
        finally:
            self.registry.failures.pop(name, None)  # It is no fault of this host's.

    async def _list_worlds(self, request: Request) -> Response:
        """Only the host that has a world open knows how it is."""
        if (here := await self.answer_here(request)).status != 200:
            return here
        page = _object_in(here)
        open_elsewhere = {
            world["world"]: world
            for answer in await self._ask_the_others(request)
            if answer.status == 200
            for world in _object_in(answer)["worlds"]
            if "link" in world
        }
        worlds = [open_elsewhere.get(world["world"], world) for world in page["worlds"]]
        return json_response(200, page | {"worlds": worlds})

    async def _reload(self, request: Request) -> Response:
        """Each host reads its own files. All check them before any changes."""
        trial = dataclasses.replace(request, body=b'{"check": true}')
        for step in (trial, request):
            if (here := await self.answer_here(step)).status != 200:
                return here
            others = await self._ask_the_others(step)
            if refusal := next((each for each in others if each.status != 200), None):
                return refusal
        answer = _object_in(here)
        for other in others:
            answer["worlds"] |= _object_in(other)["worlds"]
        return json_response(200, answer)

    async def _ask_the_others(self, request: Request) -> list[Response]:
        try:
            hosts = await self.keeper.ask(self.keeper.directory.hosts)
        except DatabaseFailed:
            raise NotNow("no_database") from None
        answers: list[Response] = []

        async def ask(host: Colleague) -> None:
            answer = json_response(503, {"error": f"The host {host.id} did not answer."})
            with suppress(NotNow):
                answer = await self._ask(host, request, PATIENCE_S)
            answers.append(answer)

        async with trio.open_nursery() as nursery:
            for host in hosts:
                if host.id != self.keeper.member.id:
                    nursery.start_soon(ask, host)
        return answers

    async def _ask(self, host: Colleague, request: Request, patience_s: float) -> Response:
        send = partial(relay.relay_request, request, host, patience_s)
        with suppress(OSError), trio.move_on_after(patience_s):
            return await trio.to_thread.run_sync(
                send, abandon_on_cancel=True, limiter=self._threads
            )
        raise NotNow("world_moving")


def _object_in(response: Response) -> dict[str, Any]:
    return msgspec.json.decode(response.body, type=dict[str, Any])
