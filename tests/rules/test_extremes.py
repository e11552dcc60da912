"""Whatever the wire can carry, the drain answers it and the flush can be encoded."""

from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftlands.world import commands as c
from driftlands.world.outcomes import MapMarked, SparkFired
from driftlands.world.reasons import Reason
from tests.support.scenes import Scene, pinned
from transport.layout import layout_of
from transport.records import Pose

EDGE = 440
FAR_REACHING = {
    "home": {"world_half_extent": EDGE},
    "frames": {"harpooner": {"band": {"range": 10, "speed": 10, "cooldown": 0.1}}},
    "sparks": {name: {"range": 64} for name in ("hook", "wisp", "vortex", "beam", "blast")},
}
F32_MAX, F32_TINY = 3.4028234663852886e38, 1.401298464324817e-45
floats = st.floats(width=32, allow_nan=False, allow_infinity=False) | st.sampled_from(
    [0.0, 1.0, -1.0, EDGE, -EDGE, F32_MAX, -F32_MAX, F32_TINY]
)
places = st.floats(-EDGE, EDGE, width=32) | st.sampled_from([EDGE, -EDGE, 0.5, 39.5])


def numbers(low, high):
    return st.sampled_from([low, high, 0, 1, 2, 3]) | st.integers(low, high)


_FIELDS = {
    "u8": numbers(0, 2**8 - 1),
    "u16": numbers(0, 2**16 - 1),
    "u32": numbers(0, 2**32 - 1),
    "i32": numbers(-(2**31), 2**31 - 1),
    "f32": floats,
    "bool": st.booleans(),
    "raw": st.binary(min_size=16, max_size=16),
}


def any_of(cls):
    return st.builds(cls, *(_FIELDS[field["type"]] for field in layout_of(cls).describe()))


any_pose = st.builds(Pose, places, places, floats, floats, st.just(0), _FIELDS["u8"])


@given(st.tuples(*(st.tuples(any_pose, any_of(cls)) for cls in get_args(c.Command))))
def test_any_pose_and_any_command_of_each_kind_leave_the_world_running(moves):
    scene = Scene(pinned(**FAR_REACHING), enemies=[("husk", 40, 0)], nodes=[("boulder", 38, 0)])
    ada = scene.join()
    scene.give(ada, driftwood=50, stone=50, fibre=20)
    scene.build("chest", 2, 2, stone=5)
    tickets = []
    for pose, command in moves:
        ada.send(pose)
        tickets.append(ada.submit(command))
        scene.step()
    scene.wait(0.5)
    for ticket in tickets:
        swing = ticket.command if isinstance(ticket.command, c.StrikeResolve) else None
        assert ticket.answered or not (swing.aim_x or swing.aim_y)
    scene.assert_mirrors_the_host(ada)


@pytest.mark.parametrize("spark", ["hook", "wisp", "vortex", "beam", "blast", "blink"])
@pytest.mark.parametrize(
    ("x", "y", "aim_x", "aim_y"),
    [
        (EDGE, 0, F32_MAX, F32_MAX),
        (EDGE, EDGE, 1e6, 0),
        (-EDGE + 1, 20, -1e6, 2e6),
        (100, -EDGE, F32_TINY, -F32_MAX),
        (30, 0, F32_TINY, 0),
    ],
)
def test_a_spark_stops_at_the_worlds_edge_and_keeps_its_direction(spark, x, y, aim_x, aim_y):
    scene = Scene(pinned(**FAR_REACHING))
    ada = scene.join()
    scene.accepted(ada.socket(0, spark))
    scene.step()
    ada.send(Pose(x, y, aim_x, aim_y, 0, 0))
    scene.accepted(ada.submit(c.FireSpark(0, 1)))
    (fired,) = scene.heard(ada, SparkFired)
    assert max(abs(fired.to_x), abs(fired.to_y)) <= EDGE
    if aim_x != F32_TINY:
        assert fired.to_y - y == pytest.approx((fired.to_x - x) * aim_y / aim_x, abs=0.05)
    scene.wait(1)
    scene.assert_mirrors_the_host(ada)


def test_a_mark_may_be_on_the_edge_but_not_past_it():
    scene = Scene(pinned(**FAR_REACHING))
    ada = scene.join()
    assert scene.refusal(ada.mark(0, -F32_MAX)) == Reason.OutOfRange
    scene.accepted(ada.mark(EDGE, -EDGE))
    assert scene.heard(ada, MapMarked) == [MapMarked(EDGE, -EDGE)]
