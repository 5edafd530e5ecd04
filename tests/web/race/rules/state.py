"""The race's house rules, scenario, set-up and state."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.settings import Setting, Settings


class HouseRules(Settings):
    most_dice: Annotated[int, Field(ge=1, le=9), Setting("T-R1", "Most dice in a throw")] = 2
    doubles: Annotated[bool, Setting("T-R1", "A throw counts double")] = False
    track: Annotated[Literal["short", "long"], Setting("T-R1", "Track", is_fixed=True)] = "short"


class RaceScenario(Scenario):
    track: str


class Setup(FrozenModel):
    score: int = 0
    rules: HouseRules = HouseRules()


class State(FrozenModel):
    score: int
    track: str
    rules: HouseRules = HouseRules()
