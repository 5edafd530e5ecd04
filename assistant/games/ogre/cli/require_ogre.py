"""Printing and forecasts are for Godzilla 2076 alone."""

from assistant.engine.game import Scenario
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre.rules.setup.scenario import OgreScenario


def wrong_game_refusal(name: str, kind: str) -> Refusal:
    message = f"“{name}” is for {GAMES[kind].title}, and this command is only for {GAMES['ogre'].title}."
    return Refusal("other_game", message)


def require_ogre_scenario(scenario: Scenario) -> OgreScenario:
    """Raises Refusal."""
    if not isinstance(scenario, OgreScenario):
        raise wrong_game_refusal(scenario.title, scenario.game)
    return scenario
