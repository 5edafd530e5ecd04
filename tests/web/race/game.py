"""Defines the race for the session: how a game starts, and how it is stored and shown."""

from assistant.engine.game import Game
from assistant.engine.steps import Step
from tests.web.race import INFO, api, serialize
from tests.web.race.rules.state import RaceScenario, Setup, State


class RaceGame(Game[State]):
    info = INFO
    view_model = api.State
    setup_model = Setup
    scenario_model = RaceScenario

    pack = staticmethod(serialize.pack)
    unpack = staticmethod(serialize.unpack)
    public_view = staticmethod(api.public_view)

    def first_state(self, scenario: RaceScenario, setup: Setup, step: Step) -> State:
        step.log("start", "The race begins.")
        return State(score=setup.score, track=scenario.track, rules=setup.rules)

    def describe(self, state: State) -> str:
        return f"Score {state.score}"


GAME = RaceGame()
