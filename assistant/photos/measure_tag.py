"""Measures a tag's corners to a small part of a pixel, by matching its whole pattern to the photo.

A tag's size in the photo says how high it lies, so it must be right to about one part in 500. The outline
alone will not do, as blur and glare eat into the black. The pattern has edges both ways, which cancel that.
"""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from assistant.geometry.homography import Matrix, homography, project
from assistant.photos.tag_family import CELLS, cells_of

# A square of side 1 about its centre, right and down as printed, clockwise from the top left.
UNIT_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_SQUARE = UNIT_SQUARE * CELLS
_GRID_LINES = np.arange(CELLS + 1) - CELLS / 2
# In cells from the centre. It takes in half of the narrowest white margin.
_REACH = CELLS / 2 + 0.5
# A larger tag is shrunk by a whole factor, but not to fewer pixels across than this.
_ENOUGH_PIXELS = 24
_MAX_STEPS = 8
# How much of the spread of brightness the pattern may leave unexplained. Another tag's leaves 0.6 or more.
_MAX_MISMATCH = 0.55
# Errors come in patches, as where a miniature hides a corner. This is a patch's side, in cells.
_PATCH = 2.25


@dataclass(frozen=True, slots=True, eq=False)
class SeenTag:
    """A tag's corners in pixels, clockwise from its top left, and the covariance of those eight figures."""

    number: int
    corners: Matrix
    covariance: Matrix

    @property
    def least_width(self) -> float:
        """The pixels that a side would take up in the direction that is most foreshortened."""
        return float(np.linalg.svd(UNIT_SQUARE.T @ self.corners, compute_uv=False)[-1])


def measure_tag(image: Image.Image, number: int, corners: Matrix) -> SeenTag | None:
    """Improves on roughly known corners. Returns None if the photo does not show that tag clearly there."""
    try:
        return _match(number, corners, *_pixels_of(image, corners))
    except np.linalg.LinAlgError:
        return None


def _pixels_of(image: Image.Image, corners: Matrix) -> tuple[Matrix, Matrix]:
    """Gives the centre and the brightness of each pixel of a tag and its margin."""
    to_photo = homography(_SQUARE, corners)
    outline = project(to_photo, UNIT_SQUARE * 2 * _REACH)
    factor = max(1, int(np.linalg.norm(corners - np.roll(corners, 1, 0), axis=1).min() / _ENOUGH_PIXELS))
    low = np.clip(outline.min(axis=0), 0, np.subtract(image.size, factor)).astype(int)
    count = np.maximum(1, (np.minimum(outline.max(axis=0), image.size) - low) // factor).astype(int)
    (left, top), (right, bottom) = low.tolist(), (low + count * factor).tolist()
    levels = np.asarray(image.crop((left, top, right, bottom)).reduce(factor), np.float64)
    points = low + (np.stack(np.meshgrid(*map(np.arange, count)), axis=-1) + 0.5) * factor
    is_inside = np.abs(project(homography(corners, _SQUARE), points)).max(axis=-1) < _REACH
    return points[is_inside], levels[is_inside]


def _match(number: int, corners: Matrix, points: Matrix, levels: Matrix) -> SeenTag | None:
    """Adjusts the corners, the blur and the light until the pattern matches. Stray pixels count for less."""
    cells = np.pad([[int(cell) for cell in row] for row in cells_of(number)], 1, constant_values=1)
    to_tag, weights = homography(corners, _SQUARE), np.ones(len(points))
    blur = np.clip(CELLS / np.linalg.norm(corners[[1, 3]] - corners[0], axis=1), 0.2, 0.5) * 1.3
    for _ in range(_MAX_STEPS):
        places = project(to_tag, points)
        terms = _terms(cells, places, blur)
        weighted = terms * weights
        # `@` would share products of this size between threads, which is far slower on a busy computer.
        inverse = np.linalg.inv(np.einsum("ip,jp->ij", weighted, terms))
        amounts = inverse @ np.einsum("ip,p->i", weighted, levels)
        contrast, errors = amounts[10] + amounts[11], levels - np.einsum("i,ip->p", amounts, terms)
        if contrast <= 0:
            return None
        noise = max(float(np.abs(errors).mean()) * 1.25, 0.005 * contrast)
        weights = 1 / (1 + (errors / (2.5 * noise)) ** 2)
        change = np.eye(3) + np.append(amounts[:8] / contrast, 0).reshape(3, 3)
        to_tag = change @ to_tag
        blur = np.clip(blur * np.exp(np.clip(amounts[8:10] / contrast, -0.5, 0.5)), 0.1, 1.2)
        if np.abs(project(change, _SQUARE) - _SQUARE).max() < 0.004:
            break
    to_photo = np.linalg.inv(to_tag).astype(float)
    measured = project(to_photo, _SQUARE)
    mismatch = errors.std() / levels.std()
    if mismatch > _MAX_MISMATCH or np.abs(project(to_tag, corners) - _SQUARE).max() > 1.5:
        return None
    patches = (places // _PATCH + 2).clip(0, 3).astype(int) @ (1, 4)
    pulls = inverse[:8] @ np.array([np.bincount(patches, term * errors) for term in terms])
    covariance = (inverse[:8, :8] * noise**2 + pulls @ pulls.T) / contrast**2
    nudges = np.eye(3) + 1e-6 * np.eye(9)[:8].reshape(8, 3, 3)
    slopes = np.array([(project(to_photo @ nudge, _SQUARE) - measured).ravel() for nudge in nudges]) / 1e-6
    return SeenTag(number, measured, slopes.T @ covariance @ slopes)


def _terms(cells: Matrix, places: Matrix, blur: Matrix) -> Matrix:
    """Gives the pictures whose weighted sum should be the photo, at places that are measured in cells.

    Eight are for a change of perspective, two for a change of blur, and the next are the pattern and its
    square, for white that spreads. The rest are for slanted blur and uneven light.
    """
    x, y = places.T
    (across, across_slope, across_blur), (down, down_slope, down_blur) = map(_soft_steps, (x, y), blur)
    # The pattern is white, plus or minus a quarter plane at each corner of a black area.
    jumps = np.diff(np.diff(cells, axis=0), axis=1)
    rows, row_slopes = jumps @ across, jumps @ across_slope
    pattern = 0.5 + (down * rows).sum(axis=0)
    by_x, by_y = (down * row_slopes).sum(axis=0), (down_slope * rows).sum(axis=0)
    outward, ones = -(by_x * x + by_y * y), np.ones_like(x)
    return np.array(
        [
            *(by_x * x, by_x * y, by_x, by_y * x, by_y * y, by_y, outward * x, outward * y),
            *((down * (jumps @ across_blur)).sum(axis=0), (down_blur * rows).sum(axis=0)),
            *(pattern, pattern**2, (down_slope * row_slopes).sum(axis=0)),
            *(ones, x, y, pattern * x, pattern * y),
        ]
    )


def _soft_steps(places: Matrix, blur: float) -> tuple[Matrix, Matrix, Matrix]:
    """Gives a blurred step from 0 to 1 at each grid line, its slope, and how it changes as the blur grows."""
    past = (places - _GRID_LINES[:, None]) / blur
    step = np.tanh(past)
    slope = (1 - step * step) / 2
    return (1 + step) / 2, slope / blur, -slope * past
