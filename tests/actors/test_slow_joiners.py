"""A joiner who is making progress finishes, however long it takes. One who is not is let go."""

import math

import pytest
import trio

from driftlands.client import connection
from driftlands.client.client import Client
from driftlands.client.core import ClientCore
from tests.actors.test_session_delivery import add_gear_rows
from tests.support.stage import JOIN_CODE, Stage, key_for
from transport.records import Close
from transport.websocket import PeerGone

KBIT = 1000 / 8


def knock_on_a_large_world(rows, bytes_per_s):
    stage = Stage()
    add_gear_rows(stage, rows)
    ada = ClientCore(key_for("Ada"), "Ada", JOIN_CODE)
    return stage, ada, stage.connect(ada, bytes_per_s=bytes_per_s)


@pytest.mark.parametrize(
    ("rows", "bytes_per_s", "outlasts"),
    [
        (8_000, 512 * KBIT, "send_stall_s"),
        (8_000, 128 * KBIT, "ready_timeout_s"),
        (100_000, math.inf, "send_stall_s"),
    ],
)
def test_a_joiner_who_reads_steadily_gets_in(rows, bytes_per_s, outlasts):
    stage, ada, wire = knock_on_a_large_world(rows, bytes_per_s)
    stage.until(lambda: ada.ready or wire.close, within_s=120)
    assert wire.close is None
    assert stage.now_s > getattr(stage.content.netcode, outlasts)
    stage.until(lambda: not wire.down)
    stage.assert_mirrors_the_host(ada)


def test_a_joiner_who_stops_half_way_is_closed_as_too_slow():
    stage, _, wire = knock_on_a_large_world(8_000, 512 * KBIT)
    stage.wait(2)
    wire.stalled = True
    stage.wait(stage.content.netcode.send_stall_s + 1)
    assert wire.close == Close.TOO_SLOW


class Trickle:
    """A peer that gives one of these messages every ten seconds."""

    def __init__(self, messages):
        self.messages = list(messages)

    async def receive(self):
        await trio.sleep(10)
        if not self.messages:
            raise PeerGone(Close.KICKED, "")
        return self.messages.pop(0)


async def test_the_python_client_waits_for_as_long_as_its_join_keeps_coming(autojump_clock):
    stage, first, wire = knock_on_a_large_world(2_000, math.inf)
    stage.until(lambda: first.has_snapshot)
    ada = Client(key_for("Ada"), "Ada", JOIN_CODE)
    ada.open(0)
    ending = await connection._Driver(ada, "", 0, 0, None)._listen(Trickle(wire.received))
    assert ada.has_snapshot and ending.code == Close.KICKED
