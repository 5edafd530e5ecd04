"""Defines Rockets & Rayguns for the session: how a game starts, and what follows every command."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.rockets import INFO, api, serialize
from assistant.games.rockets.rules import deployment, turn
from assistant.games.rockets.rules.house_rules import HouseRules
from assistant.games.rockets.rules.scenario import RocketsScenario, has_harbour
from assistant.games.rockets.rules.state import State, Unit, unit_kinds


class Setup(FrozenModel):
    deployment: Literal["auto", "by_hand", "none"] = "auto"
    rules: HouseRules = Field(default_factory=HouseRules)


class RocketsGame(Game[State]):
    info = INFO
    view_model = api.State
    setup_model = Setup
    scenario_model = RocketsScenario

    pack = staticmethod(serialize.FORMAT.pack)
    unpack = staticmethod(serialize.FORMAT.unpack)
    describe = staticmethod(turn.describe)
    public_view = staticmethod(api.public_view)

    def first_state(self, scenario: RocketsScenario, setup: Setup, step: Step) -> State:
        units = {unit: Unit(unit) for unit in unit_kinds()}
        state = State(scenario, setup.rules, setup.deployment != "none", 1, "imperials", "setup", units)
        if state.has_map and not has_harbour(state.board):
            step.log("start", "No edge hex is water, so the Ferries are left out.", "RR-R17")
            ferries = (unit for unit in units.values() if unit.kind.gait == "boat")
            state = state.with_units(replace(unit, status="left_out") for unit in ferries)
        if setup.deployment == "auto":
            state = deployment.deploy(state, deployment.Deploy(), step)
            state = deployment.deploy(replace(state, side="rebels"), deployment.Deploy(), step)
        if setup.deployment != "by_hand":
            state = replace(state, side="rebels", phase="move")
        rule = "RR-R17" if state.phase == "setup" else "RR-21"
        step.log("phase", f"{turn.describe(state)}.", rule, state.side)
        return state

    def apply(self, state: State, command: FrozenModel, step: Step) -> State:
        after = super().apply(state, command, step)
        if (victory := turn.victory_in(after)) and victory != turn.victory_in(state):
            step.effect("victory", victory.text, victory.rule, victory.side)
        return after


GAME = RocketsGame()
