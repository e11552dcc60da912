"""Opening one port on several addresses, and saying why when that cannot be done."""

import errno
import socket
import sys
from contextlib import ExitStack

import trio

from driftlands.errors import UserError

EVERY_ADDRESS = {socket.AF_INET: "0.0.0.0", socket.AF_INET6: "::"}
_SHARED_PORT_ATTEMPTS = 8


def addresses_in(bind: str) -> list[str]:
    """Each of the addresses between the commas, unless a wildcard among them covers it."""
    named = dict.fromkeys(each.strip().strip("[]") for each in bind.split(","))
    wildcards = {each: EVERY_ADDRESS[family_of(each)] for each in named}
    return [each for each, every in wildcards.items() if each in (every, "") or every not in named]


def family_of(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET


def port_of(listener: trio.SocketListener) -> int:
    return int(listener.socket.getsockname()[1])


async def open_port(bind: str, port: int) -> list[trio.SocketListener]:
    """Raises UserError. Port 0 is whichever one is free on all of the addresses."""
    if not 0 <= port <= 65535:
        raise UserError(f"--port must be from 0 to 65535, not {port}.")
    for _ in range(0 if port else _SHARED_PORT_ATTEMPTS):
        try:
            return await _listen(addresses_in(bind), 0)
        except _InUse:
            continue
    return await _listen(addresses_in(bind), port)


class _InUse(UserError):
    pass


async def _listen(addresses: list[str], port: int) -> list[trio.SocketListener]:
    listeners: list[trio.SocketListener] = []
    with ExitStack() as on_failure:
        for address in addresses:
            try:
                port = port or await _free_port(address)
                # Linux alone refuses a port that another program has on an overlapping address.
                if sys.platform != "linux":
                    await _refuse_overlaps(address, port)
                opened = await trio.open_tcp_listeners(port, host=address)
            except (OSError, UnicodeError) as error:
                raise _explained(error, address, port) from None
            for listener in opened:
                on_failure.callback(listener.socket.close)
            listeners += opened
        on_failure.pop_all()
    return listeners


async def _free_port(address: str) -> int:
    listeners = await trio.open_tcp_listeners(0, host=address)
    port = port_of(listeners[0])
    for listener in listeners:
        listener.socket.close()
    return port


async def _refuse_overlaps(address: str, port: int) -> None:
    """Every system refuses the very same address, so try each one that this would share."""
    import psutil  # It costs memory, and Linux does not need it.

    own = [each for group in psutil.net_if_addrs().values() for each in group]
    for family, *_ in await trio.socket.getaddrinfo(address, port, type=socket.SOCK_STREAM):
        wildcard = EVERY_ADDRESS[family]
        within = [each.address for each in own if each.family == family]
        for other in within if address == wildcard else [wildcard]:
            with trio.socket.socket(family) as probe:
                # As the listener will be. Windows would take SO_REUSEADDR as leave to steal.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
                if family == socket.AF_INET6:
                    probe.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
                try:
                    await probe.bind((other, port))
                except OSError as error:
                    if error.errno == errno.EADDRINUSE:
                        raise


def _explained(error: OSError | UnicodeError, address: str, port: int) -> UserError:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno == errno.EADDRNOTAVAIL:
        return UserError(
            f"--bind {address!r} is not an address of this machine: "
            "use 127.0.0.1 to play alone, or 0.0.0.0 to let others in."
        )
    if error.errno == errno.EADDRINUSE:
        return _InUse(
            f"Port {port} is in use: stop the program that has it, or pick another with --port."
        )
    return UserError(
        f"Cannot listen on {address} port {port} ({error.strerror}): try another --port or --bind."
    )
