"""What the players can choose to do. docs/megazilla-api.md describes each field."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from assistant.engine.maps import Block
from assistant.engine.values import Id, Value, suggestion
from assistant.games.megazilla.house_rules import HouseRules
from assistant.games.megazilla.pieces import CARDS, COPIES, DOMINO, KINDS, SHELLS
from assistant.games.megazilla.state import Side
from assistant.geometry.plane import Edge

MOST_BLOCKS = 1600
MOST_NAMED = 100


def _among(names: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"cannot be “{name}”{suggestion(name, names)}")
        return name

    return AfterValidator(check)


def _distinct(names: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(set(names)) < len(names):
        raise ValueError("one is listed twice")
    return names


UnitKind = Annotated[Id, _among([key for key, kind in KINDS.items() if "missile" not in kind.traits])]
Number = Annotated[StrictInt, Field(ge=0, le=MOST_BLOCKS)]
Some = Annotated[StrictInt, Field(ge=1, le=MOST_NAMED)]
Copies = Annotated[StrictInt, Field(ge=0, le=COPIES)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MOST_NAMED), AfterValidator(_distinct)]
Blocks = Annotated[tuple[Block, ...], Field(max_length=MOST_BLOCKS), AfterValidator(_distinct)]
Places = Annotated[dict[Id, Block], Field(min_length=1, max_length=MOST_NAMED)]
Force = Annotated[dict[UnitKind, Number], Field(default_factory=dict, max_length=MOST_NAMED)]


class Setup(Value):
    rules: HouseRules = HouseRules()
    has_map: StrictBool = True
    city_blocks: Annotated[Number, Field(ge=1)] | None = None


class NextPhase(Value):
    type: Literal["next_phase"] = "next_phase"


class Concede(Value):
    type: Literal["concede"] = "concede"
    side: Side


class AutoDeploy(Value):
    type: Literal["auto_deploy"] = "auto_deploy"


class Deploy(Value):
    type: Literal["deploy"] = "deploy"
    kind: UnitKind
    at: Block | None = None
    count: Some = 1


class Land(Value):
    type: Literal["land"] = "land"
    at: Block
    edge: Edge | None = None


class Played(Value):
    domino: StrictBool = False

    def cards_with(self, card: str) -> tuple[str, ...]:
        return (card, DOMINO) if self.domino else (card,)


class Regenerate(Played):
    type: Literal["regenerate"] = "regenerate"


class Seal(Value):
    type: Literal["order"] = "order"
    path: Annotated[tuple[Block, ...], Field(max_length=MOST_NAMED)] = ()
    hustles: Copies = 0
    dominoes: Copies = 0


class Move(Value):
    type: Literal["move"] = "move"
    to: Places


class Shell(Value):
    type: Literal["shell"] = "shell"
    at: Places


class Launch(Value):
    type: Literal["launch"] = "launch"
    kind: Literal["cruise-missile", "nuke"]
    at: Block
    count: Some = 1


class Reveal(Value):
    type: Literal["reveal"] = "reveal"


class Parry(Played):
    card: Annotated[Id, _among([key for key, card in CARDS.items() if card.cancels])]
    attacks: Annotated[Ids, Field(min_length=1)]


class Defend(Value):
    type: Literal["defend"] = "defend"
    cards: Annotated[tuple[Parry, ...], Field(max_length=3 * COPIES)] = ()


class Destroy(Played):
    type: Literal["destroy"] = "destroy"
    card: Annotated[Id, _among([key for key, card in CARDS.items() if card.kills])]
    blocks: Blocks = ()
    units: Ids = ()


class Discard(Value):
    type: Literal["discard"] = "discard"
    cards: Annotated[tuple[Annotated[Id, _among(CARDS)], ...], Field(min_length=1, max_length=MOST_NAMED)]


class SetDraws(Value):
    type: Literal["set_draws"] = "set_draws"
    count: Annotated[StrictInt, Field(ge=0, le=4)]


class Survey(Value):
    type: Literal["survey"] = "survey"
    inside: Force
    beside: Force
    fired: Force
    shells: Annotated[StrictInt, Field(ge=0, le=SHELLS)] = 0
    nukes_beside: Number = 0


class Tally(Value):
    type: Literal["tally"] = "tally"
    rubble: Number = 0
    lost: Force
    is_on_far_edge: StrictBool = False
    scientist_is_near: StrictBool = False


class CorrectMonster(Value):
    type: Literal["correct_monster"] = "correct_monster"
    damage: Number | None = None
    at: Block | None = None
    far_edge: Edge | None = None
    has_crossed: StrictBool | None = None
    was_slowed: StrictBool | None = None


class CorrectUnit(Value):
    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    at: Block | None = None
    is_destroyed: StrictBool | None = None


class CorrectRubble(Value):
    type: Literal["correct_rubble"] = "correct_rubble"
    add: Blocks = ()
    remove: Blocks = ()
    count: Number | None = None


class CorrectTurn(Value):
    type: Literal["correct_turn"] = "correct_turn"
    turn: Annotated[Number, Field(ge=1)]
