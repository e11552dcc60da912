import socket
from types import SimpleNamespace

import psutil
import pytest

from driftlands.host.links import Links

LAPTOP = {
    "lo": ["127.0.0.1", "::1"],
    "docker0": ["172.17.0.1"],
    "tun0": ["10.8.0.2"],
    "unplugged": ["192.168.0.9"],
    "eth0": ["169.254.3.4"],
    "wlan0": ["fe80::1%wlan0", "fd00::7", "192.168.1.20"],
}


@pytest.fixture
def interfaces(monkeypatch):
    found = dict(LAPTOP)

    def entry(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return SimpleNamespace(family=family, address=address)

    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in found}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {n: map(entry, found[n]) for n in found})
    return found


@pytest.mark.parametrize(
    ("bind", "local", "url", "advice"),
    [
        ("127.0.0.1", "127.0.0.1", "http://127.0.0.1:7777", "--bind 0.0.0.0"),
        ("localhost", "localhost", "http://localhost:7777", "--bind 0.0.0.0"),
        ("10.8.0.2", "10.8.0.2", "http://10.8.0.2:7777", "friends on your network"),
        ("0.0.0.0", "127.0.0.1", "http://192.168.1.20:7777", "also at 10.8.0.2, 172.17.0.1."),
        ("0.0.0.0,::", "127.0.0.1", "http://192.168.1.20:7777", "172.17.0.1, [fd00::7]."),
        ("127.0.0.1,10.8.0.2", "127.0.0.1", "http://10.8.0.2:7777", "friends on your network"),
        ("[::]", "::1", "http://[fd00::7]:7777", "friends on your network"),
    ],
)
def test_the_link_has_the_address_that_a_friend_can_reach(interfaces, bind, local, url, advice):
    links = Links(bind, 7777, tls=False, public_url=None)
    assert (links.local_host, links.join_link("CODE")) == (local, f"{url}/#CODE")
    assert advice in " ".join(links.advice())


def test_with_no_network_the_link_is_for_this_machine(interfaces):
    interfaces.clear()
    links = Links("0.0.0.0", 7777, tls=True, public_url=None)
    assert links.join_link("CODE") == "https://127.0.0.1:7777/#CODE"
    assert all(words in " ".join(links.advice()) for words in ("no network", "--public-url"))
