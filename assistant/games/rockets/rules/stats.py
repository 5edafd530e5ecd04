"""Loads the published statistics of the units and the terrain."""

from dataclasses import dataclass
from typing import Literal

from assistant.engine.rule_text import load_game_data

Side = Literal["rebels", "imperials"]
Ground = Literal["clear", "desert", "forest", "structure", "ravine", "swamp", "mountain", "water"]
Gait = Literal["foot", "wheels", "flight", "boat"]

SIDE_NAMES: dict[Side, str] = {"rebels": "Rebels", "imperials": "Imperials"}
ENEMY: dict[Side, Side] = {"rebels": "imperials", "imperials": "rebels"}
MAX_IN_A_HEX = 6
ROUGH = 3


@dataclass(frozen=True, slots=True)
class TerrainStats:
    """RR-14: a terrain's Save bonus (`cover`), and the MP to enter it (`cost`, None if walkers cannot)."""

    cover: int
    cost: int | None = None


@dataclass(frozen=True, slots=True)
class UnitKind:
    """RR-1 to RR-13: the statistics of a kind of unit. `seats` counts Troops, as Leaders always fit."""

    side: Side
    name: str
    word: str
    prefix: str
    count: int
    move: int
    range: int
    damage: int
    save: int
    gait: Gait = "foot"
    is_leader: bool = False
    seats: int = 0
    can_ride: bool = True
    spares_leaders: bool = False
    moves_or_attacks: bool = False

    @property
    def flies(self) -> bool:
        return self.gait == "flight"


_STATS = load_game_data(__name__, "stats")
TERRAIN_STATS: dict[Ground, TerrainStats] = {
    ground: TerrainStats(**row) for ground, row in _STATS["terrain"].items()
}
KINDS: dict[str, UnitKind] = {
    key: UnitKind(side, *values, **abilities)
    for side, kinds in _STATS["units"].items()
    for key, (*values, abilities) in kinds.items()
}


def cost_of(ground: Ground, gait: Gait) -> int | None:
    """RR-13 to RR-17: returns the MP to enter a terrain, or None if the unit cannot enter it."""
    if gait == "flight":
        return 1
    if gait == "boat":
        return 1 if ground == "water" else None
    cost = TERRAIN_STATS[ground].cost
    return None if gait == "wheels" and cost == ROUGH else cost
