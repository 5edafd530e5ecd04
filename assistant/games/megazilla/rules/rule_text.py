"""Loads the text of each Megazilla rule, and adds tables of the counters and cards."""

from functools import cache

from assistant.engine.rule_text import RuleTable, RuleText, load_game_data, parse_rule_texts
from assistant.games.megazilla.rules.phases import PHASES
from assistant.games.megazilla.rules.pieces import CARDS, KINDS, CounterKind


def _row(kind: CounterKind) -> tuple[str, ...]:
    move = f"{kind.least_move}–{kind.move}" if kind.least_move else str(kind.move or "–")
    damage = f"{kind.damage} / {kind.splash}" if kind.splash else str(kind.damage or "–")
    traits = ", ".join(trait.replace("_", " ") for trait in kind.traits)
    return kind.name, str(kind.count), move, str(kind.range or "–"), damage, traits


def _counters() -> RuleTable:
    head = ("Unit", "Count", "Move", "Range", "Damage", "Class")
    return RuleTable(head, tuple(map(_row, KINDS.values())), "published")


def _cards() -> RuleTable:
    rows = ((c.name, c.effect, PHASES[c.phase].name if c.phase else "That card’s") for c in CARDS.values())
    return RuleTable(("Card", "Effect", "Phase (house rule)"), tuple(rows), "published")


@cache
def rule_texts() -> dict[str, RuleText]:
    tables = {"MZ-5": (_counters(),), "MZ-6": (_cards(),)}
    return parse_rule_texts(load_game_data(__name__, "rule_text"), tables)
