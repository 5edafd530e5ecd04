"""The table of what each terrain does to each movement type, from data/movement.toml (OG-16, OG-17)."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from assistant.engine.models import FrozenModel

MovementType = Literal["infantry", "gev", "light", "heavy", "ogre", "wheeled"]
Surface = Literal["clear", "town", "woods", "swamp", "rubble", "water", "crater"]
ObstacleLine = Literal["stream", "ridge"]
Crossing = Literal["free", "wait", "no"]
MOVEMENT_TYPES: tuple[MovementType, ...] = get_args(MovementType)
SURFACES: tuple[Surface, ...] = get_args(Surface)
OBSTACLE_LINES: tuple[ObstacleLine, ...] = get_args(ObstacleLine)
Inches = Annotated[float, Field(ge=0, le=240)]
MoveCost = Annotated[float, Field(ge=0.1, le=240)]


class Going(FrozenModel):
    """`cost` is in inches of Move for each inch. `risk` is what a low roll on entering does."""

    cost: MoveCost = 1
    is_barred: bool = False
    stops: bool = False
    risk: Literal["none", "disabled", "stuck"] = "none"
    submerges: bool = False
    halts_at_edge: bool = False


class Movement(FrozenModel):
    road_bonus: Inches
    road_cost: MoveCost
    marine_water_cost: MoveCost
    mishap_roll: Annotated[int, Field(ge=0, le=6)]
    stop_depth: Inches
    least_move: Inches
    bank_depth: Inches
    landing_dice: Annotated[int, Field(ge=0, le=30)]
    terrain: dict[Surface, dict[MovementType, Going]]
    lines: dict[ObstacleLine, dict[MovementType, Crossing]]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        rows = {surface: set(self.terrain.get(surface, ())) for surface in SURFACES}
        for name, row in (*rows.items(), *((line, set(self.lines.get(line, ()))) for line in OBSTACLE_LINES)):
            if missing := [moves_as for moves_as in MOVEMENT_TYPES if moves_as not in row]:
                raise ValueError(f"the movement table has no entry for {missing[0]} in {name}")
        return self
