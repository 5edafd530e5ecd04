"""What the photos of tagged models have shown in this phase. The game keeps it until the phase ends."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from assistant.games.ogre.rules.movement.move_status import MoveStatus
from assistant.games.ogre.rules.movement.terrain_costs import Surface
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint, Count

Inches = Annotated[float, Field(ge=0, le=10**9)]
Hazard = Literal[Surface, "cliff", "bridge"]


@dataclass(frozen=True, slots=True)
class MoveStart:
    """All that a move changes about a model, as it was beforehand. The last two are a monster's."""

    at: BoundedPoint
    moved: Inches
    travel: MoveStatus
    trodden: tuple[str, ...] = ()
    has_entered: bool = True


@dataclass(frozen=True, slots=True)
class PhotoMove:
    """A move that a photo showed, which cost `cost` of the `allowed` Move.

    `problem` finishes a sentence about the model, as in "cannot cross the ridge". Its likely route has
    `hazards`, of which some may have been `rolled` for. A cliff is `fall` levels high.
    """

    start: MoveStart
    end: BoundedPoint
    cost: Inches
    allowed: Inches
    is_too_far: bool = False
    problem: str = ""
    hazards: tuple[Hazard, ...] = ()
    rolled: tuple[Hazard, ...] = ()
    fall: Count = 0
    bridge: str | None = None


@dataclass(frozen=True, slots=True)
class PhotoResult:
    """`strays` are the models that moved although it was not their Move phase."""

    found: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    moves: dict[str, PhotoMove] = field(default_factory=dict)
    strays: tuple[str, ...] = ()
