import math

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.geometry.outlines import (
    Silhouette,
    disc,
    first_touch,
    front_of,
    place_shape,
    rectangle,
    smoothed,
    swept_area,
)
from assistant.geometry.plane import toward

SQUARE = shapely.Polygon(rectangle(2, 2))
KITE = shapely.Polygon([(0, -1), (1, 0), (0, 3), (-1, 0)])
FORK = shapely.Polygon([(-2, -2), (-1, -2), (-1, 0), (1, 0), (1, -2), (2, -2), (2, 1), (-2, 1)])


def test_outlines_are_drawn_about_the_origin():
    assert shapely.Polygon(rectangle(2, 6)).bounds == (-1, -3, 1, 3)
    assert [math.hypot(*corner) for corner in disc(4)] == pytest.approx([2] * 24)


@pytest.mark.parametrize(
    ("facing", "bounds"), [(0, (9, 19, 11, 23)), (90, (7, 19, 11, 21)), (180, (9, 17, 11, 21))]
)
def test_a_placed_outline_turns_clockwise_about_its_position(facing, bounds):
    assert place_shape(KITE, (10, 20), facing).bounds == pytest.approx(bounds)


def test_the_front_is_what_lies_ahead_of_the_position():
    assert front_of(KITE).equals(shapely.Polygon([(0, -1), (1, 0), (-1, 0)]))


def test_a_smoothed_line_keeps_its_ends_and_cuts_its_corner():
    line = smoothed([(0, 0), (8, 0), (8, 8)], closed=False)
    assert (line[0], line[-1]) == ((0, 0), (8, 8))
    assert shapely.LineString(line).distance(shapely.Point(8, 0)) > 1


def test_a_smoothed_area_stays_inside_its_corners():
    area = shapely.Polygon(smoothed(rectangle(2, 2), closed=True))
    assert (area.is_valid, SQUARE.covers(area), 3 < area.area < 3.5) == (True, True, True)


@pytest.mark.parametrize(
    ("shape", "end", "area"),
    [(SQUARE, (0, 0), 4), (SQUARE, (5, 0), 14), (SQUARE, (3, 3), 16), (FORK, (0, -1), 12)],
)
def test_a_sweep_covers_just_the_ground_passed_over(shape, end, area):
    assert shapely.union_all(swept_area(shape, (0, 0), end)).area == pytest.approx(area)


@pytest.mark.parametrize(
    ("shape", "obstacle", "distance"),
    [
        (KITE, shapely.box(-5, -6, 5, -5), 4),
        (SQUARE, shapely.Polygon([(0, -4), (0.1, -5), (-0.1, -5)]), 3),
        (FORK, shapely.box(-0.5, -6, 0.5, -5), 5),
        (SQUARE, shapely.box(0, 0, 3, 3), 0),
        (SQUARE, shapely.box(1.01, -6, 3, -5), None),
        (SQUARE, shapely.box(-1, -13, 1, -11.01), None),
        (SQUARE, shapely.box(-1, 2, 1, 3), None),
    ],
    ids=["corner on side", "side on corner", "between prongs", "at once", "beside", "beyond", "behind"],
)
def test_how_far_a_shape_slides_north_before_it_touches(shape, obstacle, distance):
    assert first_touch(shape, (0, 0), (0, -10), obstacle) == distance


@settings(deadline=None, derandomize=True, max_examples=60)
@given(facing=st.integers(0, 359), east=st.integers(-30, 30), turned=st.integers(0, 89))
def test_the_first_touch_agrees_with_sliding_in_small_steps(facing, east, turned):
    obstacle = place_shape(SQUARE, (east / 10 + 0.013, -6), turned)
    distance = first_touch(place_shape(KITE, (0, 0), facing), (0, 0), (0, -10), obstacle)

    def gap_after(slid):
        return place_shape(KITE, toward((0, 0), (0, -10), slid), facing).distance(obstacle)

    assert all(
        gap_after(step / 5) > 0 for step in range(50) if distance is None or step / 5 < distance - 1e-6
    )
    assert distance is None or gap_after(distance) < 1e-6


spots = st.tuples(*[st.integers(-60, 60).map(lambda tenths: tenths / 10)] * 2)


@settings(deadline=None, derandomize=True, max_examples=200)
@given(st.sampled_from([SQUARE, KITE, FORK]), spots, st.integers(0, 359), spots, spots)
def test_a_silhouette_is_never_clear_by_more_than_its_true_distance(shape, at, facing, start, end):
    for way in ((start, end), (start, start)):
        gap = place_shape(shape, at, facing).distance(shapely.MultiPoint(way).convex_hull)
        assert not Silhouette(shape).is_clear_of(at, facing, *way, gap)


@pytest.mark.parametrize("way", [((10, 22), (10, 22)), ((0, 18), (20, 18)), ((11, 25), (15, 17))])
def test_a_silhouette_is_clear_of_what_passes_beside_it(way):
    assert Silhouette(KITE).is_clear_of((10, 20), 90, *way, 0.5)


PRONGS = front_of(shapely.Polygon([*FORK.exterior.coords[:-3], (2, 0), (3, 0), (3, 1), (-2, 1)]))
shapes = st.sampled_from([SQUARE, KITE, FORK, PRONGS, shapely.Polygon(disc(1))])


@settings(deadline=None, derandomize=True, max_examples=200)
@given(shapes, shapes, spots, spots, st.integers(0, 359), st.integers(0, 359))
def test_the_first_touch_is_that_of_shapelys_rays(shape, other, at, end, facing, turned):
    shape, obstacle = (
        place_shape(shape, (0, 0), facing),
        place_shape(other, (at[0] + 0.013, at[1] + 0.007), turned),
    )
    hits = [0] * shape.intersects(obstacle)
    for moving, still, sign in ((shape, obstacle, 1), (obstacle, shape, -1)):
        for x, y in shapely.get_coordinates(moving):
            hit = shapely.LineString([(x, y), (x + sign * end[0], y + sign * end[1])]).intersection(still)
            hits += [] if hit.is_empty else [hit.distance(shapely.Point(x, y))]
    assert first_touch(shape, (0, 0), end, obstacle) == pytest.approx(min(hits, default=None))


@pytest.mark.parametrize("facing", [0, 90, 180, 270])
def test_sides_that_only_graze_still_touch(facing):
    assert first_touch(
        place_shape(SQUARE, (0, 0), facing), (0, 0), (0, -10), shapely.box(1, -6, 3, -5)
    ) == pytest.approx(4)
