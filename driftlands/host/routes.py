"""Plain HTTP: the browser client, and the pages for operators."""

from collections.abc import Callable

import msgspec

from actors.observe import metrics
from actors.session.connection import Hangup
from driftlands.errors import UserError
from driftlands.host import characters, keyring, reclaims
from driftlands.host.admin.dispatcher import Dispatcher
from driftlands.host.join_router import JoinRouter
from driftlands.host.registry import Registry
from driftlands.host.room import Room
from transport import join_code
from transport.http import UNCACHED, Request, Response, json_response
from transport.schema import wire_schema
from transport.static import serve_static

_Asked = keyring.Sync | characters.Question | reclaims.Asking
_QUESTIONS: dict[str, type[_Asked]] = {
    "/keyring/sync": keyring.Sync,
    "/characters": characters.Question,
    "/reclaim": reclaims.Asking,
}


def read_question(request: Request) -> _Asked | Response:
    """What the page asks, or else the refusal."""
    # No other site's page can send this type without a permission that is never given.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        return json_response(415, {"error": "Send application/json."})
    try:
        return msgspec.json.decode(request.body, type=_QUESTIONS[request.path])
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return json_response(400, {"error": str(error)})


class Routes:
    def __init__(
        self,
        registry: Registry,
        router: JoinRouter,
        room: Room,
        admin: Dispatcher,
        metrics_page: Callable[[], bytes],
    ) -> None:
        self._registry, self._router, self._room, self._admin = registry, router, room, admin
        self._metrics_page, self._schema = metrics_page, json_response(200, wire_schema())

    async def answer(self, request: Request) -> Response:
        match request.method, request.path:
            case "GET", "/schema.json":
                return self._schema
            case "GET", "/healthz":
                return self._health()
            case "GET", "/metrics":
                return Response(200, self._metrics_page(), metrics.CONTENT_TYPE, UNCACHED)
            case "POST", path if path in _QUESTIONS:
                return await self._answer_the_page(request)
            case _, path if path.startswith("/admin/"):
                return await self._admin.answer(request)
        return serve_static(request)

    async def _answer_the_page(self, request: Request) -> Response:
        if isinstance(asked := read_question(request), Response):
            return asked
        if isinstance(asked, keyring.Sync):
            return json_response(200, *keyring.sync(asked, request.headers.get("cookie", "")))
        try:
            return json_response(200, await self._about_a_world(asked, request.address))
        except Hangup:
            return json_response(429, {"error": "Too many wrong codes."})
        except UserError as error:
            return json_response(409, {"error": str(error)})

    async def _about_a_world(
        self, asked: characters.Question | reclaims.Asking, address: str
    ) -> characters.Characters | reclaims.Standing:
        code = join_code.canonical(asked.code) or ""
        keys = asked.keys if isinstance(asked, characters.Question) else []
        world = await self._router.world_asked_for(address, asked.code, keys)
        if isinstance(asked, characters.Question):
            if world is None:
                return characters.Characters("unknown")
            return characters.look_up(world.hosted.view, world.settings, code, asked)
        if world is None or code != world.hosted.view.access.join_code:
            raise UserError("No world has that join code. Ask the host for the link.")
        return world.reclaims.ask(world.hosted.view, asked, address)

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
        return json_response(200 if status in ("ok", "full") else 503, health)
