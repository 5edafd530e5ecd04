"""Looks along the line ahead of a train, for the bots that run it and those that attack it."""

from dataclasses import replace

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.movement.train_runs import TrainRun, plan_run, point_ahead
from assistant.games.ogre.rules.state import State

# This is longer than any railway.
WHOLE_LINE = 10_000


def run_ahead(state: State, half_id: str) -> TrainRun:
    """Plans a run with no limit of speed, which ends at the first cut or enemy, or at the end of the line."""
    front = state.halves_left(state.units[half_id])[0]
    return plan_run(state, replace(front, moved=-WHOLE_LINE), point_ahead(state, front, WHOLE_LINE))


@cache_per_state
def line_ahead(state: State, half_id: str) -> TrainRun:
    """Gives `run_ahead` as it would be if no enemy stood on the line."""
    trains = {key: unit for key, unit in state.units.items() if state.is_train(key)}
    return run_ahead(replace(state, units=trains, monsters={}), half_id)


def is_cut_off(state: State, entity: str) -> bool:
    """Tells whether this is a half of a train that can never get to the end of its line."""
    return state.is_train(entity) and state.is_on_board(entity) and line_ahead(state, entity).is_derailed
