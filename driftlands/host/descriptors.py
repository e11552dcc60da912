"""Shares out the process's file descriptors, so that a save always finds one free."""

import sys
from typing import NamedTuple

# The standard streams, listeners, trio's own, the log, a recording and a page being served.
_FOR_THE_PROCESS = 32
# Its lock, and the files that one save has open at once.
_FOR_A_WORLD = 3
_LEAST_CONNECTIONS = 32

TOO_FEW = (
    "This process may not open enough files to host another world and save it. "
    "Raise the limit (`ulimit -n`, or LimitNOFILE under systemd), or host fewer worlds."
)


class Shares(NamedTuple):
    """How many worlds may be opened, and how many connections held."""

    worlds: int
    connections: int


def share_out(worlds: int, connections: int) -> Shares:
    """Raise the soft limit to what these need, or as near as allowed, and fit them into it."""
    spare = _raise_limit(_FOR_THE_PROCESS + _FOR_A_WORLD * worlds + connections) - _FOR_THE_PROCESS
    worlds = min(worlds, max(0, spare - min(connections, _LEAST_CONNECTIONS)) // _FOR_A_WORLD)
    return Shares(worlds, min(connections, spare - _FOR_A_WORLD * worlds))


def _raise_limit(wanted: int) -> int:
    if sys.platform == "win32":  # where sockets are not descriptors, and 8,192 files may be open
        return wanted
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if each == resource.RLIM_INFINITY else each for each in limits)
    if soft < (raised := min(wanted, hard)):
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, limits[1]))
        except (OSError, ValueError):  # macOS has a ceiling of its own, under "unlimited"
            return soft
    return raised
