"""Tracks how a model's position was measured, and its likely error. The errors are our own estimates."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

PositionSource = Literal["given", "eye", "tape", "photo"]
Doubt = Annotated[float, Field(ge=0, le=240)]

DEFAULT_DOUBT: dict[PositionSource, float] = {"given": 0, "tape": 0.1, "photo": 0.35, "eye": 0.4}
# Errors add as a random walk does, so a move in two drags drifts as far as in one.
DRIFT_SQUARED_PER_INCH = 0.01
# Players notice a greater error than this, and steer by the terrain and the other models.
MAX_DRIFT = 0.7
# A player who follows the words of a bot's order puts each model within this many inches of its place.
ROUGH_MOVE = 2


@dataclass(frozen=True, slots=True)
class PositionAccuracy:
    """How a position was found, and its likely error in inches. A "given" one was chosen by the app.

    `was_missed` means that a photo of its side's moves did not show the model, so it may have moved unseen.
    """

    how: PositionSource = "given"
    doubt: Doubt = 0
    was_missed: bool = False

    def after_move(self, length: float, how: PositionSource) -> "PositionAccuracy":
        """Gives the accuracy after a move. Only a move judged by eye adds error, and no move reduces it."""
        if not length:
            return self
        if how != "eye" or self.doubt >= MAX_DRIFT:
            return PositionAccuracy(how, self.doubt)
        drifted = math.sqrt(self.doubt**2 + DRIFT_SQUARED_PER_INCH * length)
        return PositionAccuracy(how, min(round(drifted, 3), MAX_DRIFT))


def accuracy_of(how: PositionSource, doubt: float | None = None) -> PositionAccuracy:
    return PositionAccuracy(how, DEFAULT_DOUBT[how] if doubt is None else round(doubt, 3))
