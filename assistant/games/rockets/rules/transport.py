"""RR-7 to RR-9, RR-R12, RR-R16: boarding a carrier and leaving it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode, Refusal, RefusalCode
from assistant.engine.steps import Step
from assistant.games.rockets.rules import paths, positions, stack_limits, turn
from assistant.games.rockets.rules.codes import HAS_MOVED, OUTSIDE_ZONE, STACKING, TOO_FAR
from assistant.games.rockets.rules.scenario import ground_at, zone_of
from assistant.games.rockets.rules.state import State, Unit, UnitIds, names_of
from assistant.games.rockets.rules.stats import MAX_IN_A_HEX, Ground

NEVER_RIDES = ObjectionCode("never_rides", "That kind of unit is never a passenger.")
NO_SEAT = ObjectionCode("no_seat", "The carrier has no room for another Troop.")
CANNOT_CARRY = RefusalCode("cannot_carry", "That unit cannot carry those.")
NOT_ABOARD = RefusalCode("not_aboard", "The units are not passengers of one carrier.")


def _boarding_range(carrier: Unit) -> int:
    """Returns how many hexes from the carrier a passenger may get on or off."""
    return 1 if carrier.kind.gait == "boat" else 0


def _is_under_way(state: State, carrier: Unit) -> bool:
    return carrier.id in state.moving and paths.mp_left(state, carrier) > 0


class Board(FrozenModel):
    """Puts units aboard a carrier."""

    type: Literal["board"] = "board"
    units: UnitIds
    carrier: Id


def _carrier_and_boarders(state: State, command: Board) -> tuple[Unit, list[Unit]]:
    """Returns the carrier and its new passengers. No override can put a loaded carrier in another."""
    carrier, units = state.active(command.carrier), [state.active(unit) for unit in command.units]
    if carrier.rides:
        raise CANNOT_CARRY(f"{carrier.name} is a passenger, so it carries nobody (RR-R16).")
    for unit in units:
        if unit is carrier or unit.side != carrier.side:
            raise CANNOT_CARRY(f"{carrier.name} can carry only its friends.")
        if unit.rides == carrier.id:
            raise NO_CHANGE(f"{unit.name} is aboard {carrier.name} already.")
        if state.passengers(unit):
            raise CANNOT_CARRY(f"{unit.name} must set down its own passengers first (RR-R16).")
    return carrier, units


def board_objections(state: State, command: Board) -> Iterator[Objection]:
    carrier, units = _carrier_and_boarders(state, command)
    yield from turn.turn_objections(state, units, "move", "setup")
    load = [*state.passengers(carrier), *units]
    if sum(not unit.kind.is_leader for unit in load) > (seats := carrier.kind.seats):
        if seats:
            yield NO_SEAT("RR-7", f"{carrier.name} has room for {seats} Troops.")
        else:
            yield NO_SEAT("RR-9", f"{carrier.name} carries only Leaders.")
    for unit in units:
        if not unit.kind.can_ride:
            rule = "RR-R16" if unit.kind.gait == "boat" else "RR-8"
            yield NEVER_RIDES(rule, f"{unit.name} is never a passenger.")
        elif unit.has_moved or unit.has_ridden:
            yield HAS_MOVED("RR-R12", f"{unit.name} has moved or ridden this turn.")
        elif state.phase != "setup" and _is_beyond(state, carrier, unit.at):
            where = "in or beside its hex" if _boarding_range(carrier) else "in its hex"
            yield TOO_FAR("RR-R12", f"To board {carrier.name}, {unit.name} must be {where}.")
    aboard = [replace(unit, rides=carrier.id) for unit in load]
    if (size := stack_limits.stack_size(state, [carrier, *aboard])) > MAX_IN_A_HEX:
        yield STACKING("RR-R15", f"{carrier.name} and its passengers would be {size} in a hex.")
    elif carrier.at and any(unit.at != carrier.at for unit in units):
        yield from stack_limits.hex_objections(state, aboard, carrier.at, _is_under_way(state, carrier))


def _is_beyond(state: State, carrier: Unit, block: str | None) -> bool:
    return bool(carrier.at and block and state.board.distance(carrier.at, block) > _boarding_range(carrier))


def _uses_up_move(state: State, carrier: Unit, start: str | None, end: str | None) -> bool:
    """Says whether getting on or off a carrier changes a unit's hex, which uses up its move."""
    return state.phase != "setup" and (start != end if carrier.at else carrier.kind.gait == "boat")


