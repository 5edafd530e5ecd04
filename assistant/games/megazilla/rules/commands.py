"""What the players can choose to do. Each docstring is public, in the OpenAPI document."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, GetPydanticSchema, StrictBool, StrictInt

from assistant.engine.map_scenario import Block
from assistant.engine.models import DISTINCT, FrozenModel, Id, suggest_or_list
from assistant.games.megazilla.rules.house_rules import HouseRules
from assistant.games.megazilla.rules.pieces import CARDS, COPIES, DOMINO, KINDS, SHELLS
from assistant.games.megazilla.rules.state import Side
from assistant.geometry.plane import Edge

MAX_BLOCKS = 1600
MAX_NAMED = 100


def _among(names: Collection[str]) -> GetPydanticSchema:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"cannot be “{name}”{suggest_or_list(name, names)}")
        return name

    return GetPydanticSchema(
        AfterValidator(check).__get_pydantic_core_schema__, lambda *_: {"type": "string", "enum": [*names]}
    )


UnitKind = Annotated[Id, _among([key for key, kind in KINDS.items() if "missile" not in kind.traits])]
Number = Annotated[StrictInt, Field(ge=0, le=MAX_BLOCKS)]
Some = Annotated[StrictInt, Field(ge=1, le=MAX_NAMED)]
Copies = Annotated[StrictInt, Field(ge=0, le=COPIES)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_NAMED), DISTINCT]
Blocks = Annotated[tuple[Block, ...], Field(max_length=MAX_BLOCKS), DISTINCT]
Places = Annotated[dict[Id, Block], Field(min_length=1, max_length=MAX_NAMED)]
Force = Annotated[dict[UnitKind, Number], Field(default_factory=dict, max_length=MAX_NAMED)]


class Setup(FrozenModel):
    rules: HouseRules = HouseRules()
    has_map: StrictBool = True
    city_blocks: Annotated[Number, Field(ge=1)] | None = None


class NextPhase(FrozenModel):
    """Ends the phase. It places what is left to place, seals an empty order, or plays no card."""

    type: Literal["next_phase"] = "next_phase"


class Concede(FrozenModel):
    """Gives the game up."""

    type: Literal["concede"] = "concede"
    side: Side


class AutoDeploy(FrozenModel):
    """Sets up the units that are left, and stays in the phase."""

    type: Literal["auto_deploy"] = "auto_deploy"


class Deploy(FrozenModel):
    """Brings units out of the reserve. With a map it needs a block."""

    type: Literal["deploy"] = "deploy"
    kind: UnitKind
    at: Block | None = None
    count: Some = 1


class Land(FrozenModel):
    """Places the monster. On a corner, name the edge: `north`, `east`, `south` or `west`."""

    type: Literal["land"] = "land"
    at: Block
    edge: Edge | None = None


class Played(FrozenModel):
    domino: StrictBool = False

    def cards_with(self, card: str) -> tuple[str, ...]:
        return (card, DOMINO) if self.domino else (card,)


class Regenerate(Played):
    """Heals."""

    type: Literal["regenerate"] = "regenerate"


class Seal(FrozenModel):
    """Seals the blocks to enter, with that many Megahustles, of which some are tripled."""

    type: Literal["order"] = "order"
    path: Annotated[tuple[Block, ...], Field(max_length=MAX_NAMED)] = ()
    hustles: Copies = 0
    dominoes: Copies = 0


class Move(FrozenModel):
    """Moves units: `{unit: block}`. In set-up it rearranges."""

    type: Literal["move"] = "move"
    to: Places


class Shell(FrozenModel):
    """Lays shells: `{unit: block}`. Goes on to phase 3."""

    type: Literal["shell"] = "shell"
    at: Places


class Launch(FrozenModel):
    """Fires missiles. Goes on to phase 4."""

    type: Literal["launch"] = "launch"
    kind: Literal["cruise-missile", "nuke"]
    at: Block
    count: Some = 1


class Reveal(FrozenModel):
    """Goes from phase 2, 3 or 4 to the reveal."""

    type: Literal["reveal"] = "reveal"


class Parry(Played):
    card: Annotated[Id, _among([key for key, card in CARDS.items() if card.cancels])]
    attacks: Annotated[Ids, Field(min_length=1)]


class Defend(FrozenModel):
    """Plays each `{card, attacks, domino?}`, where attacks are ids, and takes the damage that is left."""

    type: Literal["defend"] = "defend"
    cards: Annotated[tuple[Parry, ...], Field(max_length=3 * COPIES)] = ()


class Destroy(Played):
    """Plays a card on units. One against stacks names blocks. Stomp, Swat, and any card with no map name
    units.
    """

    type: Literal["destroy"] = "destroy"
    card: Annotated[Id, _among([key for key, card in CARDS.items() if card.kills])]
    blocks: Blocks = ()
    units: Ids = ()


class Discard(FrozenModel):
    """Discards the excess."""

    type: Literal["discard"] = "discard"
    cards: Annotated[tuple[Annotated[Id, _among(CARDS)], ...], Field(min_length=1, max_length=MAX_NAMED)]


class SetDraws(FrozenModel):
    """From now on draws 0 to 4 cards a turn."""

    type: Literal["set_draws"] = "set_draws"
    count: Annotated[StrictInt, Field(ge=0, le=4)]


class Survey(FrozenModel):
    """With no map: the units in and beside the monster's block and the guns among them that fired, each as
    `{kind: number}`; the shells on it; the Nukes next to it. Missiles on its own label count by themselves.
    """

    type: Literal["survey"] = "survey"
    inside: Force
    beside: Force
    fired: Force
    shells: Annotated[StrictInt, Field(ge=0, le=SHELLS)] = 0
    nukes_beside: Number = 0


class Tally(FrozenModel):
    """With no map, ends phase 7: the new city rubble, and `{kind: number}` trampled or hit by friends."""

    type: Literal["tally"] = "tally"
    rubble: Number = 0
    lost: Force
    is_on_far_edge: StrictBool = False
    scientist_is_near: StrictBool = False


class CorrectMonster(FrozenModel):
    """Sets the fields given. Victory is still checked only in its phase."""

    type: Literal["correct_monster"] = "correct_monster"
    damage: Number | None = None
    at: Block | None = None
    far_edge: Edge | None = None
    has_crossed: StrictBool | None = None
    was_slowed: StrictBool | None = None


class CorrectUnit(FrozenModel):
    """Sets the fields given."""

    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    at: Block | None = None
    is_destroyed: StrictBool | None = None


class CorrectRubble(FrozenModel):
    """Corrects the blocks with a map, or the count without. Added rubble counts as the monster's."""

    type: Literal["correct_rubble"] = "correct_rubble"
    add: Blocks = ()
    remove: Blocks = ()
    count: Number | None = None


class CorrectTurn(FrozenModel):
    """Sets the turn's number."""

    type: Literal["correct_turn"] = "correct_turn"
    turn: Annotated[Number, Field(ge=1)]
