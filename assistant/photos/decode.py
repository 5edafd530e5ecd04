"""Reads a JPEG, HEIC, PNG or WebP file into an upright image, no larger than its use needs."""

import io
import re
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from PIL import ExifTags, Image, ImageOps

from assistant.engine.objections import Refusal
from assistant.photos import limits

Image.MAX_IMAGE_PIXELS = None  # Our own limits come first.


class Detail(NamedTuple):
    """Pillow's mode, and pixels on the longer side. Shrinking by whole factors stops at `enough`."""

    mode: str
    enough: int
    longest: int


LONGEST, LONGEST_FOR_TAGS = 2400, 4700
TO_SHOW = Detail("RGB", 2000, LONGEST)
TO_READ_TAGS = Detail("L", 3200, LONGEST_FOR_TAGS)

_SIGNATURES = {
    "JPEG": rb"\xff\xd8",
    "HEIC": rb".{4}ftyp(?:hei[cxms]|hev[cxms]|mif1|msf1)",
    "PNG": rb"\x89PNG",
    "WebP": rb"RIFF.{4}WEBP",
}
# The libraries report damage in all of these ways.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error)
_ROWS_A_STRIP = 64


def require_within_limits(file: bytes) -> None:
    """Refuses a picture that is too large. It reads only the header, so it needs no worker process."""
    if len(file) > limits.MAX_BYTES:
        raise Refusal("bad_photo", limits.TOO_MANY_BYTES)
    kind = _format_of(file)
    with suppress(*_DAMAGE):
        width, height = (_open_heic(file) if kind == "HEIC" else _open_with_pillow(file, kind)).size
        if width * height > (most := limits.MAX_MEGAPIXELS[kind]) * 10**6:
            cause = f"is over the limit of {most} megapixels for a {kind}"
            raise Refusal("bad_photo", f"That picture {cause}. Choose a smaller one.")


def decode_photo(file: bytes, detail: Detail = TO_SHOW) -> Image.Image:
    """Decodes a picture, shrinks it and sets it upright. Raises Refusal if it is too large or damaged."""
    require_within_limits(file)
    kind = _format_of(file)
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of odd metadata.
            if kind == "HEIC":
                return _from_heic(file, detail)
            return _from_pillow(_open_with_pillow(file, kind), detail)
    except _DAMAGE as error:
        message = "That picture is cut short or damaged. Copy it again, or take another."
        raise Refusal("bad_photo", message) from error


def _format_of(file: bytes) -> str:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, file, re.DOTALL):
            return kind
    message = "That file is not a picture that can be read. Choose a JPEG, HEIC, PNG or WebP."
    raise Refusal("bad_photo", message)


def _open_with_pillow(file: bytes, kind: str) -> Image.Image:
    return Image.open(io.BytesIO(file), formats=[kind.upper()])


def _open_heic(file: bytes) -> Any:
    from pillow_heif import open_heif

    return open_heif(io.BytesIO(file), remove_stride=False)


def _from_heic(file: bytes, detail: Detail) -> Image.Image:
    """Decodes a HEIC file. pillow-heif sets it upright, so the EXIF orientation is not applied again."""
    heic = _open_heic(file)
    pixels, (width, height) = memoryview(heic.data), heic.size

    def strip(top: int, bottom: int) -> Image.Image:
        rows = pixels[top * heic.stride : bottom * heic.stride]
        return Image.frombytes(heic.mode, (width, bottom - top), bytes(rows), "raw", heic.mode, heic.stride)

    return _shrink((width, height), strip, detail)


def _from_pillow(opened: Image.Image, detail: Detail) -> Image.Image:
    share = detail.enough / max(opened.size)
    opened.draft(detail.mode, (max(1, int(opened.width * share)), max(1, int(opened.height * share))))
    image = _shrink(opened.size, lambda top, bottom: opened.crop((0, top, opened.width, bottom)), detail)
    # Only the small copy is turned, and it gets no other metadata, which could be malformed.
    image.getexif()[ExifTags.Base.Orientation] = opened.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _shrink(size: tuple[int, int], strip: Callable[[int, int], Image.Image], detail: Detail) -> Image.Image:
    """Converts and shrinks a picture a strip at a time, so that no second copy of a large one is made."""
    (width, height), factor = size, max(1, max(size) // detail.enough)
    image, rows = Image.new(detail.mode, (-(-width // factor), -(-height // factor))), _ROWS_A_STRIP * factor
    for top in range(0, height, rows):
        part = _convert(strip(top, min(top + rows, height)), detail.mode)
        image.paste(part.reduce(factor), (0, top // factor))
    image.thumbnail((detail.longest, detail.longest))
    return image


def _convert(image: Image.Image, mode: str) -> Image.Image:
    """Changes the mode. Pillow alone would turn a 16-bit scan white, and a transparent background black."""
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256)
    if not image.has_transparency_data:
        return image.convert(mode)
    drawing, paper = image.convert("RGBA"), Image.new(mode, image.size, "white")
    paper.paste(drawing, mask=drawing)
    return paper
