import math

from hypothesis import given
from hypothesis import strategies as st

from driftlands.rules.geometry import along, clear_distance, facing_of, in_arc, unit
from driftlands.rules.movement import fits, slide
from driftlands.world.ground import cell_at

angles = st.floats(0, math.tau).map(lambda angle: (math.cos(angle), math.sin(angle)))
inside = st.floats(-1.5, 2.5)


class Room:
    """Five cells by five, inside a wall one cell thick, with open ground beyond."""

    @staticmethod
    def solid(cell):
        return max(abs(cell[0]), abs(cell[1])) == 3

    def walkable(self, cell):
        return not self.solid(cell)


@given(inside, inside, angles, st.floats(0, 200))
def test_no_speed_carries_a_body_through_a_wall(x, y, direction, distance):
    x, y = slide(Room().walkable, x, y, *along((0, 0), direction, distance), 0.35)
    assert max(map(abs, cell_at(x, y))) <= 2
    assert fits(Room().walkable, x, y, 0.35)


def test_a_body_slides_along_what_it_meets():
    x, y = slide(Room().walkable, 2.5, 0.5, 1, 1, 0.35)
    assert (round(x, 2), y) == (2.65, 1.5)


@given(inside, inside, angles)
def test_a_shot_ends_on_the_walls_inner_face(x, y, direction):
    end = along((x, y), direction, clear_distance(Room(), (x, y), direction, 100))
    assert math.isclose(max(abs(end[0] - 0.5), abs(end[1] - 0.5)), 2.5)


def test_an_arc_takes_in_any_part_of_a_circle():
    def hits(target, radius):
        return in_arc((0, 0), (1, 0), 2, 90, target, radius)

    assert [hits((2.4, 0), 0.5), hits((1, 1.3), 0.5), hits((-0.2, 0), 0.5)] == [True] * 3
    assert [hits((2.6, 0), 0.5), hits((1, 1.3), 0.1), hits((-1, 0), 0.5)] == [False] * 3


def test_facing_turns_from_east_toward_south_and_no_direction_is_east():
    assert [facing_of(*way) for way in [(1, 0), (0, 1), (-1, 0), (0, -1)]] == [0, 64, 128, 192]
    assert unit(0, 0) == (1, 0)
