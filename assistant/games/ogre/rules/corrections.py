"""Commands that let the players correct any value in the game by hand, and log the change."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.events import Change, change_event
from assistant.engine.models import FrozenModel, Id
from assistant.engine.steps import Step
from assistant.games.ogre.rules import ogre_status, turn
from assistant.games.ogre.rules.codes import BAD_NUMBER, NO_MISSILE, NOT_A_TRAIN, UNKNOWN_ID
from assistant.games.ogre.rules.combat.damage import with_squads
from assistant.games.ogre.rules.command_fields import MayAllowHealing, NonEmptyIds, Number, Positive, SetsTurn
from assistant.games.ogre.rules.monster import with_craters, with_energy_corrected
from assistant.games.ogre.rules.movement.train_speed import with_running
from assistant.games.ogre.rules.rulebook.stats import Length
from assistant.games.ogre.rules.state import Amount, Exit, Model, Phase, Recovery, State, Status, Unit
from assistant.games.ogre.rules.tally.words import names_of
from assistant.games.ogre.rules.victory import verdict
from assistant.games.ogre.rules.victory.score_records import usual_exit
from assistant.geometry.plane import Edge

NUMBER_NAMES = {
    "body": "body",
    "energy": "energy",
    "moved": "moved",
    "speed": "speed",
    "squads": "squads",
    "fired": "shots fired",
    "structure_points": "SP",
}
# The log's words for each value of a field. A collection is worded by whether it is empty.
VALUE_WORDS: dict[str, dict[object, str]] = {
    "is_down": {True: "knocked down", False: "standing"},
    "has_left": {True: "left the board", False: "back on the board"},
    "craters": {True: "in a crater", False: "not in a crater"},
    "status": {"active": "in play", "destroyed": "destroyed", "left": "left the board", "spent": "used up"},
    "disabled_until": {
        None: "not disabled",
        "next_turn": "disabled until its next turn",
        "turn_after_next": "disabled, and misses its next turn",
        "on_a_roll": "disabled until it rolls to recover",
    },
    "has_missile": {True: "has its missile", False: "has launched its missile"},
    "is_hulk": {True: "leaves a hulk", False: "no hulk"},
    "used": {True: "has fired", False: "has not fired"},
}


def _require_at_most(value: int | None, most: int, what: str) -> None:
    if value is not None and value > most:
        raise BAD_NUMBER(f"{what} cannot be more than {most}.")


def _field_change(field: str, before: Any, after: Any) -> Change:
    if field in NUMBER_NAMES:
        return Change(NUMBER_NAMES[field], before, after, is_length=field in ("moved", "speed"))
    return Change(VALUE_WORDS[field][bool(after) if isinstance(after, tuple | dict) else after])


def _log_correction(state: State, entity: str, changes: list[Change], step: Step) -> None:
    event = change_event(entity, f"Corrected {state.name(entity)}", changes, None)
    step.events.append(replace(event, kind="action", type="correct"))


def _store_and_log(state: State, before: Model, after: Model, step: Step) -> State:
    changes = [
        _field_change(name, getattr(before, name), getattr(after, name))
        for name in (*NUMBER_NAMES, *VALUE_WORDS)
        if getattr(before, name, None) != getattr(after, name, None)
    ]
    if isinstance(before, Unit) and isinstance(after, Unit):
        changes += ogre_status.changes_in(state.rules, before, after)
        if after.exit and after.exit != before.exit:
            changes.append(Change(f"left on turn {after.exit.turn} by the {after.exit.edge} edge"))
    if not changes:
        raise NO_CHANGE("That changes nothing.")
    _log_correction(state, after.id, changes, step)
    return state.with_model(after)


def _given_fields(command: FrozenModel, *names: str) -> dict[str, Any]:
    return command.model_dump(include=set(names), exclude_none=True)


class CorrectMonster(MayAllowHealing):
    """Corrects a monster. `craters` lists those that he stands in, by their index in the state."""

    type: Literal["correct_monster"] = "correct_monster"
    monster: Id
    body: Number | None = None
    energy: Annotated[Amount, Field(strict=True, le=100_000)] | None = None
    moved: Length | None = None
    is_down: StrictBool | None = None
    has_left: StrictBool | None = None
    craters: tuple[Number, ...] | None = None


@rule_for(CorrectMonster)
def correct_monster(state: State, command: CorrectMonster, step: Step) -> State:
    before = state.monster(command.monster)
    _require_at_most(command.body, state.species(before).body, "Body")
    after = replace(before, **_given_fields(command, "body", "moved", "is_down", "has_left"))
    if command.energy is not None:
        after = with_energy_corrected(after, command.energy)
    if command.craters is not None:
        if any(crater >= len(state.craters) for crater in command.craters):
            raise UNKNOWN_ID("There is no such crater.")
        after = with_craters(after, tuple(sorted(set(command.craters))))
    return _store_and_log(state, before, after, step)


class CorrectUnit(FrozenModel):
    """Corrects a unit. A vehicle recovers `now`, `next_turn`, `turn_after_next` or `on_a_roll`. One that has
    left the board did so on the turn `left_on`, by the edge `left_by`. `speed` is a train's, in inches.
    """

    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    status: Status | None = None
    disabled_until: Recovery | Literal["now"] | None = None
    squads: Positive | None = None
    moved: Length | None = None
    has_fired: StrictBool | None = None
    has_missile: StrictBool | None = None
    is_hulk: StrictBool | None = None
    treads: Number | None = None
    parts: dict[Id, Number] | None = None
    stored: Number | None = None
    structure_points: Number | None = None
    left_on: Positive | None = None
    left_by: Edge | None = None
    speed: Length | None = None


@rule_for(CorrectUnit)
def correct_unit(state: State, command: CorrectUnit, step: Step) -> State:
    before = state.unit(command.unit)
    kind = state.kind(before)
    _require_at_most(command.squads, state.rules.most_squads(kind), "Squads")
    if command.has_missile and not kind.missile_points:
        raise NO_MISSILE(f"{state.name(before.id)} carries no missile.")
    after = replace(before, **_given_fields(command, "status", "moved", "has_missile", "is_hulk"))
    after = _with_sheet_corrected(state, with_squads(state, after, command.squads or after.squads), command)
    if kind.is_ogre and before.is_active and command.is_hulk is None:
        after = replace(after, is_hulk=True)  # GZ-10: if it is now destroyed, it leaves a wreck.
    if command.disabled_until:
        until = None if command.disabled_until == "now" else command.disabled_until
        after = replace(after, disabled_until=until)
    if command.has_fired is not None and command.has_fired != bool(before.fired or before.used):
        fired, used = (after.squads * kind.guns, after.parts) if command.has_fired else (0, {})
        after = replace(after, fired=fired if kind.attack else 0, used=used, ap_targets=())
    after = replace(
        after,
        is_hulk=after.is_hulk and (kind.is_vehicle or kind.is_ogre) and after.status == "destroyed",
        disabled_until=after.disabled_until if kind.is_vehicle and after.is_active else None,
        has_missile=after.is_active if kind.is_off_board else after.has_missile,
    )
    if command.speed is not None:
        if not kind.is_train:
            raise NOT_A_TRAIN(f"{state.name(before.id)} is not a train.")
        if (speed := state.rules.trains.speed_for(command.speed)) != state.rules.trains.speed_for(
            after.speed
        ):
            after = replace(after, speed=speed, next_speed=None)
            state = with_running(state, after, speed=speed, next_speed=None)
    if after.status == "left" and (command.left_on or command.left_by):
        was = after.exit or Exit(state.turn, usual_exit(state, after.side))
        after = replace(after, exit=Exit(command.left_on or was.turn, command.left_by or was.edge))
    return _store_and_log(state, before, after, step)


def _with_sheet_corrected(state: State, unit: Unit, command: CorrectUnit) -> Unit:
    kind = state.kind(unit)
    _require_at_most(command.treads, kind.treads, "Treads")
    _require_at_most(command.stored, kind.stored, "Stored missiles")
    _require_at_most(command.structure_points, kind.structure_points, "Structure points")
    for part, count in (command.parts or {}).items():
        if part not in kind.weapons:
            raise UNKNOWN_ID(f"{state.name(unit.id)} has no part “{part}”.")
        _require_at_most(count, kind.weapons[part] * unit.squads, state.rules.parts[part].word)
    parts = unit.parts | (command.parts or {})
    if kind.is_train and parts != unit.parts:
        raise BAD_NUMBER(
            "A train’s guns come in pairs. To change them, add or take out a pair of train guns."
        )
    unit = replace(unit, parts=parts, **_given_fields(command, "treads", "stored", "structure_points"))
    if kind.laser and not unit.structure_points and unit.is_active:
        return replace(unit, status="destroyed")
    gone = ogre_status.missiles_gone(kind, unit)
    return replace(unit, missiles_fired=max(0, min(unit.missiles_fired, gone)))


class CorrectStructure(FrozenModel):
    """Corrects the structure points (SP) that a structure has left."""

    type: Literal["correct_structure"] = "correct_structure"
    structure: Id
    points: Number


@rule_for(CorrectStructure)
def correct_structure(state: State, command: CorrectStructure, step: Step) -> State:
    structure = state.ground.structures.get(command.structure)
    if structure is None:
        raise UNKNOWN_ID(f"There is no structure “{command.structure}”.")
    _require_at_most(command.points, structure.structure_points, "Structure points")
    change = Change("", state.structure_points[structure.id], command.points, unit="SP")
    _log_correction(state, structure.id, [change], step)
    return replace(state, structure_points={**state.structure_points, structure.id: command.points})


class CorrectBlocks(FrozenModel):
    """Makes town blocks `standing`, `damaged` or `rubble`."""

    type: Literal["correct_blocks"] = "correct_blocks"
    blocks: NonEmptyIds
    condition: Literal["standing", "damaged", "rubble"]


@rule_for(CorrectBlocks)
def correct_blocks(state: State, command: CorrectBlocks, step: Step) -> State:
    if unknown := set(command.blocks) - state.ground.blocks.keys():
        raise UNKNOWN_ID(f"There is no town block “{min(unknown)}”.")
    ruins = {block: ruin for block, ruin in state.ruins.items() if block not in command.blocks}
    if command.condition != "standing":
        ruins |= dict.fromkeys(command.blocks, command.condition)
    step.log("correct", f"Corrected {names_of(state, command.blocks)}: {command.condition}.")
    return replace(state, ruins=ruins)


class CorrectTurn(SetsTurn):
    """Jumps to a turn, side and phase, and runs no rule on the way. A game that was called, or ran out of
    turns, goes on.
    """

    type: Literal["correct_turn"] = "correct_turn"
    turn: Positive
    side: Id
    phase: Phase


@rule_for(CorrectTurn)
def correct_turn(state: State, command: CorrectTurn, step: Step) -> State:
    if command.side not in [side.id for side in state.scenario.sides]:
        raise UNKNOWN_ID(f"There is no side “{command.side}”.")
    state = replace(
        turn.with_turn(state, command.turn), side=command.side, phase=command.phase, last_photo=None
    )
    step.log("correct_phase", f"Corrected: it is now {turn.describe(state)}.")
    return verdict.reopen_game(state, step)
