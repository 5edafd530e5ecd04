"""The words of each rule, with the tables of counters and cards."""

from dataclasses import replace
from functools import cache

from assistant.engine.rule_text import RuleTable, RuleText, game_data, rule_texts_in
from assistant.games.megazilla.phases import PHASES
from assistant.games.megazilla.pieces import CARDS, KINDS, Kind


def _row(kind: Kind) -> tuple[str, ...]:
    move = f"{kind.least_move}–{kind.move}" if kind.least_move else str(kind.move or "–")
    damage = f"{kind.damage} / {kind.splash}" if kind.splash else str(kind.damage or "–")
    traits = ", ".join(trait.replace("_", " ") for trait in kind.traits)
    return kind.name, str(kind.count), move, str(kind.range or "–"), damage, traits


@cache
def rule_texts() -> dict[str, RuleText]:
    texts = rule_texts_in(game_data("assistant.games.megazilla", "rule_text"))
    cards = tuple(
        (c.name, c.effect, PHASES[c.phase].name if c.phase else "That card’s") for c in CARDS.values()
    )
    tables = {
        "MZ-5": RuleTable(
            ("Unit", "Count", "Move", "Range", "Damage", "Class"),
            tuple(map(_row, KINDS.values())),
            "published",
        ),
        "MZ-6": RuleTable(("Card", "Effect", "Phase (house rule)"), cards, "published"),
    }
    return texts | {rule: replace(texts[rule], tables=(table,)) for rule, table in tables.items()}
