"""A cruise missile before it is launched, in words."""

from typing import Annotated

from pydantic import Field

from assistant.engine.values import Id, Value
from assistant.games.ogre.advice.question import MonsterQuestion

Inches = Annotated[float, Field(ge=0, le=1000)]


class Friend(Value):
    """One of the launching side's units, `distance` inches from the aim point."""

    kind: Id
    distance: Inches
    squads: Annotated[int, Field(ge=1, le=10)] = 1


class MissileQuestion(MonsterQuestion):
    """`intercept` is the energy that he spends. `miss_by` and `reactor` are inches from the aim point."""

    intercept: Annotated[int, Field(ge=0, le=1000)] = 0
    flown: Inches = 0
    miss_by: Inches = 0
    reactor: Inches | None = None
    reactor_points: Annotated[int, Field(ge=1, le=1000)] = 60
    friends: Annotated[tuple[Friend, ...], Field(max_length=100)] = ()
