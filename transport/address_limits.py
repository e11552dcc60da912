"""How much one address may ask before it is slowed and then refused."""

import ipaddress
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import trio

from driftlands.content.settings import ServerLimits
from driftlands.errors import UserError

# An address may hold this many connections, queued or idle, for each handshake it may have running.
PLACES_PER_HANDSHAKE = 8
MAX_REMEMBERED_ADDRESSES = 4096

_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address


@dataclass(slots=True)
class _Queue:
    turns: trio.Semaphore
    places: int = 0


class QueuePlace:
    """One connection's place in its address's queue, held until it is admitted or ends."""

    def __init__(self, turns: trio.Semaphore, on_leave: Callable[[], None]) -> None:
        self._turns = turns
        self._on_leave: Callable[[], None] | None = on_leave
        self._has_turn = False

    async def wait_turn(self) -> None:
        if not self._has_turn:
            await self._turns.acquire()
            self._has_turn = True

    def end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._turns.release()

    def leave(self) -> None:
        self.end_turn()
        if self._on_leave is not None:
            self._on_leave()
            self._on_leave = None


class AddressLimits:
    """Limits unfinished handshakes and wrong join codes by address. Trusted proxies are exempt."""

    def __init__(
        self, limits: ServerLimits, clock: Callable[[], float] = trio.current_time
    ) -> None:
        self._limits = limits
        self._clock = clock
        self._proxies: list[ipaddress.IPv4Network | ipaddress.IPv6Network] = []
        self._queues: dict[str, _Queue] = {}
        self._wrong_codes: OrderedDict[str, tuple[tuple[bytes, ...], float]] = OrderedDict()

    def trust(self, proxies: Iterable[str]) -> None:
        """Believe X-Forwarded-For from these addresses or CIDR ranges."""
        try:
            self._proxies = [ipaddress.ip_network(each.strip(), strict=False) for each in proxies]
        except ValueError as error:
            raise UserError(
                f"A trusted proxy must be like 127.0.0.1 or 10.0.0.0/8, but {error}."
            ) from None

    def is_proxy(self, address: str) -> bool:
        ip = _parse(address)
        return ip is not None and any(ip in network for network in self._proxies)

    def client_address(self, socket_address: str, forwarded_for: str) -> str:
        """The nearest hop that is not a trusted proxy. Those beyond it could be made up."""
        address = socket_address
        for hop in reversed(forwarded_for.split(",")):
            if not self.is_proxy(address) or not hop.strip():
                break
            # Clients that a proxy names in some other way share one limit, rather than have none.
            address = str(_parse(_without_port(hop.strip())) or "unknown")
        return address

    def enter(self, address: str) -> QueuePlace | None:
        """A place in the address's queue, or None if that is full."""
        if self.is_proxy(address):
            return QueuePlace(trio.Semaphore(1), lambda: None)
        key, turns = household(address), self._limits.max_handshakes_per_address
        queue = self._queues.setdefault(key, _Queue(trio.Semaphore(turns)))
        if queue.places >= turns * PLACES_PER_HANDSHAKE:
            return None
        queue.places += 1
        return QueuePlace(queue.turns, lambda: self._leave(key))

    def note_wrong_code(self, asker: str, code: bytes) -> None:
        """`asker` is an address, or a player's id. One old link, tried again, is not guessing."""
        key = household(asker)
        tried = self._recent_wrong_codes(key)
        if self.is_proxy(asker) or code in tried:
            return
        self._wrong_codes[key] = ((*tried, code), self._clock())
        self._wrong_codes.move_to_end(key)
        if len(self._wrong_codes) > MAX_REMEMBERED_ADDRESSES:
            self._wrong_codes.popitem(last=False)

    def penalty_s(self, asker: str) -> float | None:
        """How long to wait before looking at the asker's join code. None means refuse it."""
        count = len(self._recent_wrong_codes(household(asker)))
        if count >= self._limits.wrong_codes_before_refusal:
            return None
        is_slowed = count >= self._limits.wrong_codes_before_slow
        return self._limits.wrong_code_delay_s if is_slowed else 0.0

    def _recent_wrong_codes(self, key: str) -> tuple[bytes, ...]:
        codes, last_s = self._wrong_codes.get(key, ((), 0.0))
        return codes if self._clock() - last_s < self._limits.wrong_code_forget_s else ()

    def _leave(self, key: str) -> None:
        self._queues[key].places -= 1
        if not self._queues[key].places:
            del self._queues[key]


def _without_port(hop: str) -> str:
    if hop.startswith("["):
        return hop[1:].partition("]")[0]
    return hop.partition(":")[0] if hop.count(":") == 1 else hop


def _parse(address: str) -> _Ip | None:
    try:
        ip = ipaddress.ip_address(address.partition("%")[0])
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, ipaddress.IPv6Address) else ip


def household(address: str) -> str:
    """What is counted as one client. An IPv6 subscriber has a whole /64 to pick addresses from."""
    ip = _parse(address)
    return ip.packed[:8].hex() if ip is not None else address
