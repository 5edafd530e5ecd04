"""What the players can ask for. Each docstring is public, in the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import Field

Gait = Literal["walk", "fly", "burrow"]
Blow = Literal["melee", "special", "range"]
TypedRound = Annotated[int, Field(ge=1, le=9999)]
