"""The `state` that the API gives for a game of Rockets & Rayguns."""

from typing import Any

from assistant.engine.serialize import ApiModel
from assistant.games.rockets.rules import paths, positions, stats, turn
from assistant.games.rockets.rules.house_rules import HouseRules
from assistant.games.rockets.rules.state import Phase, Status
from assistant.games.rockets.rules.state import State as GameState


class Unit(ApiModel):
    id: str
    name: str
    side: stats.Side
    status: Status
    at: str | None
    terrain: stats.Ground | None
    rides: str | None
    mp: int
    has_moved: bool
    has_attacked: bool
    aim: str | None


class State(ApiModel):
    turn: int
    side: stats.Side
    phase: Phase
    winner: stats.Side | None
    rebel_leaders: int
    rules: HouseRules
    map: list[str] | None
    units: list[Unit]


def public_view(state: GameState) -> dict[str, Any]:
    units = []
    for unit in state.units.values():
        terrain, mp = positions.ground_under(state, unit), paths.mp_left(state, unit)
        units.append(Unit.of(unit, terrain=terrain, mp=mp, has_moved=unit.has_moved or unit.has_ridden))
    rows = ["".join(row.split()) for row in state.scenario.map.splitlines()] if state.has_map else None
    victory, leaders = turn.victory_in(state), len(state.leaders("rebels"))
    view = State.of(state, winner=victory and victory.side, rebel_leaders=leaders, map=rows, units=units)
    return view.model_dump(mode="json")
