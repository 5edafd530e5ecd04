"""Megazilla as the table sees it: which rule answers each command, and whose command it is."""

from collections.abc import Iterable, Mapping
from typing import Any

from assistant.engine.commands import Rule, RuleByRule, Rules, by_type
from assistant.engine.game import Scenario
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step
from assistant.games.megazilla import serialize
from assistant.games.megazilla.api import public_view
from assistant.games.megazilla.rules import (
    commands,
    corrections,
    damage,
    defenders,
    deployment,
    destruction,
    draws,
    no_map,
    orders,
    turn,
)
from assistant.games.megazilla.rules.phases import PHASES
from assistant.games.megazilla.rules.scenario import MegazillaScenario
from assistant.games.megazilla.rules.state import SEATS, State

_MONSTERS: Rules[State] = {
    commands.Land: Rule(deployment.land, deployment.land_objections),
    commands.Regenerate: Rule(orders.regenerate, orders.regenerate_objections),
    commands.Seal: Rule(orders.seal),
    commands.Defend: Rule(damage.defend, damage.defend_objections),
    commands.Destroy: Rule(destruction.destroy, destruction.destroy_objections),
    commands.Tally: Rule(no_map.tally),
    commands.Discard: Rule(draws.discard),
    commands.SetDraws: Rule(draws.set_draws),
}
_JDFS: Rules[State] = {
    commands.AutoDeploy: Rule(deployment.auto_deploy),
    commands.Deploy: Rule(deployment.deploy, deployment.deploy_objections),
    commands.Move: Rule(defenders.move, defenders.move_objections),
    commands.Shell: Rule(defenders.shell, defenders.shell_objections),
    commands.Launch: Rule(defenders.launch, defenders.launch_objections),
    commands.Reveal: Rule(turn.reveal, turn.reveal_objections),
    commands.Survey: Rule(no_map.survey),
}
RULES: Rules[State] = {
    commands.NextPhase: Rule(turn.next_phase, turn.next_phase_objections),
    commands.Concede: Rule(turn.concede),
    **_MONSTERS,
    **_JDFS,
    **corrections.RULES,
}
COMMANDS = by_type(RULES)


class MegazillaGame(RuleByRule[State]):
    id = "megazilla"
    title = "Megazilla"
    seats: Mapping[str, str] = SEATS

    rules, commands = RULES, COMMANDS
    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    public_view = staticmethod(public_view)
    describe = staticmethod(turn.describe)

    def read_scenario(self, data: Mapping[str, Any]) -> MegazillaScenario:
        return MegazillaScenario.model_validate(data)

    def start(self, scenario: Scenario, setup: Mapping[str, Any], step: Step) -> State:
        chosen = commands.Setup.model_validate(setup)
        return deployment.open_game(MegazillaScenario.model_validate(scenario), chosen, step)

    def objections(self, state: State, command: FrozenModel) -> Iterable[Objection]:
        if state.ending:
            raise Refusal("game_over", "The game is over. Undo its last step to play on.")
        return super().objections(state, command)

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        return turn.settle(super().apply(state, command, step), step)

    def seen_by(self, state: State, seat: str | None) -> State:
        return state.seen_by(seat)

    def seat_for(self, state: State, command: FrozenModel) -> str | None:
        if isinstance(command, commands.NextPhase):
            return self.awaited(state)
        if isinstance(command, commands.Concede):
            return command.side
        return "monster" if type(command) in _MONSTERS else "jdf" if type(command) in _JDFS else None

    def needs_consent(self, state: State, command: FrozenModel) -> bool:
        return type(command) in corrections.RULES

    def awaited(self, state: State) -> str | None:
        return None if state.ending else PHASES[state.phase].side

    def is_over(self, state: State) -> bool:
        return state.ending is not None
