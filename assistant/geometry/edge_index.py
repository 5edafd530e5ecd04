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
Stack = frozenset[int]
# Two ends, the number of its shape, and whether it bounds an area.
Side = tuple[float, float, float, float, int, bool]
# The share of the way along a leg, and the last two of the side that it crosses there.
Meeting = tuple[float, int, bool]

SQUARE = 2.0
MOST_SIDES_IN_A_LEG = 250
MOST_KEPT = 4000
CLOSE_CALL = 1e-7


class _Square(NamedTuple):
    """`stack` lies under `anchor`, a point in the square."""

    sides: tuple[Side, ...]
    anchor: Point
    stack: Stack


class Squares:
    def __init__(
        self,
        ends: NDArray[np.float64],
        owners: NDArray[np.intp],
        are_rims: NDArray[np.bool_],
        exact_stack: Callable[[Point], Stack],
    ) -> None:
        self._sides: list[Side] = list(
            zip(*ends.reshape(-1, 4).T.tolist(), owners.tolist(), are_rims.tolist(), strict=True)
        )
        self._west, self._north = ((ends.min(axis=1) - CLOSE_CALL) // SQUARE).T.copy()
        self._east, self._south = ((ends.max(axis=1) + CLOSE_CALL) // SQUARE).T.copy()
        self._exact_stack = exact_stack
        self._square = lru_cache(MOST_KEPT)(self._sorted)
        self._sides_in = lru_cache(MOST_KEPT)(self._gathered)

    def stack_at(self, point: Point) -> Stack | None:
        """Each rim on the way from the square's anchor takes us into its area, or out of it."""
        square = self._square(point[0] // SQUARE, point[1] // SQUARE)
        if square is None or (met := _meetings(square.sides, square.anchor, point)) is None:
            return None
        stack = square.stack
        for _, owner, is_rim in met:
            if is_rim:
                stack ^= {owner}
        return stack

    def meetings(self, start: Point, end: Point) -> list[Meeting] | None:
        west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        sides = self._sides_in(west // SQUARE, north // SQUARE, east // SQUARE, south // SQUARE)
        return None if sides is None else _meetings(sides, start, end)

    def _gathered(self, west: float, north: float, east: float, south: float) -> tuple[Side, ...] | None:
        numbers = np.flatnonzero(
            (self._west <= east) & (self._east >= west) & (self._north <= south) & (self._south >= north)
        )
        if len(numbers) > MOST_SIDES_IN_A_LEG:
            return None
        return tuple([self._sides[number] for number in numbers.tolist()])

    def _sorted(self, column: float, row: float) -> _Square | None:
        """The anchor is off the round figures that people draw at."""
        sides = self._gathered(column, row, column, row)
        anchor = ((column + 1 / math.e) * SQUARE, (row + 2 / math.pi) * SQUARE)
        return None if sides is None else _Square(sides, anchor, self._exact_stack(anchor))


def _meetings(sides: Iterable[Side], start: Point, end: Point) -> list[Meeting] | None:
    """The share of the way at which a leg crosses each side. None if an end of either all but touches."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    met = []
    for ax, ay, bx, by, owner, is_rim in sides:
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
        met.append((first / (first - last), owner, is_rim))
    return met
