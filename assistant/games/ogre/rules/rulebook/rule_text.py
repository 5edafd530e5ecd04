"""The words of each rule, as read from data/."""

from functools import cache

from assistant.engine.rule_text import RuleText, parse_rule_texts
from assistant.games.ogre.rules.rulebook.figures import read_data


@cache
def rule_texts() -> dict[str, RuleText]:
    """By id, in the rulebook's order."""
    entries = [
        entry
        for subject in ("combat", "movement", "scenarios")
        for entry in read_data(f"rule_text/{subject}").items()
    ]
    return parse_rule_texts(dict(sorted(entries, key=lambda pair: (pair[0][:2] != "OG", int(pair[0][3:])))))
