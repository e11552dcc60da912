"""Join codes: eight characters of Crockford's base 32, forgiving of how people type them."""

import secrets

from driftlands.content.fnv import fnv1a_32

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 8
_LOOK_ALIKES = str.maketrans("OIL", "011", "- ")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def canonical(typed: str) -> str | None:
    """The code that was meant, or None if the text cannot be one."""
    code = typed.upper().translate(_LOOK_ALIKES)
    return code if len(code) == LENGTH and all(letter in ALPHABET for letter in code) else None


def routing_hint(code: str) -> int:
    """For a load balancer to hash. URLs reach logs, so a billion codes share each of these."""
    return fnv1a_32(code.encode()) >> 22
