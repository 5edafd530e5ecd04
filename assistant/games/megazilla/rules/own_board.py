"""The commands for a game on the players' own board, where they report positions as no map is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import destruction, phases
from assistant.games.megazilla.rules.codes import BAD_NUMBER, HAS_MAP, NOT_ON_BOARD, UNARMED
from assistant.games.megazilla.rules.command_bases import JdfCommand, MonsterCommand, Number, UnitsByKind
from assistant.games.megazilla.rules.pieces import KINDS, SHELLS, in_words
from assistant.games.megazilla.rules.state import BESIDE, State, Strike, Unit


def _require_no_map(state: State) -> None:
    if state.board:
        raise HAS_MAP("This game has a map, from which that is worked out.")


def _require_at_most(name: str, count: int, most: int) -> None:
    if count > most:
        raise BAD_NUMBER(f"{name}: that can be {most} at most.")


def _pick(units: Sequence[Unit], force: Mapping[str, int]) -> list[Unit]:
    """Picks the given number of units of each kind. With no positions, it does not matter which."""
    picked = []
    for kind, count in force.items():
        alike = [unit for unit in units if unit.kind == kind]
        _require_at_most(KINDS[kind].name, count, len(alike))
        picked += alike[:count]
    return picked


class Survey(JdfCommand):
    """With no map, reports what is near the monster: the units in and beside its block and the guns among
    them that fired, each as `{kind: number}`; the shells on it; the Nukes next to it. Missiles aimed at its
    own label are counted automatically.
    """

    type: Literal["survey"] = "survey"
    inside: UnitsByKind
    beside: UnitsByKind
    fired: UnitsByKind
    shells: Annotated[StrictInt, Field(ge=0, le=SHELLS)] = 0
    nukes_beside: Number = 0


@rule_for(Survey)
def survey(state: State, command: Survey, step: Step) -> State:
    """Records what is in and beside the monster's block. A missile aimed at that block counts unasked."""
    _require_no_map(state)
    phases.require_phase(state, "reveal")
    here = state.monster.at or ""
    inside = _pick(state.living, command.inside)
    beside = _pick([unit for unit in state.living if unit not in inside], command.beside)
    near = [replace(unit, at=here) for unit in inside] + [replace(unit, at=BESIDE) for unit in beside]
    fired = [replace(unit, has_fired=True) for unit in _pick(near, command.fired)]
    if any("long_range" not in unit.stats.traits for unit in fired):
        raise UNARMED("Only Artillery and Navy Ships fire shells.")
    guns = sum("long_range" in unit.stats.traits for unit in state.living)
    astray = [n for n, strike in enumerate(state.strikes) if strike.kind == "nuke" and strike.at != here]
    _require_at_most("Shells", command.shells, guns)
    _require_at_most("Nukes beside it", command.nukes_beside, len(astray))
    strikes = [
        Strike("nuke", BESIDE) if index in astray[: command.nukes_beside] else strike
        for index, strike in enumerate(state.strikes)
    ]
    inside_text = in_words((unit.kind for unit in inside), KINDS)
    beside_text = in_words([*(unit.kind for unit in beside), *["nuke"] * command.nukes_beside], KINDS)
    shells = counted(command.shells, "shell")
    text = f"In the monster’s block: {inside_text}, with {shells}. Beside it: {beside_text}."
    step.log("survey", text, "MZ-22", "jdf")
    strikes += [Strike("shell", here)] * command.shells
    return replace(state.with_units(near + fired), strikes=tuple(strikes), phase="damage")


class Tally(MonsterCommand):
    """With no map, ends phase 7. It gives the new city rubble, and the units lost as `{kind: number}`."""

    type: Literal["tally"] = "tally"
    rubble: Number = 0
    lost: UnitsByKind
    is_on_far_edge: StrictBool = False
    scientist_is_near: StrictBool = False


@rule_for(Tally)
def tally(state: State, command: Tally, step: Step) -> State:
    _require_no_map(state)
    phases.require_phase(state, "destroy")
    if command.rubble > (standing := state.city_blocks - state.rubble_tally):
        raise BAD_NUMBER(f"The city has only {counted(standing, 'block')} left standing.")
    state = destruction.destroy_units(state, _pick(state.living, command.lost), step, "MZ-R16")
    monster = replace(state.monster, has_crossed=state.monster.has_crossed or command.is_on_far_edge)
    state = replace(state, rubble_tally=state.rubble_tally + command.rubble, monster=monster)
    edge = " The monster is on the far edge." if command.is_on_far_edge else ""
    text = f"New rubble: {command.rubble}, making {state.rubble_count} of {state.rubble_target}.{edge}"
    step.log("rubble", text, "MZ-29")
    if command.scientist_is_near and all(unit.kind != "scientist" for unit in state.living):
        raise NOT_ON_BOARD("The Scientist is not on the map.")
    state = state.with_units(replace(unit, at=None) for unit in state.units.values())
    return destruction.finish(
        state, step, is_on_far_edge=command.is_on_far_edge, scientist_is_near=command.scientist_is_near
    )
