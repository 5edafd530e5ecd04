"""OG-16, OG-17: what terrain does to each way of moving, as read from data/movement.toml."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.values import Value

Gait = Literal["infantry", "gev", "light", "heavy", "ogre", "wheeled"]


class Movement(Value):
    road_bonus: Annotated[float, Field(ge=0, le=240)]
