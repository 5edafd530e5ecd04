"""What the players can choose to do. docs/api.md describes each field."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints

from assistant.engine.values import Id, Value
from assistant.games.ogre.rulebook import Length, Spot, Terrain
from assistant.games.ogre.scenario import MOST_MODELS
from assistant.games.ogre.state import Amount, HealOrder, Phase, Recovery, Status


def _distinct(ids: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(ids)) < len(ids):
        raise ValueError("an id is listed twice")
    return ids


Ids = Annotated[tuple[Id, ...], Field(max_length=MOST_MODELS), AfterValidator(_distinct)]
SomeIds = Annotated[Ids, Field(min_length=1)]
Number = Annotated[StrictInt, Field(ge=0, le=1000)]
Positive = Annotated[StrictInt, Field(ge=1, le=1000)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=12)]


class Stated(Value):
    """Facts from the table, by id, which win over the map's."""

    ranges: dict[Id, Length] = Field(default_factory=dict)
    terrain: dict[Id, Terrain] = Field(default_factory=dict)


class NextPhase(Value):
    type: Literal["next_phase"] = "next_phase"


class Recover(Value):
    type: Literal["recover"] = "recover"


class Split(Value):
    type: Literal["split"] = "split"
    unit: Id
    squads: Positive = 1


class Merge(Value):
    type: Literal["merge"] = "merge"
    units: Annotated[Ids, Field(min_length=2)]


class Fire(Stated):
    type: Literal["fire"] = "fire"
    firers: SomeIds
    target: Id
    shots: dict[Id, Positive] = Field(default_factory=dict)
    one_by_one: StrictBool = False
    near: Ids | None = None
    lasers: Ids = ()
    stop_after: Positive | None = None


class Breathe(Stated):
    type: Literal["breathe"] = "breathe"
    monster: Id
    target: Id
    strength: Positive


class Stomp(Value):
    type: Literal["stomp"] = "stomp"
    monster: Id
    targets: tuple[Id, ...] = Field(min_length=1, max_length=200)


class Heal(Value):
    type: Literal["heal"] = "heal"
    monster: Id
    points: Positive | None = None


class SetOrder(Value):
    type: Literal["standing_order"] = "standing_order"
    monster: Id
    order: HealOrder
    body: Number = 0


class StartOverrun(Stated):
    type: Literal["overrun"] = "overrun"
    movers: SomeIds
    holders: SomeIds


class OverrunFire(Stated):
    type: Literal["overrun_fire"] = "overrun_fire"
    firers: SomeIds
    target: Id
    shots: dict[Id, Positive] = Field(default_factory=dict)
    one_squad: StrictBool = False
    breath: Positive | None = None


class OverrunPass(Value):
    type: Literal["overrun_pass"] = "overrun_pass"


class FightOut(Stated):
    type: Literal["fight_out"] = "fight_out"


class EndOverrun(Value):
    type: Literal["end_overrun"] = "end_overrun"


class Launch(Stated):
    type: Literal["launch"] = "launch"
    launcher: Id
    at: Spot | None = None
    via: tuple[Spot, ...] = Field(default=(), max_length=50)
    enter_at: Spot | None = None


class Intercept(Value):
    type: Literal["intercept"] = "intercept"
    by: Id
    energy: Positive = 1
    shots: Positive | None = None
    flown: Length | None = None
    range: Length | None = None


class LetThrough(Value):
    type: Literal["let_through"] = "let_through"


class Explode(Stated):
    type: Literal["blast"] = "blast"
    at: Spot | None = None
    in_water: StrictBool | None = None
    passes: dict[Id, Length] = Field(default_factory=dict)


class Rename(Value):
    type: Literal["rename"] = "rename"
    labels: dict[Id, Label] = Field(min_length=1)


class CorrectMonster(Value):
    type: Literal["correct_monster"] = "correct_monster"
    monster: Id
    body: Number | None = None
    energy: Annotated[Amount, Field(strict=True, le=100_000)] | None = None
    moved: Length | None = None
    is_down: StrictBool | None = None
    has_left: StrictBool | None = None
    craters: tuple[Number, ...] | None = None


class CorrectUnit(Value):
    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    status: Status | None = None
    disabled_until: Recovery | Literal["now"] | None = None
    squads: Positive | None = None
    moved: Length | None = None
    has_fired: StrictBool | None = None
    has_missile: StrictBool | None = None
    is_hulk: StrictBool | None = None
    treads: Number | None = None
    parts: dict[Id, Number] | None = None
    stored: Number | None = None
    structure_points: Number | None = None


class CorrectStructure(Value):
    type: Literal["correct_structure"] = "correct_structure"
    structure: Id
    points: Number


class CorrectBlocks(Value):
    type: Literal["correct_blocks"] = "correct_blocks"
    blocks: SomeIds
    condition: Literal["standing", "damaged", "rubble"]


class CorrectTurn(Value):
    type: Literal["correct_turn"] = "correct_turn"
    turn: Positive
    side: Id
    phase: Phase
