"""Finds which of some overlapping tagged shapes lie under a point, and where a route meets their edges."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Generic, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.geometry.outlines import rings_and_lines, segments_of
from assistant.geometry.plane import Point
from assistant.geometry.segment_index import SegmentIndex, ShapeIds

Tag = TypeVar("Tag")
# With more corners than this, indexing the segments costs more time and memory than it saves.
MAX_INDEXED_CORNERS = 10_000


class ShapeLayers(Generic[Tag]):
    def __init__(self, tagged: Sequence[tuple[Tag, BaseGeometry]]) -> None:
        self._tags = [tag for tag, _ in tagged]
        self._shapes = shapely.STRtree([shape for _, shape in tagged])
        strokes, self._owners, are_rings = rings_and_lines(self._shapes.geometries)
        self._edges = shapely.STRtree(strokes)
        self._index = None
        if shapely.get_num_coordinates(strokes).sum() <= MAX_INDEXED_CORNERS:
            ends, within = segments_of(strokes)
            self._index = SegmentIndex(ends, self._owners[within], are_rings[within], self._exact_stack)

    def under(self, points: Sequence[Point]) -> list[list[Tag]]:
        """Lists the tags under each point, in the order of the layers. A shape includes its edge."""
        return [self.tags_in(stack) for stack in self.stacks_at(points)]

    def tags_in(self, stack: ShapeIds) -> list[Tag]:
        return [self._tags[layer] for layer in sorted(stack)]

    def stacks_at(self, points: Sequence[Point]) -> list[ShapeIds]:
        """Finds the shapes under many points at once, for which shapely is quicker than the index."""
        found: list[list[int]] = [[] for _ in points]
        for point, layer in self._shapes.query(shapely.points(points), "intersects").T.tolist():
            found[point].append(layer)
        return [frozenset(layers) for layers in found]

    def stack_at(self, point: Point) -> ShapeIds:
        stack = self._index.stack_at(point) if self._index else None
        return self._exact_stack(point) if stack is None else stack

    def crossings(self, route: Sequence[Point]) -> list[tuple[float, Tag]]:
        """Lists, in no order, each distance along a route at which it meets a line or an area's edge."""
        found = []
        travelled = 0.0
        for start, end in pairwise(route if self._tags else ()):
            if length := math.dist(start, end):
                met = self._index.intersections(start, end) if self._index else None
                if met is None:
                    found += [(travelled + at, tag) for at, tag in self._exact_crossings(start, end)]
                elif met:
                    found += [(travelled + share * length, self._tags[layer]) for share, layer, _ in met]
                travelled += length
        return found

    def _exact_stack(self, point: Point) -> ShapeIds:
        return frozenset(self._shapes.query(shapely.points(point), "intersects").tolist())

    def _exact_crossings(self, start: Point, end: Point) -> Iterator[tuple[float, Tag]]:
        leg = shapely.linestrings([start, end])
        strokes = self._edges.query(leg, "intersects")
        meetings = shapely.intersection(leg, self._edges.geometries[strokes])
        points, met = shapely.get_coordinates(meetings, return_index=True)
        for point, layer in zip(points.tolist(), self._owners[strokes[met]].tolist(), strict=True):
            yield math.dist(start, point), self._tags[layer]
