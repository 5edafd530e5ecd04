"""Finds exact odds by running every die face through the real rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from assistant.engine.dice import Dice, NeedsDice
from assistant.engine.steps import Step, take_step
from assistant.games import GAMES

OGRE = GAMES["ogre"]


@cache
def totals_of(count):
    if count == 0:
        return {0: Fraction(1)}
    totals = Counter()
    for (so_far, chance), face in product(totals_of(count - 1).items(), range(1, 7)):
        totals[so_far + face] += chance / 6
    return dict(totals)


def key_of(state):
    return OGRE.pack(state).state


def outcomes(state, command, anyway=()):
    """Returns each state that a command can lead to, with its chance."""
    states, chances = {}, Counter()
    waiting = [((), Fraction(1))]
    while waiting:
        dice, chance = waiting.pop()
        try:
            after = take_step(OGRE, state, command, Step(Dice(dice)), anyway)
        except NeedsDice as question:
            totals = totals_of(question.rolls[0].count)
            waiting += [((*dice, total), chance * share) for total, share in totals.items()]
        else:
            key = key_of(after)
            states[key] = after
            chances[key] += chance
    return [(states[key], chance) for key, chance in chances.items()]
