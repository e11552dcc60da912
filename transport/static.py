"""The browser client's files. They are read once into a table, so no request names a disk path."""

import functools
import hashlib
from collections.abc import Mapping
from pathlib import Path

from transport.http import Request, Response

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "browser-client"
WEB_ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "clients" / "browser"

# Fixed, since `mimetypes` asks the Windows registry, which may call a script plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}
_PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # ask each time, so that an upgrade never mixes old and new
}


def serve_static(request: Request, root: Path = WEB_ROOT) -> Response:
    file = _files_in(root).get("/index.html" if request.path == "/" else request.path)
    if file is None:
        return Response(404, b"There is no such page.\n")
    if request.method != "GET":
        return Response(405, b"This page can only be read.\n", headers={"Allow": "GET, HEAD"})
    if file.headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(304, headers=file.headers)
    return file


@functools.cache
def _files_in(root: Path) -> Mapping[str, Response]:
    files = {}
    for path in root.rglob("*"):
        if path.suffix in _CONTENT_TYPES and path.is_file():
            body = path.read_bytes()
            headers = {**_PAGE_HEADERS, "ETag": f'"{hashlib.sha256(body).hexdigest()[:20]}"'}
            url_path = f"/{path.relative_to(root).as_posix()}"
            files[url_path] = Response(200, body, _CONTENT_TYPES[path.suffix], headers)
    return files
