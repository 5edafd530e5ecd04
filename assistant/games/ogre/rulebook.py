"""Every figure of the game, as read from data/. A game keeps the rulebook that it began with."""

import tomllib
from functools import cache, cached_property
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

import shapely
from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt, model_validator
from shapely.geometry.base import BaseGeometry

from assistant.engine.values import Value
from assistant.games.ogre.gaits import Gait, Movement
from assistant.geometry.outlines import disc, front_of, rectangle

Result = Literal["NE", "D", "X", "XX"]
Terrain = Literal["clear", "woods", "swamp", "town", "rubble", "water"]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]
Spot = tuple[Coordinate, Coordinate]
Length = Annotated[float, Field(ge=0, le=10_000)]
Size = Annotated[float, Field(ge=0.1, le=240)]
Count = Annotated[int, Field(ge=0, le=1000)]
FewDice = Annotated[int, Field(ge=0, le=30)]


def require_polygon(points: tuple[Spot, ...]) -> tuple[Spot, ...]:
    if len(points) < 3 or not shapely.Polygon(points).is_valid:
        raise ValueError("an outline needs three or more points and must not cross itself")
    return points


Outline = Annotated[tuple[Spot, ...], AfterValidator(require_polygon)]


class Column(Value):
    odds: str
    ratio: float
    results: tuple[Result, Result, Result, Result, Result, Result]


class Cover(Value):
    infantry: PositiveInt = 1
    others: PositiveInt = 1
    marines: PositiveInt = 1
    least_defence: Count = 0
    infantry_rings: Count = 0
    other_rings: Count = 0
    shelters_structures: bool = False


class PartKind(Value):
    name: str
    word: str
    attack: Count
    range: Length
    defence: Count = 0
    points: Count = 0
    intercept_needs: Count = 0
    supply: Literal["once", "stored"] | None = None
    is_missile: bool = False
    is_antipersonnel: bool = False


class UnitKind(Value):
    """`weapons` counts parts, for each squad if it is infantry. `rammer_loses` is in an Ogre's treads."""

    name: str
    word: str
    prefix: str
    attack: Count = 0
    range: Length = 0
    defence: Count = 0
    move: Length = 0
    second_move: Length = 0
    size: Count = 0
    points: Count = 0
    moves_as: Gait | None = None
    guns: Annotated[int, Field(ge=1, le=10)] = 1
    overrun_attack: Count = 0
    spillover_defence: Count = 0
    missile_points: Count = 0
    is_off_board: bool = False
    is_for_sale: bool = True
    carries: Count = 0
    is_marine: bool = False
    reaches_submerged: bool = False
    laser: Literal["turret", "tower"] | None = None
    structure_points: Count = 0
    weapons: dict[str, Annotated[int, Field(ge=0, le=40)]] = Field(default_factory=dict)
    stored: Count = 0
    treads: Annotated[int, Field(ge=0, le=200)] = 0
    die_penalty: Annotated[int, Field(ge=0, le=5)] = 0
    fires_alone: bool = False
    ram_treads: Count = 0
    ram_dice: FewDice = 0
    ram_structure_dice: FewDice = 0
    rammer_loses: Count = 1

    @property
    def is_ogre(self) -> bool:
        return self.treads > 0

    @property
    def is_vehicle(self) -> bool:
        """Whether a D disables it."""
        return not (self.is_infantry or self.is_ogre or self.laser or self.is_off_board)

    @property
    def is_infantry(self) -> bool:
        return self.moves_as == "infantry"

    @property
    def cost(self) -> int:
        return self.points + self.missile_points


