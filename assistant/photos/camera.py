"""A camera over a flat table: where it sees a point, and a first guess at it from the shapes of tags.

Space is measured in inches east, south and down. A camera's settings are the point of the table at the
picture's centre, the logarithms of inches per pixel there and of the focal length, three small turns, two
terms of radial distortion, and the lens's centre. The last five are measured in half diagonals.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from assistant.geometry.homography import Matrix

SETTINGS, FOCAL = 11, 3
# What is expected of each setting, with standard deviations. The place and the turns are left to the photo.
USUAL = np.array([0, 0, 0, math.log(1.25), 0, 0, 0, 0, 0, 0, 0])
_SPREAD = np.array([1e3, 1e3, 1e2, 0.4, 10, 10, 10, 0.1, 0.03, 0.02, 0.02])
_KNOWN_FOCAL_SPREAD = 0.05
_FOCAL_UNCLEAR, _SLOPES_UNCLEAR = math.radians(6), math.radians(14)


@dataclass(frozen=True, slots=True, eq=False)
class Camera:
    """`axes` has the camera's right, down and forward as its rows, before the small turns in `settings`.

    Once a first fit has found its focal length, later fits keep close to that `known_focal`.
    """

    axes: Matrix
    settings: Matrix
    known_focal: float | None = None

    def expected(self) -> Matrix:
        """Gives the likely settings in one row, and their standard deviations in another."""
        expected = np.array([USUAL, _SPREAD])
        if self.known_focal is not None:
            expected[:, FOCAL] = self.known_focal, _KNOWN_FOCAL_SPREAD
        return expected

    @property
    def slope_error(self) -> float:
        """How far out a sloping tag's height may be, in inches for each square radian of its slope.

        Telling a slope from a height needs the focal length, which a photo from straight above does not give.
        """
        return math.exp(self.settings[2] + self.settings[FOCAL]) * self._overhead_share(_SLOPES_UNCLEAR)

    def with_focal_known(self) -> Self:
        """Settles on the focal length that was found, or on the usual one for a photo from overhead."""
        found = self.settings[FOCAL]
        return replace(
            self, known_focal=found + (USUAL[FOCAL] - found) * self._overhead_share(_FOCAL_UNCLEAR)
        )

    def _overhead_share(self, within: float) -> float:
        """Gives 1 for a camera that looks straight down, falling towards 0 as its slant passes `within`."""
        slant = math.acos(np.clip((rotation(self.settings[4:7]) @ self.axes)[2, 2], -1, 1))
        return math.exp(-((slant / within) ** 2))

    def moved(self, angle: float, scale: float, shift: Matrix) -> Self:
        """Gives the camera that sees the same, once the table is turned, scaled and then shifted."""
        turn, settings = rotation(np.array([0, 0, angle])), self.settings.copy()
        settings[:2] = scale * turn[:2, :2] @ settings[:2] + shift
        settings[2] += math.log(scale)
        settings[4:7] = 0
        return replace(self, axes=rotation(self.settings[4:7]) @ self.axes @ turn.T, settings=settings)


def rotation(turns: Matrix) -> Matrix:
    """Turns vectors along an axis, whose lengths are angles, into rotation matrices."""
    angle = np.linalg.norm(turns, axis=-1)[..., None, None]
    cross = np.cross(np.eye(3), turns[..., None, :])
    turned: Matrix = (
        np.eye(3) + np.sinc(angle / np.pi) * cross + np.sinc(angle / np.pi / 2) ** 2 / 2 * cross @ cross
    )
    return turned


def seen_at(axes: Matrix, settings: Matrix, points: Matrix) -> Matrix:
    """Gives where cameras see their own sets of points, in half diagonals from the picture's centre."""
    turned = rotation(settings[..., 4:7]) @ axes
    settings = settings[..., None, :]
    ahead = (points - settings[..., :3] * (1, 1, 0)) @ turned.swapaxes(-1, -2)
    depth = np.exp(settings[..., 2:3]) + ahead[..., 2:] / np.exp(settings[..., 3:4])
    straight = ahead[..., :2] / depth
    square = np.square(straight).sum(axis=-1, keepdims=True)
    bent: Matrix = straight * (1 + square * (settings[..., 7:8] + square * settings[..., 8:9]))
    return bent + settings[..., 9:]


def first_guess(corners: Matrix, sizes: Matrix) -> tuple[Camera, Matrix]:
    """Tries many slants and lenses, for the camera to which the tags are most nearly squares of their sizes.

    Returns it with the tags' corners on its table, whose origin and north are arbitrary.
    """
    slants, bearings = np.meshgrid(np.radians(np.arange(3, 76, 6)), np.radians(np.arange(0, 360, 15)))
    axes = rotation(
        np.stack([slants * np.cos(bearings), slants * np.sin(bearings), 0 * slants], -1).reshape(-1, 3)
    )
    tried = []
    for focal in (0.6, 0.9, 1.25, 1.8, 3):
        rays = np.insert(corners, 2, focal, axis=-1).reshape(-1, 3) @ axes
        flat = (rays[..., :2] / np.maximum(rays[..., 2:], 1e-3)).reshape(len(axes), -1, 4, 2)
        spans = np.linalg.norm(flat[:, :, [0, 0, 0, 1]] - flat[:, :, [1, 3, 2, 3]], axis=-1)
        scales = np.log(spans / (sizes[:, None] * np.sqrt([1, 1, 2, 2])) + 1e-12).reshape(len(axes), -1)
        misfit = np.minimum(np.abs(scales - np.median(scales, axis=1, keepdims=True)), 0.5).mean(axis=1)
        best = int(misfit.argmin())
        tried.append((misfit[best], focal, best, math.exp(-np.median(scales[best])), flat[best]))
    _, focal, best, height, flat = min(tried, key=lambda each: each[0])
    forward = axes[best, 2]
    settings = np.zeros(SETTINGS)
    settings[:4] = *forward[:2] * height / forward[2], math.log(height / forward[2] / focal), math.log(focal)
    return Camera(axes[best], settings), flat * height
