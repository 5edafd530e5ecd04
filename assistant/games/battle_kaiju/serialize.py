"""Stores a Battle Kaiju state as JSON, and checks one that is read back."""

from assistant.engine.serialize import StateFormat
from assistant.games.battle_kaiju.rules.state import TEAM_SIZE, State


def _is_consistent(state: State) -> bool:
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


FORMAT = StateFormat("Battle Kaiju", State, lambda state: {"figures": _is_consistent(state)})
