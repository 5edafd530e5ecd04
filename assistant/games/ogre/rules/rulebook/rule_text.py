"""The words of each rule, as read from data/."""

from functools import cache

from assistant.engine.rule_text import RuleText, load_game_data, parse_rule_texts


@cache
def rule_texts() -> dict[str, RuleText]:
    """Gives each rule's text by its id, in the rulebook's order."""
    files = (load_game_data(__name__, f"rule_text/{name}") for name in ("combat", "movement", "scenarios"))
    entries = [entry for file in files for entry in file.items()]
    return parse_rule_texts(dict(sorted(entries, key=lambda pair: (pair[0][:2] != "OG", int(pair[0][3:])))))
