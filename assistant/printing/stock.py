"""The paper to print on. This module loads no matplotlib, so the server and the command line may."""

from dataclasses import dataclass
from typing import Literal

from assistant.engine.words import LengthUnit, in_unit, inches

Size = Literal["letter", "a4"]
SIZES: dict[Size, tuple[float, float]] = {"letter": (8.5, 11), "a4": (210 / 25.4, 297 / 25.4)}


def exactly(length: float) -> str:
    """For a figure of the rules, which may be 4.25″."""
    return f"{round(length, 2):g}″"


@dataclass(frozen=True, slots=True)
class Paper:
    size: Size = "letter"
    unit: LengthUnit = "in"

    def words(self, text: str) -> str:
        """The product's own words, with their lengths in the reader's unit. Not for users' names."""
        return in_unit(text, self.unit)

    def length(self, length: float) -> str:
        """For a position, which is never known more finely."""
        return self.words(inches(length))

    def exact(self, length: float) -> str:
        return self.words(exactly(length))
