"""Loads the text of each King of Tokyo rule, and adds tables of the cards."""

from functools import cache

from assistant.engine.rule_text import RuleTable, RuleText, load_game_data, parse_rule_texts
from assistant.games.king_of_tokyo.rules.cards import CARDS


def _cards(is_kept: bool) -> RuleTable:
    rows = sorted(
        (card.name + f" ×{card.copies}" * (card.copies > 1), str(card.cost), card.text)
        for card in CARDS.values()
        if card.is_kept == is_kept
    )
    return RuleTable(("Keep card" if is_kept else "Discard card", "Cost", "Effect"), tuple(rows), "sourced")


@cache
def rule_texts() -> dict[str, RuleText]:
    return parse_rule_texts(load_game_data(__name__, "rule_text"), {"KT-24": (_cards(False), _cards(True))})
