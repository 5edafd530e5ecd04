"""Looks along the line ahead of a train, for the bots that run it and those that attack it."""

from dataclasses import replace

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.board.terrain import CUT_RADIUS
from assistant.games.ogre.rules.movement.train_runs import TrainRun, plan_run, point_ahead
from assistant.games.ogre.rules.state import State, Unit
from assistant.geometry.plane import Point, stretches_within

# This is longer than any railway.
WHOLE_LINE = 10_000


def run_ahead(state: State, half_id: str) -> TrainRun:
    """Plans a run with no limit of speed, which ends at the first cut or enemy, or at the end of the line."""
    front = state.halves_left(state.units[half_id])[0]
    return plan_run(state, replace(front, moved=-WHOLE_LINE), point_ahead(state, front, WHOLE_LINE))


def menders(state: State, side: str) -> list[Unit]:
    """Lists a side's infantry on the board, who can mend a cut."""
    own = (unit for unit in state.units.values() if unit.side == side and state.is_present(unit))
    return [unit for unit in own if state.kind(unit).is_infantry]


@cache_per_state
def cuts_ahead(state: State, half_id: str) -> list[Point]:
    """Lists the cuts that a train needs to have mended, the nearest first."""
    line = line_ahead(state, half_id)
    met = ((stretches_within(line.routes[line.front], cut, CUT_RADIUS), cut) for cut in state.cuts)
    return [cut for near, cut in sorted(met) if near]


@cache_per_state
def line_ahead(state: State, half_id: str) -> TrainRun:
    """Gives `run_ahead` as it would be with no enemy on the line, and with the cuts mended if they can be."""
    cuts = () if menders(state, state.units[half_id].side) else state.cuts
    trains = {key: unit for key, unit in state.units.items() if state.is_train(key)}
    return run_ahead(replace(state, units=trains, monsters={}, cuts=cuts), half_id)


def is_cut_off(state: State, entity: str) -> bool:
    """Tells whether this is a half of a train that can never get to the end of its line."""
    return state.is_train(entity) and state.is_on_board(entity) and line_ahead(state, entity).is_derailed
