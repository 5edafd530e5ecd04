"""The base classes and field types that the commands of Megazilla share."""

from collections.abc import Collection
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, GetPydanticSchema, StrictBool, StrictInt

from assistant.engine.map_scenario import Block
from assistant.engine.models import DISTINCT, FrozenModel, Id, suggest_or_list
from assistant.games.megazilla.rules.pieces import COPIES, DOMINO, KINDS
from assistant.games.megazilla.rules.state import Side

MAX_BLOCKS = 1600
MAX_NAMED = 100


def one_of(names: Collection[str]) -> GetPydanticSchema:
    """Makes a field accept only those names, and lists them in its JSON schema."""

    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"cannot be “{name}”{suggest_or_list(name, names)}")
        return name

    return GetPydanticSchema(
        AfterValidator(check).__get_pydantic_core_schema__, lambda *_: {"type": "string", "enum": [*names]}
    )


UnitKind = Annotated[Id, one_of([key for key, kind in KINDS.items() if "missile" not in kind.traits])]
Number = Annotated[StrictInt, Field(ge=0, le=MAX_BLOCKS)]
PieceCount = Annotated[StrictInt, Field(ge=1, le=MAX_NAMED)]
Copies = Annotated[StrictInt, Field(ge=0, le=COPIES)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_NAMED), DISTINCT]
Blocks = Annotated[tuple[Block, ...], Field(max_length=MAX_BLOCKS), DISTINCT]
BlocksByUnit = Annotated[dict[Id, Block], Field(min_length=1, max_length=MAX_NAMED)]
UnitsByKind = Annotated[dict[UnitKind, Number], Field(default_factory=dict, max_length=MAX_NAMED)]


class SeatCommand(FrozenModel):
    """A command that only one `seat` may send."""

    seat: ClassVar[Side]


class MonsterCommand(SeatCommand):
    seat = "monster"


class JdfCommand(SeatCommand):
    seat = "jdf"


class CardPlay(FrozenModel):
    """A card that is played, and tripled by a Domino Effect if `domino` is set."""

    domino: StrictBool = False

    def cards_with(self, card: str) -> tuple[str, ...]:
        return (card, DOMINO) if self.domino else (card,)
