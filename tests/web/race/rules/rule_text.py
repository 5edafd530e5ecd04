"""Loads the text of each rule of the race, and adds a table to one."""

from functools import cache

from assistant.engine.rule_text import RuleTable, RuleText, load_game_data, parse_rule_texts


@cache
def rule_texts() -> dict[str, RuleText]:
    tables = {"T-1": (RuleTable(("Face",), (("Six pips",),), "house"),)}
    return parse_rule_texts(load_game_data(__name__, "rule_text"), tables)
