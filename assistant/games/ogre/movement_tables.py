"""The figures of movement as tables for players to read."""

from assistant.games.ogre.rule_text import RuleTable
from assistant.games.ogre.rulebook import Rulebook


def movement_tables(rules: Rulebook) -> dict[str, list[RuleTable]]:
    return {}
