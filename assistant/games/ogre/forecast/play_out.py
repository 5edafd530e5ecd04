"""Has bots play one game step by step, by the real rules."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from assistant.engine.dice import Dice, SeededDice
from assistant.engine.steps import Step
from assistant.games.ogre.bots import Bot, BotOrder, next_order, unplaced_models
from assistant.games.ogre.game import OgreGame
from assistant.games.ogre.rules.setup.reinforce import Reinforce
from assistant.games.ogre.rules.setup.reserves import yet_to_come
from assistant.games.ogre.rules.state import State

GAME = OgreGame()


@dataclass
class PlayedStep:
    """An order that turned the state `before` into `state`, with the totals that it `rolled`."""

    before: State
    order: BotOrder
    rolled: list[int]
    state: State
    dice_made: int

    @cached_property
    def step(self) -> Step:
        """Takes the step again to write its log, which few simulated games need."""
        step = Step(Dice(self.rolled))
        GAME.apply(self.before, self.order.command, step)
        return step


def game_seed(seed: int, number: int) -> bytes:
    """Derives a game's dice from the seed and its number alone, whichever process plays it."""
    return hashlib.blake2b(f"{seed}/{number}".encode(), digest_size=32).digest()


def dice_for(seed: int, number: int) -> SeededDice:
    return SeededDice(game_seed(seed, number), 0)


def teams_in_play(state: State) -> set[str]:
    """Gives the teams that have a model on the board, or reinforcements that are sure to come."""
    teams = state.scenario.teams
    waiting = {team for side, team in teams.items() if state.reserves and yet_to_come(state, side)}
    return waiting | {teams[model.side] for model in state.models.values() if model.is_active and model.at}


def is_finished(state: State) -> bool:
    """Tells whether the game is over, or has no victory conditions and is out of turns or of enemies."""
    if state.ending or state.scenario.victory:
        return state.ending is not None
    return state.turn > state.rules.house.turn_limit or len(teams_in_play(state)) < 2


def play_out(state: State, bots: Mapping[str, Bot], dice: SeededDice) -> Iterator[PlayedStep]:
    """Yields each step of the game. It skips objections, since tests check that bots' orders are legal."""
    while not is_finished(state) and (order := next_order(state, bots)):
        before, step = state, Step(Dice(roller=dice), is_read=False)
        state = GAME.apply(before, order.command, step)
        yield PlayedStep(before, order, step.dice.used, state, dice.made)
        if isinstance(order.command, Reinforce) and unplaced_models(state):
            return  # The board had no room for them, and the bots cannot go on.
