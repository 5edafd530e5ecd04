import shapely

from assistant.geometry.layers import Layers
from assistant.geometry.plane import part_of_route

RING = shapely.box(0, 0, 10, 10).difference(shapely.box(4, 4, 6, 6))
LAYERS = Layers([("ring", RING), ("strip", shapely.box(8, 0, 12, 10))])


def test_what_lies_under_a_point_comes_from_the_bottom_up():
    assert LAYERS.under([(9, 1), (5, 5), (0, 0)]) == [["ring", "strip"], [], ["ring"]]


def test_a_route_meets_outer_and_inner_edges_on_each_leg():
    crossings = LAYERS.crossings([(5, -1), (5, 5), (5, 5), (9, 5)])
    assert sorted(crossings) == [(1, "ring"), (5, "ring"), (7, "ring"), (9, "strip")]


def test_part_of_a_route_keeps_the_corners_between():
    assert part_of_route([(0, 0), (4, 0), (4, 4), (0, 4)], 1, 6) == ((1, 0), (4, 0), (4, 2))
