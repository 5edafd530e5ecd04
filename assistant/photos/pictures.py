"""From a camera's file to a plain, upright JPEG, and from that to the board as if seen from above."""

import io
import struct
import warnings
from contextlib import suppress
from dataclasses import dataclass

from PIL import ExifTags, Image

from assistant.engine.objections import Refusal
from assistant.geometry.homography import Corners, corner_fault, corners_of, homography
from assistant.geometry.plane import Bounds
from assistant.photos import limits
from assistant.photos.tray import Tray

Image.MAX_IMAGE_PIXELS = None  # Our own limit is lower, and comes first.

# Of the longer side, in pixels. A JPEG is halved while it is decoded, for as long as that leaves ENOUGH.
ENOUGH, LONGEST, STRAIGHTENED = 2000, 2400, 2048

_SIGNATURES = {"JPEG": b"\xff\xd8", "PNG": b"\x89PNG", "WEBP": b"WEBP"}
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
# Pillow reports damage in all of these ways.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
_UPRIGHTING: dict[object, Image.Transpose] = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True, slots=True)
class Picture:
    """One in the tray."""

    digest: str
    width: int
    height: int


def require_within_limits(file: bytes) -> None:
    """It reads only the header, so a refusal need not wait for a worker to start."""
    if len(file) > limits.MOST_BYTES:
        raise Refusal("bad_photo", limits.TOO_MANY_BYTES)
    with suppress(*_DAMAGE), _opened(file) as opened:
        if opened.width * opened.height > limits.MOST_PIXELS:
            raise Refusal("bad_photo", limits.TOO_MANY_PIXELS)


def take_in(tray: Tray, file: bytes) -> Picture:
    require_within_limits(file)
    try:
        with warnings.catch_warnings(action="ignore"):  # Of odd metadata.
            image = _decoded(file)
    except _DAMAGE as error:
        raise Refusal("bad_photo", _why_unreadable(file)) from error
    return _kept(tray, image, quality=90)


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


def _opened(file: bytes) -> Image.Image:
    return Image.open(io.BytesIO(file), formats=list(_SIGNATURES))


def _decoded(file: bytes) -> Image.Image:
    with _opened(file) as opened:
        share = ENOUGH / max(opened.size)
        opened.draft("RGB", (max(1, int(opened.width * share)), max(1, int(opened.height * share))))
        image = _in_colour(opened)
        turn = _UPRIGHTING.get(opened.getexif().get(ExifTags.Base.Orientation))
    image.thumbnail((LONGEST, LONGEST))
    return image if turn is None else image.transpose(turn)


def _in_colour(image: Image.Image) -> Image.Image:
    """Pillow alone would turn a 16-bit scan white, and a drawing's clear ground black."""
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    drawing, paper = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    paper.paste(drawing, mask=drawing)
    return paper


def _why_unreadable(file: bytes) -> str:
    if file[4:8] == b"ftyp" and file[8:12] in _HEIC_BRANDS:
        return (
            "That is a HEIC picture, which cannot be read. Export it as a JPEG, or on an iPad or iPhone "
            "choose Settings › Camera › Formats › Most Compatible and take it again."
        )
    if any(signature in file[:12] for signature in _SIGNATURES.values()):
        return "That picture is cut short or damaged. Copy it again, or take another."
    return "That file is not a picture that can be read. Choose a JPEG, PNG or WebP."


def _kept(tray: Tray, image: Image.Image, quality: int) -> Picture:
    image.info = {}  # Pillow would copy the comment.
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Picture(tray.put(file.getvalue()), *image.size)
