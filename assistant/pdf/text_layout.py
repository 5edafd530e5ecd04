"""Lays out text for printing: fonts, direction, width and fit. Sizes are in points, and widths in inches."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Any

from matplotlib.ft2font import LoadFlags

from assistant.pdf.fonts import MEASURING_SIZE, OWN_FONTS, Face, font_for, load_font

LACKING = "\N{REPLACEMENT CHARACTER}"
# A PDF reader takes a kerned pair for a space, and then cannot find or copy a name.
FONT_FEATURES: tuple[Any, ...] = ("-kern", "-liga")

_NON_JOINER = "\N{ZERO WIDTH NON-JOINER}"
_RIGHT_TO_LEFT = "[\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U0001e800-\U0001eeff]"
_NAME_END = "\N{RIGHT-TO-LEFT MARK}"
# A name in such a script runs from its first letter to its last. It takes in no number or comma beside it,
# except a number of its own, after which `replace_missing_glyphs` puts _NAME_END.
_NAME = re.compile(
    rf"({_RIGHT_TO_LEFT}(?:[ \d'\"’\-{_NON_JOINER}]*+{_RIGHT_TO_LEFT})*+(?:[ \d\-]*+{_NAME_END})?)"
)
_ISOLATE_ENDING_IN_A_NUMBER = re.compile(rf"(\u2068{_RIGHT_TO_LEFT}[^\u2069]*\d)\u2069")
_NUMBER = re.compile(r"([−+<>]?\d{1,12}(?:[.,–-]\d{1,6})*+(?:[″%°]|\scm\b| SP\b)?)")
_FEWEST_LETTERS = 5


@dataclass(frozen=True, slots=True)
class TextRun:
    """A stretch of a line that has one font and one direction. `width` is at a size of one point."""

    text: str
    font: str
    width: float


@lru_cache(maxsize=4096)
def _printable(letter: str, face: Face) -> str:
    if letter.isspace():
        return letter if letter == "\N{NO-BREAK SPACE}" else " "
    if letter == _NAME_END:
        return letter
    is_invisible = unicodedata.category(letter) in ("Cc", "Cf") and letter != _NON_JOINER
    if is_invisible or unicodedata.name(letter, "").startswith("VARIATION SELECTOR"):
        return ""
    return letter if font_for(letter, face) else LACKING


def replace_missing_glyphs(text: str, face: Face = "plain") -> str:
    """Returns the text as one line, with a mark in place of each character that no font here has."""
    text = _ISOLATE_ENDING_IN_A_NUMBER.sub(rf"\1{_NAME_END}", text)
    return "".join(_printable(letter, face) for letter in unicodedata.normalize("NFC", text))


@lru_cache(maxsize=4096)
def text_runs(text: str, face: Face = "plain") -> tuple[TextRun, ...]:
    """Splits a line into runs of one font and direction, from left to right.

    Each is drawn by itself, so a right-to-left name cannot reorder the words and numbers around it.
    """
    runs: list[TextRun] = []
    for index, marked in enumerate(_NAME.split(replace_missing_glyphs(text, face))):
        part = marked.replace(_NAME_END, "")
        if index % 2:
            runs += reversed([*_shaped(part, face, is_right_to_left=True)])
            continue
        for is_own, letters in groupby(part, lambda letter: font_for(letter, face) == OWN_FONTS[face]):
            words = "".join(letters)
            if is_own:
                runs.append(TextRun(words, OWN_FONTS[face], sum(_advance(letter, face) for letter in words)))
            else:
                runs += _shaped(words, face, is_right_to_left=False)
    return tuple(runs)


def _shaped(text: str, face: Face, is_right_to_left: bool) -> Iterator[TextRun]:
    """Measures text in a script whose letters join, such as Arabic, using one font for all if possible."""
    whole = font_for(text, face)
    for font, letters in groupby(text, lambda letter: whole or font_for(letter, face) or OWN_FONTS[face]):
        words = "".join(letters)
        # The width is how far along a space at the right-hand end is set.
        padded = f" {words}" if is_right_to_left and _NAME.search(words) else f"{words} "
        places = load_font(font).set_text(padded, flags=LoadFlags.NO_HINTING, features=FONT_FEATURES)
        yield TextRun(words, font, float(places[-1, 0]) / 64 / MEASURING_SIZE / 72)


@lru_cache(maxsize=4096)
def _advance(letter: str, face: Face) -> float:
    glyph = load_font(font_for(letter, face) or OWN_FONTS[face]).load_char(ord(letter), LoadFlags.NO_HINTING)
    return glyph.linearHoriAdvance / 65536 / MEASURING_SIZE / 72


def text_width(text: str, size: float, face: Face = "plain") -> float:
    return size * sum(run.width for run in text_runs(text, face))


def fit_text(text: str, width: float, size: float, face: Face = "plain") -> tuple[str, float]:
    """Shrinks or shortens a line to fit a width, and returns its text and size.

    The text shrinks by up to a third, and then its longest stretches of words lose their middles. No number
    is ever cut: if the numbers still do not fit, it shrinks further.
    """
    text = replace_missing_glyphs(text, face)
    if text_width(text, size, face) <= width:
        return text, size
    least = min(size, max(size * 2 / 3, 5))
    if text_width(text, least, face) > width:
        limits = range(_FEWEST_LETTERS, len(text) + _FEWEST_LETTERS)
        fitting = bisect_right(
            limits, width, key=lambda most: text_width(_shortened(text, most), least, face)
        )
        text, size = _shortened(text, limits[max(fitting - 1, 0)]), least
    if (natural := text_width(text, size, face)) > width:
        size = max(int(size * width / natural * 20) / 20, 1)
    return text, size


def _shortened(text: str, most: int) -> str:
    """Shortens each stretch of words between numbers to `most` characters, with "…" in its middle."""
    return "".join(
        part if index % 2 or len(part) <= max(most, 7) else f"{part[: most - 3].rstrip()}…{part[-2:]}"
        for index, part in enumerate(_NUMBER.split(text))
    )


def wrap_text(text: str, width: float, size: float, face: Face = "plain") -> list[str]:
    """Breaks text into lines. A word is split only if it is longer than a line, and a number never is."""
    lines, rest = [], replace_missing_glyphs(text, face).strip()
    while rest:
        room = max(_room_for(rest, width, size, face), 1)
        space = rest.rfind(" ", 0, room + 1)
        end = space if room < len(rest) and space > 0 else room
        for number in _NUMBER.finditer(rest, 0, end + 24):
            if number.start() < end < number.end():
                end = number.start() or number.end()
                break
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines


def _room_for(text: str, width: float, size: float, face: Face) -> int:
    for count, letter in enumerate(text):
        width -= size * _advance(letter, face)
        if width < -1e-9:
            return count
    return len(text)