@rule_for(Board, board_objections)
def board(state: State, command: Board, step: Step) -> State:
    carrier, units = _carrier_and_boarders(state, command)
    step.log("load", f"{carrier.name} takes {names_of(units)} aboard.", "RR-R12", carrier.id)
    aboard = []
    for unit in units:
        has_ridden = unit.has_ridden or _uses_up_move(state, carrier, unit.at, carrier.at)
        aboard.append(replace(unit, rides=carrier.id, at=carrier.at, has_ridden=has_ridden))
    return state.with_units(aboard)


class SetDown(FrozenModel):
    """Sets down passengers of one carrier, by default in its hex."""

    type: Literal["set_down"] = "set_down"
    units: UnitIds
    at: Block | None = None
    terrain: Ground | None = None


def _carrier_and_leavers(state: State, command: SetDown) -> tuple[Unit, list[Unit]]:
    """Returns the carrier, and its passengers as they will be once they are set down."""
    units = [state.active(unit) for unit in command.units]
    if not (aboard := units[0].rides) or any(unit.rides != aboard for unit in units):
        raise NOT_ABOARD("Only passengers of one carrier can be set down together.")
    carrier = state.units[aboard]
    at = positions.require_hex(state, command.at) if command.at else carrier.at
    under_carrier = None if _boarding_range(carrier) else positions.ground_under(state, carrier)
    terrain = None if at else command.terrain or under_carrier
    has_ridden = _uses_up_move(state, carrier, carrier.at, at)
    return carrier, [
        replace(unit, rides=None, at=at, terrain=terrain, has_ridden=unit.has_ridden or has_ridden)
        for unit in units
    ]


def set_down_objections(state: State, command: SetDown) -> Iterator[Objection]:
    carrier, units = _carrier_and_leavers(state, command)
    yield from turn.turn_objections(state, units, "move", "setup")
    at = units[0].at
    if _is_beyond(state, carrier, at):
        where = "in or beside its hex" if _boarding_range(carrier) else "in its own hex"
        yield TOO_FAR("RR-R12", f"{carrier.name} sets passengers down {where}.")
    ground: Ground | None = command.terrain or (ground_at(state.board, at) if at else units[0].terrain)
    for unit in units:
        yield from stack_limits.terrain_objections(unit, ground)
    if not at:
        return
    if state.phase == "setup" and at not in zone_of(state.board, carrier.side):
        yield OUTSIDE_ZONE("RR-19", f"{at} is outside their set-up zone.")
    if _is_under_way(state, carrier):
        state = state.with_units(replace(unit, at=None) for unit in state.with_passengers([carrier]))
    yield from stack_limits.hex_objections(state, units, at)


@rule_for(SetDown, set_down_objections)
def set_down(state: State, command: SetDown, step: Step) -> State:
    carrier, units = _carrier_and_leavers(state, command)
    where = f" in {units[0].at}" if units[0].at else ""
    step.log("unload", f"{carrier.name} sets down {names_of(units)}{where}.", "RR-R12", carrier.id)
    return state.with_units(units)


def _is_allowed(objections: Iterator[Objection]) -> bool:
    try:
        return not any(objections)
    except Refusal:
        return False


def carriers_for(state: State, ids: tuple[str, ...]) -> list[Unit]:
    """Lists the mobile carriers that all these units may board."""
    return [
        carrier
        for carrier in state.force(state.units[ids[0]].side)
        if carrier.kind.move
        and (carrier.at or not state.has_map)
        and _is_allowed(board_objections(state, Board(units=ids, carrier=carrier.id)))
    ]


def boarders_for(state: State, carrier: Unit) -> list[Unit]:
    """Lists the units on the map that could each board the carrier."""
    hexes = _boarding_range(carrier)
    near = state.board.within(carrier.at, hexes) if carrier.at and carrier.kind.move else ()
    return [
        unit
        for block in near
        for unit in state.stack(block)
        if _is_allowed(board_objections(state, Board(units=(unit.id,), carrier=carrier.id)))
    ]


def landings_for(state: State, ids: tuple[str, ...]) -> list[str]:
    """Lists the hexes where all these passengers may be set down."""
    at = state.units[ids[0]].at
    near = state.board.within(at, 1) if at else ()
    return [block for block in near if _is_allowed(set_down_objections(state, SetDown(units=ids, at=block)))]
