"""What the players can ask for. Each docstring is public, in the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt, StringConstraints, field_validator

from assistant.engine.models import FrozenModel
from assistant.games.king_of_tokyo.rules.cards import CardName
from assistant.games.king_of_tokyo.rules.faces import MAX_DICE, Faces, OneFace
from assistant.games.king_of_tokyo.rules.house_rules import HouseRules
from assistant.games.king_of_tokyo.rules.state import MAX_HEALTH, Place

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


class Begin(FrozenModel):
    """Gives that monster the first turn. With none, everyone rolls for it."""

    type: Literal["begin"] = "begin"
    monster: Seat | None = None


class Throw(FrozenModel):
    """Throws all dice but those faces."""

    type: Literal["throw"] = "throw"
    keep: Faces = ""


class Use(FrozenModel):
    """Uses a card, by default the active monster's. One that turns a die needs its old and new face."""

    type: Literal["use"] = "use"
    card: CardName
    monster: Seat | None = None
    die: OneFace | None = None
    face: OneFace | None = None


class Resolve(FrozenModel):
    """Resolves those faces, or the thrown ones. With `shop` false, the turn then ends. The order is `NHEA`
    by default, where `N` is the numbers.
    """

    type: Literal["resolve"] = "resolve"
    faces: Faces | None = None
    shop: bool = True
    order: str = USUAL_ORDER

    @field_validator("order")
    @classmethod
    def _has_each_once(cls, order: str) -> str:
        if sorted(order) != sorted(USUAL_ORDER):
            raise ValueError("give N (the numbers), H, E and A, once each")
        return order


class Answer(FrozenModel):
    """Gives a key of the waiting question's options."""

    type: Literal["answer"] = "answer"
    choice: str = Field(max_length=64)


class Buy(FrozenModel):
    """Buys from the `market` (the default), the `deck`, or the rival with that number."""

    type: Literal["buy"] = "buy"
    card: CardName | None = None
    source: Literal["market", "deck"] | Seat = "market"


class Sweep(FrozenModel):
    """Replaces the market."""

    type: Literal["sweep"] = "sweep"


class EndTurn(FrozenModel):
    """Ends the shopping. It ends by itself when nothing can be paid for."""

    type: Literal["end_turn"] = "end_turn"


class NextPhase(FrozenModel):
    """Begins with the first seat, declines a question, resolves whatever was thrown, or ends the shopping.
    Only Camouflage makes it ask for dice.
    """

    type: Literal["next_phase"] = "next_phase"


class Correct(FrozenModel):
    """Sets the fields given. A place is `outside`, `city` or `bay`."""

    type: Literal["correct"] = "correct"
    monster: Seat
    name: MonsterName | None = None
    health: Annotated[StrictInt, Field(ge=0, le=MAX_HEALTH)] | None = None
    points: Figure | None = None
    energy: Figure | None = None
    poison: Figure | None = None
    shrink: Figure | None = None
    place: Place | None = None


class CorrectCard(FrozenModel):
    """Corrects a monster's card. The change is `give`, `remove` or `tokens`."""

    type: Literal["correct_card"] = "correct_card"
    monster: Seat
    card: CardName
    change: Literal["give", "remove", "tokens"]
    tokens: Figure | None = None


class CorrectTurn(FrozenModel):
    """Puts a monster at `roll` or `buy`, dropping any question and any win."""

    type: Literal["correct_turn"] = "correct_turn"
    monster: Seat
    phase: Literal["roll", "buy"] = "roll"
    dice: Annotated[StrictInt, Field(ge=0, le=MAX_DICE)] | None = None
