"""Counts the turns for players who do not follow the phases, and stands a fallen monster up."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.events import Event
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections, turn
from assistant.games.ogre.rules.command_fields import MayAllowHealing
from assistant.games.ogre.rules.monster import stand_up_text
from assistant.games.ogre.rules.state import State


class NextTurn(MayAllowHealing):
    """Passes the rest of the turn and starts the next, which opens a new row in each energy ledger."""

    type: Literal["next_turn"] = "next_turn"


def next_turn_objections(state: State, command: NextTurn) -> Iterator[Objection]:
    return common_objections.unfinished_objections(state)


@rule_for(NextTurn, next_turn_objections)
def next_turn(state: State, command: NextTurn, step: Step) -> State:
    first = len(step.events)
    after = turn.following_phase(turn.at_phase_start(state), step)
    while state.phase != "setup" and (after.turn, after.ending) == (state.turn, state.ending):
        after = turn.following_phase(after, step)
    if after.phase == "recovery" and not turn.opening_step(after):
        after = turn.following_phase(after, step)
    text = f"Turn {after.turn} {'begins' if after.ending == state.ending else 'ends'}."
    step.events.insert(first, Event(text, "OG-1", type="phase", subject=after.side))
    return after


class StandUp(FrozenModel):
    """Stands up a monster that was knocked down. He also does so by himself when his next turn begins."""

    type: Literal["stand_up"] = "stand_up"
    monster: Id


@rule_for(StandUp)
def stand_up(state: State, command: StandUp, step: Step) -> State:
    monster = state.monster_on_board(command.monster)
    if not monster.is_down:
        raise NO_CHANGE(f"{state.name(monster.id)} is already standing.")
    step.log("stand_up", stand_up_text(state, monster), "GZ-22", monster.id)
    moved = monster.moved + state.species(monster).stand_up_cost
    return state.with_model(replace(monster, is_down=False, moved=moved))
