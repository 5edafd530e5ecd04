"""Takes over a game that has been played on paper, by making many corrections in one step."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field, StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for, rules_in
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.games.ogre.rules import corrections, turn
from assistant.games.ogre.rules.command_fields import MayAllowHealing, SetsTurn
from assistant.games.ogre.rules.corrections import CorrectBlocks, CorrectMonster, CorrectTurn, CorrectUnit
from assistant.games.ogre.rules.monster import with_craters
from assistant.games.ogre.rules.setup import deployment
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import State

Correction = CorrectTurn | CorrectMonster | CorrectUnit | corrections.CorrectStructure | CorrectBlocks


class CatchUp(MayAllowHealing, SetsTurn):
    """Applies a list of `correct_turn`, `correct_monster`, `correct_unit`, `correct_structure` and
    `correct_blocks` commands, all or none. A new phase starts afresh, and resumes a called game.
    `clears_map` forgets every position.
    """

    type: Literal["catch_up"] = "catch_up"
    corrections: tuple[Annotated[Correction, Field(discriminator="type")], ...] = Field(
        default=(), max_length=2 * MAX_MODELS
    )
    clears_map: StrictBool = False


@rule_for(CatchUp)
def catch_up(state: State, command: CatchUp, step: Step) -> State:
    """Applies the corrections. The turn is set first, so that the ledger records new energy under it."""
    before = state
    step.log("correct", "The game is brought up to date from paper.")
    for correction in sorted(command.corrections, key=lambda each: not isinstance(each, CorrectTurn)):
        try:
            state = _apply_correction(state, correction, step)
        except Refusal as refusal:
            if refusal.code != "no_change":
                raise
    state = _with_recovery_due(before, state)
    if command.clears_map and any(model.at for model in state.models.values()):
        state = deployment.deploy(state, deployment.Deploy(how="none"), step)
        # A monster with no position could never leave a crater, and would gain energy from it for ever.
        state = replace(state, monsters={key: with_craters(each, ()) for key, each in state.monsters.items()})
    if state == before:
        raise NO_CHANGE("Nothing was changed.")
    return state


def _apply_correction(state: State, correction: Correction, step: Step) -> State:
    if not isinstance(correction, CorrectTurn):
        corrected: State = rules_in(corrections.__name__)[type(correction)].apply(state, correction, step)
        return corrected
    if (correction.turn, correction.side, correction.phase) == (state.turn, state.side, state.phase):
        return state
    before, is_same_turn = state, (correction.turn, correction.side) == (state.turn, state.side)
    state = turn.at_phase_start(corrections.correct_turn(state, correction, step))
    return state if is_same_turn else _reset_for_new_turn(before, state)


def _with_recovery_due(before: State, state: State) -> State:
    """OG-5: makes a unit that is marked disabled in its own side's turn recover in its next turn.

    A unit that the app itself disabled during this same turn keeps its later recovery.
    """
    is_same_turn = (before.turn, before.side) == (state.turn, state.side)
    due = {
        key: replace(unit, disabled_until="next_turn")
        for key, unit in state.units.items()
        if unit.side == state.side and unit.disabled_until == "turn_after_next" and state.phase != "setup"
        if not (is_same_turn and before.units[key].disabled_until == "turn_after_next")
    }
    return replace(state, units=state.units | due)


def _has_begun_a_turn(before: State, after: State, side: str) -> bool:
    """Tells whether a turn of this side began between the two states."""
    order = [each.id for each in after.scenario.sides]

    def latest(state: State) -> int:
        return state.turn - (order.index(state.side) < order.index(side))

    return latest(after) > latest(before)


def _reset_for_new_turn(before: State, state: State) -> State:
    """Clears the shots, stomps and other per-turn records when a catch-up jumps to another turn.

    A monster whose turn has come since has stood up (GZ-22), and gets no energy from a crater (GZ-11).
    A unit that was waiting at its edge has entered, unless this is still the turn in which it does so.
    """
    entering = state.side if state.turn == before.turn else None
    units = {
        key: replace(
            unit,
            fired=0,
            used={},
            rams=0,
            ap_targets=(),
            has_ridden=False,
            enters_by=unit.enters_by if unit.side == entering or state.phase == "setup" else None,
            travel=unit.travel.at_turn_start(),
        )
        for key, unit in state.units.items()
    }
    monsters = {
        key: replace(
            monster,
            moved=0,
            is_down=monster.is_down and not _has_begun_a_turn(before, state, monster.side),
            basking=() if _has_begun_a_turn(before, state, monster.side) else monster.basking,
            trodden=(),
            stomped=(),
            breathed_at=(),
            wounds={},
            has_entered=monster.has_entered or state.turn > state.scenario.arrivals[monster.side],
            travel=monster.travel.at_turn_start(),
        )
        for key, monster in state.monsters.items()
    }
    return replace(state, units=units, monsters=monsters)
