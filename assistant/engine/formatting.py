"""Writes percentages, averages, counts and lists for players to read."""

from collections.abc import Iterable
from typing import SupportsFloat

from assistant.engine.text import join_text, say


def percent(chance: SupportsFloat, places: int = 0) -> str:
    """Formats a probability as a percentage. Only exactly 0 is 0%, and only exactly 1 is 100%.

    A Fraction is compared as it is, because one that is very near 0 or 1 would get there as a float.
    """
    share, step = float(chance), 10.0 ** -(places + 2)
    if chance != 0 and 0 <= share < step:
        return f"<{step:.{places}%}"
    if chance != 1 and 1 - step < share <= 1:
        return f">{1 - step:.{places}%}"
    return f"{share:z.{places}%}"


def percent_range(low: float, high: float) -> str:
    """Formats a range of percentages, such as 40–60%. One that is narrow or near 0 or 1 gets a decimal."""
    is_near_an_end = any(0 < end < 0.01 or 0.99 < end < 1 for end in (low, high))
    start, end = (percent(each, int(is_near_an_end or high - low <= 0.02)) for each in (low, high))
    return f"{start} to {end}" if start[0] in "<>" or end[0] in "<>" else f"{start.removesuffix('%')}–{end}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return say("{} and {}", join_text(", ", others), last) if others else last


def mean(value: float) -> str:
    """Writes an average to one decimal. A tiny one reads "<0.1" rather than 0."""
    return "<0.1" if 0 < value < 0.05 else f"{value:z.1f}".replace("-", "−")
