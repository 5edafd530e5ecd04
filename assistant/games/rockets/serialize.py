"""A state to JSON and back. Reading one runs no rule."""

from functools import lru_cache

from pydantic_core import from_json

from assistant.engine.game import PackedState
from assistant.engine.serialize import adapter_for, reading_state, require_consistent
from assistant.games.rockets.rules.scenario import RocketsScenario
from assistant.games.rockets.rules.state import State, Unit, muster

VERSION = 1


def pack(state: State) -> PackedState:
    """The house rules are written whole, so that a game keeps them if a default changes."""
    packed = adapter_for(State).dump_json(state, exclude={"scenario", "rules"}, exclude_defaults=True)
    parts = {"scenario": state.scenario.model_dump_json(), "rules": state.rules.model_dump_json()}
    return PackedState(VERSION, packed, {name: part.encode() for name, part in parts.items()})


@lru_cache(maxsize=16)
def _scenario(packed: bytes) -> RocketsScenario:
    return RocketsScenario.model_validate_json(packed)


def unpack(packed: PackedState) -> State:
    with reading_state(packed, "Rockets & Rayguns", VERSION):
        parts = {"scenario": _scenario(packed.parts["scenario"]), "rules": from_json(packed.parts["rules"])}
        state = adapter_for(State).validate_python({**from_json(packed.state), **parts})
    require_consistent({"units": _is_whole(state)})
    return state


def _is_whole(state: State) -> bool:
    blocks = state.board if state.has_map else ()
    return (
        [*muster()] == [*state.units] == [unit.id for unit in state.units.values()]
        and set(state.moving) <= state.units.keys()
        and all(unit.at is None or unit.at in blocks for unit in state.units.values())
        and all(_fits(state, unit) for unit in state.units.values())
    )


def _fits(state: State, unit: Unit) -> bool:
    if unit.aim is not None and unit.aim not in state.units:
        return False
    if unit.rides is None:
        return True
    carrier = state.units.get(unit.rides)
    return bool(
        carrier and carrier.is_active and unit.is_active and not carrier.rides and carrier.at == unit.at
    )
