"""King of Tokyo as the table sees it: how it starts, and which rule answers each command."""

from collections.abc import Iterable

from assistant.engine.formatting import listed
from assistant.engine.game import Game, Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.king_of_tokyo import serialize
from assistant.games.king_of_tokyo.api import public_view
from assistant.games.king_of_tokyo.rules import (
    commands,
    market,
    task_queue,
    turn,
)
from assistant.games.king_of_tokyo.rules.cards import DECK
from assistant.games.king_of_tokyo.rules.codes import GAME_OVER, QUESTION_WAITING, WRONG_PHASE
from assistant.games.king_of_tokyo.rules.market import Buy, Sweep
from assistant.games.king_of_tokyo.rules.resolve_dice import Resolve
from assistant.games.king_of_tokyo.rules.roll_dice import Throw, Use
from assistant.games.king_of_tokyo.rules.state import Monster, State
from assistant.games.king_of_tokyo.rules.step_context import Play
from assistant.games.king_of_tokyo.rules.task_queue import NextPhase
from assistant.games.king_of_tokyo.rules.turn import EndTurn

_OF_A_TURN = (Throw, Resolve, Buy, Sweep, EndTurn)


class KingOfTokyoGame(Game[State]):
    id = "king_of_tokyo"
    title = "King of Tokyo"
    rules_package = "assistant.games.king_of_tokyo.rules"
    setup_model = commands.Setup

    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    describe = staticmethod(turn.describe)
    public_view = staticmethod(public_view)

    def first_state(self, scenario: Scenario, setup: commands.Setup, step: Step) -> State:
        state = State(setup.rules, [Monster(*each) for each in enumerate(setup.monsters)], setup.deals)
        step.log("start", f"{listed(setup.monsters)} come to Tokyo.", "KT-4")
        if setup.deals:
            state.deck = step.shuffled("deck", DECK)
            market.turn_up(Play(state, step), market.MARKET)
        else:
            step.chore("Shuffle the cards and turn up three.", "KT-2")
        return state

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if state.phase == "over" and type(command) in (*_OF_A_TURN, Use, NextPhase):
            raise GAME_OVER("The game is over. Undo, or correct the turn, to play on.")
        if type(command) in _OF_A_TURN:
            if state.question:
                name = state.monsters[state.question.who].name
                raise QUESTION_WAITING(f"{name} must answer first: {state.question.text}")
            if state.phase == "first":
                raise WRONG_PHASE("Say who goes first.")
        return super().objections(state, command)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        """This game's rules take `(play, command)`, and change a copy of the state in place."""
        play = Play(state.copied(), step)
        self.rules[type(command)].apply(play, command)
        task_queue.carry_on(play)
        return play.state
