"""Works with points, headings, routes and a board's edges. A heading is degrees clockwise from north."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

Point = tuple[float, float]
Edge = Literal["north", "east", "south", "west"]
EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")
INWARD: dict[Edge, float] = {"north": 180, "east": 270, "south": 0, "west": 90}
# A stored position or length keeps this many decimals of an inch, so that centimetres add up as typed.
DECIMAL_PLACES = 4


def rounded(point: Point) -> Point:
    return (round(point[0], DECIMAL_PLACES), round(point[1], DECIMAL_PLACES))


def rounded_length(length: float) -> float:
    """Rounds a length for storing. It snaps to two decimals if it misses them only by rounding error."""
    if not length % 0.25:  # Most are whole inches, and rounding is slow.
        return length
    plain = round(length, 2)
    return plain if abs(length - plain) < 3 * 10**-DECIMAL_PLACES else round(length, DECIMAL_PLACES)


def heading(start: Point, end: Point) -> float:
    return round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])), 1) % 360


def toward(start: Point, end: Point, distance: float) -> Point:
    """Returns the point `distance` along the way from `start` to `end`, or `end` if that comes first."""
    length = math.dist(start, end)
    if distance >= length:
        return end
    share = distance / length
    return (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)


def route_length(route: Sequence[Point]) -> float:
    return math.dist(route[0], route[1]) if len(route) == 2 else sum(map(math.dist, route, route[1:]))


def point_along(route: Sequence[Point], distance: float) -> Point:
    for start, end in pairwise(route):
        if distance <= (length := math.dist(start, end)):
            return toward(start, end, distance)
        distance -= length
    return route[-1]


def part_of_route(route: Sequence[Point], start: float, end: float) -> tuple[Point, ...]:
    """Cuts out a route from one distance along it to another, with the corners between."""
    if len(route) == 2:
        return (toward(route[0], route[1], start), toward(route[0], route[1], end))
    reached = accumulate(map(math.dist, route, route[1:]))
    corners = [point for point, at in zip(route[1:], reached, strict=True) if start + 1e-6 < at < end - 1e-6]
    return (point_along(route, start), *corners, point_along(route, end))


def stretches_within(route: Sequence[Point], centre: Point, radius: float) -> list[tuple[float, float]]:
    """Finds the parts of a route inside a circle, as the distances at which it enters and leaves."""
    stretches = []
    travelled = 0.0
    for start, end in pairwise(route):
        length = math.dist(start, end)
        dot = (centre[0] - start[0]) * (end[0] - start[0]) + (centre[1] - start[1]) * (end[1] - start[1])
        abeam = dot / length if length else 0.0
        half_chord_squared = radius**2 - math.dist(start, centre) ** 2 + abeam**2
        if half_chord_squared > -1e-9:
            half_chord = math.sqrt(max(half_chord_squared, 0))
            enters, leaves = max(abeam - half_chord, 0), min(abeam + half_chord, length)
            if enters <= leaves + 1e-9:
                stretches.append((travelled + enters, travelled + leaves))
        travelled += length
    return stretches


@dataclass(frozen=True, slots=True)
class Bounds:
    width: float
    height: float

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def clamp(self, point: Point) -> Point:
        x, y = point
        if 0 <= x <= self.width and 0 <= y <= self.height:
            return (x, y)
        return (min(max(x, 0), self.width), min(max(y, 0), self.height))

    def length_of(self, edge: Edge) -> float:
        return self.width if edge in ("north", "south") else self.height

    def along(self, edge: Edge, point: Point) -> float:
        return point[0] if edge in ("north", "south") else point[1]

    def depth(self, edge: Edge, point: Point) -> float:
        """Measures how far in from `edge` the point is. Beyond the edge it is negative."""
        x, y = point
        return {"north": y, "east": self.width - x, "south": self.height - y, "west": x}[edge]

    def point(self, edge: Edge, along: float, depth: float = 0) -> Point:
        if edge in ("north", "south"):
            return (along, depth if edge == "north" else self.height - depth)
        return (depth if edge == "west" else self.width - depth, along)

    def nearest_on(self, edge: Edge, point: Point) -> Point:
        return self.point(edge, self.along(edge, self.clamp(point)))

    def crossing(self, start: Point, end: Point) -> tuple[Edge, Point]:
        """Finds where the line from `start`, on the board, to `end`, off it, passes the edge."""
        share, edge = min(
            (self.depth(edge, start) / (self.depth(edge, start) - self.depth(edge, end)), edge)
            for edge in EDGES
            if self.depth(edge, end) < 0
        )
        return edge, self.clamp(toward(start, end, share * math.dist(start, end)))
