"""The host serves whoever has done no wrong."""

from collections.abc import Iterable

from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken
from driftlands.sim.players import Player
from transport.records import Close

_BLAMELESS = (Close.KEY_IN_USE, Close.SEAT_TAKEN, Close.WORLD_FULL)


def check_service(host: Host, players: Iterable[Player]) -> None:
    """Unlike the other invariants, this one holds between drains too."""
    if host.world.supervisor.failed:
        raise Broken("service", "the world was given up")
    if not host.is_awake and host.world.session.has_work:
        raise Broken("service", "the world is asleep, with someone at its door")
    for player in players:
        pipe = player.pipe
        if pipe and pipe.close and not pipe.excused and pipe.close not in _BLAMELESS:
            raise Broken("service", f"{pipe.client.name} was dropped as {pipe.close.name}")
