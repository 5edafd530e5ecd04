"""Defines Megazilla for the session: how a game starts, and which seat may send each command."""

from collections.abc import Iterable, Mapping

from assistant.engine.commands import rules_in
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.seats import SeatedGame
from assistant.engine.steps import Step
from assistant.games.megazilla import INFO, api, serialize
from assistant.games.megazilla.rules import corrections, deployment, phases, turn
from assistant.games.megazilla.rules.codes import GAME_OVER
from assistant.games.megazilla.rules.command_bases import SeatCommand
from assistant.games.megazilla.rules.scenario import MegazillaScenario
from assistant.games.megazilla.rules.state import SEATS, State


class MegazillaGame(SeatedGame[State]):
    info = INFO
    seats: Mapping[str, str] = SEATS
    view_model = api.State
    setup_model = deployment.Setup
    scenario_model = MegazillaScenario

    pack = staticmethod(serialize.FORMAT.pack)
    unpack = staticmethod(serialize.FORMAT.unpack)
    public_view = staticmethod(api.public_view)
    describe = staticmethod(turn.describe)

    def first_state(self, scenario: MegazillaScenario, setup: deployment.Setup, step: Step) -> State:
        return deployment.open_game(scenario, setup, step)

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if state.ending:
            raise GAME_OVER("The game is over. Undo its last step to play on.")
        return super().objections(state, command)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        return turn.skip_idle_phases(super().apply(state, command, step), step)

    def seen_by(self, state: State, seat: str | None) -> State:
        return state.seen_by(seat)

    def seat_for(self, state: State, command: FrozenModel) -> str | None:
        if isinstance(command, turn.NextPhase):
            return self.awaited(state)
        if isinstance(command, turn.Concede):
            return command.side
        return command.seat if isinstance(command, SeatCommand) else None

    def needs_consent(self, state: State, command: FrozenModel) -> bool:
        return type(command) in rules_in(corrections.__name__)

    def awaited(self, state: State) -> str | None:
        return None if state.ending else phases.PHASES[state.phase].side

    def is_over(self, state: State) -> bool:
        return state.ending is not None


GAME = MegazillaGame()
