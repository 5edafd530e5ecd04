"""The base classes and field types that the commands of King of Tokyo share."""

from typing import Annotated

from pydantic import Field, StrictInt, StringConstraints

from assistant.engine.models import FrozenModel

MAX_AMOUNT = 999
NAMES = ("Gnasher", "Rumble", "Zapp", "Pincer", "Mothball", "Sludge")
Seat = Annotated[StrictInt, Field(ge=0, lt=len(NAMES))]
Amount = Annotated[StrictInt, Field(ge=0, le=MAX_AMOUNT)]
MonsterName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20)]


class PlayCommand(FrozenModel):
    """A command that is refused once the game is over."""


class TurnCommand(PlayCommand):
    """A command of the active monster, which is also refused before turn 1 or while a question waits."""
