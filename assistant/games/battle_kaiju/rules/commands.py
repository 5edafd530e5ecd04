"""What the players can ask for. Each docstring is public, in the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.models import FrozenModel, Id
from assistant.games.battle_kaiju.rules.cards import MAX_HITS, Card, Hits, ShortName, Spaces, Tally, Words
from assistant.games.battle_kaiju.rules.state import Action, Missile, Scenery

Gait = Literal["walk", "fly", "burrow"]
Blow = Literal["melee", "special", "range"]
TypedRound = Annotated[int, Field(ge=1, le=9999)]


class NextPhase(FrozenModel):
    """Deals the rest of the draft, begins round 1, or passes whoever could still act in this turn."""

    type: Literal["next_phase"] = "next_phase"


class Pick(FrozenModel):
    """Drafts it for the team whose go it is."""

    type: Literal["pick"] = "pick"
    kaiju: Id


class Pass(FrozenModel):
    """Passes, or ends its action after a move or a grab."""

    type: Literal["pass"] = "pass"
    kaiju: Id


class Move(FrozenModel):
    """Rolls one die. `then` announces `battle`, `melee`, `special`, `range`, `grab_throw` or `demolish`;
    with none, it only moves. `gait` is `walk`, `fly` or `burrow`.
    """

    type: Literal["move"] = "move"
    kaiju: Id
    then: Action | None = None
    gait: Gait = "walk"


class Attack(FrozenModel):
    """One attack. `kind` is `melee` (the default), `special` or `range`, which needs `distance`. It takes
    four dice, the attacker's two first, or else `scores`: the two better dice, or the two totals.
    """

    type: Literal["attack"] = "attack"
    kaiju: Id
    target: Id
    kind: Blow = "melee"
    distance: Spaces | None = None
    in_sight: bool = True
    scores: tuple[int, int] | None = None


class Grab(FrozenModel):
    """Takes one die, to grab a `building` or a `vehicle`."""

    type: Literal["grab"] = "grab"
    kaiju: Id
    thing: Missile
    distance: Spaces = 1


class Throw(FrozenModel):
    """Throws what it holds: one die for distance and, if it reaches, one to hit."""

    type: Literal["throw"] = "throw"
    kaiju: Id
    target: Id
    distance: Spaces
    in_sight: bool = True


class Demolish(FrozenModel):
    """Takes one die, to demolish a `building`, `vehicle` or `bridge`."""

    type: Literal["demolish"] = "demolish"
    kaiju: Id
    thing: Scenery
    distance: Spaces = 1


class Reveal(FrozenModel):
    """Shows an assist card. With `hits_to_ko` it becomes a figure: `assist-1`, and so on."""

    type: Literal["reveal"] = "reveal"
    team: ShortName
    name: ShortName
    hits_to_ko: Hits | None = None


class Wound(FrozenModel):
    """Hits them all at once. A negative number heals."""

    type: Literal["wound"] = "wound"
    figures: tuple[Id, ...] = Field(min_length=1, max_length=50)
    hits: int = Field(ge=-MAX_HITS, le=MAX_HITS)
    note: Words = ""


class Correct(FrozenModel):
    """Changes those given. `holding` is `building`, `vehicle` or `nothing`."""

    type: Literal["correct"] = "correct"
    kaiju: Id
    holding: Literal[Missile, "nothing"] | None = None
    ready_round: TypedRound | None = None
    counter: Tally | None = None
    has_acted: bool | None = None
    note: Words = ""


class SetCard(FrozenModel):
    """Replaces its card, in this game only."""

    type: Literal["set_card"] = "set_card"
    figure: Id
    card: Card


class Rampage(FrozenModel):
    """Sets the team's tally of Rampage cards."""

    type: Literal["rampage"] = "rampage"
    team: ShortName
    count: Tally
    note: Words = ""


class SetVehicle(FrozenModel):
    """Puts a vehicle back on the `board`, or marks one `destroyed`."""

    type: Literal["set_vehicle"] = "set_vehicle"
    to: Literal["board", "destroyed"]


class CorrectTurn(FrozenModel):
    """Jumps there. In another round, every kaiju has yet to act."""

    type: Literal["correct_turn"] = "correct_turn"
    round: TypedRound
    team: ShortName


class Concede(FrozenModel):
    """Knocks out all its figures."""

    type: Literal["concede"] = "concede"
    team: ShortName
