"""Console tokens: a world's and the host's. Each is a part, so it is in no snapshot or export."""

import hmac
import secrets
import threading

from actors.storage.store import Parts
from driftlands.errors import UserError
from driftlands.host.admin.call import Answer, Call, Nothing, blocking

_PART = "token"
_TOKEN_BYTES = 24
_making = threading.Lock()  # Two who ask at once must get the same one.


def matches(offered: str, token: str | None) -> bool:
    return bool(token) and hmac.compare_digest(offered.encode(), (token or "").encode())


def read(parts: Parts) -> str | None:
    """The part is one JSON string. A damaged one is no token."""
    token = (parts.read_part(_PART) or b"").strip().strip(b'"')
    return token.decode() if len(token) == 2 * _TOKEN_BYTES and token.isalnum() else None


def read_or_make(parts: Parts) -> str:
    with _making:
        if (token := read(parts)) is None:
            token = secrets.token_hex(_TOKEN_BYTES)
            _write(parts, f'"{token}"\n'.encode())
    return token


async def console(call: Call, _: Nothing) -> Answer:
    token = await blocking(read_or_make, await _keeper(call))
    return {"link": call.host.links.console_link(token, call.name), "token": token}


async def revoke(call: Call, _: Nothing) -> Answer:
    """It gives no new link, or a thief could use it to shut the owner out."""
    await blocking(_write, await _keeper(call), None)
    call.log()
    return {"revoked": True}


async def _keeper(call: Call) -> Parts:
    return await call.store() if call.name else call.registry.collection


def _write(parts: Parts, data: bytes | None) -> None:
    try:
        parts.write_part(_PART, data)
    except OSError as error:
        raise UserError(f"The console's token cannot be written: {error.strerror}.") from None
