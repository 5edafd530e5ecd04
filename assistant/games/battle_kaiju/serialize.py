"""A state to JSON and back. Reading one runs no rule."""

from assistant.engine.game import PackedState
from assistant.engine.serialize import adapter_for, reading_state, require_consistent
from assistant.games.battle_kaiju.rules.state import TEAM_SIZE, State

VERSION = 1


def pack(state: State) -> PackedState:
    return PackedState(VERSION, adapter_for(State).dump_json(state), {})


def unpack(packed: PackedState) -> State:
    with reading_state(packed, "Battle Kaiju", VERSION):
        state = adapter_for(State).validate_json(packed.state)
    require_consistent({"figures": _is_whole(state)})
    return state


def _is_whole(state: State) -> bool:
    names = {team.name for team in state.teams}
    undrafted = TEAM_SIZE * len(names) - len(state.figures)
    return (
        len(names) == len(state.teams)
        and state.team in names
        and all(key == figure.id and figure.team in names for key, figure in state.figures.items())
        and not state.pool.keys() & state.figures.keys()
        and (state.phase != "draft" or 0 < undrafted <= len(state.pool))
        and (state.phase != "set_up" or len(state.teams_left) == len(names))
        and (state.acting is None or state.acting.kaiju in state.figures)
        and state.vehicles_on_board >= 0
    )
