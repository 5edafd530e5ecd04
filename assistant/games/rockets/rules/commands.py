"""What the players can choose to do. Each docstring is public, in the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.map_scenario import Block
from assistant.engine.models import DISTINCT, FrozenModel, Id
from assistant.games.rockets.rules.figures import Ground, Side
from assistant.games.rockets.rules.state import Phase, Status

MAX_UNITS = 96
LONGEST_PATH = 40


Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_UNITS), DISTINCT]


class NextPhase(FrozenModel):
    """Ends a side's set-up, Move or Attack."""

    type: Literal["next_phase"] = "next_phase"


class Deploy(FrozenModel):
    """Places the side's units that have no hex."""

    type: Literal["deploy"] = "deploy"


class Place(FrozenModel):
    """Places them in set-up. A null hex takes them off the map."""

    type: Literal["place"] = "place"
    units: Ids
    at: Block | None


class Move(FrozenModel):
    """Moves each by its cheapest way to a hex. A path lists the terrain entered, up to 40 hexes, and wins
    over the map. With no positions, give a path or neither. A move that pauses may be in a full hex, and
    must go on.
    """

    type: Literal["move"] = "move"
    units: Ids
    to: Block | None = None
    path: Annotated[tuple[Ground, ...], Field(max_length=LONGEST_PATH)] = ()
    pauses: StrictBool = False


class March(FrozenModel):
    """Moves each stack as far toward a hex as it legally can."""

    type: Literal["march"] = "march"
    units: Ids
    toward: Block


class Board(FrozenModel):
    """Puts them aboard."""

    type: Literal["board"] = "board"
    units: Ids
    carrier: Id


class SetDown(FrozenModel):
    """Sets down passengers of one carrier, by default in its hex."""

    type: Literal["set_down"] = "set_down"
    units: Ids
    at: Block | None = None
    terrain: Ground | None = None


class Aimed(FrozenModel):
    """Attackers in order, a target, and facts from the table, which win over the map's."""

    attackers: Ids
    target: Id
    terrain: Ground | None = None
    ranges: dict[Id, Annotated[StrictInt, Field(ge=0, le=1000)]] = Field(default={}, max_length=MAX_UNITS)
    leaders: dict[Id, Annotated[StrictInt, Field(ge=0, le=5)]] = Field(default={}, max_length=MAX_UNITS)
    is_screened: StrictBool | None = None


class Attack(Aimed):
    """A volley, in that order, until the target dies."""

    type: Literal["attack"] = "attack"


class Declare(Aimed):
    """Declares attacks, if the game's rules ask for that."""

    type: Literal["declare"] = "declare"


class Concede(FrozenModel):
    """`rebels` or `imperials` gives up."""

    type: Literal["concede"] = "concede"
    side: Side


class Correct(FrozenModel):
    """Sets the fields given. Terrain is only for units with no hex."""

    type: Literal["correct"] = "correct"
    units: Ids
    status: Status | None = None
    at: Block | None = None
    terrain: Ground | None = None
    has_moved: StrictBool | None = None
    has_attacked: StrictBool | None = None


class CorrectTurn(FrozenModel):
    """Sets the fields given, and takes back a concession."""

    type: Literal["correct_turn"] = "correct_turn"
    turn: Annotated[StrictInt, Field(ge=1, le=1000)] | None = None
    side: Side | None = None
    phase: Phase | None = None
