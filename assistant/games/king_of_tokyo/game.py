"""King of Tokyo as the table sees it: how it starts, and which rule answers each command."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from assistant.engine.commands import Rule, RuleByRule, Rules, by_type
from assistant.engine.formatting import listed
from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, Refusal
from assistant.engine.settings import SetRules
from assistant.engine.steps import Step
from assistant.games.king_of_tokyo import serialize
from assistant.games.king_of_tokyo.api import public_view
from assistant.games.king_of_tokyo.rules import (
    commands,
    corrections,
    market,
    resolve_dice,
    roll_dice,
    task_queue,
    turn,
)
from assistant.games.king_of_tokyo.rules.cards import DECK
from assistant.games.king_of_tokyo.rules.state import Monster, State
from assistant.games.king_of_tokyo.rules.step_context import Play


def _on_a_copy(change: Callable[[Play, Any], None]) -> Callable[[State, Any, Step], State]:
    def apply(state: State, command: FrozenModel, step: Step) -> State:
        play = Play(state.copied(), step)
        change(play, command)
        task_queue.carry_on(play)
        return play.state

    return apply


_OF_A_TURN: Rules[State] = {
    commands.Throw: Rule(_on_a_copy(roll_dice.throw), roll_dice.throw_objections),
    commands.Resolve: Rule(_on_a_copy(resolve_dice.resolve), resolve_dice.resolve_objections),
    commands.Buy: Rule(_on_a_copy(market.buy), market.buy_objections),
    commands.Sweep: Rule(_on_a_copy(market.sweep), market.sweep_objections),
    commands.EndTurn: Rule(_on_a_copy(turn.end_turn), turn.end_objections),
}
RULES: Rules[State] = {
    commands.Begin: Rule(_on_a_copy(turn.begin)),
    **_OF_A_TURN,
    commands.Use: Rule(_on_a_copy(roll_dice.use)),
    commands.Answer: Rule(_on_a_copy(task_queue.answer)),
    commands.NextPhase: Rule(_on_a_copy(task_queue.next_phase)),
    commands.Correct: Rule(_on_a_copy(corrections.correct)),
    commands.CorrectCard: Rule(_on_a_copy(corrections.correct_card)),
    commands.CorrectTurn: Rule(_on_a_copy(corrections.correct_turn)),
    SetRules: Rule(_on_a_copy(corrections.set_rules)),
}
COMMANDS = by_type(RULES)


class KingOfTokyoGame(RuleByRule[State]):
    id = "king_of_tokyo"
    title = "King of Tokyo"

    rules, commands = RULES, COMMANDS
    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    describe = staticmethod(turn.describe)
    public_view = staticmethod(public_view)

    def read_scenario(self, data: Mapping[str, Any]) -> Scenario:
        return Scenario.model_validate(data)

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> State:
        chosen = commands.Setup.model_validate(setup)
        state = State(chosen.rules, [Monster(*each) for each in enumerate(chosen.monsters)], chosen.deals)
        step.log(f"{listed(chosen.monsters)} come to Tokyo.", "KT-4")
        if chosen.deals:
            state.deck = step.shuffled("deck", DECK)
            market.turn_up(Play(state, step), market.MARKET)
        else:
            step.chore("Shuffle the cards and turn up three.", "KT-2")
        return state

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if state.phase == "over" and type(command) in (*_OF_A_TURN, commands.Use, commands.NextPhase):
            raise Refusal("game_over", "The game is over. Undo, or correct the turn, to play on.")
        if type(command) in _OF_A_TURN:
            if state.question:
                name = state.monsters[state.question.who].name
                raise Refusal("question_waiting", f"{name} must answer first: {state.question.text}")
            if state.phase == "first":
                raise Refusal("wrong_phase", "Say who goes first.")
        return super().objections(state, command)
