"""Asks for a batch of rolls with the like ones side by side, so that a screen can show them as one row."""

from collections.abc import Sequence

from assistant.engine.dice import Roll, RollCaption
from assistant.engine.steps import Step
from assistant.games.ogre.rules.state import State


def roll_by_kind(state: State, rolls: Sequence[Roll], step: Step) -> list[int]:
    """Gives each roll's total, in the order given. On a map they are asked for in that order too."""
    if state.tracking == "map":
        return step.dice.roll_all(rolls)
    alike: dict[tuple[str, tuple[RollCaption, ...]], list[int]] = {}
    for index, roll in enumerate(rolls):
        alike.setdefault((roll.label, roll.faces), []).append(index)
    asked = [index for indexes in alike.values() for index in indexes]
    totals = dict(zip(asked, step.dice.roll_all([rolls[index] for index in asked]), strict=True))
    return [totals[index] for index in range(len(rolls))]
