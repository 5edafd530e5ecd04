"""Keeps a camera's picture as a plain JPEG, and straightens it to show the board from above."""

import io
from dataclasses import dataclass

from PIL import Image

from assistant.engine.objections import Refusal
from assistant.geometry.homography import Corners, corners_of, corners_problem, homography
from assistant.geometry.plane import Bounds
from assistant.photos.cache import PhotoCache
from assistant.photos.decode import decode_photo

# The longer side of a straightened picture, in pixels.
STRAIGHTENED = 2048


@dataclass(frozen=True, slots=True)
class Picture:
    """A picture in the photo cache: its hash, and its size in pixels."""

    digest: str
    width: int
    height: int


def import_photo(cache: PhotoCache, file: bytes) -> Picture:
    return _cache_as_jpeg(cache, decode_photo(file), quality=90)


def straighten(cache: PhotoCache, digest: str, corners: Corners, board: Bounds) -> Picture:
    """Corrects a photo's perspective, so that it covers the board exactly with north at the top."""
    if fault := corners_problem(corners):
        raise Refusal("bad_corners", fault)
    scale = STRAIGHTENED / max(board.width, board.height)
    size = round(board.width * scale), round(board.height * scale)
    perspective = homography(corners_of(Bounds(*size)), corners).ravel()[:8].tolist()
    with Image.open(io.BytesIO(cache.get(digest))) as image:
        flat = image.transform(size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BILINEAR)
    return _cache_as_jpeg(cache, flat, quality=80)


def _cache_as_jpeg(cache: PhotoCache, image: Image.Image, quality: int) -> Picture:
    image.info = {}  # Pillow would copy the comment.
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Picture(cache.put(file.getvalue()), *image.size)
