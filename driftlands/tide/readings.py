"""What the tide answers with, and two ways to show it."""

import msgspec


class Docking(msgspec.Struct, frozen=True):
    """One stay of one land. Epoch, socket and cycle identify it; the rest builds its layout."""

    epoch: int
    socket: int
    cycle: int
    template: str
    variation_seed: int


class Visit(msgspec.Struct, frozen=True):
    """A docking with its times: the land is docked for `docks_at <= t < closes_at`."""

    docking: Docking
    docks_at: int
    closes_at: int


class SocketReading(msgspec.Struct, frozen=True):
    """One socket at one instant. An empty one describes the land that last left it."""

    socket: int
    docked: bool
    cycle: int
    progress: float | None
    template: str
    variation_seed: int
    amber: float
    violet: float
    changes_at: int


class TideReading(msgspec.Struct, frozen=True):
    """Every socket at one instant, and the next instant at which one docks or closes."""

    sockets: tuple[SocketReading, ...]
    next_boundary: int


def as_vector(reading: TideReading) -> dict[str, object]:
    """The reading as JSON data. Seeds become hex, because JavaScript would round them."""
    sockets = [
        msgspec.structs.asdict(socket) | {"variation_seed": f"{socket.variation_seed:016x}"}
        for socket in reading.sockets
    ]
    return {"sockets": sockets, "next_boundary": reading.next_boundary}


# Spans, not calendar words: friends in one world may be in different time zones.
_HINTS = (
    (60, "any moment now"),
    (10 * 60, "in a few minutes"),
    (3600, "within the hour"),
    (6 * 3600, "in a few hours"),
    (86_400, "within a day"),
    (2 * 86_400, "in a day or two"),
)


def coarse_hint(socket: SocketReading, t: int) -> str:
    """When the socket next changes, too vaguely to be a countdown: "leaves within a day"."""
    left_s = socket.changes_at - t
    when = next((words for limit_s, words in _HINTS if left_s <= limit_s), "days from now")
    return f"{'leaves' if socket.docked else 'arrives'} {when}"
