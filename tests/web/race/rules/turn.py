"""The race's commands. Each one's model, codes and rule stand together."""

from collections.abc import Iterator
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, RollCaption
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.settings import SetRules
from assistant.engine.steps import Step
from tests.web.race.rules.state import State


def _gain(state: State, points: int, step: Step) -> State:
    step.log("go", "A go.", "T-1")
    step.effect("gain", f"Gains {points}.")
    return state.model_copy(update={"score": state.score + points})


class Throw(FrozenModel):
    """Adds `dice` dice to the score."""

    type: Literal["throw"] = "throw"
    dice: int = 1


NO_DICE = RefusalCode("no_dice", "The throw has no dice.")
GREEDY = ObjectionCode("greedy", "The throw has more dice than the house rules allow.")


def _throw_objections(state: State, command: Throw) -> Iterator[Objection]:
    if command.dice < 1:
        raise NO_DICE("Throw at least one die.")
    if command.dice > state.rules.most_dice:
        yield GREEDY("T-1", "That is too many dice.")


@rule_for(Throw, _throw_objections)
def throw(state: State, command: Throw, step: Step) -> State:
    total = sum(step.dice.roll_all([Roll(f"die {n + 1}") for n in range(command.dice)]))
    return _gain(state, 2 * total if state.rules.doubles else total, step)


class Shoot(FrozenModel):
    """Scores a point on a 5 or a 6."""

    type: Literal["shoot"] = "shoot"


@rule_for(Shoot)
def shoot(state: State, command: Shoot, step: Step) -> State:
    faces = (RollCaption("miss", False),) * 4 + (RollCaption("hit", True),) * 2
    return _gain(state, int(step.dice.roll(Roll("shot", faces=faces)) >= 5), step)


class Cheat(FrozenModel):
    """Scores 100 points, against the rules."""

    type: Literal["cheat"] = "cheat"


CHEATING = ObjectionCode("cheating", "The points have not been earned.")


@rule_for(Cheat, lambda state, command: [CHEATING("T-2", "No cheating.")])
def cheat(state: State, command: Cheat, step: Step) -> State:
    return _gain(state, 100, step)


@rule_for(SetRules)
def set_rules(state: State, command: SetRules, step: Step) -> State:
    return state.model_copy(update={"rules": state.rules.after(command, step)})
