"""Plain HTTP: the browser client, and the pages for operators."""

import hmac
from collections.abc import Callable, Mapping
from functools import partial
from weakref import WeakKeyDictionary

import msgspec

from actors.observe import metrics
from driftlands.errors import UserError
from driftlands.host import characters, keyring
from driftlands.host.admin import ACTIONS, Admin
from driftlands.host.join_router import JoinRouter
from driftlands.host.links import Links
from driftlands.host.registry import OpenWorld, Registry
from driftlands.host.room import Room
from transport.http import Request, Response
from transport.schema import wire_schema
from transport.static import serve_static

_UNCACHED = {"Cache-Control": "no-store"}


class _AdminBody(msgspec.Struct):
    player: str = ""


class Routes:
    def __init__(
        self,
        registry: Registry,
        router: JoinRouter,
        room: Room,
        links: Links,
        metrics_page: Callable[[], bytes],
        on_refusal: Callable[[str, str], None],
    ) -> None:
        self._registry, self._router, self._room, self._links = registry, router, room, links
        self._admins = WeakKeyDictionary[OpenWorld, Admin]()
        self._metrics_page, self._on_refusal = metrics_page, on_refusal
        self._schema = _json(200, wire_schema())

    async def answer(self, request: Request) -> Response:
        match request.method, request.path:
            case "GET", "/schema.json":
                return self._schema
            case "GET", "/healthz":
                return self._health()
            case "GET", "/metrics":
                return Response(200, self._metrics_page(), metrics.CONTENT_TYPE, _UNCACHED)
            case "POST", "/characters" | "/keyring/sync":
                return await self._answer_the_page(request)
            case _, path if path.startswith("/admin/"):
                return await self._administer(request, path.removeprefix("/admin/"))
        return serve_static(request)

    async def _answer_the_page(self, request: Request) -> Response:
        # No other site's page can send this type without a permission that is never given.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _json(415, {"error": "Send application/json."})
        try:
            if request.path == "/keyring/sync":
                keys = msgspec.json.decode(request.body, type=keyring.Sync)
                return _json(200, *keyring.sync(keys, request.headers.get("cookie", "")))
            question = msgspec.json.decode(request.body, type=characters.Question)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return _json(400, {"error": str(error)})
        answer = await self._router.ask_characters(request.address, question)
        return _json(200, answer) if answer else _json(429, {"error": "Too many wrong codes."})

    def _health(self) -> Response:
        """Anyone may ask, so it counts worlds and names none."""
        counts = self._registry.by_state()
        failed, not_saving = counts["failed"], counts["not_saving"]
        troubles = {
            "failed": failed,
            "not saving": not_saving,
            "overloaded": self._room.is_overloaded,
            "full": self._room.is_full,
        }
        status = next((word for word, applies in troubles.items() if applies), "ok")
        health = {
            "status": status,
            "worlds": sum(counts.values()),
            "not_saving": not_saving,
            "failed": failed,
        }
        return _json(200 if status in ("ok", "full") else 503, health)

    async def _administer(self, request: Request, action: str) -> Response:
        """The address counts for nothing: behind a proxy, everyone comes from loopback."""
        admin = self._admin_for(request.headers.get("authorization", ""))
        if admin is None:
            self._on_refusal("bad_admin_token", "")
            challenge = {"WWW-Authenticate": "Bearer"}
            return _json(401, {"error": "This needs the world's admin token."}, challenge)
        if action not in ACTIONS:
            return _json(404, {"error": f"The actions are {', '.join(ACTIONS)}."})
        if request.method != "POST":
            return _json(405, {"error": "Use POST."}, {"Allow": "POST"})
        try:
            body = msgspec.json.decode(request.body or b"{}", type=_AdminBody)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return _json(400, {"error": 'The body must be empty, or like {"player": "Ada"}.'})
        try:
            return _json(200, await admin.act(action, body.player))
        except UserError as error:
            return _json(409, {"error": str(error)})

    def _admin_for(self, authorization: str) -> Admin | None:
        scheme, _, offered = authorization.partition(" ")
        for world in self._registry.worlds.values():
            is_its = hmac.compare_digest(offered.encode(), world.token.encode())
            if is_its and scheme.lower() == "bearer":
                log = partial(self._registry.log_for, world.name)
                return self._admins.setdefault(
                    world, Admin(world.hosted, self._links.join_link, log)
                )
        return None


def _json(status: int, value: object, headers: Mapping[str, str] = {}) -> Response:
    body = msgspec.json.encode(value)
    return Response(status, body, "application/json", {**_UNCACHED, **headers})
