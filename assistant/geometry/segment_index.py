"""Indexes shapes' segments by grid square, to test points and lines against them faster than shapely.

One call to shapely costs as much as trying a hundred segments here. None means that shapely must decide.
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
    """One square of the spatial index. `stack` has the shapes that cover `anchor`, a point in the square."""

    segments: tuple[Segment, ...]
    anchor: Point
    stack: ShapeIds


class SegmentIndex:
    """A spatial index of the straight segments that make up some shapes' outlines and lines."""

    def __init__(
        self,
        ends: NDArray[np.float64],
        owners: NDArray[np.intp],
        are_outlines: NDArray[np.bool_],
        exact_stack: Callable[[Point], ShapeIds],
    ) -> None:
        self._segments: list[Segment] = list(
            zip(*ends.reshape(-1, 4).T.tolist(), owners.tolist(), are_outlines.tolist(), strict=True)
        )
        self._firsts = ((ends.min(axis=1) - EPSILON) // SQUARE_SIZE).T.copy()
        self._lasts = ((ends.max(axis=1) + EPSILON) // SQUARE_SIZE).T.copy()
        self._exact_stack = exact_stack
        self._square = lru_cache(MAX_CACHED)(self._build_square)
        self._band = lru_cache(MAX_CACHED)(self._find_band)
        self._listed = lru_cache(MAX_CACHED)(self._list_segments)

    def stack_at(self, point: Point) -> ShapeIds | None:
        """Finds the shapes under a point, by counting the outlines crossed from its square's anchor."""
        square = self._square(point[0] // SQUARE_SIZE, point[1] // SQUARE_SIZE)
        if square is None or (met := _crossings(square.segments, square.anchor, point)) is None:
            return None
        stack = square.stack
        for _, owner, is_outline in met:
            if is_outline:
                stack ^= {owner}
        return stack

    def intersections(self, start: Point, end: Point) -> list[Intersection] | None:
        west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        segments = self._segments_in(
            west // SQUARE_SIZE, north // SQUARE_SIZE, east // SQUARE_SIZE, south // SQUARE_SIZE
        )
        return None if segments is None else _crossings(segments, start, end)

    def _segments_in(
        self, west: float, north: float, east: float, south: float
    ) -> tuple[Segment, ...] | None:
        return self._listed(self._band(0, west, east) & self._band(1, north, south))

    def _find_band(self, axis: int, first: float, last: float) -> int:
        """Finds the segments that reach into some columns (axis 0) or rows (axis 1), as one bit for each."""
        are_in = (self._firsts[axis] <= last) & (self._lasts[axis] >= first)
        return int.from_bytes(np.packbits(are_in, bitorder="little").tobytes(), "little")

    def _list_segments(self, bits: int) -> tuple[Segment, ...] | None:
        if bits.bit_count() > MAX_SEGMENTS_PER_LEG:
            return None
        packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
        (numbers,) = np.unpackbits(packed, bitorder="little").nonzero()
        return tuple([self._segments[number] for number in numbers.tolist()])

    def _build_square(self, column: float, row: float) -> _Square | None:
        """Indexes one square. Its anchor avoids the round coordinates at which people draw their shapes."""
        segments = self._segments_in(column, row, column, row)
        anchor = ((column + 1 / math.e) * SQUARE_SIZE, (row + 2 / math.pi) * SQUARE_SIZE)
        return None if segments is None else _Square(segments, anchor, self._exact_stack(anchor))


def _crossings(segments: Iterable[Segment], start: Point, end: Point) -> list[Intersection] | None:
    """Finds where a line crosses the segments. Returns None if an end comes too close to be sure."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    met = []
    for ax, ay, bx, by, owner, is_outline in segments:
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
        met.append((first / (first - last), owner, is_outline))
    return met
