"""What the host holds for its clients."""

from collections import Counter

from actors.messages import Flush
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.sim.network import Pipe
from driftlands.world.inputs import Submitted

_EVERY_TICKS = 10


class Bounds(Invariant):
    """Commands in a tick, seats, send queues and dead connections all stay within the config."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._overfull: dict[Pipe, tuple[int, float]] = {}  # its least size since, and when

    def drained(self, flush: Flush) -> None:
        netcode, arrivals = self.content.netcode, flush.inputs.session.arrivals
        if len(arrivals) > netcode.max_envelopes_per_tick:
            senders = Counter(each.connection for each in arrivals if isinstance(each, Submitted))
            if (most := max(senders.values(), default=0)) > netcode.max_envelopes_per_tick:
                raise Broken("bounds", f"one tick took {most} commands from one connection")
        if len(self.view.seats) > netcode.max_players:
            raise Broken("bounds", f"{len(self.view.seats)} seats are taken")
        if self._overfull or flush.tick % _EVERY_TICKS == 0:
            self._check_pipes(self.host.clock.now_s)

    def _check_pipes(self, now_s: float) -> None:
        netcode, pipes = self.content.netcode, self.host.pipes
        sizes = {pipe: pipe.backlog_bytes + each.outbox.size for pipe, each in pipes.items()}
        self._overfull = {
            pipe: min(self._overfull.get(pipe, (size, now_s)), (size, now_s))
            for pipe, size in sizes.items()
            if size > netcode.send_queue_bytes
        }
        stuck_s = max((now_s - at_s for _, at_s in self._overfull.values()), default=0)
        if stuck_s > netcode.send_stall_s:
            raise Broken(
                "bounds", f"a send queue over its limit has not shrunk for {stuck_s:.1f} s"
            )
        silent_s = now_s - min((pipe.heard_s for pipe in pipes), default=now_s)
        if silent_s * 1000 > netcode.disconnect_timeout_ms + netcode.heartbeat_ms:
            raise Broken("bounds", f"a connection is kept after {silent_s:.1f} s of silence")
