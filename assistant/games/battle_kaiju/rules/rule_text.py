"""Loads the text of each Battle Kaiju rule."""

from functools import cache

from assistant.engine.rule_text import RuleText, load_game_data, parse_rule_texts


@cache
def rule_texts() -> dict[str, RuleText]:
    return parse_rule_texts(load_game_data(__name__, "rule_text"))
