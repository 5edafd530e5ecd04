"""What the players can choose to do. Each docstring is public, in the OpenAPI document."""

from typing import Annotated

from pydantic import Field, StrictInt, StringConstraints

from assistant.engine.models import DISTINCT, FrozenModel, Id
from assistant.games.ogre.rules.rulebook.figures import Length, Terrain
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS

Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_MODELS), DISTINCT]
NonEmptyIds = Annotated[Ids, Field(min_length=1)]
Number = Annotated[StrictInt, Field(ge=0, le=1000)]
Positive = Annotated[StrictInt, Field(ge=1, le=1000)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=12)]


class Stated(FrozenModel):
    """Facts from the table, by id, which win over the map's."""

    ranges: dict[Id, Length] = Field(default_factory=dict)
    terrain: dict[Id, Terrain] = Field(default_factory=dict)
