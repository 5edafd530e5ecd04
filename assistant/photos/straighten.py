"""Keeps a camera's picture as a plain JPEG, and straightens it to show the board from above."""

import io
from dataclasses import dataclass

from PIL import Image

from assistant.engine.objections import Refusal
from assistant.geometry.homography import Corners, corner_fault, corners_of, homography
from assistant.geometry.plane import Bounds
from assistant.photos.decode import decoded
from assistant.photos.pending_photos import Tray

# The longer side of a straightened picture, in pixels.
STRAIGHTENED = 2048


@dataclass(frozen=True, slots=True)
class Picture:
    """One in the tray."""

    digest: str
    width: int
    height: int


def take_in(tray: Tray, file: bytes) -> Picture:
    return _kept(tray, decoded(file), quality=90)


def straighten(tray: Tray, digest: str, corners: Corners, board: Bounds) -> Picture:
    """The result covers the board exactly, with north at the top."""
    if fault := corner_fault(corners):
        raise Refusal("bad_corners", fault)
    scale = STRAIGHTENED / max(board.width, board.height)
    size = round(board.width * scale), round(board.height * scale)
    perspective = homography(corners_of(Bounds(*size)), corners).ravel()[:8].tolist()
    with Image.open(io.BytesIO(tray.get(digest))) as image:
        flat = image.transform(size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BILINEAR)
    return _kept(tray, flat, quality=80)


def _kept(tray: Tray, image: Image.Image, quality: int) -> Picture:
    image.info = {}  # Pillow would copy the comment.
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Picture(tray.put(file.getvalue()), *image.size)
