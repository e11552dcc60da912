"""`admin.json`: how the owner of a world's folder reaches the host that has it open.

Each run has a new token, so the file in a backup, or one left by a crash, opens nothing.
"""

import base64
import hashlib
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.host.error_messages import saving_in

NAME = "admin.json"
HOSTS_NAME = "host-admin.json"
"""The same for the host as a whole, with a token that opens every world."""


class Contact(msgspec.Struct, frozen=True):
    """A certificate names the public address, not this one, so it is known by its hash."""

    host: str
    port: int
    certificate_sha256: str | None
    token: str = msgspec.field(default_factory=lambda: secrets.token_hex(32))
    folder: str = ""
    """Where it was published. A copy of the folder still names the original."""
    home: str = ""
    """The folder that has the host's own file."""


def fingerprint(pem_chain: Path) -> str:
    first = re.findall(rb"CERTIFICATE-----(.+?)-----END", pem_chain.read_bytes(), re.DOTALL)[0]
    return hashlib.sha256(base64.b64decode(first)).hexdigest()


@contextmanager
def published(folder: Path, name: str, contact: Contact, home: Path) -> Iterator[None]:
    path = folder / name
    contact = replace(contact, folder=_in_full(folder), home=_in_full(home))
    try:
        with saving_in(folder):
            path.unlink(missing_ok=True)  # An old file would keep its own mode.
            with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(msgspec.json.encode(contact))
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def read(folder: Path, name: str) -> Contact:
    contact = msgspec.json.decode((folder / name).read_bytes(), type=Contact)
    _refuse_a_copy(folder, contact)
    return contact


def _in_full(folder: Path) -> str:
    return str(folder.resolve()).encode(errors="replace").decode()


def _refuse_a_copy(folder: Path, contact: Contact) -> None:
    original = Path(contact.folder)
    # One that is not there has been moved, or is named as a container sees it.
    if contact.folder and os.access(original, os.F_OK) and not original.samefile(folder):
        raise UserError(
            f"No host is running the world in {folder}. It is a copy of {original}, "
            "so name that with --world."
        )
