"""What the players can choose to do. Each docstring is public, in the OpenAPI document."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.models import DISTINCT, FrozenModel, Id
from assistant.games.rockets.rules.figures import Ground

MAX_UNITS = 96
LONGEST_PATH = 40


Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_UNITS), DISTINCT]


class Aimed(FrozenModel):
    """Attackers in order, a target, and facts from the table, which win over the map's."""

    attackers: Ids
    target: Id
    terrain: Ground | None = None
    ranges: dict[Id, Annotated[StrictInt, Field(ge=0, le=1000)]] = Field(default={}, max_length=MAX_UNITS)
    leaders: dict[Id, Annotated[StrictInt, Field(ge=0, le=5)]] = Field(default={}, max_length=MAX_UNITS)
    is_screened: StrictBool | None = None
