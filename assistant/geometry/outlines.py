"""Shapes that stand, turn and slide. An outline is drawn about (0, 0), facing north."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from assistant.geometry.plane import Point


def rectangle(width: float, length: float) -> tuple[Point, ...]:
    x, y = width / 2, length / 2
    return ((-x, -y), (x, -y), (x, y), (-x, y))


def disc(diameter: float) -> tuple[Point, ...]:
    angles = (math.tau * corner / 24 for corner in range(24))
    return tuple((math.cos(angle) * diameter / 2, math.sin(angle) * diameter / 2) for angle in angles)


def smoothed(points: Sequence[Point], closed: bool) -> list[Point]:
    """Cuts every corner three times over (Chaikin), so that a few typed points make a natural curve."""
    line = np.array(points, dtype=float)
    for _ in range(3):
        starts, ends = (line, np.roll(line, -1, axis=0)) if closed else (line[:-1], line[1:])
        cuts = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], axis=1).reshape(-1, 2)
        line = cuts if closed else np.vstack([line[:1], cuts, line[-1:]])
    return [(x, y) for x, y in line.round(2).tolist()]


def placed(shape: BaseGeometry, at: Point, facing: float) -> BaseGeometry:
    cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
    turn = np.array([[cos, sin], [-sin, cos]])
    return shapely.transform(shape, lambda corners: corners @ turn + at)


class Silhouette:
    """An outline with its measures, which tell cheaply when it is well clear of something.

    `span` is a distance from its position that no part of it reaches beyond.
    """

    def __init__(self, shape: BaseGeometry) -> None:
        self.shape = shape
        self.bounds = west, north, east, south = shape.bounds
        self.span = math.hypot(max(-west, east), max(-north, south))

    def is_clear_of(self, at: Point, facing: float, start: Point, end: Point, margin: float) -> bool:
        """True only if, standing so, it is more than `margin` from all the way from `start` to `end`."""
        cos, sin = math.cos(math.radians(facing)), math.sin(math.radians(facing))
        ax, ay, bx, by = start[0] - at[0], start[1] - at[1], end[0] - at[0], end[1] - at[1]
        ax, ay, bx, by = ax * cos + ay * sin, ay * cos - ax * sin, bx * cos + by * sin, by * cos - bx * sin
        west, north, east, south = self.bounds
        margin += 1e-6
        if max(west - max(ax, bx), min(ax, bx) - east, north - max(ay, by), min(ay, by) - south) > margin:
            return True
        across, down = bx - ax, by - ay
        abeam = across * ((north + south) / 2 - ay) - down * ((west + east) / 2 - ax)
        breadth = abs(across) * (south - north) / 2 + abs(down) * (east - west) / 2
        return abs(abeam) - breadth > margin * math.hypot(across, down)


@lru_cache(maxsize=512)
def standing(silhouette: Silhouette, at: Point, facing: float) -> BaseGeometry:
    return placed(silhouette.shape, at, facing)


def front_of(shape: BaseGeometry) -> BaseGeometry:
    """The part of an outline ahead of its own position."""
    west, north, east, _ = shape.bounds
    return shape.intersection(shapely.box(west, north, east, 0))


def swept(shape: BaseGeometry, start: Point, end: Point) -> list[BaseGeometry]:
    """All the ground that `shape`, standing at `start`, covers as it slides to `end`, in parts."""
    slide = np.subtract(end, start)
    if shape.convex_hull.area - shape.area < 1e-9:
        corners = shapely.get_coordinates(shape)
        return [shapely.convex_hull(shapely.linestrings(np.vstack([corners, corners + slide])))]
    corners, rings = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    moved = corners + slide
    sides = np.stack([corners[:-1], corners[1:], moved[1:], moved[:-1]], axis=1)[rings[:-1] == rings[1:]]
    return [shape, *np.asarray(shapely.convex_hull(shapely.linestrings(sides)))]


def first_touch(shape: BaseGeometry, start: Point, end: Point, obstacle: BaseGeometry) -> float | None:
    """How far `shape` slides from `start` toward `end` before it touches `obstacle`, if it does."""
    if shape.intersects(obstacle):
        return 0.0
    # Sliding polygons first meet with a corner of one on a side of the other.
    slide = np.subtract(end, start)
    distances: list[float] = []
    for moving, still, way in ((shape, obstacle, slide), (obstacle, shape, -slide)):
        corners = shapely.get_coordinates(moving)
        rays = shapely.linestrings(np.stack([corners, corners + way], axis=1))
        hits = shapely.intersection(rays, still)
        distances += np.asarray(shapely.distance(shapely.points(corners), hits)).tolist()
    return min((distance for distance in distances if not math.isnan(distance)), default=None)
