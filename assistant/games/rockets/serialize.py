"""Stores a Rockets & Rayguns state as JSON, and checks one that is read back."""

from functools import lru_cache

from pydantic_core import from_json

from assistant.engine.game import PackedState
from assistant.engine.serialize import StateFormat, adapter_for
from assistant.games.rockets.rules.scenario import RocketsScenario
from assistant.games.rockets.rules.state import State, Unit, unit_kinds


@lru_cache(maxsize=16)
def _scenario(packed: bytes) -> RocketsScenario:
    return RocketsScenario.model_validate_json(packed)


class RocketsFormat(StateFormat[State]):
    """Stores the scenario and the house rules whole, so that a game keeps them if a default changes."""

    def pack(self, state: State) -> PackedState:
        packed = adapter_for(State).dump_json(state, exclude={"scenario", "rules"}, exclude_defaults=True)
        parts = {"scenario": state.scenario.model_dump_json(), "rules": state.rules.model_dump_json()}
        return PackedState(self.version, packed, {name: part.encode() for name, part in parts.items()})

    def parse(self, packed: PackedState) -> State:
        parts = {"scenario": _scenario(packed.parts["scenario"]), "rules": from_json(packed.parts["rules"])}
        return adapter_for(State).validate_python({**from_json(packed.state), **parts})


def _is_consistent(state: State) -> bool:
    blocks = state.board if state.has_map else ()
    return (
        [*unit_kinds()] == [*state.units] == [unit.id for unit in state.units.values()]
        and set(state.moving) <= state.units.keys()
        and all(unit.at is None or unit.at in blocks for unit in state.units.values())
        and all(_has_valid_links(state, unit) for unit in state.units.values())
    )


def _has_valid_links(state: State, unit: Unit) -> bool:
    if unit.aim is not None and unit.aim not in state.units:
        return False
    if unit.rides is None:
        return True
    carrier = state.units.get(unit.rides) if unit.is_active else None
    return bool(carrier and carrier.is_active and not carrier.rides and carrier.at == unit.at)


FORMAT = RocketsFormat("Rockets & Rayguns", State, lambda state: {"units": _is_consistent(state)})
