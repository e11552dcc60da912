"""Join links, and what to tell the person who hosts about them."""

import ipaddress
import socket
from typing import NamedTuple

_EVERYWHERE = ("0.0.0.0", "::", "")


class Links(NamedTuple):
    bind: str
    port: int
    tls: bool
    public_url: str | None

    @property
    def local_url(self) -> str:
        """How this machine reaches the port."""
        host = self.bind.strip("[]")
        host = {"::": "::1"}.get(host, "127.0.0.1") if host in _EVERYWHERE else host
        return self._url(f"[{host}]" if ":" in host else host)

    def join_link(self, code: str) -> str:
        return f"{(self.public_url or self.local_url).rstrip('/')}/#{code}"

    def advice(self) -> str:
        if self.public_url:
            return "Send the link to your friends."
        if self._is_loopback():
            return (
                "Only this computer can join. To let in friends on your network, host with "
                "--bind 0.0.0.0; for the internet, see docs/hosting.md."
            )
        if self.bind.strip("[]") in _EVERYWHERE:
            return (
                "Friends on your network put this computer's address or name in the link, as in "
                f"{self._url(socket.gethostname())}/#CODE. --public-url makes the link for them."
            )
        return "Send the link to friends on your network; for the internet, see docs/hosting.md."

    def _url(self, host: str) -> str:
        return f"{'https' if self.tls else 'http'}://{host}:{self.port}"

    def _is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.bind.strip("[]")).is_loopback
        except ValueError:
            return self.bind == "localhost"
