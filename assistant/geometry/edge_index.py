"""The sides of some shapes, sorted into squares as these are asked about, and tried by arithmetic.

One call to shapely costs as much as a hundred sides tried here. An answer of None leaves it to shapely.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.geometry.plane import Point

# The numbers of the shapes under a point.
ShapeIds = frozenset[int]
# Two ends, the number of its shape, and whether it bounds an area.
Segment = tuple[float, float, float, float, int, bool]
# The share of the way along a leg, and the last two of the side that it crosses there.
Intersection = tuple[float, int, bool]

SQUARE_SIZE = 2.0
MAX_SEGMENTS_PER_LEG = 250
MAX_CACHED = 4000
EPSILON = 1e-7


class _Square(NamedTuple):
    """`stack` lies under `anchor`, a point in the square."""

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
        self._square = lru_cache(MAX_CACHED)(self._sorted)
        self._sides_in = lru_cache(MAX_CACHED)(self._gathered)

    def stack_at(self, point: Point) -> ShapeIds | None:
        """Each rim on the way from the square's anchor takes us into its area, or out of it."""
        square = self._square(point[0] // SQUARE_SIZE, point[1] // SQUARE_SIZE)
        if square is None or (met := _meetings(square.sides, square.anchor, point)) is None:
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
        return None if sides is None else _meetings(sides, start, end)

    def _gathered(self, west: float, north: float, east: float, south: float) -> tuple[Segment, ...] | None:
        numbers = np.flatnonzero(
            (self._west <= east) & (self._east >= west) & (self._north <= south) & (self._south >= north)
        )
        if len(numbers) > MAX_SEGMENTS_PER_LEG:
            return None
        return tuple([self._sides[number] for number in numbers.tolist()])

    def _sorted(self, column: float, row: float) -> _Square | None:
        """The anchor is off the round figures that people draw at."""
        sides = self._gathered(column, row, column, row)
        anchor = ((column + 1 / math.e) * SQUARE_SIZE, (row + 2 / math.pi) * SQUARE_SIZE)
        return None if sides is None else _Square(sides, anchor, self._exact_stack(anchor))


def _meetings(sides: Iterable[Segment], start: Point, end: Point) -> list[Intersection] | None:
    """The share of the way at which a leg crosses each side. None if an end of either all but touches."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    met = []
    for ax, ay, bx, by, owner, is_rim in sides:
        # Each of these four is the side of a line on which an end of the other lies, by its sign.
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
