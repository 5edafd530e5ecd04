"""MZ-13 to MZ-18: the JDF's moves, shells and missiles while the monster's order is sealed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import counted, listed
from assistant.engine.map_scenario import Block
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import deployment, phases, pieces
from assistant.games.megazilla.rules.codes import BAD_NUMBER, OUT_OF_RANGE, UNARMED, WRONG_TERRAIN
from assistant.games.megazilla.rules.command_bases import BlocksByUnit, JdfCommand, PieceCount
from assistant.games.megazilla.rules.state import State, Strike, Unit

ALREADY_FIRED = ObjectionCode("already_fired", "The gun has already fired in this turn.")
HAS_MOVED = ObjectionCode("has_moved", "The gun has moved in this turn, so it cannot fire.")
JET_MUST_MOVE = ObjectionCode("jet_must_move", "A Jet has not yet moved in this turn.")
TOO_FAR = ObjectionCode("too_far", "The unit cannot reach that block.")
TOO_SHORT = ObjectionCode("too_short", "The move is too short for a Jet.")


def destinations(state: State, unit: Unit) -> list[str]:
    """Lists the blocks that a unit can reach from where it began the turn, so a move can be redone."""
    board, kind, start = state.board, unit.stats, unit.began
    if board is None or start is None:
        return []
    if "air" in kind.traits:
        return [b for b in board.within(start, kind.move) if board.distance(start, b) >= kind.least_move]
    return list(board.reach(start, kind.move, lambda b: 1 if board.terrain[b] in kind.terrains else None))


def unmoved_jets(state: State) -> list[Unit]:
    """MZ-R11: lists the Jets that must still move in this turn."""
    if not state.rules.jets_must_move or state.phase != "move":
        return []
    return [u for u in state.living if u.stats.least_move and u.at == u.began and destinations(state, u)]


def jet_objections(state: State) -> Iterator[Objection]:
    if jets := unmoved_jets(state):
        yield JET_MUST_MOVE("MZ-R11", f"{listed(jet.name for jet in jets)} must still move.")


class Move(JdfCommand):
    """Moves JDF units, given as `{unit: block}`. In set-up it rearranges them."""

    type: Literal["move"] = "move"
    to: BlocksByUnit


def move_objections(state: State, command: Move) -> Iterator[Objection]:
    state.require_board()
    state.require_blocks(command.to.values())
    found: list[Objection] = []
    for unit_id, block in command.to.items():
        unit = state.unit(unit_id)
        found += deployment.refuse_for_scientist(unit.kind, _one_move_objections(state, unit, block))
    yield from dict.fromkeys(found)


def _one_move_objections(state: State, unit: Unit, block: str) -> Iterator[Objection]:
    if state.phase == "setup":
        yield from deployment.placing_objections(state, unit.kind, block)
        return
    yield from phases.phase_objections(state, "move")
    if block == unit.began or block in destinations(state, unit):
        return
    board, kind = state.require_board(), unit.stats
    if board.terrain[block] not in kind.terrains:
        yield WRONG_TERRAIN("MZ-14", f"{unit.name} cannot enter {block}, which is {board.terrain[block]}.")
    elif board.distance(unit.began or block, block) < kind.least_move:
        message = f"{unit.name} must finish {kind.least_move} or more blocks from {unit.began}."
        yield TOO_SHORT("MZ-16", message)
    else:
        most = counted(kind.move, "block")
        yield TOO_FAR("MZ-13", f"{unit.name} moves {most}, and cannot reach {block} from {unit.began}.")


@rule_for(Move, move_objections)
def move(state: State, command: Move, step: Step) -> State:
    is_setting_up = state.phase == "setup"
    moves = [(state.unit(unit_id), block) for unit_id, block in command.to.items()]
    if all(unit.at == block for unit, block in moves):
        raise NO_CHANGE("Nothing would move.")
    details = "; ".join(f"{unit.name} {unit.at} → {block}" for unit, block in moves if unit.at != block)
    step.log("move", f"The JDF moves: {details}.", "MZ-8" if is_setting_up else "MZ-13", "jdf")
    return state.with_units(
        replace(unit, at=block, began=block if is_setting_up else unit.began) for unit, block in moves
    )


def _gun_objections(unit: Unit) -> Iterator[Objection]:
    if unit.has_fired:
        yield ALREADY_FIRED("MZ-17", f"{unit.name} has fired this turn.")
    if "ground" in unit.stats.traits and unit.at != unit.began:
        yield HAS_MOVED("MZ-17", f"{unit.name} moved this turn, so it cannot fire.")


def ready_guns(state: State) -> list[Unit]:
    guns = (unit for unit in state.living if "long_range" in unit.stats.traits)
    return [gun for gun in guns if state.board and not any(_gun_objections(gun))]


class Shell(JdfCommand):
    """Aims shells, given as `{unit: block}`, and goes on to phase 3."""

    type: Literal["shell"] = "shell"
    at: BlocksByUnit


def shell_objections(state: State, command: Shell) -> Iterator[Objection]:
    board = state.require_board()
    state.require_blocks(command.at.values())
    if sum(strike.kind == "shell" for strike in state.strikes) + len(command.at) > pieces.SHELLS:
        raise BAD_NUMBER(f"There are only {pieces.SHELLS} shells (MZ-4).")
    yield from phases.phase_objections(state, "move", "artillery")
    yield from jet_objections(state)
    for unit_id, block in command.at.items():
        gun = state.unit(unit_id)
        if "long_range" not in gun.stats.traits:
            raise UNARMED(f"{gun.name} is not a long-range unit.")
        yield from _gun_objections(gun)
        if (distance := board.distance(gun.at or block, block)) > gun.stats.range:
            message = f"{block} is {distance} blocks from {gun.name}, whose range is {gun.stats.range}."
            yield OUT_OF_RANGE("MZ-17", message)


@rule_for(Shell, shell_objections)
def shell(state: State, command: Shell, step: Step) -> State:
    guns = [state.unit(unit_id) for unit_id in command.at]
    shells = "; ".join(f"{gun.name} on {command.at[gun.id]}" for gun in guns)
    step.log("fire", f"Shells: {shells}.", "MZ-17", "jdf")
    strikes = state.strikes + tuple(Strike("shell", block) for block in command.at.values())
    state = replace(state, strikes=strikes, phase="artillery" if state.phase == "move" else state.phase)
    return state.with_units(replace(gun, has_fired=True) for gun in guns)


class Launch(JdfCommand):
    """Fires the JDF's missiles, and goes on to phase 4."""

    type: Literal["launch"] = "launch"
    kind: Literal["cruise-missile", "nuke"]
    at: Block
    count: PieceCount = 1


def launch_objections(state: State, command: Launch) -> Iterator[Objection]:
    state.require_reserve(command.kind, command.count)
    state.require_blocks([command.at])
    yield from phases.phase_objections(state, *phases.ORDER_SEALED)
    yield from jet_objections(state)
    yield from deployment.timing_objections(state, command.kind)


@rule_for(Launch, launch_objections)
def launch(state: State, command: Launch, step: Step) -> State:
    missiles = pieces.in_words([command.kind] * command.count, pieces.KINDS)
    step.log("fire", f"The JDF fires {missiles} at {command.at}.", "MZ-18", "jdf")
    return replace(
        state.without_reserve(command.kind, command.count),
        strikes=state.strikes + (Strike(command.kind, command.at),) * command.count,
        phase="missiles" if state.phase in phases.ORDER_SEALED else state.phase,
    )
