"""Defines Battle Kaiju for the session: how a game starts, and what follows every command."""

from assistant.engine.game import Game, Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.battle_kaiju import INFO, api, serialize
from assistant.games.battle_kaiju.rules import cards, team_draft, turn
from assistant.games.battle_kaiju.rules.state import State


class BattleKaijuGame(Game[State]):
    info = INFO
    file_kinds = cards.FILE_KINDS
    view_model = api.State
    setup_model = team_draft.Setup

    pack = staticmethod(serialize.FORMAT.pack)
    unpack = staticmethod(serialize.FORMAT.unpack)
    describe = staticmethod(turn.describe)
    public_view = staticmethod(api.public_view)

    def first_state(self, scenario: Scenario, setup: team_draft.Setup, step: Step) -> State:
        state = team_draft.open_draft(setup, step)
        if setup.draft == "by_hand":
            return state
        state = team_draft.pick_the_rest(state, step)
        if all(kaiju.card.sample for kaiju in state.figures.values()):
            step.chore("These kaiju are our own samples. Play them with any figures.", "BK-R3")
        return turn.new_round(state, 1, step)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        after = turn.advance_turn(super().apply(state, command, step), step)
        if after.is_over and after.teams_left != state.teams_left:
            step.effect("victory", turn.describe(after), "BK-1" if after.winner else "BK-R5", after.winner)
        return after


GAME = BattleKaijuGame()
