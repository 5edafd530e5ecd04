"""Corrections by hand and changes of house rule. Both players must agree, as one could reveal a secret."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import listed
from assistant.engine.map_scenario import Block
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import RefusalCode
from assistant.engine.settings import SetRules
from assistant.engine.steps import Step
from assistant.games.megazilla.rules.codes import BAD_NUMBER, BAD_TARGET, HAS_MAP, WRONG_PHASE_REFUSAL
from assistant.games.megazilla.rules.command_bases import Blocks, Number
from assistant.games.megazilla.rules.state import State
from assistant.geometry.plane import Edge

RULES_DO_NOT_FIT = RefusalCode("rules_do_not_fit", "The game as it stands cannot take that house rule.")

_FIELD_NAMES = {
    "at": "block",
    "far_edge": "far edge",
    "has_crossed": "has reached the far edge",
    "was_slowed": "has been slowed",
    "is_destroyed": "destroyed",
}


def _log_changes(
    subject: str | None, name: str, before: object, stated: dict[str, Any], step: Step
) -> dict[str, Any]:
    """Logs and returns the stated fields that differ from `before`, and refuses if there are none."""
    changes = {key: new for key, new in stated.items() if new is not None and new != getattr(before, key)}
    if not changes:
        raise NO_CHANGE("That correction changes nothing.")
    details = (
        f"{_FIELD_NAMES.get(key, key)} {_in_words(getattr(before, key))} → {_in_words(new)}"
        for key, new in changes.items()
    )
    step.log("correction", f"Corrected by hand. {name}: {', '.join(details)}.", subject=subject)
    return changes


def _in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else "none" if value is None else str(value)


class CorrectMonster(FrozenModel):
    """Corrects the monster. Victory is still checked only in its usual phase."""

    type: Literal["correct_monster"] = "correct_monster"
    damage: Number | None = None
    at: Block | None = None
    far_edge: Edge | None = None
    has_crossed: StrictBool | None = None
    was_slowed: StrictBool | None = None


@rule_for(CorrectMonster)
def correct_monster(state: State, command: CorrectMonster, step: Step) -> State:
    if command.at and (state.order or state.monster.at is None):
        raise WRONG_PHASE_REFUSAL("The monster is not on the map just now.")
    state.require_blocks([command.at] if command.at else [])
    stated = command.model_dump(exclude={"type"})
    changes = _log_changes("monster", "The monster", state.monster, stated, step)
    state = replace(state, monster=replace(state.monster, **changes))
    return state.with_damage(state.monster.damage)


class CorrectUnit(FrozenModel):
    """Corrects the given fields of a JDF unit."""

    type: Literal["correct_unit"] = "correct_unit"
    unit: Id
    at: Block | None = None
    is_destroyed: StrictBool | None = None


@rule_for(CorrectUnit)
def correct_unit(state: State, command: CorrectUnit, step: Step) -> State:
    unit = state.unit(command.unit, even_destroyed=True)
    if command.at:
        state.require_board()
        state.require_blocks([command.at])
    changes = _log_changes(unit.id, unit.name, unit, command.model_dump(exclude={"type", "unit"}), step)
    return state.with_units([replace(unit, began=command.at or unit.began, **changes)])


class CorrectRubble(FrozenModel):
    """Corrects the rubble: its blocks with a map, or its count without. New rubble is the monster's."""

    type: Literal["correct_rubble"] = "correct_rubble"
    add: Blocks = ()
    remove: Blocks = ()
    count: Number | None = None


@rule_for(CorrectRubble)
def correct_rubble(state: State, command: CorrectRubble, step: Step) -> State:
    if command.count is not None:
        if state.board or command.add or command.remove:
            raise HAS_MAP("Give blocks in a game with a map, and only a count in one without.")
        if command.count > state.city_blocks:
            raise BAD_NUMBER(f"The city has only {state.city_blocks} blocks.")
        if command.count == state.rubble_tally:
            raise NO_CHANGE("That correction changes nothing.")
        step.log("correction", f"Corrected by hand. Rubble: {state.rubble_tally} → {command.count}.")
        return replace(state, rubble_tally=command.count)
    board = state.require_board()
    state.require_blocks(command.add + command.remove)
    if outside := [block for block in command.add if board.terrain[block] != "city"]:
        raise BAD_TARGET(f"Only city rubble is marked, which leaves out {listed(outside)} (MZ-R7).")
    after = state.with_rubble(command.add, is_trodden=True)
    rubble, trodden = (
        tuple(b for b in some if b not in command.remove) for some in (after.rubble, after.trodden)
    )
    if (rubble, trodden) == (state.rubble, state.trodden):
        raise NO_CHANGE("That correction changes nothing.")
    details = (
        f"{verb} {listed(some)}" for verb, some in (("on", command.add), ("off", command.remove)) if some
    )
    step.log("correction", f"Corrected by hand. Rubble: {'; '.join(details)}.")
    return replace(state, rubble=rubble, trodden=trodden)


class CorrectTurn(FrozenModel):
    """Sets the turn's number."""

    type: Literal["correct_turn"] = "correct_turn"
    turn: Annotated[Number, Field(ge=1)]


@rule_for(CorrectTurn)
def correct_turn(state: State, command: CorrectTurn, step: Step) -> State:
    return replace(state, **_log_changes(None, "The game", state, {"turn": command.turn}, step))


@rule_for(SetRules)
def set_rules(state: State, command: SetRules, step: Step) -> State:
    rules = state.rules.after(command, step)
    if state.order and rules.grid != state.rules.grid:
        raise RULES_DO_NOT_FIT("The grid cannot change while an order is sealed.")
    return replace(state, rules=rules)
