"""Figures and lists as players read them."""

from collections.abc import Iterable
from typing import SupportsFloat


def percent(chance: SupportsFloat) -> str:
    """Never 0% for a possible thing, nor 100% for an uncertain one."""
    share = float(chance)
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def inches(length: float) -> str:
    return f"{round(length, 1):g}″"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def mean(figure: float) -> str:
    """Never 0 for what is more than nothing."""
    return "<0.1" if 0 < figure < 0.05 else f"{figure:z.1f}".replace("-", "−")
