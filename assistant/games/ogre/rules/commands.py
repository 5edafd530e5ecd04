"""What the players can choose to do. Each docstring is public, in the OpenAPI document."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from assistant.engine.models import DISTINCT, FrozenModel, Id
from assistant.games.ogre.rules.rulebook.figures import BoundedPoint, Length, Terrain
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import Amount, HealOrder, Phase, Recovery, Status

Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_MODELS), DISTINCT]
NonEmptyIds = Annotated[Ids, Field(min_length=1)]
Number = Annotated[StrictInt, Field(ge=0, le=1000)]
Positive = Annotated[StrictInt, Field(ge=1, le=1000)]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=12)]


class Stated(FrozenModel):
    """Facts from the table, by id, which win over the map's."""

    ranges: dict[Id, Length] = Field(default_factory=dict)
    terrain: dict[Id, Terrain] = Field(default_factory=dict)


class NextPhase(FrozenModel):
    """Goes on to the next phase with something to do."""

    type: Literal["next_phase"] = "next_phase"


class Recover(FrozenModel):
    """Rolls for each unit that terrain disabled, and ends the recovery phase."""

    type: Literal["recover"] = "recover"


class Split(FrozenModel):
    """Splits a new group of that many squads (1) off an infantry group."""

    type: Literal["split"] = "split"
    unit: Id
    squads: Positive = 1


class Merge(FrozenModel):
    """Merges infantry groups into the first."""

    type: Literal["merge"] = "merge"
    units: Annotated[Ids, Field(min_length=2)]


class Fire(Stated):
    """One combined attack, or with `one_by_one` an attack for each gun until the target is gone or
    `stop_after` attacks are made. `shots` is `{id: squads or guns}`, for firing only some. `near` lists the
    units that take spillover, and `lasers` those that shoot at its missiles.
    """

    type: Literal["fire"] = "fire"
    firers: NonEmptyIds
    target: Id
    shots: dict[Id, Positive] = Field(default_factory=dict)
    one_by_one: StrictBool = False
    near: Ids | None = None
    lasers: Ids = ()
    stop_after: Positive | None = None


class Breathe(Stated):
    """One breath. Beyond 3″ each point of strength costs 2 energy."""

    type: Literal["breathe"] = "breathe"
    monster: Id
    target: Id
    strength: Positive


class Stomp(FrozenModel):
    """Stomps blocks and structures. List a structure twice to stomp it twice."""

    type: Literal["stomp"] = "stomp"
    monster: Id
    targets: tuple[Id, ...] = Field(min_length=1, max_length=200)


class Heal(FrozenModel):
    """Heals up to that many points, or all that he can."""

    type: Literal["heal"] = "heal"
    monster: Id
    points: Positive | None = None


class SetOrder(FrozenModel):
    """`offer` healing after each hit, heal `fully`, `keep` that much body, or `never` heal. An order to heal
    applies at once, and whenever he is hit or feeds.
    """

    type: Literal["standing_order"] = "standing_order"
    monster: Id
    order: HealOrder
    body: Number = 0


class StartOverrun(Stated):
    """Starts an overrun, or until its first shot changes who takes part."""

    type: Literal["overrun"] = "overrun"
    movers: NonEmptyIds
    holders: NonEmptyIds


class OverrunFire(Stated):
    """One attack in the round. A monster stomps unless `breath` gives a strength, and aims at a whole group
    unless `one_squad`. Beyond 3″ from his head each point of strength costs 2 energy.
    """

    type: Literal["overrun_fire"] = "overrun_fire"
    firers: NonEmptyIds
    target: Id
    shots: dict[Id, Positive] = Field(default_factory=dict)
    one_squad: StrictBool = False
    breath: Positive | None = None


class OverrunPass(FrozenModel):
    """Ends the firing side's round."""

    type: Literal["overrun_pass"] = "overrun_pass"


class FightOut(Stated):
    """Rolls the overrun out to its end, or to a pause for healing (GZ-7)."""

    type: Literal["fight_out"] = "fight_out"


class EndOverrun(FrozenModel):
    """Says that nothing touches, or breaks the overrun off."""

    type: Literal["end_overrun"] = "end_overrun"


class Launch(Stated):
    """Launches a cruise missile at a point, through up to 50 others. An off-board missile enters at the
    point of its edge nearest to `enter_at`, or else to its first point.
    """

    type: Literal["launch"] = "launch"
    launcher: Id
    at: BoundedPoint | None = None
    via: tuple[BoundedPoint, ...] = Field(default=(), max_length=50)
    enter_at: BoundedPoint | None = None


class Intercept(FrozenModel):
    """One shot at the missile. A monster spends `energy` (1), and an Ogre fires `shots` of those parts (one
    missile, or every gun). `flown` is how far it has flown by then, and `range` how near it comes, by tape.
    """

    type: Literal["intercept"] = "intercept"
    by: Id
    energy: Positive = 1
    shots: Positive | None = None
    flown: Length | None = None
    range: Length | None = None


class LetThrough(FrozenModel):
    """Gives up the remaining shots at the missile."""

    type: Literal["let_through"] = "let_through"


class Explode(Stated):
    """Explodes the missile where it was aimed or shot down, or else at `at`. In water it leaves no crater.
    `passes` is `{id: inches}`: how near it came to each model, by tape, which settles who may still shoot at
    it.
    """

    type: Literal["blast"] = "blast"
    at: BoundedPoint | None = None
    in_water: StrictBool | None = None
    passes: dict[Id, Length] = Field(default_factory=dict)


class Rename(FrozenModel):
    """Labels units: `{id: label}`, of up to 12 characters."""

    type: Literal["rename"] = "rename"
    labels: dict[Id, Label] = Field(min_length=1)


class CorrectMonster(FrozenModel):
    """Sets the figures given. `craters` lists those that he stands in, by their index in the state."""

    type: Literal["correct_monster"] = "correct_monster"
    monster: Id
    body: Number | None = None
    energy: Annotated[Amount, Field(strict=True, le=100_000)] | None = None
    moved: Length | None = None
    is_down: StrictBool | None = None
    has_left: StrictBool | None = None
    craters: tuple[Number, ...] | None = None


class CorrectUnit(FrozenModel):
    """Sets the figures given. A vehicle recovers `now`, `next_turn`, `turn_after_next` or `on_a_roll`."""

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


class CorrectStructure(FrozenModel):
    """Sets its SP."""

    type: Literal["correct_structure"] = "correct_structure"
    structure: Id
    points: Number


class CorrectBlocks(FrozenModel):
    """Makes them `standing`, `damaged` or `rubble`."""

    type: Literal["correct_blocks"] = "correct_blocks"
    blocks: NonEmptyIds
    condition: Literal["standing", "damaged", "rubble"]


class CorrectTurn(FrozenModel):
    """Jumps there, running no rule on the way. A game that was called, or ran out of turns, goes on."""

    type: Literal["correct_turn"] = "correct_turn"
    turn: Positive
    side: Id
    phase: Phase
