"""A scenario's verdicts as tables for players to read."""

from assistant.games.ogre.rule_text import RuleTable
from assistant.games.ogre.scenario import Victory

# GZ-32: with the force kept, and lost. A scenario that has any other verdicts has a house table.
PUBLISHED_VERDICTS = (
    ("Godzilla victory", "Marginal defence victory", "Overwhelming defence victory"),
    ("Decisive Godzilla victory", "Draw", "Decisive defence victory"),
)


def victory_tables(victory: Victory) -> dict[str, list[RuleTable]]:
    return {"GZ-32": [_verdicts(victory)]}


def _verdicts(victory: Victory) -> RuleTable:
    kept = zip(("Neither", "One kept", "Both kept"), victory.force_kept, victory.force_lost, strict=True)
    is_published = (victory.force_kept, victory.force_lost) == PUBLISHED_VERDICTS
    head = ("Reactor and town", "Force kept", "Force lost")
    return RuleTable(head, tuple(kept)[::-1], "published" if is_published else "house")
