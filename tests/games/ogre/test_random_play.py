"""Tests seeded games of random commands, and what must hold after every step of them."""

from random import Random

import pytest
from pydantic import ValidationError

from assistant.engine.dice import Dice, NeedsDice
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games import GAMES
from assistant.games.ogre.rules.automa.turns import tablet_turn
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from tests.games.ogre.invariants import ODD_ONES, as_stored, check
from tests.games.ogre.random_player import RandomPlayer
from tests.games.ogre.table import GAME, scenario_data, start_state

COMMANDS = GAMES["ogre"].commands


def refusal_of(state, command, anyway):
    """Sends a command with no dice, and returns the exception that stops it, if any."""
    try:
        take_step(GAME, state, command, Step(), anyway)
    except Refusal as stop:
        return stop
    return None


GAMES = [
    ("tokyo-dumb", {}),
    ("duel-redux", {}),
    ("party-crasher", {}),
    ("monster-fight", {}),
    ("ogre-attack", {}),
    ("tokyo-ogre", {"force": ODD_ONES | {"cruise-missile": 4}, "anyway": True}),
    ("train", {"force": {"train-guns": 1, "militia": 3, "engineers": 3, "gev": 2}, "anyway": True}),
    ("raid", {}),
    ("ogre-duel", {}),
]


class SoloPlayer(RandomPlayer):
    """Hands each side to the tablet, and often answers its question or skips one of its orders."""

    def command(self, state):
        if state.side not in state.bots:
            return {"type": "hand_over", "side": state.side, "bot": "smart"}
        if (turn := tablet_turn(state)) and self.chance.random() < 0.6:
            if asked := turn.question:
                return {
                    "type": "answer",
                    "question": asked.id,
                    "answer": self.chance.choice([*asked.answers]),
                }
            return {"type": "skip_order", "order": self.chance.randint(1, 3)}
        return super().command(state)


def play(seed, has_map, commands, kind=RandomPlayer):
    """Plays random commands, and returns the types of those that were applied."""
    chance = Random(seed)
    player = kind(chance, has_map)
    scenario, setup = GAMES[seed % len(GAMES)]
    state = as_stored(start_state(scenario_data(scenario), deployment="auto" if has_map else "none", **setup))
    applied = set()
    for _ in range(commands):
        try:
            command = GAME.read_command(player.command(state))
        except ValidationError:
            continue
        anyway = []
        stop = refusal_of(state, command, anyway)
        if isinstance(stop, ObjectionsRaised) and chance.random() < 0.6:
            assert {objection.rule for objection in stop.objections} <= rule_texts().keys()
            anyway = [objection.code for objection in stop.objections]
            stop = refusal_of(state, command, anyway)
            assert not isinstance(stop, ObjectionsRaised)
        if stop is None or isinstance(stop, NeedsDice):
            # Objections and refusals come before dice, so from here on nothing may stop the step.
            step = Step(Dice(roller=lambda: chance.randint(1, 6)))
            after = take_step(GAME, state, command, step, anyway)
            if step.dice.used:
                assert take_step(GAME, state, command, Step(Dice(step.dice.used)), anyway) == after
            check(after, step)
            state = after
            applied.add(command.type)
    return applied


@pytest.mark.long
def test_random_play_keeps_every_promise_and_reaches_every_command():
    games = [play(seed, has_map, commands=400) for seed in range(2 * len(GAMES)) for has_map in (True, False)]
    games += [play(seed, False, commands=200, kind=SoloPlayer) for seed in range(len(GAMES))]
    assert COMMANDS.keys() == set().union(*games)
