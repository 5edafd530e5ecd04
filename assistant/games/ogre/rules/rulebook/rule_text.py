"""The words of each rule, as read from data/."""

from functools import cache

from assistant.engine.rule_text import RuleText, parse_rule_texts
from assistant.games.ogre.rules.rulebook.stats import read_data

_BOOKS = ("OG", "OB", "GZ")


@cache
def rule_texts() -> dict[str, RuleText]:
    """Gives each rule's text by its id, in the rulebook's order."""
    files = (
        read_data(f"rule_text/{name}")
        for name in ("combat", "movement", "scenarios", "battles", "further_units")
    )
    entries = [entry for file in files for entry in file.items()]
    return parse_rule_texts(
        dict(sorted(entries, key=lambda pair: (_BOOKS.index(pair[0][:2]), int(pair[0][3:]))))
    )
