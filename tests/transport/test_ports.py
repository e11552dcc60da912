import errno
import socket
import sys

import pytest
import trio

from driftlands.errors import UserError
from transport.ports import addresses_in
from transport.server import listen


class LenientSockets(trio.abc.SocketFactory):
    """As on Windows and macOS, only the very address that is taken is refused. Nothing is bound."""

    def __init__(self, taken):
        self._taken = taken

    def socket(self, *_):
        taken = self._taken

        class Lenient(trio.socket.SocketType):
            async def bind(self, address):
                if address[:2] == taken:
                    raise OSError(errno.EADDRINUSE, "Address already in use")

            def getsockopt(self, *_):
                return True

            def getsockname(self):
                return ("", taken[1])

            def __enter__(self):
                return self

            type = socket.SOCK_STREAM
            setsockopt = listen = close = __exit__ = lambda *_: None

        return Lenient()


@pytest.mark.parametrize("platform", ["win32", "darwin"])
@pytest.mark.parametrize(("theirs", "ours"), [("0.0.0.0", "127.0.0.1"), ("127.0.0.1", "0.0.0.0")])
async def test_a_port_in_use_on_an_overlapping_address_is_found(
    platform, theirs, ours, monkeypatch
):
    pytest.importorskip("psutil")  # before it can be misled about the platform
    trio.socket.set_custom_socket_factory(LenientSockets((theirs, 7777)))
    monkeypatch.setattr(sys, "platform", platform)
    await listen(ours, 7778)
    with pytest.raises(UserError, match="Port 7777 is in use"):
        await listen(ours, 7777)


def test_addresses_are_neither_repeated_nor_overlapping():
    assert addresses_in("127.0.0.1, [::1],127.0.0.1") == ["127.0.0.1", "::1"]
    assert addresses_in("127.0.0.1,0.0.0.0,::1") == ["0.0.0.0", "::1"]


async def test_a_bad_address_is_named_and_frees_the_others():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with pytest.raises(UserError, match=r"'192\.0\.2\.1' is not an address"):
        await listen("127.0.0.1,192.0.2.1", port)
    (await listen("127.0.0.1", port)).close()
