"""RR-19, RR-R17: placing units by hand, and the ready-made set-up for any map."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import counted
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, RefusalCode
from assistant.engine.rule_text import load_game_data
from assistant.engine.steps import Step
from assistant.games.rockets.rules import group_move, paths, positions, stack_limits, stats, turn
from assistant.games.rockets.rules.codes import OUTSIDE_ZONE
from assistant.games.rockets.rules.scenario import FROM_THE_PALACE, costs_on, ground_at, zone_of
from assistant.games.rockets.rules.state import State, Unit, UnitIds, names_of, subject_for, unit_kinds
from assistant.geometry.grid_map import BlockMap

NO_ROOM = RefusalCode("no_room", "The set-up zone has no room for another unit.")


class Place(FrozenModel):
    """Places units in set-up. A null hex takes them off the map."""

    type: Literal["place"] = "place"
    units: UnitIds
    at: Block | None


def _placed_units(state: State, command: Place) -> list[Unit]:
    """Returns the units as placed. Passengers go with their carrier, and get off if placed alone."""
    units = paths.self_movers([state.active(unit) for unit in command.units])
    load = [replace(rider, at=command.at) for unit in units for rider in state.passengers(unit)]
    return [*(replace(unit, at=command.at, rides=None) for unit in units), *load]


def place_objections(state: State, command: Place) -> Iterator[Objection]:
    units = _placed_units(state, command)
    yield from turn.turn_objections(state, units, "setup")
    if command.at is None:
        return
    at, side = positions.require_hex(state, command.at), units[0].side
    if at not in zone_of(state.board, side):
        where = "on the edge" if side == "rebels" else f"within {FROM_THE_PALACE} hexes of the palace"
        yield OUTSIDE_ZONE("RR-19", f"The {stats.SIDE_NAMES[side]} start {where}, and {at} is not.")
    for unit in paths.self_movers(units):
        yield from stack_limits.terrain_objections(unit, ground_at(state.board, at))
    yield from stack_limits.hex_objections(state, units, at)


@rule_for(Place, place_objections)
def place(state: State, command: Place, step: Step) -> State:
    units = _placed_units(state, command)
    where = f"Placed in {command.at}" if command.at else "Taken off the map"
    step.log("deploy", f"{where}: {names_of(units)}.", "RR-19", subject_for(units))
    return state.with_units(units)


def places_for(state: State, ids: tuple[str, ...]) -> list[str]:
    zone = zone_of(state.board, state.side)
    return [block for block in zone if not any(place_objections(state, Place(units=ids, at=block)))]


@dataclass(frozen=True, slots=True)
class StackPlan:
    """The ideal place for a ready-made stack. `bearing` is a fraction of a circle, clockwise from north."""

    units: tuple[str, ...]
    ring: int | None
    bearing: float


@cache
def _stack_plans(side: stats.Side) -> list[StackPlan]:
    """Loads a side's stacks, with Ferries and DRACs first because they have the fewest hexes to use."""
    plans = [
        StackPlan(tuple(stack.split()), ring.get("ring"), number / len(ring["stacks"]))
        for ring in load_game_data(__name__, "set_up")[side]
        for number, stack in enumerate(ring["stacks"])
    ]
    return sorted(plans, key=lambda plan: unit_kinds()[plan.units[0]].gait not in ("boat", "wheels"))


def palace_centre(board: BlockMap) -> str:
    """Returns the hex at the middle of the palace."""
    palace = board.of("palace")
    return min(palace, key=lambda block: sum(board.distance(block, other) for other in palace))


def _ranked_hexes(state: State, plan: StackPlan, units: list[Unit], centre: str) -> list[str]:
    """Ranks the hexes for a stack. Rebels need a way to the palace, and Imperials avoid the edge."""
    board = state.board
    walkers = (unit for unit in units if plan.ring is None and unit.kind.gait == "foot")
    ways = [group_move.mp_to_goal_for(state, unit, centre) for unit in walkers]
    middle_x, middle_y = board.centre(centre)

    def drawbacks(block: str) -> tuple[float, ...]:
        x, y = board.centre(block)
        off_bearing = abs((math.atan2(x - middle_x, middle_y - y) / math.tau - plan.bearing + 0.5) % 1 - 0.5)
        return (
            any(way[block] >= group_move.CUT_OFF for way in ways),
            plan.ring is not None and block in board.rim,
            len(state.stack(block)),
            0 if plan.ring is None else abs(board.distance(block, centre) - plan.ring),
            round(off_bearing, 6),
        )

    return sorted(zone_of(board, state.side), key=drawbacks)


def _place_stack(state: State, plan: StackPlan, units: list[Unit], centre: str) -> State:
    """Places the units together if any hex has room for them all, and otherwise one by one."""
    blocks = _ranked_hexes(state, plan, units, centre)
    party = list(state.with_passengers(units))
    for block in blocks:
        is_open = all(block in costs_on(state.board, unit.kind.gait) for unit in units)
        if is_open and stack_limits.has_room(state, party, block):
            return state.with_units(replace(unit, at=block) for unit in party)
    if len(units) == 1:
        raise NO_ROOM(f"There is no room left for {units[0].name}. Take some units off the map.")
    for unit in units:
        state = _place_stack(state, plan, [unit], centre)
    return state


class Deploy(FrozenModel):
    """Places the side's units that have no hex."""

    type: Literal["deploy"] = "deploy"


def deploy_objections(state: State, command: Deploy) -> Iterator[Objection]:
    if not turn.unplaced(state):
        raise NO_CHANGE(f"The {stats.SIDE_NAMES[state.side]} have no unit left to place.")
    yield from turn.turn_objections(state, (), "setup")


@rule_for(Deploy, deploy_objections)
def deploy(state: State, command: Deploy, step: Step) -> State:
    """Places the side's unplaced units in the ready-made set-up. Those placed by hand stay where they are."""
    count, centre, plans = len(turn.unplaced(state)), palace_centre(state.board), _stack_plans(state.side)
    waiting = {unit.id for unit in turn.unplaced(state) if not unit.rides}
    # Every Ferry finds water before any Troop takes up room there.
    for plan in plans:
        if (head := state.units[plan.units[0]]).kind.gait == "boat" and head.id in waiting:
            state = _place_stack(state, plan, [head], centre)
    for plan in plans:
        units = [state.units[unit] for unit in plan.units if unit in waiting and not state.units[unit].at]
        state, units = _board_ferry(state, state.units[plan.units[0]], units)
        if units:
            state = _place_stack(state, plan, units, centre)
    text = f"The {stats.SIDE_NAMES[state.side]} take up their places: {counted(count, 'unit')}."
    step.log("deploy", text, "RR-19", state.side)
    return state


def _board_ferry(state: State, ferry: Unit, troops: list[Unit]) -> tuple[State, list[Unit]]:
    """Puts the Troops aboard an empty Ferry if its hex has room. Returns the state and any Troops left."""
    aboard = [replace(unit, at=ferry.at, rides=ferry.id) for unit in troops]
    is_free = ferry.kind.gait == "boat" and not any(map(state.passengers, (ferry, *troops)))
    if is_free and ferry.is_active and ferry.at and stack_limits.has_room(state, aboard, ferry.at):
        return state.with_units(aboard), []
    return state, troops
