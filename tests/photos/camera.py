"""Renders photos of a known board by casting each pixel's ray from a pinhole, with no homography."""

import io
from dataclasses import dataclass

import numpy as np
from PIL import Image

SIDE = 48
CORNERS = np.array([(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)], float)
BASE_RADIUS = 0.5


@dataclass(frozen=True)
class Camera:
    """A pinhole camera at `eye` (inches east, south and up) that faces `aim` and sees `view`
    degrees across.
    """

    eye: tuple[float, float, float]
    aim: tuple[float, float]
    size: tuple[int, int] = (2000, 1500)
    view: float = 69

    @property
    def _axes(self):
        """Returns the camera's right, down and forward vectors, each scaled to one pixel."""
        forward = np.array([*self.aim, 0.0]) - self.eye
        forward /= np.linalg.norm(forward)
        right = np.cross([0, 0, 1], forward)
        right /= np.linalg.norm(right)
        focus = self.size[0] / 2 / np.tan(np.radians(self.view / 2))
        return np.array([right / focus, np.cross(right, forward) / focus, forward])

    def pixels(self, points):
        rays = np.column_stack([points, np.zeros(len(points))]) - self.eye
        seen = rays @ np.linalg.inv(self._axes)
        return seen[:, :2] / seen[:, 2:] + np.divide(self.size, 2)

    def ground(self, x, y):
        """Returns the points where the rays through these pixels meet the table."""
        right, down, forward = self._axes.astype(np.float32)
        x, y = x - self.size[0] / 2, y - self.size[1] / 2
        east, south, up = (x * right[axis] + y * down[axis] + forward[axis] for axis in range(3))
        return self.eye[0] - east * self.eye[2] / up, self.eye[1] - south * self.eye[2] / up

    def photo(self, bases):
        """Renders a chequered green board on a brown floor, with a red disc for each base."""
        width, height = self.size
        x, y = np.arange(width, dtype=np.float32) + 0.5, np.arange(height, dtype=np.float32)[:, None] + 0.5
        east, south = self.ground(x, y)
        is_board = (np.minimum(east, south) >= 0) & (np.maximum(east, south) <= SIDE)
        is_dark = (np.floor(east / 6) + np.floor(south / 6)).astype(int) & 1
        paint = (is_board * (1 + is_dark)).astype(np.uint8)
        for base, (column, row) in zip(bases, self.pixels(bases).astype(int), strict=True):
            reach = width // 30
            near = np.s_[max(0, row - reach) : row + reach, max(0, column - reach) : column + reach]
            paint[near][np.hypot(east[near] - base[0], south[near] - base[1]) < BASE_RADIUS] = 3
        image = Image.fromarray(paint)
        image.putpalette([70, 55, 45, 105, 150, 85, 85, 130, 70, 240, 40, 40])
        return image.convert("RGB")


# One camera is held over the middle of the table, and one at eye height just behind its south edge.
OVERHEAD = Camera(eye=(24, 32, 54), aim=(24, 25))
PLAYERS_PLACE = Camera(eye=(24, 72, 30), aim=(24, 30))


def file_of(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
