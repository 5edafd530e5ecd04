"""The rules as implemented, with the standard tables."""

from dataclasses import replace

from assistant.engine.rule_text import RuleText
from assistant.games.ogre.rule_tables import rule_tables
from assistant.games.ogre.rule_text import rule_texts
from assistant.games.ogre.rulebook import standard_rulebook
from assistant.web.ogre.library import ogre_scenario


def with_tables() -> dict[str, RuleText]:
    tables = rule_tables(standard_rulebook(), ogre_scenario("tokyo").victory)
    return {key: replace(rule, tables=tuple(tables.get(key, ()))) for key, rule in rule_texts().items()}
