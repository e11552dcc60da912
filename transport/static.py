"""The browser client's files. They are read once into a table, so no request names a disk path."""

import functools
import gzip
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from transport.http import Request, Response
from transport.page import BUILD_FOLDER, built_files

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "browser-client"
WEB_ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parent / "clients" / "browser"
_PAGES = {"/": "/index.html", "/console": "/console.html"}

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
    "Vary": "Accept-Encoding",
}
# All but a build's own files are asked for each time, so that an upgrade never mixes old and new.
_FOR_EVER, _ASK_EACH_TIME = "max-age=31536000, immutable", "no-cache"
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


class _File(NamedTuple):
    body: bytes
    gzipped: bytes | None
    content_type: str
    headers: Mapping[str, str]


def serve_static(request: Request, root: Path = WEB_ROOT) -> Response:
    if request.path == "/console/":  # The page's links are relative, for the sake of proxies.
        return Response(308, headers={"Location": "../console"})
    file = _files_in(root).get(_PAGES.get(request.path, request.path))
    if file is None:
        return Response(404, b"There is no such page.\n")
    if request.method != "GET":
        return Response(405, b"This page can only be read.\n", headers={"Allow": "GET, HEAD"})
    if file.headers["ETag"].removeprefix("W/") in request.headers.get("if-none-match", ""):
        return Response(304, headers=file.headers)
    if file.gzipped and _TAKES_GZIP.search(request.headers.get("accept-encoding", "")):
        headers = {**file.headers, "Content-Encoding": "gzip"}
        return Response(200, file.gzipped, file.content_type, headers)
    return Response(200, file.body, file.content_type, file.headers)


@functools.cache
def _files_in(root: Path) -> Mapping[str, _File]:
    sources = {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in root.rglob("*")
        if path.suffix in _CONTENT_TYPES and path.is_file()
    }
    built = built_files(sources)
    return {
        f"/{path}": _file(path, body, gzip.compress(body, 6, mtime=0) if path in built else None)
        for path, body in {**sources, **built}.items()
    }


def _file(path: str, body: bytes, gzipped: bytes | None) -> _File:
    headers = {
        **_PAGE_HEADERS,
        "Cache-Control": _FOR_EVER if path.startswith(BUILD_FOLDER) else _ASK_EACH_TIME,
        "ETag": f'W/"{hashlib.sha256(body).hexdigest()[:20]}"',
    }
    return _File(body, gzipped, _CONTENT_TYPES[PurePosixPath(path).suffix], headers)
