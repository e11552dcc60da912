"""Plain HTTP: the browser client, and the pages for operators."""

from collections.abc import Mapping

import msgspec

from actors.supervisor import Supervisor
from transport.http import Request, Response
from transport.schema import wire_schema
from transport.static import serve_static


def json_response(status: int, value: object) -> Response:
    body = msgspec.json.encode(value)
    return Response(status, body, "application/json", {"Cache-Control": "no-store"})


class Routes:
    def __init__(self, worlds: Mapping[str, Supervisor]) -> None:
        self._worlds = worlds
        self._schema = json_response(200, wire_schema())

    async def answer(self, request: Request) -> Response:
        match request.method, request.path:
            case "GET", "/schema.json":
                return self._schema
            case "GET", "/healthz":
                return self._health()
        return serve_static(request)

    def _health(self) -> Response:
        """Anyone may ask, so it counts worlds and names none."""
        worlds = self._worlds.values()
        not_saving = sum(world.flusher.error is not None for world in worlds)
        failed = sum(world.failed for world in worlds)
        status = "failed" if failed else "not saving" if not_saving else "ok"
        health = {
            "status": status,
            "worlds": len(worlds),
            "not_saving": not_saving,
            "failed": failed,
        }
        return json_response(200 if status == "ok" else 503, health)
