"""Text that is safe to print, and how wide it is. Sizes are in points, and widths in inches."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import matplotlib
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font

Face = Literal["plain", "bold"]
FILES: dict[Face, str] = {"plain": "DejaVuSans.ttf", "bold": "DejaVuSans-Bold.ttf"}
LACKING = "\N{REPLACEMENT CHARACTER}"


def _path(face: Face) -> Path:
    """The fonts that come with matplotlib, so that a page is the same on every machine."""
    return Path(matplotlib.get_data_path()) / "fonts" / "ttf" / FILES[face]


@cache
def _font(face: Face) -> FT2Font:
    font = FT2Font(str(_path(face)))
    font.set_size(100, 72)
    return font


@lru_cache(maxsize=256)
def font_of(face: Face, size: float) -> FontProperties:
    return FontProperties(fname=_path(face), size=size)


@lru_cache(maxsize=4096)
def _printable(letter: str, face: Face) -> str:
    if letter.isspace():
        return letter if letter == "\N{NO-BREAK SPACE}" else " "
    if unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f":
        return ""
    return letter if _font(face).get_char_index(ord(letter)) else LACKING


def safe(text: str, face: Face = "plain") -> str:
    """One line, with a mark in place of each character that the font lacks."""
    return "".join(_printable(letter, face) for letter in unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def _advance(letter: str, face: Face) -> float:
    return _font(face).load_char(ord(letter)).linearHoriAdvance / 65536 / 100 / 72


def width_of(text: str, size: float, face: Face = "plain") -> float:
    return size * sum(_advance(letter, face) for letter in safe(text, face))


def fitted(text: str, width: float, size: float, face: Face = "plain") -> tuple[str, float]:
    """The text and size that fit: it shrinks by up to a third, and only then loses its middle."""
    text = safe(text, face)
    natural = width_of(text, size, face)
    if natural <= width:
        return text, size
    least = min(size, max(size * 2 / 3, 5))
    if (shrunk := int(size * width / natural * 4) / 4) >= least:
        return text, shrunk
    end = "…" + text[-4:] if width > width_of("…" + text[-4:], least, face) * 1.5 else "…"
    return text[: _room_for(text, width - width_of(end, least, face), least, face)].rstrip() + end, least


def wrapped(text: str, width: float, size: float, face: Face = "plain") -> list[str]:
    """A word is broken only if it is longer than a line."""
    lines, rest = [], safe(text, face).strip()
    while rest:
        room = max(_room_for(rest, width, size, face), 1)
        space = rest.rfind(" ", 0, room + 1)
        end = space if room < len(rest) and space > 0 else room
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines


def _room_for(text: str, width: float, size: float, face: Face) -> int:
    for count, letter in enumerate(text):
        width -= size * _advance(letter, face)
        if width < -1e-9:
            return count
    return len(text)
