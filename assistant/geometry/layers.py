"""Tagged shapes that lie over one another: which lie under a point, and where a route meets their edges.

A call to shapely costs as much as a hundred sides tried by arithmetic. So the sides are sorted into squares,
as these are asked about, and shapely is left the long legs, the crowded squares and the close calls.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from assistant.geometry.plane import Point

Tag = TypeVar("Tag")
# The numbers of the layers under a point.
Stack = frozenset[int]
# Two ends, the number of its layer, and whether it bounds an area.
Side = tuple[float, float, float, float, int, bool]

SQUARE = 2.0
MOST_SQUARES_KEPT = 1500
MOST_GROUPS_KEPT = 4000
MOST_SQUARES_IN_A_LEG = 25
MOST_SIDES_IN_A_LEG = 250
SIDES_IN_A_RUN = 8
MOST_RUNS_IN_A_SQUARE = 16
CLOSE_CALL = 1e-7


class _Square(NamedTuple):
    """`stack` lies under `anchor`, a point in the square that is on no side."""

    sides: frozenset[Side]
    anchor: Point
    stack: Stack


class Layers(Generic[Tag]):
    def __init__(self, tagged: Sequence[tuple[Tag, BaseGeometry]]) -> None:
        self._tags = [tag for tag, _ in tagged]
        self._shapes = shapely.STRtree([shape for _, shape in tagged])
        self._strokes, self._owners, are_rings = _strokes_of(self._shapes.geometries)
        corners, strokes = shapely.get_coordinates(self._strokes, return_index=True)
        are_joined = strokes[:-1] == strokes[1:]
        self._ends = np.hstack([corners[:-1], corners[1:]])[are_joined]
        strokes = strokes[1:][are_joined]
        self._layers, self._are_rims = self._owners[strokes], are_rings[strokes]
        self._square = lru_cache(MOST_SQUARES_KEPT)(self._sorted_square)
        self._sides_of = lru_cache(MOST_GROUPS_KEPT)(self._sides_of_squares)

    def under(self, points: Sequence[Point]) -> list[list[Tag]]:
        """For each point, in the order given to the layers. A shape includes its edge."""
        return [self.tags_in(stack) for stack in self.stacks_at(points)]

    def tags_in(self, stack: Stack) -> list[Tag]:
        return [self._tags[layer] for layer in sorted(stack)]

    def stacks_at(self, points: Sequence[Point]) -> list[Stack]:
        """By shapely, which is the quicker for many points at once."""
        found: list[list[int]] = [[] for _ in points]
        for point, layer in self._shapes.query(shapely.points(points), "intersects").T.tolist():
            found[point].append(layer)
        return [frozenset(layers) for layers in found]

    def stack_at(self, point: Point) -> Stack:
        """Each edge on the way from the square's anchor takes us into its area, or out of it."""
        square = self._square(point[0] // SQUARE, point[1] // SQUARE)
        if square is None or (met := _meetings(square.sides, square.anchor, point)) is None:
            return self.stacks_at([point])[0]
        stack = square.stack
        for _, layer, is_rim in met:
            if is_rim:
                stack ^= {layer}
        return stack

    def crossings(self, route: Sequence[Point]) -> list[tuple[float, Tag]]:
        """Each distance along a route at which it meets a line or the edge of an area, in no order."""
        found = []
        travelled = 0.0
        for start, end in pairwise(route if self._tags else ()):
            if length := math.dist(start, end):
                sides = self._sides_about(start, end)
                if sides is None or (met := _meetings(sides, start, end)) is None:
                    found += [(travelled + at, tag) for at, tag in self._exact_crossings(start, end)]
                elif met:
                    found += [(travelled + share * length, self._tags[layer]) for share, layer, _ in met]
                travelled += length
        return found

    def _sides_about(self, start: Point, end: Point) -> tuple[Side, ...] | None:
        west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        return self._sides_of(west // SQUARE, north // SQUARE, east // SQUARE, south // SQUARE)

    def _sides_of_squares(
        self, west: float, north: float, east: float, south: float
    ) -> tuple[Side, ...] | None:
        if (east - west + 1) * (south - north + 1) > MOST_SQUARES_IN_A_LEG:
            return None
        sides: set[Side] = set()
        for column, row in product(range(int(west), int(east) + 1), range(int(north), int(south) + 1)):
            square = self._square(float(column), float(row))
            if square is None or len(sides) > MOST_SIDES_IN_A_LEG:
                return None
            sides |= square.sides
        return tuple(sides)

    def _sorted_square(self, column: float, row: float) -> _Square | None:
        """None where it is left to shapely. The anchor is off the round figures that people draw at."""
        west, north = column * SQUARE - CLOSE_CALL, row * SQUARE - CLOSE_CALL
        east, south = (column + 1) * SQUARE + CLOSE_CALL, (row + 1) * SQUARE + CLOSE_CALL
        runs = self._runs.query(shapely.box(west, north, east, south)).tolist()
        if len(runs) > MOST_RUNS_IN_A_SQUARE:
            return None
        sides = frozenset(
            (ax, ay, bx, by, layer, is_rim)
            for run in runs
            for ax, ay, bx, by, layer, is_rim in self._sides_in(run)
            if min(ax, bx) <= east and max(ax, bx) >= west and min(ay, by) <= south and max(ay, by) >= north
        )
        anchor = (west + SQUARE / math.e, north + SQUARE * 2 / math.pi)
        return _Square(sides, anchor, self.stacks_at([anchor])[0])

    def _sides_in(self, run: int) -> Iterator[Side]:
        part = slice(run * SIDES_IN_A_RUN, (run + 1) * SIDES_IN_A_RUN)
        return zip(
            *self._ends[part].T.tolist(),
            self._layers[part].tolist(),
            self._are_rims[part].tolist(),
            strict=True,
        )

    @cached_property
    def _runs(self) -> shapely.STRtree:
        """A box about each run of sides, which is far quicker to build than one about each side."""
        firsts = np.arange(0, 2 * len(self._ends), 2 * SIDES_IN_A_RUN)
        corners = self._ends.reshape(-1, 2)
        least, most = np.minimum.reduceat(corners, firsts), np.maximum.reduceat(corners, firsts)
        return shapely.STRtree(np.asarray(shapely.box(*least.T, *most.T)))

    @cached_property
    def _edges(self) -> shapely.STRtree:
        return shapely.STRtree(self._strokes)

    def _exact_crossings(self, start: Point, end: Point) -> Iterator[tuple[float, Tag]]:
        leg = shapely.linestrings([start, end])
        strokes = self._edges.query(leg, "intersects")
        points, met = shapely.get_coordinates(
            shapely.intersection(leg, self._strokes[strokes]), return_index=True
        )
        for point, layer in zip(points.tolist(), self._owners[strokes[met]].tolist(), strict=True):
            yield math.dist(start, point), self._tags[layer]


def _meetings(sides: Iterable[Side], start: Point, end: Point) -> list[tuple[float, int, bool]] | None:
    """The share of the way at which a leg crosses each side. None if an end of either all but touches."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    met = []
    for ax, ay, bx, by, layer, is_rim in sides:
        # Each of these four is the side of a line on which an end of the other lies, by its sign.
        a, b = across * (ay - y) - down * (ax - x), across * (by - y) - down * (bx - x)
        if (a > CLOSE_CALL and b > CLOSE_CALL) or (a < -CLOSE_CALL and b < -CLOSE_CALL):
            continue
        first = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        last = first + a - b
        if (first > CLOSE_CALL and last > CLOSE_CALL) or (first < -CLOSE_CALL and last < -CLOSE_CALL):
            continue
        if min(abs(a), abs(b), abs(first), abs(last)) <= CLOSE_CALL:
            return None
        met.append((first / (first - last), layer, is_rim))
    return met


def _strokes_of(
    shapes: NDArray[np.object_],
) -> tuple[NDArray[np.object_], NDArray[np.intp], NDArray[np.bool_]]:
    """Every ring and line, with the number of its shape and whether it is a ring."""
    # A mended polygon can be a collection that holds a multipolygon.
    wholes, owners = shapely.get_parts(shapes, return_index=True)
    parts, within = shapely.get_parts(wholes, return_index=True)
    rings, ringed = shapely.get_rings(parts, return_index=True)
    lines = np.flatnonzero(shapely.get_dimensions(parts) == 1)
    strokes = np.concatenate([rings, parts[lines]])
    return strokes, owners[within[np.concatenate([ringed, lines])]], np.arange(len(strokes)) < len(rings)
