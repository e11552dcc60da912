"""`admin.json`: how the owner of a world's folder reaches the host that has it open.

Each run has a new token, so the file in a backup, or one left by a crash, opens nothing.
"""

import base64
import hashlib
import http.client
import os
import re
import secrets
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from driftlands.errors import UserError
from driftlands.host.admin import SAVE_PATIENCE_S, Answer
from driftlands.host.error_messages import saving_in

NAME = "admin.json"


class Contact(msgspec.Struct, frozen=True):
    """A certificate names the public address, not this one, so it is known by its hash."""

    host: str
    port: int
    certificate_sha256: str | None
    token: str = msgspec.field(default_factory=lambda: secrets.token_hex(32))
    folder: str = ""
    """Where it was published. A copy of the folder still names the original."""


def fingerprint(pem_chain: Path) -> str:
    first = re.findall(rb"CERTIFICATE-----(.+?)-----END", pem_chain.read_bytes(), re.DOTALL)[0]
    return hashlib.sha256(base64.b64decode(first)).hexdigest()


@contextmanager
def published(folder: Path, contact: Contact) -> Iterator[None]:
    """The caller holds the folder's lock."""
    path, where = folder / NAME, str(folder.resolve()).encode(errors="replace").decode()
    try:
        with saving_in(folder):
            path.unlink(missing_ok=True)  # An old file would keep its own mode.
            with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(msgspec.json.encode(replace(contact, folder=where)))
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def ask_host(folder: Path, action: str, player: str = "") -> Answer:
    """Have the host of the world in `folder` do one admin action."""
    no_host = UserError(
        f"No host is running the world in {folder}. "
        "Start one, or name the folder that it printed with --world."
    )
    try:
        contact = msgspec.json.decode((folder / NAME).read_bytes(), type=Contact)
        _refuse_a_copy(folder, contact)
        status, answer = _post(contact, action, player)
    except PermissionError:
        raise UserError(f"Only the user who runs the host may read {folder / NAME}.") from None
    except TimeoutError:
        raise UserError(f"The host of the world in {folder} did not answer in time.") from None
    except (OSError, http.client.HTTPException, msgspec.DecodeError):
        raise no_host from None
    if status == 200:
        return answer
    raise UserError(answer["error"]) if status == 409 else no_host


def _refuse_a_copy(folder: Path, contact: Contact) -> None:
    original = Path(contact.folder)
    # One that is not there has been moved, or is named as a container sees it.
    if contact.folder and os.access(original, os.F_OK) and not original.samefile(folder):
        raise UserError(
            f"No host is running the world in {folder}. It is a copy of {original}, "
            "so name that with --world."
        )


def _post(contact: Contact, action: str, player: str) -> tuple[int, Answer]:
    address, timeout_s = (contact.host, contact.port), 3 * SAVE_PATIENCE_S
    connection = http.client.HTTPConnection(*address, timeout=timeout_s)
    if contact.certificate_sha256:
        by_hash = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        by_hash.check_hostname, by_hash.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection(*address, timeout=timeout_s, context=by_hash)
    with closing(connection):
        connection.connect()
        if isinstance(connection.sock, ssl.SSLSocket):
            shown = connection.sock.getpeercert(binary_form=True) or b""
            if hashlib.sha256(shown).hexdigest() != contact.certificate_sha256:
                raise ConnectionError("another program has the port")
        body = msgspec.json.encode({"player": player.encode(errors="replace").decode()})
        headers = {"Authorization": f"Bearer {contact.token}"}
        connection.request("POST", f"/admin/{action}", body, headers)
        response = connection.getresponse()
        return response.status, msgspec.json.decode(response.read(), type=Answer)
