"""What the players can ask for. docs/battle-kaiju-api.md describes each."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.values import Id, Value
from assistant.games.battle_kaiju.cards import MOST_HITS, Card, Hits, ShortName, Spaces, Tally, Words
from assistant.games.battle_kaiju.state import Action, Missile, Scenery

Gait = Literal["walk", "fly", "burrow"]
Blow = Literal["melee", "special", "range"]
TypedRound = Annotated[int, Field(ge=1, le=9999)]


class NextPhase(Value):
    type: Literal["next_phase"] = "next_phase"


class Pick(Value):
    type: Literal["pick"] = "pick"
    kaiju: Id


class Pass(Value):
    type: Literal["pass"] = "pass"
    kaiju: Id


class Move(Value):
    """`then` is the announcement. With none, the kaiju only moves."""

    type: Literal["move"] = "move"
    kaiju: Id
    then: Action | None = None
    gait: Gait = "walk"


class Attack(Value):
    """`scores` stands in for the four dice: the attacker's better die or total, and the defender's."""

    type: Literal["attack"] = "attack"
    kaiju: Id
    target: Id
    kind: Blow = "melee"
    distance: Spaces | None = None
    in_sight: bool = True
    scores: tuple[int, int] | None = None


class Grab(Value):
    type: Literal["grab"] = "grab"
    kaiju: Id
    thing: Missile
    distance: Spaces = 1


class Throw(Value):
    type: Literal["throw"] = "throw"
    kaiju: Id
    target: Id
    distance: Spaces
    in_sight: bool = True


class Demolish(Value):
    type: Literal["demolish"] = "demolish"
    kaiju: Id
    thing: Scenery
    distance: Spaces = 1


class Reveal(Value):
    type: Literal["reveal"] = "reveal"
    team: ShortName
    name: ShortName
    hits_to_ko: Hits | None = None


class Wound(Value):
    """A negative number of hits heals."""

    type: Literal["wound"] = "wound"
    figures: tuple[Id, ...] = Field(min_length=1, max_length=50)
    hits: int = Field(ge=-MOST_HITS, le=MOST_HITS)
    note: Words = ""


class Correct(Value):
    type: Literal["correct"] = "correct"
    kaiju: Id
    holding: Literal[Missile, "nothing"] | None = None
    ready_round: TypedRound | None = None
    counter: Tally | None = None
    has_acted: bool | None = None
    note: Words = ""


class SetCard(Value):
    type: Literal["set_card"] = "set_card"
    figure: Id
    card: Card


class Rampage(Value):
    type: Literal["rampage"] = "rampage"
    team: ShortName
    count: Tally
    note: Words = ""


class SetVehicle(Value):
    type: Literal["set_vehicle"] = "set_vehicle"
    to: Literal["board", "destroyed"]


class CorrectTurn(Value):
    type: Literal["correct_turn"] = "correct_turn"
    round: TypedRound
    team: ShortName


class Concede(Value):
    type: Literal["concede"] = "concede"
    team: ShortName
