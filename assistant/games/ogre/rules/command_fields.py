"""The field types and base classes that Ogre's commands share."""

from typing import Annotated

from pydantic import Field, StrictInt

from assistant.engine.models import DISTINCT, FrozenModel, Id
from assistant.games.ogre.rules.rulebook.stats import Length, Terrain
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS

Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_MODELS), DISTINCT]
NonEmptyIds = Annotated[Ids, Field(min_length=1)]
Number = Annotated[StrictInt, Field(ge=0, le=1000)]
Positive = Annotated[StrictInt, Field(ge=1, le=1000)]


class MayAllowHealing(FrozenModel):
    """The base of commands after which a monster's standing order to heal is run, though it was not hit."""


class SetsTurn(FrozenModel):
    """The base of commands that can set the turn, side and phase by hand."""


class StatedFacts(FrozenModel):
    """Ranges and terrain that the players state from the table, by id. They override the map."""

    ranges: dict[Id, Length] = Field(default_factory=dict)
    terrain: dict[Id, Terrain] = Field(default_factory=dict)