class MonsterKind(Value):
    name: str
    outline: Outline
    body: Annotated[int, Field(ge=1, le=1000)]
    body_per_inch: PositiveInt
    odds: str
    massed_odds: str
    massed_strength: Count
    energy: Count
    absorbs: Annotated[float, Field(ge=0, le=10)]
    crater_energy: Count
    crater_turns: Count
    breath_energy: Count
    breath_range: Length
    breath_far_range: Length
    breath_far_cost: PositiveInt
    stomp: Count
    intercept_range: Length
    intercept_needs: Count
    intercept_energy_per_bonus: PositiveInt
    blast_dice: tuple[Annotated[int, Field(ge=1, le=30)], ...]
    stand_up_cost: Length
    extra_move: Count = 0
    size: Count = 9
    moves_as: Gait = "ogre"
    crater_cost: Size = 2
    climb_cost: Length = 2
    ignores_cliffs: Count = 1
    reactor_energy: Count = 1
    wreck_energy: Count = 1
    wreck_move: Length = 3
    absorbs_blasts: bool = True
    hourly_energy: Count = 1

    @cached_property
    def shape(self) -> BaseGeometry:
        return shapely.Polygon(self.outline)

    @cached_property
    def front(self) -> BaseGeometry:
        return front_of(self.shape)

    def absorbed_from(self, strength: int) -> int:
        """GZ-8."""
        return int(strength * self.absorbs)

    def move_at(self, body: int) -> int:
        """GZ-4."""
        return self.extra_move - (-body // self.body_per_inch) if body > 0 else 0


class Missiles(Value):
    clearance: Length
    bonus_after: tuple[Length, ...]
    strong_attack: Count
    strong_needs: Count
    weak_needs: Count
    squad_needs: Count
    laser_needs: Count
    explodes_on: Count


class BlastRow(Value):
    least: NonNegativeInt = Field(alias="from")
    odds: tuple[str, ...]


class Blast(Value):
    rings: tuple[Length, ...] = Field(min_length=1)
    crater_radius: Length
    fragile: tuple[str, ...]
    vehicles: tuple[BlastRow, ...]
    squad: tuple[str, ...]
    block: tuple[str, ...]
    structures: tuple[BlastRow, ...]
    hardened: tuple[str, ...]
    points_per_roll: PositiveInt
    submerged_rings: Count


class Ramming(Value):
    per_turn: PositiveInt
    larger_costs: Count
    other_costs: Count
    kills_on: Count
    gev_multiplier: Count
    superheavy_odds: str


class HouseRules(Value):
    hard_cover: Annotated[int, Field(ge=1, le=1000)]
    tread_step: Size
    climb_cost: Length
    structure_ram_treads: Count
    blast_harms_scenery: bool
    monster_eats: bool
    cliff_shadow: Length
    spillover_radius: Length
    overrun_radius: Length
    town_block: Annotated[float, Field(ge=1, le=240)]
    offboard_distance: Length
    town_shelters_monster: bool
    monster_hits_groups: bool
    town_stomps: Count
    structure_stomps: Count
    turn_limit: PositiveInt
    energy_cap: NonNegativeInt | None = None
    vehicle_footprint: tuple[Size, Size]
    infantry_footprint: Size
    ogre_width: Size
    ogre_sizes_per_inch: Size

    @cached_property
    def vehicle_shape(self) -> BaseGeometry:
        return shapely.Polygon(rectangle(*self.vehicle_footprint))

    @cached_property
    def infantry_shape(self) -> BaseGeometry:
        return shapely.Polygon(disc(self.infantry_footprint))


class Rulebook(Value):
    columns: tuple[Column, ...] = Field(min_length=1)
    terrain_recovery_roll: Count
    group_squads: Annotated[int, Field(ge=1, le=10)]
    structure_damage: Count
    sheltered_structure_damage: Count
    block_defence: Count
    stream_bridge_defence: Count
    river_bridge_defence: Count
    bridge_fall_dice: FewDice
    laser_fails_at: Count
    laser_stops_missile: Count
    tread_points: Count
    tread_odds: str
    unarmed_rounds: Count
    parts: dict[str, PartKind]
    ramming: Ramming
    movement: Movement
    cover: dict[Terrain, Cover]
    house: HouseRules
    missiles: Missiles
    blast: Blast
    units: dict[str, UnitKind]
    monsters: dict[str, MonsterKind]

    @model_validator(mode="after")
    def _names_only_its_own_columns_and_parts(self) -> Self:
        blast = self.blast
        named = {*blast.fragile, *blast.squad, *blast.block, *blast.hardened}
        named.update(odds for row in (*blast.vehicles, *blast.structures) for odds in row.odds)
        named.discard("X")
        named.update((self.tread_odds, self.ramming.superheavy_odds))
        named.update(odds for kind in self.monsters.values() for odds in (kind.odds, kind.massed_odds))
        if unknown := named - {column.odds for column in self.columns}:
            raise ValueError(f"the combat table has no column {min(unknown)}")
        if unknown := {"missile"}.union(*(kind.weapons for kind in self.units.values())) - self.parts.keys():
            raise ValueError(f"there is no part “{min(unknown)}”")
        return self

    def column(self, odds: str) -> Column:
        return next(column for column in self.columns if column.odds == odds)

    def cover_in(self, terrain: Terrain) -> Cover:
        return self.cover.get(terrain) or Cover()

    @cached_property
    def packed(self) -> bytes:
        return self.model_dump_json(by_alias=True).encode()


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def standard_rulebook() -> Rulebook:
    tables = read_data("combat") | read_data("movement") | read_data("missiles") | read_data("monsters")
    ogres = read_data("ogres")
    return Rulebook.model_validate(tables | ogres | {"units": read_data("units")["units"] | ogres["units"]})
