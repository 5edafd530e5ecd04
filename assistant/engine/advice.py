"""Defines advice about chances, in one form for the play screen, the calculator and the command line."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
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
    """Returns the probability `yes`, kept below 1 whenever the other outcomes have any probability (`no`)."""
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
    """The next action that a piece of advice recommends. In a game, a tap on it fills in `command`."""

    words: str
    command: FrozenModel | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """The answer to a question about odds. The first two `figures` are its headline, and `data` is its JSON.

    `sentence` is the one thing worth telling a player, or is empty if there is none. `is_best` is false if
    the search for a plan was cut short, though the plan's odds are still exact. `notes` are assumptions, and
    `proviso` is one to show beside the headline, such as "if he heals first".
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
    sentence: str = ""
    # A routine sentence answers a question, but is not worth putting in the way of a player who is busy.
    is_routine: bool = False

    def with_command(self, command: FrozenModel) -> "Advice":
        """Gives the suggestion, if there is one, the command that carries it out."""
        return replace(self, suggestion=self.suggestion and replace(self.suggestion, command=command))


def distribution_chart(title: str, axis: str, chances: Mapping[Any, float]) -> Chart:
    return Chart(title, axis, tuple(Statistic(f"{value:g}", chances[value]) for value in sorted(chances)))


def move_chart(chances: Mapping[Any, float]) -> Chart:
    """Charts the chance of each movement allowance that a model may have left after an attack."""
    bars = (Statistic(inches(move), chances[move]) for move in sorted(chances))
    return Chart("Move afterwards", "Move", tuple(bars))
