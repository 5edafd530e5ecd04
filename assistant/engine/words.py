"""Figures and lists as players read them."""

import re
from collections.abc import Iterable
from typing import Literal, SupportsFloat

LengthUnit = Literal["in", "cm"]
CM_PER_INCH = 2.54
_FIGURE = r"\d{1,6}(?:\.\d{1,6})?"
_LENGTH = re.compile(rf"(?<![\d.])(?:({_FIGURE})–)?({_FIGURE})″")


def percent(chance: SupportsFloat) -> str:
    """Never 0% for a possible thing, nor 100% for an uncertain one."""
    share = float(chance)
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def inches(length: float) -> str:
    return f"{round(length, 1):g}″"


def in_unit(text: str, unit: LengthUnit) -> str:
    """The text with each length, such as 4″ or 3–4″, in that unit."""
    if unit == "in":
        return text
    return _LENGTH.sub(
        lambda found: (
            "–".join(f"{round(float(end) * CM_PER_INCH, 1):g}" for end in found.groups() if end)
            + "\N{NO-BREAK SPACE}cm"
        ),
        text,
    )


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def mean(figure: float) -> str:
    """Never 0 for what is more than nothing."""
    return "<0.1" if 0 < figure < 0.05 else f"{figure:z.1f}".replace("-", "−")
