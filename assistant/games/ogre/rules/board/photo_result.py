"""What the latest photo of tagged models showed. The game keeps it until the phase ends."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from assistant.games.ogre.rules.movement.move_status import MoveStatus
from assistant.games.ogre.rules.movement.terrain_costs import Surface
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint

Inches = Annotated[float, Field(ge=0, le=10**9)]


@dataclass(frozen=True, slots=True)
class PhotoMove:
    """A move that a photo showed. `spent` and `travel` are as they were at its `start`.

    It cost `cost` of the `allowed` Move. `problem` finishes a sentence about the model, as in "cannot cross
    the ridge". `rolls` lists the terrain on its likely route that needs a roll.
    """

    start: BoundedPoint
    end: BoundedPoint
    spent: Inches
    travel: MoveStatus
    cost: Inches
    allowed: Inches
    is_too_far: bool = False
    problem: str = ""
    rolls: tuple[Surface, ...] = ()


@dataclass(frozen=True, slots=True)
class PhotoResult:
    found: Annotated[int, Field(ge=0, le=10**6)]
    missing: tuple[str, ...] = ()
    moves: dict[str, PhotoMove] = field(default_factory=dict)
