"""Tagged shapes that lie over one another: which lie under a point, and where a route meets their edges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.geometry.plane import Point

Tag = TypeVar("Tag")


class Layers(Generic[Tag]):
    def __init__(self, tagged: Sequence[tuple[Tag, BaseGeometry]]) -> None:
        self._tags = [tag for tag, _ in tagged]
        self._shapes = shapely.STRtree([shape for _, shape in tagged])
        self._edges = shapely.STRtree([_edge_of(shape) for _, shape in tagged])

    def under(self, points: Sequence[Point]) -> list[list[Tag]]:
        """For each point, in the order given to the layers. A shape includes its edge."""
        found: list[list[Tag]] = [[] for _ in points]
        for point, layer in sorted(self._shapes.query(shapely.points(points), "intersects").T.tolist()):
            found[point].append(self._tags[layer])
        return found

    def crossings(self, route: Sequence[Point]) -> Iterator[tuple[float, Tag]]:
        """Each distance along a route at which it meets a line or the edge of an area, in no order."""
        travelled = 0.0
        for start, end in pairwise(route):
            if start == end:
                continue
            leg = shapely.LineString([start, end])
            layers = self._edges.query(leg, "intersects")
            meetings = shapely.intersection(leg, self._edges.geometries[layers])
            points, owners = shapely.get_coordinates(meetings, return_index=True)
            for point, owner in zip(points.tolist(), owners.tolist(), strict=True):
                yield travelled + math.dist(start, point), self._tags[layers[owner]]
            travelled += math.dist(start, end)


def _edge_of(shape: BaseGeometry) -> BaseGeometry:
    rings = shapely.get_rings(shapely.get_parts(shape))
    return shapely.MultiLineString([ring.coords for ring in rings]) if len(rings) else shape
