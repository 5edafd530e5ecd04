"""Every number can be corrected by hand. The log says what was changed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from assistant.engine.commands import Rule, Rules
from assistant.engine.formatting import inches, listed
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.combat.damage import with_squads
from assistant.games.ogre.rules.commands import (
    CorrectBlocks,
    CorrectMonster,
    CorrectStructure,
    CorrectTurn,
    CorrectUnit,
    Rename,
)
from assistant.games.ogre.rules.monster import with_craters, with_energy_corrected
from assistant.games.ogre.rules.state import Model, State, Unit
from assistant.games.ogre.rules.victory import verdict

FIELD_LABELS = {
    "body": "body",
    "energy": "energy",
    "moved": "moved",
    "is_down": "knocked down",
    "has_left": "has left",
    "craters": "in a crater",
    "status": "status",
    "disabled_until": "recovers",
    "squads": "squads",
    "fired": "shots fired",
    "has_missile": "has its missile",
    "is_hulk": "hulk",
    "used": "parts fired",
    "treads": "treads",
    "parts": "weapons",
    "stored": "stored missiles",
    "structure_points": "SP",
}


def _at_most(figure: int | None, most: int, what: str) -> None:
    if figure is not None and figure > most:
        raise Refusal("bad_number", f"{what} cannot be more than {most}.")


def _word(model: Model, field: str) -> str:
    value = getattr(model, field)
    if field == "moved":
        return inches(value)
    if isinstance(value, dict):
        return " + ".join(f"{count} {part}" for part, count in value.items()) or "none"
    if isinstance(value, bool | tuple):
        return "yes" if value else "no"
    return (
        f"{value:g}" if isinstance(value, float) else str("now" if value is None else value).replace("_", " ")
    )


def _corrected(state: State, before: Model, after: Model, step: Step) -> State:
    changes = [
        f"{words} {_word(before, name)} → {_word(after, name)}"
        for name, words in FIELD_LABELS.items()
        if getattr(before, name, None) != getattr(after, name, None)
    ]
    if not changes:
        raise Refusal("no_change", "That changes nothing.")
    step.log(f"By hand, {state.name(after.id)}: {', '.join(changes)}.")
    return state.with_model(after)


def _given(command: CorrectMonster | CorrectUnit, *names: str) -> dict[str, Any]:
    return command.model_dump(include=set(names), exclude_none=True)


def correct_monster(state: State, command: CorrectMonster, step: Step) -> State:
    before = state.monster(command.monster)
    _at_most(command.body, state.species(before).body, "Body")
    after = replace(before, **_given(command, "body", "moved", "is_down", "has_left"))
    if command.energy is not None:
        after = with_energy_corrected(after, command.energy)
    if command.craters is not None:
        if any(crater >= len(state.craters) for crater in command.craters):
            raise Refusal("unknown_id", "There is no such crater.")
        after = with_craters(after, tuple(sorted(set(command.craters))))
    return _corrected(state, before, after, step)


def correct_unit(state: State, command: CorrectUnit, step: Step) -> State:
    before = state.unit(command.unit)
    kind = state.kind(before)
    _at_most(command.squads, state.rules.group_squads if kind.is_infantry else 1, "Squads")
    if command.has_missile and not kind.missile_points:
        raise Refusal("no_missile", f"{state.name(before.id)} carries no missile.")
    after = replace(before, **_given(command, "status", "moved", "has_missile", "is_hulk"))
    after = _with_sheet_corrected(state, with_squads(state, after, command.squads or after.squads), command)
    if kind.is_ogre and before.is_active and command.is_hulk is None:
        after = replace(after, is_hulk=True)  # GZ-10: if it is now destroyed, it leaves a wreck.
    if command.disabled_until:
        after = replace(
            after, disabled_until=None if command.disabled_until == "now" else command.disabled_until
        )
    if command.has_fired is not None and command.has_fired != bool(before.fired or before.used):
        fired, used = (after.squads * kind.guns, after.parts) if command.has_fired else (0, {})
        after = replace(after, fired=fired if kind.attack else 0, used=used, ap_targets=())
    after = replace(
        after,
        is_hulk=after.is_hulk and (kind.is_vehicle or kind.is_ogre) and after.status == "destroyed",
        disabled_until=after.disabled_until if kind.is_vehicle and after.is_active else None,
        has_missile=after.is_active if kind.is_off_board else after.has_missile,
    )
    return _corrected(state, before, after, step)


def _with_sheet_corrected(state: State, unit: Unit, command: CorrectUnit) -> Unit:
    kind = state.kind(unit)
    _at_most(command.treads, kind.treads, "Treads")
    _at_most(command.stored, kind.stored, "Stored missiles")
    _at_most(command.structure_points, kind.structure_points, "Structure points")
    for part, count in (command.parts or {}).items():
        if part not in kind.weapons:
            raise Refusal("unknown_id", f"{state.name(unit.id)} has no part “{part}”.")
        _at_most(count, kind.weapons[part] * unit.squads, state.rules.parts[part].word)
    parts = unit.parts | (command.parts or {})
    unit = replace(unit, parts=parts, **_given(command, "treads", "stored", "structure_points"))
    if kind.laser and not unit.structure_points and unit.is_active:
        return replace(unit, status="destroyed")
    gone = kind.stored - unit.stored + kind.weapons.get("missile", 0) - parts.get("missile", 0)
    return replace(unit, missiles_fired=max(0, min(unit.missiles_fired, gone)))


def correct_structure(state: State, command: CorrectStructure, step: Step) -> State:
    structure = state.ground.structures.get(command.structure)
    if structure is None:
        raise Refusal("unknown_id", f"There is no structure “{command.structure}”.")
    _at_most(command.points, structure.structure_points, "Structure points")
    step.log(f"By hand, {structure.name}: {state.structure_points[structure.id]} → {command.points} SP.")
    return replace(state, structure_points={**state.structure_points, structure.id: command.points})


def correct_blocks(state: State, command: CorrectBlocks, step: Step) -> State:
    if unknown := set(command.blocks) - state.ground.blocks.keys():
        raise Refusal("unknown_id", f"There is no town block “{min(unknown)}”.")
    ruins = {block: ruin for block, ruin in state.ruins.items() if block not in command.blocks}
    if command.condition != "standing":
        ruins |= dict.fromkeys(command.blocks, command.condition)
    step.log(f"By hand, {listed(map(state.name, command.blocks))}: {command.condition}.")
    return replace(state, ruins=ruins)


def correct_turn(state: State, command: CorrectTurn, step: Step) -> State:
    if command.side not in [side.id for side in state.scenario.sides]:
        raise Refusal("unknown_id", f"There is no side “{command.side}”.")
    state = replace(turn.with_turn(state, command.turn), side=command.side, phase=command.phase)
    step.log(f"By hand, it is now {turn.describe(state)}.")
    return verdict.reopen_game(state, step)


def rename(state: State, command: Rename, step: Step) -> State:
    changed = {unit: label for unit, label in command.labels.items() if state.unit(unit).label != label}
    if not changed:
        raise Refusal("no_change", "No label was changed.")
    _require_distinct({unit.id: unit.label for unit in state.units.values()} | changed)
    step.log(
        f"New labels: {listed(f'{state.units[unit].label} → {label}' for unit, label in changed.items())}."
    )
    renamed = {unit: replace(state.units[unit], label=label) for unit, label in changed.items()}
    return replace(state, units=state.units | renamed)


def _require_distinct(labels: Mapping[str, str]) -> None:
    seen = set()
    for label in labels.values():
        if label in seen:
            raise Refusal("label_taken", f"Two units would have the label “{label}”.")
        seen.add(label)


RULES: Rules[State] = {
    Rename: Rule(rename),
    CorrectMonster: Rule(correct_monster),
    CorrectUnit: Rule(correct_unit),
    CorrectStructure: Rule(correct_structure),
    CorrectBlocks: Rule(correct_blocks),
    CorrectTurn: Rule(correct_turn),
}
