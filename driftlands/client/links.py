"""Join links, as people paste them."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from driftlands.errors import UserError
from transport import join_code

_SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_PUNCTUATION_AROUND = re.compile(r"^\W+(?=https?:)|\W+$", re.IGNORECASE)
_EXAMPLE = "http://127.0.0.1:7777/#7K3M9QXA"


class Link(NamedTuple):
    socket_url: str
    join_code: str


def parse_link(link: str) -> Link:
    """Raises UserError, saying what a link looks like."""
    link = link.partition("&key=")[0]  # a personal link's secret must reach no message
    text = _PUNCTUATION_AROUND.sub("", link.strip())
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        is_address = parts.scheme in _SOCKET_SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise UserError(f"{link!r} is not a join link, which looks like {_EXAMPLE}.")
    if (code := join_code.canonical(unquote(parts.fragment))) is None:
        raise UserError(
            f"{link!r} does not end in # and an eight-character join code, as {_EXAMPLE} does."
        )
    folder = parts.path.removesuffix("/ws").removesuffix("/index.html").rstrip("/")
    return Link(f"{_SOCKET_SCHEMES[parts.scheme]}://{parts.netloc}{folder}/ws", code)
