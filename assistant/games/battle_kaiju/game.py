"""Battle Kaiju as the table sees it: how it starts, and which rule answers each command."""

from collections.abc import Mapping
from typing import Any

from assistant.engine.commands import RuleByRule, Rules, by_type
from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.battle_kaiju import serialize
from assistant.games.battle_kaiju.api import public_view
from assistant.games.battle_kaiju.rules import battles, by_hand, objects, team_draft, turn
from assistant.games.battle_kaiju.rules.cards import GAME
from assistant.games.battle_kaiju.rules.state import State

RULES: Rules[State] = {
    **team_draft.RULES,
    **turn.RULES,
    **battles.RULES,
    **objects.RULES,
    **by_hand.RULES,
}
COMMANDS = by_type(RULES)


class BattleKaijuGame(RuleByRule[State]):
    id = GAME
    title = "Battle Kaiju"

    rules, commands = RULES, COMMANDS
    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    describe = staticmethod(turn.describe)
    public_view = staticmethod(public_view)

    def read_scenario(self, data: Mapping[str, Any]) -> Scenario:
        return Scenario.model_validate(data)

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> State:
        chosen = team_draft.Setup.model_validate(setup)
        state = team_draft.open_draft(chosen, step)
        if chosen.draft == "by_hand":
            return state
        state = team_draft.pick_the_rest(state, step)
        if all(kaiju.card.sample for kaiju in state.figures.values()):
            step.chore("These kaiju are our own samples. Play them with any figures.", "BK-R3")
        return turn.new_round(state, 1, step)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        after = turn.settled(super().apply(state, command, step), step)
        if after.is_over and after.teams_left != state.teams_left:
            step.effect(turn.describe(after), "BK-1" if after.winner else "BK-R5")
        return after
