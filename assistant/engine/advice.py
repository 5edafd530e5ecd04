"""An answer about chances, in one shape for the play screen, the calculator and the command line."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from assistant.engine.formatting import mean, percent
from assistant.engine.models import FrozenModel
from assistant.engine.text import inches

Measure = Literal["chance", "mean"]
# A floor for the chance of what is possible, so that it never underflows to 0.
SMALLEST_CHANCE = 1e-200


def chance_from_weights(yes: float, no: float) -> float:
    """From the two ways summed apart, so that rounding makes it 0 or 1 only if it truly is."""
    return min(float(yes), math.nextafter(1, 0)) if no > 0 else 1.0


def chance_as_float(chance: Fraction) -> float:
    """The nearest float to an exact chance that is 0 or 1 only if the chance is."""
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
    """A bar for each figure. The bars' labels are short, and `axis` says what they count."""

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
    """What to do next. In a game, `command` is what one tap loads."""

    words: str
    command: FrozenModel | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """The first two `figures` are the headline. `notes` state what was assumed, and `data` is the JSON.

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
    """The chance of each Move that a model may be left with. Its labels are lengths, in the reader's unit."""
    bars = (Statistic(inches(move), chances[move]) for move in sorted(chances))
    return Chart("Move afterwards", "Move", tuple(bars))
