"""What the players can ask for. Each docstring is public, in the OpenAPI document."""

from typing import Annotated

from pydantic import Field, StrictInt, StringConstraints, field_validator

from assistant.engine.models import FrozenModel
from assistant.games.king_of_tokyo.rules.house_rules import HouseRules

MAX_FIGURE = 999
NAMES = ("Gnasher", "Rumble", "Zapp", "Pincer", "Mothball", "Sludge")
USUAL_ORDER = "NHEA"
Seat = Annotated[StrictInt, Field(ge=0, lt=len(NAMES))]
Figure = Annotated[StrictInt, Field(ge=0, le=MAX_FIGURE)]
MonsterName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20)]


class Setup(FrozenModel):
    monsters: tuple[MonsterName, ...] = Field(default=NAMES[:2], min_length=2, max_length=len(NAMES))
    deals: bool = False
    rules: HouseRules = Field(default_factory=HouseRules)

    @field_validator("monsters")
    @classmethod
    def _differ(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len({name.casefold() for name in names}) < len(names):
            raise ValueError("each needs a name of its own")
        return names
