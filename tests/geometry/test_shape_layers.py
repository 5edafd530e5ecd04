import math
from itertools import pairwise

import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.geometry.plane import part_of_route
from assistant.geometry.shape_layers import MAX_INDEXED_CORNERS, ShapeLayers

RING = shapely.box(0, 0, 10, 10).difference(shapely.box(4, 4, 6, 6))
LAYERS = ShapeLayers([("ring", RING), ("strip", shapely.box(8, 0, 12, 10))])


def test_what_lies_under_a_point_comes_from_the_bottom_up():
    assert LAYERS.under([(9, 1), (5, 5), (0, 0)]) == [["ring", "strip"], [], ["ring"]]


def test_a_route_meets_outer_and_inner_edges_on_each_leg():
    crossings = LAYERS.crossings([(5, -1), (5, 5), (5, 5), (9, 5)])
    assert sorted(crossings) == [(1, "ring"), (5, "ring"), (7, "ring"), (9, "strip")]


def test_part_of_a_route_keeps_the_corners_between():
    assert part_of_route([(0, 0), (4, 0), (4, 4), (0, 4)], 1, 6) == ((1, 0), (4, 0), (4, 2))


# Whole and half inches make corners, legs and squares meet exactly; hundredths are what a finger gives.
figures = st.one_of(st.integers(-2, 20).map(lambda n: n / 2), st.integers(-100, 1000).map(lambda n: n / 100))
points = st.tuples(figures, figures)
areas = st.lists(points, min_size=3, max_size=7, unique=True).map(
    lambda corners: shapely.make_valid(shapely.Polygon(corners))
)
lines = st.lists(points, min_size=2, max_size=5, unique=True).map(shapely.LineString)
crowded = points.map(lambda centre: shapely.Point(centre).buffer(0.9, quad_segs=100))
boards = st.lists(st.one_of(areas, lines, crowded, st.just(RING)), max_size=5)


@settings(deadline=None, derandomize=True, max_examples=150)
@given(boards, st.lists(points, min_size=5, max_size=20))
def test_the_stack_at_a_point_is_what_shapely_finds(shapes, spots):
    layers = ShapeLayers(list(enumerate(shapes)))
    for spot in (*spots, *map(tuple, shapely.get_coordinates(shapes)[:20].tolist())):
        expected = {number for number, shape in enumerate(shapes) if shape.intersects(shapely.Point(spot))}
        assert layers.stack_at(spot) == expected


def strokes_of(shape):
    if hasattr(shape, "geoms"):
        return [stroke for part in shape.geoms for stroke in strokes_of(part)]
    return [shape.exterior, *shape.interiors] if shape.area else [shape]


@settings(deadline=None, derandomize=True, max_examples=150)
@given(boards, st.lists(points, min_size=2, max_size=8, unique=True))
def test_the_crossings_of_a_leg_are_what_shapely_finds(shapes, route):
    layers = ShapeLayers(list(enumerate(shapes)))
    for leg in pairwise(route):
        expected = {
            (round(math.dist(leg[0], point), 6), number)
            for number, shape in enumerate(shapes)
            for stroke in strokes_of(shape)
            for point in shapely.get_coordinates(shapely.LineString(leg).intersection(stroke))
        }
        assert {(round(at, 6), number) for at, number in layers.crossings(leg)} == expected


def test_a_board_too_fine_to_sort_gives_the_same_answers():
    layers = ShapeLayers([("ring", RING.segmentize(40 / MAX_INDEXED_CORNERS))])
    assert (layers.stack_at((1, 1)), layers.stack_at((5, 5))) == ({0}, set())
    assert sorted(layers.crossings([(5, -1), (5, 5)])) == [(1, "ring"), (5, "ring")]
