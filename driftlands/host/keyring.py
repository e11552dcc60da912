"""POST /keyring/sync: a spare copy of a browser's keys, in a cookie. The host keeps nothing.

Safari erases what scripts store after a week without a visit, but not a cookie that a server set.
"""

import base64
import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

MAX_KEYS = 16  # as many as fit in one cookie, whatever their names
_LIFE_S = 400 * 24 * 3600  # the longest that browsers allow

Key = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}$(?!\n)")]


class Kept(Struct, frozen=True):
    key: Key
    name: Annotated[str, Meta(max_length=24)] = ""
    code: Annotated[str, Meta(pattern=r"^[0-9A-Z]{0,8}$")] = ""


class Sync(Struct):
    """`slot` tells apart the keyrings of one host name, since cookies ignore ports."""

    slot: str
    keys: Annotated[list[Kept], Meta(max_length=MAX_KEYS)] = []
    secure: bool = False


def sync(request: Sync, cookie_header: str) -> tuple[list[Kept], dict[str, str]]:
    """The keys sent, then those that only the cookie has; and the header that stores them all."""
    name = f"driftlands-{hashlib.sha256(request.slot.encode()).hexdigest()[:8]}"
    merged: dict[str, Kept] = {}
    for kept in (*request.keys, *_in_cookie(cookie_header, name)):
        merged.setdefault(kept.key, kept)
    keys = list(merged.values())[:MAX_KEYS]
    if not request.keys:  # Only reading, which must not undo another tab's write.
        return keys, {}
    packed = base64.urlsafe_b64encode(msgspec.msgpack.encode(keys)).decode()
    # With no Path it goes back only to this route's folder, wherever a proxy has put that.
    cookie = f"{name}={packed}; Max-Age={_LIFE_S}; HttpOnly; SameSite=Strict"
    return keys, {"Set-Cookie": cookie + "; Secure" * request.secure}


def _in_cookie(header: str, name: str) -> list[Kept]:
    # SimpleCookie would drop them all over one odd cookie, set by another service of this name.
    cookies = dict(each.strip().partition("=")[::2] for each in header.split(";"))
    try:
        return msgspec.msgpack.decode(base64.urlsafe_b64decode(cookies[name]), type=list[Kept])
    except (KeyError, ValueError, RecursionError, msgspec.DecodeError):
        return []
