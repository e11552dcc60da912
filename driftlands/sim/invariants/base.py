"""The shape of an invariant."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from actors.messages import Flush
from driftlands.sim.host import Host

_DIFFERENCES_SHOWN = 3


class Broken(Exception):
    def __init__(self, invariant: str, detail: str) -> None:
        self.invariant, self.detail = invariant, detail


class Invariant(ABC):
    """Made when a world opens or restarts, and shown each drain once it has been delivered."""

    def __init__(self, host: Host) -> None:
        self.host, self.view, self.content = host, host.view, host.content

    @abstractmethod
    def drained(self, flush: Flush) -> None:
        """Raises Broken."""


def differences(found: Mapping[Any, Any], expected: Mapping[Any, Any]) -> str:
    keys = [key for key in {**expected, **found} if found.get(key) != expected.get(key)]
    return "; ".join(
        f"{key!r} is {found.get(key)}, not {expected.get(key)}" for key in keys[:_DIFFERENCES_SHOWN]
    )
