"""Figures and lists as players read them."""

import re
from collections.abc import Iterable
from typing import Literal, SupportsFloat

LengthUnit = Literal["in", "cm"]
CM_PER_INCH = 2.54

# Unicode's tag characters are copies of ASCII that take no room and are never drawn.
_TO_TAGS = {ord(char): 0xE0000 + ord(char) for char in "0123456789."}
_FROM_TAGS = {tag: char for char, tag in _TO_TAGS.items()}
_EXACT = "[\U000e0030-\U000e0039]{1,6}\U000e002e[\U000e0030-\U000e0039]{5}"
_FIGURE = r"\d{1,6}(?:\.\d{1,6})?"
_LENGTH = re.compile(rf"(?<![\d.])(?:({_FIGURE})–)?({_FIGURE})″({_EXACT})?")
_EXACT_FIGURE = re.compile(f"″{_EXACT}")


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """Writes a chance or a share. Only exactly 0 is 0%, and only exactly 1 is 100%.

    A Fraction is compared as it is, because one that is very near 0 or 1 would get there as a float.
    """
    share, step = float(chance), 10.0 ** -(places + 2)
    if chance != 0 and 0 <= share < step:
        return f"<{step:.{places}%}"
    if chance != 1 and 1 - step < share <= 1:
        return f">{1 - step:.{places}%}"
    return f"{share:z.{places}%}"


def percent_range(low: float, high: float) -> str:
    """Writes an interval of shares, such as 40–60%. Narrow ones, and those near an end, get a decimal."""
    is_near_an_end = any(0 < end < 0.01 or 0.99 < end < 1 for end in (low, high))
    start, end = (percent(each, int(is_near_an_end or high - low <= 0.02)) for each in (low, high))
    return f"{start} to {end}" if start[0] in "<>" or end[0] in "<>" else f"{start.removesuffix('%')}–{end}"


def inches(length: float, places: int = 1) -> str:
    """Writes a length, such as 2.4″, for a text that `in_unit` will later show in the reader's unit.

    6 cm is 2.4″, but 2.4″ is 6.1 cm. Where rounding would change the centimetres like that, the exact figure
    follows in invisible characters. It then stays with the text through any joining, storing or exporting.
    """
    short = round(length, places)
    exact = f"{abs(length):.5f}".translate(_TO_TAGS) if _in_cm(short) != _in_cm(length) else ""
    return f"{short:zg}″{exact}"


def _in_cm(length: float) -> str:
    return f"{round(length * CM_PER_INCH, 1):zg}"


def in_unit(text: str, unit: LengthUnit) -> str:
    """The text with each length, such as 4″ or 3–4″, in that unit, and with no invisible figures left."""
    return _EXACT_FIGURE.sub("″", text) if unit == "in" else _LENGTH.sub(_converted, text)


def _converted(length: re.Match[str]) -> str:
    start, end, exact = length.groups()
    ends = (start, exact.translate(_FROM_TAGS) if exact else end)
    return "–".join(_in_cm(float(each)) for each in ends if each) + "\N{NO-BREAK SPACE}cm"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def mean(figure: float) -> str:
    """Never 0 for what is more than nothing."""
    return "<0.1" if 0 < figure < 0.05 else f"{figure:z.1f}".replace("-", "−")
