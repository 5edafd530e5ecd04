"""The API's `state`. docs/rockets-api.md describes each field."""

from typing import Any

from assistant.games.rockets.rules.map_facts import ground_under
from assistant.games.rockets.rules.paths import mp_left
from assistant.games.rockets.rules.state import State, Unit
from assistant.games.rockets.rules.turn import victory_in


def public_view(state: State) -> dict[str, Any]:
    victory = victory_in(state)
    return {
        "turn": state.turn,
        "side": state.side,
        "phase": state.phase,
        "winner": victory and victory.side,
        "rebel_leaders": len(state.leaders("rebels")),
        "rules": state.rules.model_dump(),
        "map": ["".join(row.split()) for row in state.scenario.map.splitlines()] if state.has_map else None,
        "units": [_unit(state, unit) for unit in state.units.values()],
    }


def _unit(state: State, unit: Unit) -> dict[str, Any]:
    return {
        "id": unit.id,
        "name": unit.name,
        "side": unit.side,
        "status": unit.status,
        "at": unit.at,
        "terrain": ground_under(state, unit),
        "rides": unit.rides,
        "mp": mp_left(state, unit),
        "has_moved": unit.has_moved or unit.has_ridden,
        "has_attacked": unit.has_attacked,
        "aim": unit.aim,
    }
