"""Maps between a board and a photo of it. Corners are in pixels, clockwise from the north-west."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from assistant.geometry.plane import Bounds, Point

Corners = tuple[Point, Point, Point, Point]
Matrix = NDArray[np.float64]

_MIN_SPAN = 100
_MIN_BULGE = 0.02


def corners_of(bounds: Bounds) -> Corners:
    return (0, 0), (bounds.width, 0), (bounds.width, bounds.height), (0, bounds.height)


def homography(source: ArrayLike, target: ArrayLike) -> Matrix:
    """Finds the perspective transform that takes four points to four others."""
    rows = []
    for (x, y), (u, v) in zip(np.asarray(source), np.asarray(target), strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.append(np.linalg.solve(np.array(rows, float), np.ravel(target)), 1).reshape(3, 3)


def project(matrix: Matrix, points: ArrayLike) -> Matrix:
    lifted = np.asarray(points, float) @ matrix[:, :2].T + matrix[:, 2]
    projected: Matrix = lifted[..., :2] / lifted[..., 2:]
    return projected


def corners_problem(corners: Corners) -> str | None:
    """Says why these cannot be the corners of a board seen from above, or returns None if they can."""
    span = max(math.dist(one, other) for one in corners for other in corners)
    if span < _MIN_SPAN:
        return "The corners are too close together. Mark the four corners of the whole board."
    bulges = [_bulge(corners[index - 2], corners[index - 1], corners[index]) for index in range(4)]
    if min(map(abs, bulges)) < _MIN_BULGE * span:
        return "The corners are nearly in line. Check them, or take the photo from higher up."
    inward = sum(bulge < 0 for bulge in bulges)
    if inward == 2:
        return "The corners cross. Drag them so that the outline goes round the board."
    if inward == 4:
        return "The corners go the wrong way round, which would mirror the board. Swap left and right."
    return "One corner lies inside the other three. Drag it out to the board’s corner." if inward else None


def _bulge(before: Point, corner: Point, after: Point) -> float:
    """Measures how far a corner of a clockwise outline stands out from the line between its neighbours."""
    across, down = after[0] - before[0], after[1] - before[1]
    cross = (corner[0] - before[0]) * down - (corner[1] - before[1]) * across
    return cross / (math.hypot(across, down) or 1)


def inches_per_pixel(corners: Corners, bounds: Bounds, points: ArrayLike) -> Matrix:
    """Estimates each point's root-mean-square error, if it and the corners are a pixel out each way."""
    board, places = corners_of(bounds), np.asarray(points, float)
    seen = project(homography(board, corners), places)
    squares = np.zeros(len(places))
    for slip in np.eye(10).reshape(10, 5, 2):
        back = np.linalg.inv(homography(board, corners + slip[:4])).astype(np.float64)
        squares += np.square(project(back, seen + slip[4]) - places).sum(axis=1)
    return np.sqrt(squares)
