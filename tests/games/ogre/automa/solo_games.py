"""Plays the tablet's turns in Tally as a player would: answers its questions, and carries out its orders."""

import random
from dataclasses import replace
from functools import cache

from assistant.engine.dice import Dice
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.rules import solo, turn
from assistant.games.ogre.rules.automa.carry_out import command_for
from assistant.games.ogre.rules.automa.turns import AnswerTablet, tablet_turn
from assistant.games.ogre.rules.combat.blast import Explode
from assistant.games.ogre.rules.combat.cruise_missiles import LetThrough
from assistant.games.ogre.rules.combat.overrun import EndOverrun, FightOut
from assistant.games.ogre.rules.opening_steps import opening_command
from assistant.games.ogre.rules.tally.move_on import MoveOn
from tests.games.ogre.table import GAME, scenario_data, start_state


@cache
def _opening(name):
    return start_state(scenario_data(name), tracking="tally")


def solo_game(name, seed=1, **levels):
    state = replace(_opening(name), bot_seed=seed)
    for side, level in levels.items():
        state = do(state, solo.HandOver(side=side, bot=level))
    return state


def do(state, command, dice=random, anyway=()):
    command = GAME.read_command(command) if isinstance(command, dict) else command
    return take_step(GAME, state, command, Step(Dice(roller=lambda: dice.randint(1, 6))), anyway)


def at_turn(state, number, side):
    """Jumps to a side's Move phase, late enough that anything could be anywhere if `number` is large."""
    return replace(turn.with_turn(state, number), side=side, phase="move", has_rolled_to_start=True)


def answer(state, key):
    return do(state, AnswerTablet(question=tablet_turn(state).question.id, answer=key))


def play_turn(state, dice):
    """Plays the side in play, with random answers. Gives the game, and the questions and the orders."""
    side, asked, orders = state.side, [], ()
    while not state.ending:
        tablet = tablet_turn(state)
        orders = tablet.orders if tablet else orders
        if state.phase == "recovery":
            command = opening_command(state)
        elif state.overrun:
            command = EndOverrun() if state.overrun.has_begun else FightOut()
            state = do(state, command, dice, ["overrun_unfinished"])
            continue
        elif state.flight:
            command = Explode() if state.flight.is_through else LetThrough()
        elif state.side != side or tablet is None or tablet.is_finished:
            break
        elif tablet.provoked:
            command = solo.RollTemper(monster=tablet.provoked.id)
        elif tablet.question:
            asked.append(tablet.question)
            command = AnswerTablet(question=asked[-1].id, answer=dice.choice(list(asked[-1].answers)))
        else:
            command = command_for(tablet, tablet.next_order)
        state = do(state, command, dice)
    return state, asked, orders


def end_turn(state):
    sides = list(state.scenario.teams)
    return do(state, MoveOn(side=sides[(sides.index(state.side) + 1) % len(sides)]))
