"""Looks up a unit's terrain, distances and companions. With no map, what is not known is None."""

from assistant.engine.map_scenario import require_block
from assistant.engine.objections import RefusalCode
from assistant.games.rockets.rules import scenario, stats
from assistant.games.rockets.rules.state import State, Unit

NO_POSITIONS = RefusalCode("no_positions", "A hex was given, but the game is played with no map.")


def require_hex(state: State, block: str) -> str:
    if not state.has_map:
        raise NO_POSITIONS("This game is played with no positions, so it takes no hex.")
    return require_block(state.board, block)


def carrier_or_self(state: State, unit: Unit) -> Unit:
    """Returns the unit's carrier, or the unit itself if it is not a passenger."""
    return state.units[unit.rides] if unit.rides else unit


def ground_under(state: State, unit: Unit) -> stats.Ground | None:
    carrier = carrier_or_self(state, unit)
    if carrier.at:
        return scenario.ground_at(state.board, carrier.at)
    return carrier.terrain or ("water" if carrier.kind.gait == "boat" else None)


def range_between(state: State, one: Unit, other: Unit) -> int | None:
    """RR-R7: returns the distance in hexes, which nothing blocks, or None if a position is unknown."""
    return state.board.distance(one.at, other.at) if one.at and other.at else None


def companions_of(state: State, unit: Unit) -> list[Unit]:
    """Lists the friends in the unit's hex. With no map, only its carrier and passengers are known."""
    together = state.stack(unit.at) if unit.at else state.with_passengers([carrier_or_self(state, unit)])
    return [other for other in together if other.id != unit.id and other.side == unit.side]


def is_airborne(state: State, unit: Unit) -> bool:
    """RR-R3, RR-R13: says whether the unit is in the air, as a flier and its passengers always are."""
    return unit.kind.flies or carrier_or_self(state, unit).kind.flies


def is_enclosed(state: State, unit: Unit) -> bool:
    """RR-R13: says whether the unit is inside a carrier, where it cannot attack or be attacked."""
    is_inside = unit.rides is not None and state.units[unit.rides].kind.seats > 0
    return is_inside and state.rules.passengers == "enclosed"
