"""Megazilla as the table sees it: which rule answers each command, and whose command it is."""

from collections.abc import Iterable, Mapping

from assistant.engine.commands import rules_in
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection
from assistant.engine.seats import SeatedGame
from assistant.engine.steps import Step
from assistant.games.megazilla import serialize
from assistant.games.megazilla.api import public_view
from assistant.games.megazilla.rules import (
    commands,
    corrections,
    deployment,
    turn,
)
from assistant.games.megazilla.rules.attacks import Defend
from assistant.games.megazilla.rules.codes import GAME_OVER
from assistant.games.megazilla.rules.defenders import Launch, Move, Shell
from assistant.games.megazilla.rules.deployment import AutoDeploy, Deploy, Land
from assistant.games.megazilla.rules.destruction import Destroy
from assistant.games.megazilla.rules.draws import Discard, SetDraws
from assistant.games.megazilla.rules.no_map import Survey, Tally
from assistant.games.megazilla.rules.orders import Regenerate, Seal
from assistant.games.megazilla.rules.phases import PHASES
from assistant.games.megazilla.rules.scenario import MegazillaScenario
from assistant.games.megazilla.rules.state import SEATS, State
from assistant.games.megazilla.rules.turn import Concede, NextPhase, Reveal

_MONSTERS = (Land, Regenerate, Seal, Defend, Destroy, Tally, Discard, SetDraws)
_JDFS = (AutoDeploy, Deploy, Move, Shell, Launch, Reveal, Survey)


class MegazillaGame(SeatedGame[State]):
    id = "megazilla"
    title = "Megazilla"
    seats: Mapping[str, str] = SEATS
    rules_package = "assistant.games.megazilla.rules"
    setup_model = commands.Setup
    scenario_model = MegazillaScenario

    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    public_view = staticmethod(public_view)
    describe = staticmethod(turn.describe)

    def first_state(self, scenario: MegazillaScenario, setup: commands.Setup, step: Step) -> State:
        return deployment.open_game(scenario, setup, step)

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if state.ending:
            raise GAME_OVER("The game is over. Undo its last step to play on.")
        return super().objections(state, command)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        return turn.settle(super().apply(state, command, step), step)

    def seen_by(self, state: State, seat: str | None) -> State:
        return state.seen_by(seat)

    def seat_for(self, state: State, command: FrozenModel) -> str | None:
        if isinstance(command, NextPhase):
            return self.awaited(state)
        if isinstance(command, Concede):
            return command.side
        return "monster" if type(command) in _MONSTERS else "jdf" if type(command) in _JDFS else None

    def needs_consent(self, state: State, command: FrozenModel) -> bool:
        return type(command) in rules_in(corrections.__name__)

    def awaited(self, state: State) -> str | None:
        return None if state.ending else PHASES[state.phase].side

    def is_over(self, state: State) -> bool:
        return state.ending is not None
