"""Finds the scenario that a command names, and refuses another game's scenario or saved game."""

from pathlib import Path

from assistant.engine.game import Scenario
from assistant.engine.models import suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.games.ogre import INFO
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.storage.library.folder import is_file_argument, shipped_scenarios
from assistant.storage.toml_files.read_file import read_scenario


def wrong_game_refusal(name: str, kind: str) -> Refusal:
    message = f"“{name}” is for {GAMES.title_of(kind)}, and this command is only for {INFO.title}."
    return Refusal("other_game", message)


def require_ogre_scenario(scenario: Scenario) -> OgreScenario:
    if not isinstance(scenario, OgreScenario):
        raise wrong_game_refusal(scenario.title, scenario.game)
    return scenario


def find_ogre_scenario(scenario: str) -> OgreScenario:
    """Reads a shipped scenario by its id, or a file by its path."""
    shipped = shipped_scenarios(GAMES)
    if scenario not in shipped and not is_file_argument(scenario):
        ours = [name for name, (_, each) in shipped.items() if each.game == "ogre"]
        hint = suggest_or_list(scenario, ours)
        raise Refusal("unknown_scenario", f"“{scenario[:80]}” is no shipped scenario and no .toml file{hint}")
    read = read_scenario(shipped[scenario][0] if scenario in shipped else Path(scenario), GAMES)
    return require_ogre_scenario(read)
