"""Supplies the texts of Ogre's rules for the rules page."""

from dataclasses import replace
from functools import cache

from assistant.engine.rule_text import RuleText
from assistant.engine.shipped_folders import shipped_folder
from assistant.games import GAMES
from assistant.games.ogre.rules.rulebook.rule_tables import rule_tables
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.storage.toml_files.read_file import read_scenario


@cache
def with_tables() -> dict[str, RuleText]:
    """Returns each rule's text by id, with its tables filled in from the standard rulebook."""
    tokyo = OgreScenario.model_validate(read_scenario(shipped_folder("scenarios") / "tokyo.toml", GAMES))
    tables = rule_tables(standard_rulebook(), tokyo.victory)
    return {key: replace(rule, tables=tuple(tables.get(key, ()))) for key, rule in rule_texts().items()}
