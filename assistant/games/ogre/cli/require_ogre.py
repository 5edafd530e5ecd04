"""Refuses another game's scenario or saved game, since printing and forecasts are only for Ogre."""

from assistant.engine.game import Scenario
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre import INFO
from assistant.games.ogre.rules.setup.scenario import OgreScenario


def wrong_game_refusal(name: str, kind: str) -> Refusal:
    message = f"“{name}” is for {GAMES.title_of(kind)}, and this command is only for {INFO.title}."
    return Refusal("other_game", message)


def require_ogre_scenario(scenario: Scenario) -> OgreScenario:
    if not isinstance(scenario, OgreScenario):
        raise wrong_game_refusal(scenario.title, scenario.game)
    return scenario
