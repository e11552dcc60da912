"""Answers /admin/...: finds the route, checks the token, reads the body and acts."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from enum import Enum, auto
from typing import NamedTuple

import msgspec
import trio

from driftlands.errors import UserError
from driftlands.host.admin import tokens
from driftlands.host.admin.call import Call, RunningHost, blocking
from driftlands.host.admin.lifecycle import Download, Upload
from driftlands.host.admin.ration import Ration, Spent
from driftlands.host.admin.table import HOST_ROUTES, WORLD_ROUTES, Route
from transport.http import UNCACHED, Request, Response, json_response

PATIENCE_S = 60.0


class _Bearer(Enum):
    HOST = auto()
    FOLDERS_OWNER = auto()
    WORLDS_CONSOLE = auto()


class _Admitted(NamedTuple):
    """`world` is empty for a route of the host's own."""

    bearer: _Bearer
    world: str
    action: str


class Dispatcher:
    """`run_token` is the host's for this run, as published for `driftlands admin`."""

    def __init__(
        self, host: RunningHost, run_token: str, on_refusal: Callable[[str, str], None]
    ) -> None:
        self._host, self._registry = host, host.registry
        self._run_token, self._on_refusal = run_token, on_refusal
        self._rations: dict[str, Ration] = {}

    async def most_body_bytes(self, head: Request) -> int:
        """Only the host's token may make it read more than any request may hold."""
        with suppress(UserError):
            if (admitted := await self._admit(head)) and admitted.bearer is _Bearer.HOST:
                return self._registry.content.console.max_import_bytes
        return 0

    async def world_of(self, request: Request) -> str | None:
        """The world that this request is about, if its token opens that."""
        with suppress(UserError):
            if admitted := await self._admit(request):
                return admitted.world or None
        return None

    async def answer(self, request: Request) -> Response:
        """The address counts for nothing: behind a proxy, everyone comes from loopback."""
        if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return _error(403, "Another site may not call the console.")
        try:
            admitted = await self._admit(request)
        except UserError:
            return _error(503, "The host cannot read its tokens just now.")
        if admitted is None:
            self._on_refusal("bad_admin_token", "")
            body = {"error": "This needs the world's admin token, or the host's."}
            return json_response(401, body, {"WWW-Authenticate": "Bearer"})
        routes = WORLD_ROUTES if admitted.world else HOST_ROUTES
        if (route := routes.get(admitted.action)) is None:
            return _error(404, f"The actions are {', '.join(routes)}.")
        if request.method != "POST":
            return json_response(405, {"error": "Use POST."}, {"Allow": "POST"})
        if route.host_only and admitted.bearer is not _Bearer.HOST:
            return _error(403, "This needs the host's own token.")
        if admitted.bearer is not _Bearer.WORLDS_CONSOLE:
            return await self._act(route, admitted, request)
        try:
            async with self._ration_of(admitted.world).one_call(costly=route.costly):
                return await self._act(route, admitted, request)
        except Spent:
            return _error(429, "This console is asking a lot of the host. Wait a few seconds.")

    async def _act(self, route: Route, admitted: _Admitted, request: Request) -> Response:
        body: object = Upload(request.body, request.query.get("world", ""))
        if route.body is not Upload:
            try:
                body = msgspec.json.decode(request.body or b"{}", type=route.body)
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                return _error(400, f"The body must be empty, or a JSON object that fits: {error}.")
        call = Call(self._host, admitted.action, admitted.world)
        with trio.move_on_after(PATIENCE_S):
            try:
                if call.name:
                    await call.store()  # so that a world which is not there is named as the cause
                    await self._registry.settled(call.name)
                async with self._registry.turn(call.name) if route.in_turn else nullcontext():
                    answer = await route.act(call, body)
            except UserError as error:
                return _error(409, str(error))
            if isinstance(answer, Download):
                return Response(200, answer.data, "application/zip", UNCACHED)
            return json_response(200, answer)
        return _error(503, "The host did not finish in time. Look before you try again.")

    async def _admit(self, request: Request) -> _Admitted | None:
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not offered:
            return None
        match request.path.split("/"):
            case ["", "admin", "host", action]:
                name = ""
            case ["", "admin", "worlds", name, action] if name:
                pass
            case ["", "admin", *rest]:
                worlds = self._registry.worlds.values()
                its = (each.name for each in worlds if tokens.matches(offered, each.token))
                if (name := next(its, "")) == "":
                    return None
                action = "/".join(rest)
            case _:
                return None
        bearer = await self._bearer_of(offered, name)
        return _Admitted(bearer, name, action) if bearer else None

    async def _bearer_of(self, offered: str, name: str) -> _Bearer | None:
        collection, world = self._registry.collection, self._registry.worlds.get(name)
        if world and tokens.matches(offered, world.token):
            return _Bearer.FOLDERS_OWNER
        if tokens.matches(offered, self._run_token):
            return _Bearer.HOST
        if tokens.matches(offered, await blocking(tokens.read, collection)):
            return _Bearer.HOST
        with suppress(UserError):  # Nobody learns from this which worlds there are.
            if name and tokens.matches(
                offered, await blocking(lambda: tokens.read(collection.world(name)))
            ):
                return _Bearer.WORLDS_CONSOLE
        return None

    def _ration_of(self, world: str) -> Ration:
        limits = self._registry.content.console
        if world not in self._rations or self._rations[world].limits != limits:
            self._rations[world] = Ration(limits)
        return self._rations[world]


def _error(status: int, words: str) -> Response:
    return json_response(status, {"error": words})
