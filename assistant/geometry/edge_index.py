"""Indexes the sides of shapes by grid square, to test points and lines against them by arithmetic.

One call to shapely costs as much as a hundred sides tried here. An answer of None leaves it to shapely.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.geometry.plane import Point

# These are the indexes of the shapes under a point.
ShapeIds = frozenset[int]
# A segment has two ends, the index of its shape, and whether it bounds an area.
Segment = tuple[float, float, float, float, int, bool]
# A crossing has the share of the way along a line, and the last two items of the segment crossed.
Intersection = tuple[float, int, bool]

SQUARE_SIZE = 2.0
MAX_SEGMENTS_PER_LEG = 250
MAX_CACHED = 4000
EPSILON = 1e-7


class _Square(NamedTuple):
    """One square of the index. `stack` has the shapes under `anchor`, a point in the square."""

    sides: tuple[Segment, ...]
    anchor: Point
    stack: ShapeIds


class SegmentIndex:
    def __init__(
        self,
        ends: NDArray[np.float64],
        owners: NDArray[np.intp],
        are_rims: NDArray[np.bool_],
        exact_stack: Callable[[Point], ShapeIds],
    ) -> None:
        self._sides: list[Segment] = list(
            zip(*ends.reshape(-1, 4).T.tolist(), owners.tolist(), are_rims.tolist(), strict=True)
        )
        self._west, self._north = ((ends.min(axis=1) - EPSILON) // SQUARE_SIZE).T.copy()
        self._east, self._south = ((ends.max(axis=1) + EPSILON) // SQUARE_SIZE).T.copy()
        self._exact_stack = exact_stack
        self._square = lru_cache(MAX_CACHED)(self._build_square)
        self._sides_in = lru_cache(MAX_CACHED)(self._find_sides)

    def stack_at(self, point: Point) -> ShapeIds | None:
        """Finds the shapes under a point, by counting the outlines crossed from its square's anchor."""
        square = self._square(point[0] // SQUARE_SIZE, point[1] // SQUARE_SIZE)
        if square is None or (met := _crossings(square.sides, square.anchor, point)) is None:
            return None
        stack = square.stack
        for _, owner, is_rim in met:
            if is_rim:
                stack ^= {owner}
        return stack

    def intersections(self, start: Point, end: Point) -> list[Intersection] | None:
        west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        sides = self._sides_in(
            west // SQUARE_SIZE, north // SQUARE_SIZE, east // SQUARE_SIZE, south // SQUARE_SIZE
        )
        return None if sides is None else _crossings(sides, start, end)

    def _find_sides(self, west: float, north: float, east: float, south: float) -> tuple[Segment, ...] | None:
        numbers = np.flatnonzero(
            (self._west <= east) & (self._east >= west) & (self._north <= south) & (self._south >= north)
        )
        if len(numbers) > MAX_SEGMENTS_PER_LEG:
            return None
        return tuple([self._sides[number] for number in numbers.tolist()])

    def _build_square(self, column: float, row: float) -> _Square | None:
        """Indexes one square. Its anchor avoids the round figures at which people draw their shapes."""
        sides = self._find_sides(column, row, column, row)
        anchor = ((column + 1 / math.e) * SQUARE_SIZE, (row + 2 / math.pi) * SQUARE_SIZE)
        return None if sides is None else _Square(sides, anchor, self._exact_stack(anchor))


def _crossings(sides: Iterable[Segment], start: Point, end: Point) -> list[Intersection] | None:
    """Finds where a line crosses the sides. Returns None if an end comes too close to be sure."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    met = []
    for ax, ay, bx, by, owner, is_rim in sides:
        # The signs of a, b, first and last say on which side of one line each end of the other lies.
        a, b = across * (ay - y) - down * (ax - x), across * (by - y) - down * (bx - x)
        if (a > EPSILON and b > EPSILON) or (a < -EPSILON and b < -EPSILON):
            continue
        first = (bx - ax) * (y - ay) - (by - ay) * (x - ax)
        last = first + a - b
        if (first > EPSILON and last > EPSILON) or (first < -EPSILON and last < -EPSILON):
            continue
        if min(abs(a), abs(b), abs(first), abs(last)) <= EPSILON:
            return None
        met.append((first / (first - last), owner, is_rim))
    return met
