import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.geometry.plane import (
    EDGES,
    INWARD,
    Bounds,
    heading,
    point_along,
    route_length,
    stretches_within,
    toward,
)

BOARD = Bounds(48, 36)
ROUTE = [(0, 0), (3, 4), (3, 4), (3, 10)]
POINTS = st.tuples(st.integers(0, 40), st.integers(0, 40)).map(lambda point: (point[0] / 4, point[1] / 4))


@pytest.mark.parametrize(
    ("end", "degrees"),
    [((0, -1), 0), ((1, -1), 45), ((1, 0), 90), ((0, 1), 180), ((-1, 0), 270), ((-1e-9, -1), 0)],
)
def test_a_heading_is_clockwise_from_north(end, degrees):
    assert heading((0, 0), end) == degrees


def test_toward_stops_at_the_end():
    assert [toward((0, 0), (6, 8), distance) for distance in (0, 5, 99)] == [(0, 0), (3, 4), (6, 8)]
    assert toward((1, 1), (1, 1), 0) == (1, 1)


def test_a_route_is_measured_leg_by_leg():
    assert route_length(ROUTE) == 11
    assert [point_along(ROUTE, distance) for distance in (2.5, 5, 7, 99)] == [
        (1.5, 2),
        (3, 4),
        (3, 6),
        (3, 10),
    ]


@pytest.mark.parametrize(
    ("route", "stretches"),
    [
        ([(-10, 3), (10, 3)], [(6, 14)]),
        ([(-10, 5), (10, 5)], [(10, 10)]),
        ([(-10, 5.01), (10, 5.01)], []),
        ([(6, 0), (10, 0)], []),
        ([(0, 0), (10, 0), (0, 0)], [(0, 5), (15, 20)]),
        ([(1, 1), (1, 1)], [(0, 0)]),
    ],
)
def test_the_stretches_of_a_route_inside_a_circle(route, stretches):
    assert stretches_within(route, (0, 0), 5) == [pytest.approx(stretch) for stretch in stretches]


@settings(deadline=None, derandomize=True)
@given(route=st.lists(POINTS, min_size=2, max_size=4, unique=True), centre=POINTS, radius=st.integers(1, 6))
def test_a_route_meets_a_circle_when_shapely_says_so_and_enters_on_it(route, centre, radius):
    stretches = stretches_within(route, centre, radius)
    assert bool(stretches) == (shapely.LineString(route).distance(shapely.Point(centre)) <= radius + 1e-9)
    if stretches and math.dist(route[0], centre) > radius:
        assert math.dist(point_along(route, stretches[0][0]), centre) == pytest.approx(radius)


def test_a_board_holds_its_edges_and_clamps_what_is_beyond():
    assert [BOARD.holds(point) for point in ((0, 0), (48, 36), (48.01, 1), (1, -0.01))] == [
        True,
        True,
        False,
        False,
    ]
    assert [BOARD.clamp(point) for point in ((-1, 40), (50, -1))] == [(0, 36), (48, 0)]


@pytest.mark.parametrize(
    ("edge", "length", "point"),
    list(zip(EDGES, [48, 36, 48, 36], [(10, 2), (46, 10), (10, 34), (2, 10)], strict=True)),
)
def test_a_point_is_found_along_and_in_from_each_edge(edge, length, point):
    assert (BOARD.length_of(edge), BOARD.point(edge, 10, 2)) == (length, point)
    assert (BOARD.along(edge, point), BOARD.depth(edge, point)) == (10, 2)
    assert heading(BOARD.nearest_on(edge, point), point) == INWARD[edge]


@pytest.mark.parametrize(
    ("start", "end", "crossing"),
    [
        ((2, 10), (-2, 14), ("west", (0, 12))),
        ((46, 35), (50, 39), ("south", (47, 36))),
        ((5, 0), (5, -1), ("north", (5, 0))),
    ],
)
def test_a_way_off_the_board_crosses_the_first_edge_that_it_meets(start, end, crossing):
    assert BOARD.crossing(start, end) == crossing
