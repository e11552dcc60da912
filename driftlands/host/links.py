"""Join links, and what to tell the person who hosts about them."""

import ipaddress
import socket
from urllib.parse import urlencode

from transport.ports import addresses_in, family_of

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# Containers and virtual machines have networks of their own, which no friend is on.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox")
_HOME_NETWORK = "192.168."


class Links:
    def __init__(self, bind: str, port: int, *, tls: bool, public_url: str | None) -> None:
        self.port, self._tls, self._public_url = port, tls, public_url
        bound = addresses_in(bind)
        self.local_host = _LOOPBACK_FOR.get(bound[0], bound[0])
        """How this machine reaches the port."""
        self._is_everywhere = any(each in _LOOPBACK_FOR for each in bound)
        hosts = [] if public_url else [host for each in bound for host in _behind(each)]
        self._hosts = sorted(hosts, key=_is_loopback) or [self.local_host]
        self.is_for_others = bool(public_url) or not _is_loopback(self._hosts[0])

    @property
    def _root(self) -> str:
        authority = f"{_in_a_link(self._hosts[0])}:{self.port}"
        url = self._public_url or f"{'https' if self._tls else 'http'}://{authority}"
        return url.rstrip("/")

    def join_link(self, code: str) -> str:
        return f"{self._root}/#{code}"

    def recovery_link(self, code: str) -> str:
        """Marked, so that the page does not offer a one-use code as an invitation."""
        return f"{self._root}/?recovery#{code}"

    def console_link(self, token: str, world: str = "") -> str:
        """The token is in the fragment, which no request carries."""
        secret = {"world": world, "token": token} if world else {"token": token}
        return f"{self._root}/console#{urlencode(secret, errors='replace')}"

    def advice(self) -> list[str]:
        if self._public_url:
            return ["Send the link to your friends."]
        if self.is_for_others:
            lines = ["Send the link to friends on your network. For the internet: docs/hosting.md."]
        elif self._is_everywhere:
            lines = ["This computer is on no network now, so the link works only here."]
        else:
            lines = ["Only this computer can join. Add --bind 0.0.0.0 to let in your network."]
        if others := [_in_a_link(host) for host in self._hosts[1:] if not _is_loopback(host)]:
            lines.append(f"If it fails for them, this computer is also at {', '.join(others)}.")
        if self._tls:
            lines.append("Give --public-url the certificate's name, or browsers will warn.")
        return lines


def _behind(bound: str) -> list[str]:
    return lan_addresses(family_of(bound)) if bound in _LOOPBACK_FOR else [bound]


def _in_a_link(host: str) -> str:
    return f"[{host}]" if ":" in host else host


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
