"""Corrections by hand to the units and the turn, and changes of house rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import listed
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, RefusalCode
from assistant.engine.settings import SetRules
from assistant.engine.steps import Step
from assistant.games.rockets.rules import paths, positions, scenario, stack_limits, stats, turn
from assistant.games.rockets.rules.state import Phase, State, Status, Unit, UnitIds, names_of, subject_for

HAS_POSITION = RefusalCode("has_position", "The unit is in a hex, so its terrain comes from the map.")

STATUS_NAMES: dict[Status, str] = {"active": "in play", "destroyed": "destroyed", "left_out": "left out"}


class Correct(FrozenModel):
    """Corrects the given fields of a unit. Terrain is only for units with no hex."""

    type: Literal["correct"] = "correct"
    units: UnitIds
    status: Status | None = None
    at: Block | None = None
    terrain: stats.Ground | None = None
    has_moved: StrictBool | None = None
    has_attacked: StrictBool | None = None


def _corrected_state(state: State, command: Correct) -> State:
    units = [state.unit(unit) for unit in command.units]
    if command.at:
        at = positions.require_hex(state, command.at)
        placed = [replace(unit, at=at, rides=None) for unit in paths.self_movers(units)]
        state = state.with_units([*(replace(unit, at=at) for unit in state.with_passengers(units)), *placed])
    for unit_id in command.units:
        state = state.with_units(_corrected_units(state, state.units[unit_id], command))
    gone = {unit.id for unit in state.units.values() if not unit.is_active}
    aiming = (unit for unit in state.units.values() if unit.aim in gone and not unit.has_attacked)
    return state.with_units(replace(unit, aim=None) for unit in aiming)


def _corrected_units(state: State, unit: Unit, command: Correct) -> Iterator[Unit]:
    if command.terrain:
        if unit.at:
            raise HAS_POSITION(f"The map gives the terrain of {unit.name}. Correct its hex instead.")
        yield replace(positions.carrier_or_self(state, unit), terrain=command.terrain)
        unit = replace(unit, terrain=command.terrain)
    if command.has_moved is not None:
        spent = unit.kind.move if command.has_moved else 0
        unit = replace(unit, has_moved=command.has_moved, has_ridden=False, spent=spent)
    if command.has_attacked is not None:
        unit = replace(unit, has_attacked=command.has_attacked, aim=None)
    if command.status:
        unit = replace(unit, status=command.status)
    if not unit.is_active:
        unit = replace(unit, rides=None, aim=None)
        yield from (replace(rider, rides=None, terrain=unit.terrain) for rider in state.passengers(unit))
    yield unit


def correct_objections(state: State, command: Correct) -> Iterator[Objection]:
    """Objects only to the hexes that the correction puts units in."""
    after = _corrected_state(state, command)
    arrivals = [
        unit
        for unit in after.units.values()
        if unit.is_active and (unit.at, unit.status) != ((was := state.units[unit.id]).at, was.status)
    ]
    for block in dict.fromkeys(unit.at for unit in arrivals if unit.at):
        yield from stack_limits.hex_objections(after, [], block)
    for unit in arrivals:
        if unit.at and not unit.rides:
            yield from stack_limits.terrain_objections(unit, scenario.ground_at(state.board, unit.at))


@rule_for(Correct, correct_objections)
def correct(state: State, command: Correct, step: Step) -> State:
    after = _corrected_state(state, command)
    if after.units == state.units:
        raise NO_CHANGE("That would change nothing.")
    changes = {
        STATUS_NAMES[command.status or "active"]: command.status,
        f"in {command.at}": command.at,
        f"in {command.terrain}": command.terrain,
        "moved" if command.has_moved else "not moved": command.has_moved,
        "attacked" if command.has_attacked else "not attacked": command.has_attacked,
    }
    made = listed(words for words, given in changes.items() if given is not None)
    units = [state.units[unit] for unit in command.units]
    step.log("correction", f"Corrected by hand. {names_of(units)}: {made}.", subject=subject_for(units))
    return after


class CorrectTurn(FrozenModel):
    """Corrects the turn, side or phase, and takes back a concession."""

    type: Literal["correct_turn"] = "correct_turn"
    turn: Annotated[StrictInt, Field(ge=1, le=1000)] | None = None
    side: stats.Side | None = None
    phase: Phase | None = None


@rule_for(CorrectTurn)
def correct_turn(state: State, command: CorrectTurn, step: Step) -> State:
    after = replace(
        state,
        turn=command.turn or state.turn,
        side=command.side or state.side,
        phase=command.phase or state.phase,
        conceded=None,
    )
    if after == state:
        raise NO_CHANGE("That is where the game stands already.")
    step.log("correction", f"Corrected by hand: {turn.describe(after)}.")
    is_same_turn = (after.turn, after.side) == (state.turn, state.side)
    return after if is_same_turn else turn.reset_units(after)


@rule_for(SetRules)
def set_rules(state: State, command: SetRules, step: Step) -> State:
    after = replace(state, rules=state.rules.after(command, step))
    if after.rules.declare_all_first:
        return after
    return after.with_units(replace(unit, aim=None) for unit in after.units.values() if unit.aim)
