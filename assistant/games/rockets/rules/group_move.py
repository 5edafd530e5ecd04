"""The `march` command, which moves many stacks in one step, each as far toward a hex as it can."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import counted
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.rockets.rules import movement, paths, positions, scenario, stack_limits, stats, turn
from assistant.games.rockets.rules.movement import Move
from assistant.games.rockets.rules.state import State, Unit, UnitIds, group_by
from assistant.geometry.grid_map import BlockMap

CUT_OFF = 10**4


@lru_cache(maxsize=64)
def mp_to_goal(board: BlockMap, goal: str, gait: stats.Gait, max_hex_cost: int) -> dict[str, int]:
    """Returns the MP from each hex to the goal, for a unit that can pay `max_hex_cost` to enter one hex.

    The enemy is ignored. A hex with no way to the goal gets CUT_OFF plus its distance.
    """
    costs = {block: cost for block, cost in scenario.costs_on(board, gait).items() if cost <= max_hex_cost}
    back = board.reach(goal, paths.ANY_DISTANCE, costs.get)
    # The way back pays for the hex that the way there starts in, and not for the goal.
    return {
        block: back[block] - costs.get(block, 0) + costs.get(goal, 0)
        if block in back
        else CUT_OFF + board.distance(block, goal)
        for block in board
    }


def mp_to_goal_for(state: State, unit: Unit, goal: str) -> dict[str, int]:
    max_hex_cost = stats.ROUGH if state.rules.minimum_move else min(stats.ROUGH, unit.kind.move)
    return mp_to_goal(state.board, goal, unit.kind.gait, max_hex_cost)


def _stop_for(state: State, party: list[Unit], start: str, goal: str) -> str:
    """Picks a stack's stop: the reachable hex nearest the goal in MP, then in hexes, then cheapest."""
    ways = [mp_to_goal_for(state, unit, goal) for unit in party]
    reach = paths.common_reach(state, party)
    load = list(state.with_passengers(party))
    best_first = sorted(
        reach, key=lambda at: (sum(way[at] for way in ways), state.board.distance(at, goal), reach[at])
    )
    return next(block for block in best_first if block == start or stack_limits.has_room(state, load, block))


class March(FrozenModel):
    """Moves each stack as far toward a hex as it legally can."""

    type: Literal["march"] = "march"
    units: UnitIds
    toward: Block


def _stacks_to_march(state: State, command: March) -> list[tuple[str, list[Unit]]]:
    """Groups the units by stack, with the nearest first so that it makes room for those behind."""
    movers = movement.movers_of(state, command.units)
    parties = group_by((u for u in movers if not movement.why_immobile(state, u)), lambda unit: unit.at)
    return sorted(parties.items(), key=lambda party: state.board.distance(party[0], command.toward))


def march_objections(state: State, command: March) -> Iterator[Objection]:
    positions.require_hex(state, command.toward)
    movers = movement.movers_of(state, command.units)
    yield from turn.turn_objections(state, movers, "move")
    yield from movement.last_move_objections(state, movers)


@rule_for(March, march_objections)
def march(state: State, command: March, step: Step) -> State:
    """Moves each stack toward the hex. A stack that can get no nearer together moves unit by unit."""
    moves, before, moved = Step(), state, 0
    waiting = _stacks_to_march(state, command)
    while waiting:
        start, party = waiting.pop(0)
        # Each stack's move is judged as if it were the first, so that one under way may go on.
        state = replace(state, moving=before.moving)
        if (stop := _stop_for(state, party, start, command.toward)) != start:
            state = movement.move(state, Move(units=tuple(unit.id for unit in party), to=stop), moves)
            moved += len(party)
        elif len(party) > 1:
            waiting[:0] = [(start, [unit]) for unit in party]
    if not moved:
        raise NO_CHANGE(f"None of them can get any nearer to {command.toward}.")
    step.log("march", f"Toward {command.toward}: {counted(moved, 'unit')} moved.", "RR-22", state.side)
    for line in moves.events:
        step.effect(line.type, line.message, line.rule, line.subject)
    # A carrier that paused in a full hex, and got no nearer, still owes the rest of its move.
    owing = replace(state, moving=before.moving)
    return owing if any(stack_limits.crowding_objections(owing)) else replace(state, moving=())
