"""The `move` command, which moves units to a hex or along a path whose terrain the players state."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import listed
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.rockets.rules import paths, positions, scenario, stack_limits, stats, turn
from assistant.games.rockets.rules.codes import HAS_MOVED, MOVES_OR_ATTACKS, TOO_FAR
from assistant.games.rockets.rules.state import State, Unit, UnitIds, names_of, subject_for

ABOARD = ObjectionCode("aboard", "The unit is a passenger, so it cannot move by itself.")
IMMOBILE = ObjectionCode("immobile", "That kind of unit never moves.")
NO_WAY = ObjectionCode("no_way", "Terrain or the enemy bars every way to the hex.")
NO_HEX = RefusalCode("no_hex", "The game has a map, so the move needs a hex in `to`.")


LONGEST_PATH = 40


def movers_of(state: State, ids: Sequence[str]) -> list[Unit]:
    return paths.self_movers([state.active(unit) for unit in ids])


class Move(FrozenModel):
    """Moves each by its cheapest way to a hex. A path lists the terrain entered, up to 40 hexes, and wins
    over the map. With no positions, give a path or neither. A move that pauses may be in a full hex, and
    must go on.
    """

    type: Literal["move"] = "move"
    units: UnitIds
    to: Block | None = None
    path: Annotated[tuple[stats.Ground, ...], Field(max_length=LONGEST_PATH)] = ()
    pauses: StrictBool = False


def cost_for(state: State, unit: Unit, command: Move) -> int | None:
    """Returns the MP for a move, or None if barred or unknown. A stated path overrides the map."""
    if command.path:
        return paths.path_cost(command.path, unit.kind.gait)
    return paths.cost_to(state, unit, command.to) if command.to else None


def why_immobile(state: State, unit: Unit) -> Objection | None:
    """Returns the reason why the unit cannot move at all, if there is one."""
    if not unit.kind.move:
        return IMMOBILE("RR-R8", f"{unit.name} never moves.")
    if unit.rides:
        return ABOARD("RR-R12", f"{unit.name} is aboard {state.units[unit.rides].name}.")
    if unit.has_ridden:
        return HAS_MOVED("RR-R12", f"{unit.name} has spent its move on riding.")
    if not paths.mp_left(state, unit):
        return HAS_MOVED("RR-22", f"{unit.name} has had its move.")
    if unit.kind.moves_or_attacks and unit.has_attacked:
        return MOVES_OR_ATTACKS("RR-12", f"{unit.name} has attacked, so it cannot move.")
    return None


def last_move_objections(state: State, movers: Sequence[Unit]) -> Iterator[Objection]:
    if any(unit.id not in state.moving for unit in movers):
        yield from stack_limits.crowding_objections(state)


def move_objections(state: State, command: Move) -> Iterator[Objection]:
    movers = movers_of(state, command.units)
    if command.to:
        positions.require_hex(state, command.to)
        if all(unit.at == command.to for unit in movers):
            raise NO_CHANGE(f"Nobody would move: {command.to} is where they are.")
    elif any(unit.at for unit in movers):
        raise NO_HEX("Say which hex to move to, with “to”.")
    movers = [unit for unit in movers if not command.to or unit.at != command.to]
    yield from turn.turn_objections(state, movers, "move")
    yield from last_move_objections(state, movers)
    party = list(state.with_passengers(movers))
    crowding = (
        list(stack_limits.hex_objections(state, party, command.to, command.pauses)) if command.to else []
    )
    has_enemy = any(objection.code == stack_limits.ENEMY_HEX.code for objection in crowding)
    for unit in movers:
        hindrance = why_immobile(state, unit)
        if objection := hindrance or (None if has_enemy else _path_objection(state, unit, command)):
            yield objection
    yield from crowding


def _path_objection(state: State, unit: Unit, command: Move) -> Objection | None:
    entered = command.path or ((scenario.ground_at(state.board, command.to),) if command.to else ())
    for ground in entered:
        for objection in stack_limits.terrain_objections(unit, ground):
            return objection
    cost, left = cost_for(state, unit, command), paths.mp_left(state, unit)
    if cost is None:
        message = f"Terrain or the enemy bars every way from {unit.name} to {command.to}."
        return NO_WAY("RR-R10", message) if unit.at else None
    if cost <= left or (len(command.path) == 1 and paths.has_minimum_move(state, unit)):
        return None
    is_one_hex = len(command.path) == 1 or (unit.at and command.to in state.board.neighbours(unit.at))
    rule = "RR-R9" if is_one_hex and not unit.spent else "RR-2"
    return TOO_FAR(rule, f"{unit.name} needs {cost} MP, and has {left}.")


@rule_for(Move, move_objections)
def move(state: State, command: Move, step: Step) -> State:
    movers = [unit for unit in movers_of(state, command.units) if not command.to or unit.at != command.to]
    costs = [cost_for(state, unit, command) for unit in movers]
    arrived = []
    for unit, cost in zip(movers, costs, strict=True):
        terrain = command.path[-1] if command.path and not command.to else None
        spent = unit.spent + (unit.kind.move if cost is None else cost)
        arrived.append(replace(unit, at=command.to, rides=None, terrain=terrain, spent=spent, has_moved=True))
    known = sorted({cost for cost in costs if cost is not None})
    price = f" for {known[0]}{f'–{known[-1]}' if len(known) > 1 else ''} MP" if known else ""
    way = f" to {command.to}" if command.to else f" through {listed(command.path)}" if command.path else ""
    load = [rider for unit in movers for rider in state.passengers(unit)]
    carrying = f", carrying {names_of(load)}" if load else ""
    text = f"{names_of(movers)} move{'s' * (len(movers) == 1)}{way}{price}{carrying}."
    step.log("move", text, "RR-14", subject_for(movers))
    ids = tuple(unit.id for unit in movers)
    after = replace(
        state.with_units([*arrived, *(replace(unit, at=command.to, has_ridden=True) for unit in load)]),
        moving=state.moving if set(ids) <= set(state.moving) else ids,
    )
    # The players have overruled the limit, and are not asked about it again.
    is_overruled = not command.pauses and command.to and not stack_limits.has_room(after, [], command.to)
    return replace(after, moving=()) if is_overruled else after
