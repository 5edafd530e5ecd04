"""Loads the text of each Rockets & Rayguns rule, and adds tables of the units and terrain."""

from functools import cache

from assistant.engine.rule_text import RuleTable, RuleText, load_game_data, parse_rule_texts
from assistant.games.rockets.rules.stats import KINDS, TERRAIN_STATS, Side


def _force(side: Side) -> RuleTable:
    rows = tuple(
        (
            kind.name,
            kind.prefix,
            "Leader" if kind.is_leader else "Troop",
            str(kind.count),
            f"{kind.move or '–'}{', flies' * kind.flies}",
            *(str(value or "–") for value in (kind.range, kind.damage, kind.save)),
        )
        for kind in KINDS.values()
        if kind.side == side
    )
    return RuleTable(("Unit", "Id", "Kind", "Count", "Move", "Range", "Damage", "Save"), rows, "published")


def _terrain() -> RuleTable:
    rows = tuple(
        (ground.capitalize(), str(terrain.cost or "barred"), f"+{terrain.cover}" if terrain.cover else "0")
        for ground, terrain in TERRAIN_STATS.items()
    )
    return RuleTable(("Terrain", "MP", "Save bonus"), rows, "published")


@cache
def rule_texts() -> dict[str, RuleText]:
    tables = {"RR-5": (_force("imperials"),), "RR-6": (_force("rebels"),), "RR-14": (_terrain(),)}
    return parse_rule_texts(load_game_data(__name__, "rule_text"), tables)
