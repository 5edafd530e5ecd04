"""Runs the AprilTag detector: over a whole picture at half size, and then closely at a few likely places."""

import os

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from assistant.geometry.homography import Matrix
from assistant.photos.tag_family import new_detector

# A tag's number, and its corners in pixels, clockwise from its top left.
Detection = tuple[int, Matrix]

# In pixels. The detector cannot be given a tiny picture.
_SMALLEST, _PATCH, _BLOCK = 48, 96, 8
_PATCHES_EACH_WAY = 11
_MOST_THREADS = 4


def detect_tags(image: Image.Image) -> list[Detection]:
    """Finds the tags in a grey picture. The close look takes the same time however cluttered the table is."""
    if min(image.size) < _SMALLEST:
        return []
    detector = new_detector(min(_MOST_THREADS, os.cpu_count() or 1))
    settings = detector.tag_detector_ptr.contents  # type: ignore[union-attr]
    settings.decode_sharpening = 0.25  # The library's default, which its wrapper rounds down to none.

    def detect(picture: Image.Image, dimming: int) -> list[Detection]:
        """Dimming hides the mat's grain from the detector, which would trace every speck of it."""
        return [(each.tag_id, each.corners[::-1]) for each in detector.detect(np.asarray(picture) // dimming)]

    found = detect(image, 2)
    origins = _busiest_places(image, found) - _PATCH // 2
    sheet = Image.new("L", (_PATCH * _PATCHES_EACH_WAY,) * 2)
    for index, (x, y) in enumerate(origins.tolist()):
        row, column = divmod(index, _PATCHES_EACH_WAY)
        patch = ImageOps.autocontrast(image.crop((x, y, x + _PATCH, y + _PATCH)))
        sheet.paste(patch.point(lambda level: 64 + level // 2), (column * _PATCH, row * _PATCH))
    settings.quad_decimate = 1
    for picture in (sheet, sheet.filter(ImageFilter.UnsharpMask(2, 200, 0))):
        for number, corners in detect(picture, 4):
            column, row = (corners.mean(axis=0) // _PATCH).astype(int).tolist()
            corners = corners + origins[row * _PATCHES_EACH_WAY + column] - (column * _PATCH, row * _PATCH)
            if not any(number == other and _overlap(corners, known) for other, known in found):
                found.append((number, corners))
    return found


def _busiest_places(image: Image.Image, found: list[Detection]) -> Matrix:
    """Lists the places that have the most fine detail for their surroundings, apart from the tags found."""
    half = image.reduce(2)
    detail = ImageChops.difference(half, half.filter(ImageFilter.BoxBlur(2))).point(lambda level: 4 * level)
    detail = detail.reduce(2).filter(ImageFilter.BoxBlur(2)).reduce(_BLOCK // 4)
    scores = np.asarray(detail) / (np.asarray(detail.filter(ImageFilter.BoxBlur(12))) + 8.0)
    for _, corners in found:
        west, north = (corners.min(axis=0) // _BLOCK - 1).clip(0).astype(int)
        east, south = (corners.max(axis=0) // _BLOCK + 2).astype(int)
        scores[north:south, west:east] = 0
    places = []
    for _ in range(_PATCHES_EACH_WAY**2):
        y, x = divmod(int(scores.argmax()), scores.shape[1])
        places.append((x * _BLOCK + _BLOCK // 2, y * _BLOCK + _BLOCK // 2))
        scores[max(0, y - 3) : y + 4, max(0, x - 3) : x + 4] = 0
    return np.array(places)


def _overlap(one: Matrix, other: Matrix) -> bool:
    return bool(np.linalg.norm((one - other).mean(axis=0)) < np.linalg.norm(other[2] - other[0]) / 2)
