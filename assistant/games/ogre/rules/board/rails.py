"""Finds the line that a train stands on, and measures along it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from assistant.geometry.plane import Bounds, Point, heading, part_of_route, point_along, rounded, route_length

# A train stands on any rails that are within this many inches of it.
ON_THE_RAILS = 1.0


@dataclass(frozen=True, slots=True)
class Track:
    """A line of rails, whose points are in the order in which a train would pass them."""

    points: tuple[Point, ...]

    @property
    def line(self) -> shapely.LineString:
        return shapely.LineString(self.points)

    @property
    def length(self) -> float:
        return route_length(self.points)

    def along(self, point: Point) -> float:
        """Measures along the track, to where it is nearest to a point."""
        return float(self.line.project(shapely.Point(point)))

    def point(self, along: float) -> Point:
        return rounded(point_along(self.points, max(0, along)))

    def part(self, start: float, end: float) -> tuple[Point, ...]:
        return tuple(map(rounded, part_of_route(self.points, max(0, start), max(0, end))))

    def reversed(self) -> "Track":
        return Track(self.points[::-1])

    def facing(self, at: Point, direction: float) -> "Track":
        """Gives the track in whichever order agrees best with a heading at this point."""
        along = self.along(at)
        ahead = heading(self.point(along - 0.5), self.point(along + 0.5))
        return self if math.cos(math.radians(ahead - direction)) > -1e-9 else self.reversed()


def track_under(
    rails: Sequence[shapely.LineString],
    bounds: Bounds,
    at: Point,
    direction: float,
    goal: Point | None = None,
) -> Track:
    """Finds the rails under a train, which at a junction are those that pass nearest to its goal.

    Where none are drawn, they are taken to run straight across the board, through the goal if there is one.
    """
    if near := [line for line in rails if line.distance(shapely.Point(at)) <= ON_THE_RAILS]:
        line = min(near, key=shapely.Point(goal or at).distance)
        return Track(tuple((x, y) for x, y, *_ in line.coords)).facing(at, direction)
    angle = math.radians(heading(at, goal) if goal and goal != at else direction)
    reach = bounds.width + bounds.height
    ends = ((at[0] + far * math.sin(angle), at[1] - far * math.cos(angle)) for far in (-reach, reach))
    return Track(tuple(rounded(bounds.crossing(at, end)[1]) for end in ends)).facing(at, direction)
