"""How `driftlands admin` reaches a running host: by a file that it published, or a console link."""

import hashlib
import http.client
import ssl
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import msgspec

from driftlands.errors import UserError
from driftlands.host import admin_file
from driftlands.host.discovery import MORE_WORLDS

_PATIENCE_S = 70


@dataclass(frozen=True)
class Line:
    """A way to a host, and a token. `unreachable` is what to say if that is no good."""

    host: str
    port: int
    token: str
    unreachable: str
    world: str = ""
    """Empty if the token is from `admin.json`, and so names its world."""
    prefix: str = ""
    tls: bool = False
    certificate_sha256: str | None = None

    def ask_world(self, action: str, body: Mapping[str, object]) -> bytes:
        route = f"worlds/{quote(self.world, safe='', errors='replace')}/" * bool(self.world)
        return self._post(route + action, _encoded(body))

    def ask_host(self, action: str, body: Mapping[str, object]) -> bytes:
        return self._post(f"host/{action}", _encoded(body))

    def upload(self, data: bytes, world: str) -> bytes:
        return self._post(f"host/import?{urlencode({'world': world}, errors='replace')}", data)

    def _post(self, route: str, body: bytes) -> bytes:
        try:
            with closing(self._connect()) as connection:
                headers = {"Authorization": f"Bearer {self.token}"}
                connection.request("POST", f"{self.prefix}/admin/{route}", body, headers)
                response = connection.getresponse()
                status, answer = response.status, response.read()
            if status == 200:
                return answer
            if status == 413:
                raise UserError("That is more than the host, or a proxy before it, will take.")
            error = msgspec.json.decode(answer, type=dict[str, str]).get("error")
        except TimeoutError:
            raise UserError("The host did not answer in time.") from None
        except ssl.SSLCertVerificationError as untrusted:
            raise UserError(f"The host's certificate: {untrusted.verify_message}.") from None
        except (OSError, ValueError, http.client.HTTPException, msgspec.DecodeError):
            raise UserError(self.unreachable) from None
        raise UserError(error if error and status != 401 else self.unreachable)

    def _connect(self) -> http.client.HTTPConnection:
        if not self.tls:
            return http.client.HTTPConnection(self.host, self.port, timeout=_PATIENCE_S)
        context = ssl.create_default_context()
        if self.certificate_sha256:
            context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        connection = http.client.HTTPSConnection(
            self.host, self.port, timeout=_PATIENCE_S, context=context
        )
        connection.connect()
        shown = hashlib.sha256(connection.sock.getpeercert(binary_form=True) or b"").hexdigest()
        if self.certificate_sha256 not in (None, shown):
            connection.close()
            raise ConnectionError("another program has the port")
        return connection


def by_link(link: str, world: str = "") -> Line:
    """`world` is for the host's own link, which names none. No error repeats the link."""
    try:
        url = urlsplit(link.strip())
        secret, tls = dict(parse_qsl(url.fragment)), url.scheme == "https"
        port = url.port or (443 if tls else 80)
        if url.hostname and url.scheme in ("http", "https") and "token" in secret:
            return Line(
                url.hostname,
                port,
                secret["token"],
                f"No host at {url.hostname}:{port} takes that console link for this. "
                "It may have been revoked, or be for one other world.",
                world or secret.get("world", ""),
                url.path.rstrip("/").removesuffix("/console"),
                tls,
            )
    except ValueError:
        pass
    raise UserError("That is not a whole console link. Quote it, since it may hold an &.")


def to_world(folder: Path) -> Line:
    """With that world's own token."""
    return _line(_contact(folder, admin_file.NAME), folder, "")


def to_host(folder: Path) -> Line:
    """With the host's token. The folder is one of its worlds', open or not, or that of them all."""
    real = folder.resolve()
    if world := _contact(folder, admin_file.NAME):
        homes = [Path(world.home), folder]  # A container has its own names for folders.
    else:
        homes = [folder, real.parent.parent if real.parent.name == MORE_WORLDS else real.parent]
    found = (_contact(home, admin_file.HOSTS_NAME) for home in homes)
    advice = " For a closed world, give --console the link from `driftlands admin console --host`."
    return _line(next(filter(None, found), None), folder, real.name, advice)


def _contact(folder: Path, name: str) -> admin_file.Contact | None:
    try:
        return admin_file.read(folder, name)
    except PermissionError:
        raise UserError(f"Only the user who runs the host may read {folder / name}.") from None
    except (OSError, msgspec.DecodeError):
        return None


def _line(contact: admin_file.Contact | None, folder: Path, world: str, advice: str = "") -> Line:
    no_host = (
        f"No host is running the world in {folder}. "
        f"Start one, or name the folder that it printed with --world.{advice}"
    )
    if contact is None:
        raise UserError(no_host)
    pin = contact.certificate_sha256
    return Line(contact.host, contact.port, contact.token, no_host, world, "", bool(pin), pin)


def _encoded(body: Mapping[str, object]) -> bytes:
    def mended(value: Any) -> Any:  # A shell can pass bytes that are no text.
        return value.encode(errors="replace").decode() if isinstance(value, str) else value

    return msgspec.json.encode({key: mended(value) for key, value in body.items()})
