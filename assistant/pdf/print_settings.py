"""Holds the paper size and unit to print with. It loads no matplotlib, so any module may import it."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.engine.right_to_left import RightToLeftNames
from assistant.engine.text import CM_PER_INCH, LengthUnit, in_unit, inches

Size = Literal["letter", "a4"]
SIZES: dict[Size, tuple[float, float]] = {"letter": (8.5, 11), "a4": (210 / 25.4, 297 / 25.4)}


@dataclass(frozen=True, slots=True)
class PrintSettings:
    """The paper size and unit of length to print with. `typed` is the players' text, such as their names."""

    size: Size = "letter"
    unit: LengthUnit = "in"
    typed: RightToLeftNames = field(default_factory=RightToLeftNames, compare=False)

    def words(self, text: str) -> str:
        """Converts the lengths in a `Text` to the paper's unit."""
        return self.typed.shown(in_unit(text, self.unit))

    def length(self, length: float) -> str:
        """Formats a measured distance to one decimal, in the paper's unit."""
        return in_unit(inches(length), self.unit)

    def exact(self, length: float) -> str:
        """Writes a length from the rules to two decimals, as in 4.25″."""
        return in_unit(inches(length, places=2), self.unit)

    def exact_in_series(self, length: float) -> str:
        """Writes a length as `exact` does, but leaves out "cm", which a series of lengths gives only once."""
        return f"{round(round(length, 5) * CM_PER_INCH, 1):zg}" if self.unit == "cm" else self.exact(length)
