"""A move that a device has half built."""

from pydantic import Field

from assistant.engine.values import Value
from assistant.games.ogre.rulebook import Spot


class Journey(Value):
    via: tuple[Spot, ...] = Field(default=(), max_length=50)
