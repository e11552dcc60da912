"""What the host holds for its clients."""

from actors.messages import Flush
from driftlands.sim.host import Host
from driftlands.sim.invariants.base import Broken, Invariant
from driftlands.sim.network import Pipe
from driftlands.world.inputs import Submitted

_EVERY_TICKS = 10
_LEEWAY_S = 1.5  # for the heartbeat's period, a stalled host, and looking only now and then


class Bounds(Invariant):
    """Commands in a tick, seats, send queues and dead connections all stay within the config."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._overfull_since_s: dict[Pipe, float] = {}

    def drained(self, flush: Flush) -> None:
        netcode, arrivals = self.content.netcode, flush.inputs.session.arrivals
        if len(arrivals) > netcode.max_envelopes_per_tick:
            senders = [each.connection for each in arrivals if isinstance(each, Submitted)]
            if (
                most := max(map(senders.count, senders), default=0)
            ) > netcode.max_envelopes_per_tick:
                raise Broken("bounds", f"one tick took {most} commands from one connection")
        if len(self.view.seats) > netcode.max_players:
            raise Broken("bounds", f"{len(self.view.seats)} seats are taken")
        if flush.tick % _EVERY_TICKS == 0:
            self._check_pipes(self.host.clock.now_s)

    def _check_pipes(self, now_s: float) -> None:
        netcode, pipes = self.content.netcode, self.host.pipes
        self._overfull_since_s = {
            pipe: self._overfull_since_s.get(pipe, now_s)
            for pipe in pipes
            if pipe.backlog_bytes + pipe.connection.outbox.size > netcode.send_queue_bytes
        }
        if now_s - min(self._overfull_since_s.values(), default=now_s) > (
            netcode.send_stall_s + _LEEWAY_S
        ):
            raise Broken("bounds", "a send queue has stayed over its limit")
        silent_s = now_s - min((pipe.heard_s for pipe in pipes), default=now_s)
        if silent_s > netcode.disconnect_timeout_ms / 1000 + _LEEWAY_S:
            raise Broken("bounds", f"a connection is kept after {silent_s:.1f} s of silence")
