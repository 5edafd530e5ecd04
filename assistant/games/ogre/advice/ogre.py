"""Fire at an Ogre, in words."""

from typing import Annotated

from pydantic import Field

from assistant.engine.values import Id
from assistant.games.ogre.advice.question import Question
from assistant.games.ogre.rulebook import Terrain


class OgreQuestion(Question):
    """`guns` are strengths. `aim` is a part or "treads"; left out, it is the Ogre's first weapon."""

    guns: Annotated[tuple[Annotated[int, Field(ge=1, le=1000)], ...], Field(min_length=1, max_length=600)] = (
        4,
        4,
        3,
        3,
        2,
    )
    ogre: Id = "mark-5"
    aim: Id | None = None
    treads: Annotated[int, Field(ge=0, le=200)] | None = None
    terrain: Terrain = "clear"
    hard_cover: bool = False
