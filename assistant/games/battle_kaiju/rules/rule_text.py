"""The words of each rule."""

from functools import cache

from assistant.engine.rule_text import RuleText, game_data, rule_texts_in


@cache
def rule_texts() -> dict[str, RuleText]:
    return rule_texts_in(game_data(__name__, "rule_text"))
