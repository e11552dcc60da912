"""How a land is tied to home: the causeway, and the turn from a land's own frame to the world."""

from driftlands.content.definitions import Cell, Socket

_FORWARD = {"east": (1, 0), "west": (-1, 0), "north": (0, -1), "south": (0, 1)}


def causeway_cells(socket: Socket) -> tuple[Cell, ...]:
    """A walkway three cells wide, from `position` to `landing`: on the diagonal, then straight.

    It reaches one cell past each end, so it may overlap home, whose own terrain wins.
    """
    (x, y), (end_x, end_y) = socket.position, socket.landing
    cells = set()
    for step in range(max(abs(end_x - x), abs(end_y - y)) + 1):
        middle_x, middle_y = _toward(x, end_x, step), _toward(y, end_y, step)
        cells |= {(middle_x + dx, middle_y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return tuple(sorted(cells))


def to_world(socket: Socket, ahead: int, aside: int) -> Cell:
    """The cell `ahead` of the landing and `aside` to the right, for someone leaving home."""
    dx, dy = _FORWARD[socket.facing]
    return socket.landing[0] + ahead * dx - aside * dy, socket.landing[1] + ahead * dy + aside * dx


def _toward(start: int, end: int, steps: int) -> int:
    return start + max(-steps, min(steps, end - start))
