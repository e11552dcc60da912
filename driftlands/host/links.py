"""Join links, and what to tell the person who hosts about them."""

import ipaddress
import socket
from collections.abc import Sequence

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Containers and virtual machines have networks of their own, which no friend is on.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
_HOME_NETWORK = "192.168."


class Links:
    def __init__(self, bind: str, port: int, *, tls: bool, public_url: str | None) -> None:
        self.port, self._tls, self._public_url = port, tls, public_url
        bind = bind.strip("[]")
        self.local_host = _LOOPBACK_FOR.get(bind, bind)
        """How this machine reaches the port."""
        self._is_everywhere = bind in _LOOPBACK_FOR
        self._hosts: Sequence[str] = [self.local_host]
        if self._is_everywhere and not public_url:
            family = socket.AF_INET6 if ":" in bind else socket.AF_INET
            self._hosts = lan_addresses(family) or self._hosts

    def join_link(self, code: str) -> str:
        host = self._hosts[0]
        authority = f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"
        url = self._public_url or f"{'https' if self._tls else 'http'}://{authority}"
        return f"{url.rstrip('/')}/#{code}"

    def advice(self) -> list[str]:
        if self._public_url:
            return ["Send the link to your friends."]
        if not _is_loopback(self._hosts[0]):
            lines = ["Send the link to friends on your network. For the internet: docs/hosting.md."]
        elif self._is_everywhere:
            lines = ["This computer is on no network now, so the link works only here."]
        else:
            lines = ["Only this computer can join. Add --bind 0.0.0.0 to let in your network."]
        if others := self._hosts[1:]:
            lines.append(f"If it fails for them, this computer is also at {', '.join(others)}.")
        if self._tls:
            lines.append("Give --public-url the certificate's name, or browsers will warn.")
        return lines


def lan_addresses(family: socket.AddressFamily) -> list[str]:
    """This machine's addresses, read from its interfaces: the likeliest for a friend first."""
    import psutil  # Most hosts never need it, and it costs memory.

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not ip.is_private, str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        if name in up
        for ip in (ipaddress.ip_address(a.address) for a in addresses if a.family == family)
        if not (ip.is_loopback or ip.is_link_local)
    ]
    found.sort(key=lambda each: (*each[:2], not each[2].startswith(_HOME_NETWORK)))
    return [address for *_, address in found]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
