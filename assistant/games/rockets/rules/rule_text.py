"""Loads the text of each Rockets & Rayguns rule, and adds tables of the units and terrain."""

from functools import cache

from assistant.engine.rule_text import RuleTable, RuleText, load_game_data, parse_rule_texts
from assistant.games.rockets.rules.figures import KINDS, TERRAIN_FIGURES, Side


def _force(side: Side) -> RuleTable:
    rows = tuple(
        (
            kind.name,
            kind.prefix,
            "Leader" if kind.is_leader else "Troop",
            str(kind.count),
            f"{kind.move or '–'}{', flies' * kind.flies}",
            *(str(figure or "–") for figure in (kind.range, kind.damage, kind.save)),
        )
        for kind in KINDS.values()
        if kind.side == side
    )
    return RuleTable(("Unit", "Id", "Kind", "Count", "Move", "Range", "Damage", "Save"), rows, "published")


def _terrain() -> RuleTable:
    rows = tuple(
        (ground.capitalize(), str(going.cost or "barred"), f"+{going.cover}" if going.cover else "0")
        for ground, going in TERRAIN_FIGURES.items()
    )
    return RuleTable(("Terrain", "MP", "Save bonus"), rows, "published")


@cache
def rule_texts() -> dict[str, RuleText]:
    tables = {"RR-5": (_force("imperials"),), "RR-6": (_force("rebels"),), "RR-14": (_terrain(),)}
    return parse_rule_texts(load_game_data(__name__, "rule_text"), tables)
