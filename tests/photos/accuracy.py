"""Measures the error in a model's position from a rendered photo, when every tap is slightly off."""

import io

import numpy as np
from PIL import Image

from assistant.geometry.plane import Bounds
from assistant.photos.straighten import import_photo, straighten
from tests.photos.camera import CORNERS, SIDE, file_of

TAP_ERROR = 2
BASES = np.array([(east, south) for east in np.linspace(3, 45, 8) for south in np.linspace(3, 45, 8)])


def bases_seen(tray, picture, near):
    """Returns the centre of the red disc near each point of a straightened picture, in inches."""
    with Image.open(io.BytesIO(tray.get(picture.digest))) as image:
        scale, found = image.width / SIDE, []
        for point in near:
            corner = np.round((np.array(point) - 2.5) * scale)
            red = np.asarray(image.crop((*corner, *(corner + round(5 * scale)))))[..., 0]
            rows, columns = np.nonzero(red > 170)
            found.append((corner + 0.5 + (columns.mean(), rows.mean())) / scale)
    return np.array(found)


def errors(tray, camera, trials):
    """Returns errors in inches, with a row for each marking of the corners and a column for each base.

    Each corner and each base is tapped with a normal error of TAP_ERROR pixels of the photo, each way.
    """
    chance = np.random.default_rng(5)
    photo = import_photo(tray, file_of(camera.photo(BASES), quality=90))
    rows = []
    for _ in range(trials):
        corners = camera.pixels(CORNERS) + chance.normal(0, TAP_ERROR, (4, 2))
        flat = straighten(tray, photo.digest, tuple(map(tuple, corners)), Bounds(SIDE, SIDE))
        tapped = camera.pixels(BASES) + chance.normal(0, TAP_ERROR, BASES.shape)
        slips = np.column_stack(camera.ground(*tapped.T)) - BASES
        rows.append(np.linalg.norm(bases_seen(tray, flat, BASES) + slips - BASES, axis=1))
    return np.array(rows)
