"""Plain HTTP/1.1: the requests and responses that handlers see, and one connection's exchanges."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from email.utils import formatdate
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

import h11
import msgspec
import trio

UNCACHED = {"Cache-Control": "no-store"}

_SEND_SLICE_BYTES = 16 * 1024
_ORIGIN = re.compile(r"^https?://[^/?]*/?", re.IGNORECASE)  # as a proxy may begin a target


@dataclass(frozen=True, slots=True)
class Request:
    """`path` is percent-decoded, header names are in lower case, and a HEAD arrives as a GET."""

    method: str
    path: str
    query: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    address: str = ""


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    body: bytes = b""
    content_type: str = "text/plain; charset=utf-8"
    headers: Mapping[str, str] = field(default_factory=dict)


BodyLimit = Callable[[Request], Awaitable[int]]
"""Given a request's head, how large a body it may bring beyond the usual limit."""


def json_response(status: int, value: object, headers: Mapping[str, str] = {}) -> Response:
    return Response(status, msgspec.json.encode(value), "application/json", {**UNCACHED, **headers})


class BadRequest(Exception):
    """What the client sent broke `rule`, and `response` tells it so."""

    def __init__(self, rule: str, status: int, text: str) -> None:
        super().__init__(rule)
        self.rule = rule
        self.response = Response(status, f"{text}\n".encode(), headers={"Connection": "close"})


class HttpConnection:
    """The server's side of one connection: a request, its response, and so on."""

    def __init__(
        self,
        stream: trio.abc.Stream,
        *,
        max_request_bytes: int,
        timeout_s: float,
        body_limit: BodyLimit | None = None,
    ):
        self._stream = stream
        self._max_request_bytes = max_request_bytes
        self._timeout_s, self._body_limit = timeout_s, body_limit
        self._extra_bytes = 0
        self._reading = trio.CancelScope()
        self._h11 = h11.Connection(h11.SERVER, max_incomplete_event_size=max_request_bytes)
        self._is_head = False
        self._request_bytes = 0

    async def read_request(self) -> Request | None:
        """The next request, or None if the client closes or stays silent. Raises BadRequest."""
        self._request_bytes, self._extra_bytes = len(self.bytes_read_ahead()), 0
        try:
            with trio.move_on_after(self._timeout_s) as self._reading:
                return await self._read_request()
        except h11.RemoteProtocolError:
            raise BadRequest("bad_request", 400, "That is not an HTTP request.") from None
        if self._request_bytes:
            raise BadRequest("slow_handshake", 408, "The request took too long.")
        return None

    async def respond(self, response: Response) -> bool:
        """Send the response, and say whether the connection can carry another request."""
        head = h11.Response(
            status_code=response.status,
            reason=HTTPStatus(response.status).phrase,
            headers=_headers_of(response),
        )
        body = [] if self._is_head else [h11.Data(response.body)]
        data = b"".join(self._h11.send(part) or b"" for part in (head, *body, h11.EndOfMessage()))
        # A deadline for each slice drops a reader that has stopped, but not one that is slow.
        for start in range(0, len(data), _SEND_SLICE_BYTES):
            with trio.move_on_after(self._timeout_s) as deadline:
                await self._stream.send_all(data[start : start + _SEND_SLICE_BYTES])
            if deadline.cancelled_caught:
                return False
        if self._h11.our_state is not h11.DONE or self._h11.their_state is not h11.DONE:
            return False
        self._h11.start_next_cycle()
        self._is_head = False
        return True

    def bytes_read_ahead(self) -> bytes:
        """Whatever followed the last request, for the protocol that it asked for."""
        return self._h11.trailing_data[0]

    async def _read_request(self) -> Request | None:
        head = await self._next_event()
        if not isinstance(head, h11.Request):
            return None
        self._is_head = head.method == b"HEAD"
        if dict(head.headers).get(b"expect", b"").lower() not in (b"", b"100-continue"):
            raise BadRequest("bad_request", 417, "The only expectation known is 100-continue.")
        request = _request_of(head)
        is_large = int(dict(head.headers).get(b"content-length", 0)) > self._max_request_bytes // 2
        if is_large and self._body_limit:
            self._extra_bytes = await self._body_limit(request)
        if self._h11.they_are_waiting_for_100_continue:
            go_on = h11.InformationalResponse(status_code=100, reason="Continue", headers=[])
            await self._stream.send_all(self._h11.send(go_on))
        body = bytearray()
        while isinstance(part := await self._next_event(), h11.Data):
            body += part.data
            if self._extra_bytes:  # An upload may be slow, so long as it does not stop.
                self._reading.relative_deadline = self._timeout_s
        return replace(request, body=bytes(body))

    async def _next_event(self) -> object:
        most_bytes = self._max_request_bytes + self._extra_bytes
        while (event := self._h11.next_event()) is h11.NEED_DATA:
            room = min(most_bytes - self._request_bytes, self._max_request_bytes)
            if room <= 0:
                text = f"A request may hold at most {most_bytes} bytes."
                raise BadRequest("oversize_request", 413, text)
            data = bytes(await self._stream.receive_some(room))
            self._request_bytes += len(data)
            self._h11.receive_data(data)
        return event


def _request_of(head: h11.Request) -> Request:
    headers: dict[str, str] = {}
    for raw_name, raw_value in head.headers:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    path, _, query = _ORIGIN.sub("/", head.target.decode("latin-1")).partition("?")
    method = "GET" if head.method == b"HEAD" else head.method.decode("latin-1")
    return Request(method, unquote(path), dict(parse_qsl(query)), headers)


def _headers_of(response: Response) -> list[tuple[str, str]]:
    headers = [("Date", formatdate(usegmt=True)), ("X-Content-Type-Options", "nosniff")]
    headers += response.headers.items()
    if response.status not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED):
        headers.append(("Content-Type", response.content_type))
        headers.append(("Content-Length", str(len(response.body))))
    return headers
