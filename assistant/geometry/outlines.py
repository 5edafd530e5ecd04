"""Shapes that stand, turn and slide. An outline is drawn about (0, 0), facing north."""

import math
from collections.abc import Sequence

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


def front_of(shape: BaseGeometry) -> BaseGeometry:
    """The part of an outline ahead of its own position."""
    west, north, east, _ = shape.bounds
    return shape.intersection(shapely.box(west, north, east, 0))


def swept(shape: BaseGeometry, start: Point, end: Point) -> BaseGeometry:
    """All the ground that `shape`, standing at `start`, covers as it slides to `end`."""
    corners, rings = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(shape)), return_index=True)
    moved = corners + np.subtract(end, start)
    sides = np.stack([corners[:-1], corners[1:], moved[1:], moved[:-1]], axis=1)[rings[:-1] == rings[1:]]
    strips = np.asarray(shapely.convex_hull(shapely.multipoints(sides)))
    return shapely.union_all([shape, *strips], grid_size=1e-4)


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
