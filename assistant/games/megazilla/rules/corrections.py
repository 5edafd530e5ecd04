"""Corrections by hand and changes of house rule. Any of them could bare a secret, so both players agree."""

from dataclasses import replace
from typing import Any

from assistant.engine.commands import Rule, Rules
from assistant.engine.formatting import listed
from assistant.engine.objections import Refusal
from assistant.engine.settings import SetRules
from assistant.engine.steps import Step
from assistant.games.megazilla.rules.commands import CorrectMonster, CorrectRubble, CorrectTurn, CorrectUnit
from assistant.games.megazilla.rules.state import State

_FIELDS = {
    "at": "block",
    "far_edge": "far edge",
    "has_crossed": "has reached the far edge",
    "was_slowed": "has been slowed",
    "is_destroyed": "destroyed",
}


def _logged(subject: str, before: object, stated: dict[str, Any], step: Step) -> dict[str, Any]:
    """Those of the stated fields that differ."""
    changes = {key: new for key, new in stated.items() if new is not None and new != getattr(before, key)}
    if not changes:
        raise Refusal("no_change", "That correction changes nothing.")
    told = (
        f"{_FIELDS.get(key, key)} {_word(getattr(before, key))} → {_word(new)}"
        for key, new in changes.items()
    )
    step.log(f"Corrected by hand. {subject}: {', '.join(told)}.")
    return changes


def _word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else "none" if value is None else str(value)


def correct_monster(state: State, command: CorrectMonster, step: Step) -> State:
    if command.at and (state.order or state.monster.at is None):
        raise Refusal("wrong_phase", "The monster is not on the map just now.")
    state.require_blocks([command.at] if command.at else [])
    changes = _logged("The monster", state.monster, command.model_dump(exclude={"type"}), step)
    state = replace(state, monster=replace(state.monster, **changes))
    return state.with_damage(state.monster.damage)


def correct_unit(state: State, command: CorrectUnit, step: Step) -> State:
    unit = state.unit(command.unit, even_destroyed=True)
    if command.at:
        state.require_board()
        state.require_blocks([command.at])
    changes = _logged(unit.name, unit, command.model_dump(exclude={"type", "unit"}), step)
    return state.with_units([replace(unit, began=command.at or unit.began, **changes)])


def correct_rubble(state: State, command: CorrectRubble, step: Step) -> State:
    if command.count is not None:
        if state.board or command.add or command.remove:
            raise Refusal("has_map", "Give blocks in a game with a map, and only a count in one without.")
        if command.count > state.city_blocks:
            raise Refusal("bad_number", f"The city has only {state.city_blocks} blocks.")
        if command.count == state.rubble_tally:
            raise Refusal("no_change", "That correction changes nothing.")
        step.log(f"Corrected by hand. Rubble: {state.rubble_tally} → {command.count}.")
        return replace(state, rubble_tally=command.count)
    board = state.require_board()
    state.require_blocks(command.add + command.remove)
    if outside := [block for block in command.add if board.terrain[block] != "city"]:
        raise Refusal(
            "bad_target", f"Only city rubble is marked, which leaves out {listed(outside)} (MZ-R7)."
        )
    after = state.with_rubble(command.add, is_trodden=True)
    rubble, trodden = (
        tuple(b for b in some if b not in command.remove) for some in (after.rubble, after.trodden)
    )
    if (rubble, trodden) == (state.rubble, state.trodden):
        raise Refusal("no_change", "That correction changes nothing.")
    told = (f"{verb} {listed(some)}" for verb, some in (("on", command.add), ("off", command.remove)) if some)
    step.log(f"Corrected by hand. Rubble: {'; '.join(told)}.")
    return replace(state, rubble=rubble, trodden=trodden)


def correct_turn(state: State, command: CorrectTurn, step: Step) -> State:
    return replace(state, **_logged("The game", state, {"turn": command.turn}, step))


def set_rules(state: State, command: SetRules, step: Step) -> State:
    rules = state.rules.after(command, step)
    if state.order and rules.grid != state.rules.grid:
        raise Refusal("rules_do_not_fit", "The grid cannot change while an order is sealed.")
    return replace(state, rules=rules)


RULES: Rules[State] = {
    CorrectMonster: Rule(correct_monster),
    CorrectUnit: Rule(correct_unit),
    CorrectRubble: Rule(correct_rubble),
    CorrectTurn: Rule(correct_turn),
    SetRules: Rule(set_rules),
}
