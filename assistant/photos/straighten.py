"""Keeps a camera's picture as a plain JPEG, and straightens it to show the board from above."""

import io
from dataclasses import dataclass

from PIL import Image

from assistant.engine.objections import Refusal
from assistant.geometry.homography import Corners, corners_of, corners_problem, homography
from assistant.geometry.plane import Bounds
from assistant.photos.decode import decode_photo
from assistant.photos.pending_photos import PhotoCache

# The longer side of a straightened picture, in pixels.
STRAIGHTENED = 2048


@dataclass(frozen=True, slots=True)
class Picture:
    """One in the tray."""

    digest: str
    width: int
    height: int


def import_photo(tray: PhotoCache, file: bytes) -> Picture:
    return _kept(tray, decode_photo(file), quality=90)


def straighten(tray: PhotoCache, digest: str, corners: Corners, board: Bounds) -> Picture:
    """The result covers the board exactly, with north at the top."""
    if fault := corners_problem(corners):
        raise Refusal("bad_corners", fault)
    scale = STRAIGHTENED / max(board.width, board.height)
    size = round(board.width * scale), round(board.height * scale)
    perspective = homography(corners_of(Bounds(*size)), corners).ravel()[:8].tolist()
    with Image.open(io.BytesIO(tray.get(digest))) as image:
        flat = image.transform(size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BILINEAR)
    return _kept(tray, flat, quality=80)


def _kept(tray: PhotoCache, image: Image.Image, quality: int) -> Picture:
    image.info = {}  # Pillow would copy the comment.
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Picture(tray.put(file.getvalue()), *image.size)
