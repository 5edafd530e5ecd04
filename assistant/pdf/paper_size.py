"""The paper to print on. This module loads no matplotlib, so the server and the command line may."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.engine.text import CM_PER_INCH
from assistant.engine.text import LengthUnit, in_unit, inches
from assistant.engine.typed_text import TypedText

Size = Literal["letter", "a4"]
SIZES: dict[Size, tuple[float, float]] = {"letter": (8.5, 11), "a4": (210 / 25.4, 297 / 25.4)}


def exact_inches(length: float) -> str:
    """For a figure of the rules, which may be 4.25″."""
    return inches(length, places=2)


@dataclass(frozen=True, slots=True)
class PrintSettings:
    """`typed` has the names and briefings that players typed, which are printed as they are."""

    size: Size = "letter"
    unit: LengthUnit = "in"
    typed: TypedText = field(default_factory=TypedText, compare=False)

    def words(self, text: str) -> str:
        """The text with the rules' lengths in the reader's unit."""
        return self.typed.shown(in_unit(text, self.unit))

    def length(self, length: float) -> str:
        """For a position, which is never known more finely."""
        return in_unit(inches(length), self.unit)

    def exact(self, length: float) -> str:
        return in_unit(exact_inches(length), self.unit)


    def exact_in_series(self, length: float) -> str:
        """Writes a length as `exact` does, but leaves out "cm", which a series of lengths gives only once."""
        return f"{round(round(length, 5) * CM_PER_INCH, 1):zg}" if self.unit == "cm" else self.exact(length)
