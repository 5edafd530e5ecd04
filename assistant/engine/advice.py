"""Defines advice about chances, in one form for the play screen, the calculator and the command line."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeVar

from assistant.engine.formatting import mean, percent
from assistant.engine.models import FrozenModel
from assistant.engine.text import inches

Measure = Literal["chance", "mean"]
Outcome = TypeVar("Outcome")
# The chance of anything possible is kept above this, so that it never underflows to 0.
SMALLEST_CHANCE = 1e-200


def chance_from_weights(yes: float, no: float) -> float:
    """Returns the chance `yes`, kept below 1 unless the weight of the other outcomes, `no`, is 0."""
    return min(float(yes), math.nextafter(1, 0)) if no > 0 else 1.0


def as_chances(weights: Mapping[Outcome, float]) -> dict[Outcome, float]:
    """Corrects the rounding in a distribution, so that a chance is 1 only if nothing else is possible."""
    possible = sum(weight > 0 for weight in weights.values())
    return {key: chance_from_weights(weight, possible - (weight > 0)) for key, weight in weights.items()}


def chance_as_float(chance: Fraction) -> float:
    """Converts an exact chance to a float that is 0 or 1 only if the chance is."""
    return chance_from_weights(max(float(chance), SMALLEST_CHANCE), chance != 1) if chance else 0.0


@dataclass(frozen=True, slots=True)
class Statistic:
    label: str
    value: float
    measure: Measure = "chance"

    @property
    def text(self) -> str:
        return percent(self.value) if self.measure == "chance" else mean(self.value)


@dataclass(frozen=True, slots=True)
class Chart:
    """A bar chart. The bars' labels are short, and `axis` says what they count."""

    title: str
    axis: str
    bars: tuple[Statistic, ...]


@dataclass(frozen=True, slots=True)
class AdviceTable:
    title: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Says what to do next. In a game, `command` is what one tap loads."""

    words: str
    command: FrozenModel | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """An answer, whose first two `figures` are its headline. `notes` are assumptions, and `data` is JSON.

    `is_best` is false for a plan past its planner's limit, whose figures are still its true odds. A `proviso`
    is an assumption that must stand beside the headline, such as "if he heals first".
    """

    title: str
    figures: tuple[Statistic, ...]
    suggestion: Suggestion | None = None
    charts: tuple[Chart, ...] = ()
    grids: tuple[AdviceTable, ...] = ()
    notes: tuple[str, ...] = ()
    is_best: bool = True
    data: Mapping[str, Any] = field(default_factory=dict)
    proviso: str = ""


def distribution_chart(title: str, axis: str, chances: Mapping[Any, float]) -> Chart:
    return Chart(title, axis, tuple(Statistic(f"{value:g}", chances[value]) for value in sorted(chances)))


def move_chart(chances: Mapping[Any, float]) -> Chart:
    """Charts the chance of each Move that a model may be left with. Its labels are lengths."""
    bars = (Statistic(inches(move), chances[move]) for move in sorted(chances))
    return Chart("Move afterwards", "Move", tuple(bars))
