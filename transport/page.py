"""The page as it is served: one script and one stylesheet, named for the build, and the schema."""

import hashlib
import re
from collections.abc import Mapping

import msgspec

from transport.bundle import bundle
from transport.schema import wire_schema

BUILD_FOLDER = "build/"

_STYLESHEET = re.compile(r' *<link rel="stylesheet" href="([^"]+)" />\n')
_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')


def built_files(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """By path. `source.html` is the page with its files apart, for a debugger."""

    def read(path: str) -> str:
        return sources[path].decode().replace("\r\n", "\n")

    page = read("index.html")
    (entry,) = _SCRIPT.findall(page)
    script, style = bundle(entry, read), "".join(map(read, _STYLESHEET.findall(page)))
    schema = msgspec.json.encode(wire_schema()).decode().replace("<", r"\u003c")
    build = hashlib.sha256("".join([page, script, style, schema]).encode()).hexdigest()[:16]
    stem = BUILD_FOLDER + build
    data = f'<script type="application/json" id="schema" data-build="{build}">{schema}</script>'
    tags = f'<link rel="stylesheet" href="{stem}.css" /><script type="module" src="{stem}.js">'
    texts = {
        "index.html": _SCRIPT.sub(lambda _: f"{tags}</script>{data}", _STYLESHEET.sub("", page)),
        "source.html": _SCRIPT.sub(lambda script: script[0] + data, page),
        f"{stem}.js": script,
        f"{stem}.css": style,
        "build.json": f'"{build}"',
    }
    return {path: text.encode() for path, text in texts.items()}
