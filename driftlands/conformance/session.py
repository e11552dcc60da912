"""A join and a minute of play among bots, as one client heard it from the real host."""

import math
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from actors.messages import Flush
from driftlands.client.core import KEY_BYTES, ClientCore
from driftlands.client.errors import NoPath
from driftlands.client.routes import Route
from driftlands.config_files import load_content
from driftlands.conformance.state import host_state
from driftlands.sim.host import Host
from driftlands.sim.rig import Rig
from driftlands.sim.scenario import JOIN_CODE
from transport import codec
from transport.records import OutcomeRecord, State

_SEED, _OTHERS, _RTT_S = 1, 2, 0.1
_PLAY_S, _CHECK_EVERY_S = 60, 5
_SHORT_TIDE = {"window_s": 44, "gap_s": 12, "preload_lead_s": 3, "eviction_grace_s": 2}
_LATER_KIND = 250


def session_script() -> dict[str, Any]:
    """Each step's `expect` is read from the host's tables, and not from any client's."""
    content = load_content(overrides={"tide": _SHORT_TIDE})
    rig, listener = Rig(content, _SEED), _Listener()
    ticks = content.netcode.ticks

    def drained(flush: Flush) -> None:
        if listener.ready and flush.tick % ticks(_CHECK_EVERY_S) == 0:
            state = host_state(host.view, listener.player_id.hex())
            pipe.down.follow(partial(listener.end_step, ticks=0, expect=state))

    rig.install_world()
    host = Host(content, rig.disk, rig.clock, drained, watch=lambda message: None)
    pipe = host.accept(listener, rig.dice)
    pipe.set_delay(_RTT_S, jitter_s=0)
    for _ in range(ticks(_PLAY_S + 1)):
        rig.clock.advance()
        pipe.carry_down()
        listener.gather()
        listener.step(rig.clock.now_s)
        listener.end_step(ticks=1)
        pipe.send_outgoing()
        for other in rig.bots[:_OTHERS]:
            other.act(host, rig.clock.now_s)
        host.run_ticks()
        host.run_disk()
    return {
        "name": "a join and a minute of play",
        "tick_rate": content.netcode.tick_rate,
        "tolerance": 0,
        "steps": listener.steps,
    }


class _Listener(ClientCore):
    """Harvests, and writes down what it hears."""

    def __init__(self) -> None:
        super().__init__(b"\xff" * KEY_BYTES, "Listener", JOIN_CODE)
        self.steps: list[dict[str, Any]] = []
        self._heard: list[bytes] = []
        self._route: Route | None = None

    def gather(self) -> None:
        if not (self.ready and (nodes := self.mirror.nodes())):
            return
        node = min(nodes, key=lambda each: math.dist(each.position, self.body.position))
        if not self._route or self._route.goal != node.position:
            self._route = Route(self, node.position, within=1)
        with suppress(NoPath):
            if self._route.steer():
                self.harvest(node)

    def receive(self, message: bytes, now_s: float) -> None:
        self._heard.append(message)
        super().receive(message, now_s)

    def end_step(self, **rest: object) -> None:
        heard = map(_from_a_later_host, self._heard) if "expect" in rest else self._heard
        self.steps.append({"receive": [message.hex() for message in heard], **rest})
        self._heard = []


def _from_a_later_host(message: bytes) -> bytes:
    """The same, behind a record, an outcome and a run of rows that no client knows."""
    unknown = bytes([_LATER_KIND, 3, 0]) + b"new"
    records = [
        replace(record, runs=unknown + record.runs) if isinstance(record, State) else record
        for record in (OutcomeRecord(_LATER_KIND, 0, b"new"), *codec.decode_host_message(message))
    ]
    return unknown + b"".join(map(codec.encode_record, records))
