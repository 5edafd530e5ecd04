"""What the players can choose to do. docs/rockets-api.md describes each field."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from assistant.engine.maps import Block
from assistant.engine.values import Id, Value
from assistant.games.rockets.figures import Ground, Side
from assistant.games.rockets.state import Phase, Status

MOST_UNITS = 96
LONGEST_PATH = 40


def _distinct(ids: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(ids)) < len(ids):
        raise ValueError("an id is listed twice")
    return ids


Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MOST_UNITS), AfterValidator(_distinct)]


class NextPhase(Value):
    type: Literal["next_phase"] = "next_phase"


class Deploy(Value):
    type: Literal["deploy"] = "deploy"


class Place(Value):
    type: Literal["place"] = "place"
    units: Ids
    at: Block | None


class Move(Value):
    type: Literal["move"] = "move"
    units: Ids
    to: Block | None = None
    path: Annotated[tuple[Ground, ...], Field(max_length=LONGEST_PATH)] = ()
    pauses: StrictBool = False


class March(Value):
    type: Literal["march"] = "march"
    units: Ids
    toward: Block


class Board(Value):
    type: Literal["board"] = "board"
    units: Ids
    carrier: Id


class SetDown(Value):
    type: Literal["set_down"] = "set_down"
    units: Ids
    at: Block | None = None
    terrain: Ground | None = None


class Aimed(Value):
    """Attackers in order, a target, and facts from the table, which win over the map's."""

    attackers: Ids
    target: Id
    terrain: Ground | None = None
    ranges: dict[Id, Annotated[StrictInt, Field(ge=0, le=1000)]] = Field(default={}, max_length=MOST_UNITS)
    leaders: dict[Id, Annotated[StrictInt, Field(ge=0, le=5)]] = Field(default={}, max_length=MOST_UNITS)
    is_screened: StrictBool | None = None


class Attack(Aimed):
    type: Literal["attack"] = "attack"


class Declare(Aimed):
    type: Literal["declare"] = "declare"


class Concede(Value):
    type: Literal["concede"] = "concede"
    side: Side


class Correct(Value):
    type: Literal["correct"] = "correct"
    units: Ids
    status: Status | None = None
    at: Block | None = None
    terrain: Ground | None = None
    has_moved: StrictBool | None = None
    has_attacked: StrictBool | None = None


class CorrectTurn(Value):
    type: Literal["correct_turn"] = "correct_turn"
    turn: Annotated[StrictInt, Field(ge=1, le=1000)] | None = None
    side: Side | None = None
    phase: Phase | None = None
