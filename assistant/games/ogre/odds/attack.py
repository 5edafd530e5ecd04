"""Gives the exact chances of one attack, with no game in progress."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from assistant.games.ogre.rules.combat.attack import column_for
from assistant.games.ogre.rules.rulebook.stats import Column, standard_rulebook


@dataclass(frozen=True, slots=True)
class AttackOdds:
    odds: str
    destroyed: Fraction
    disabled: Fraction
    no_effect: Fraction


def column_odds(column: Column) -> AttackOdds:
    faces = Counter(column.results)
    counts = faces["X"] + faces["XX"], faces["D"], faces["NE"]
    return AttackOdds(column.odds, *(Fraction(count, 6) for count in counts))


def attack_odds(strength: float, defence: float) -> AttackOdds:
    return column_odds(column_for(standard_rulebook(), strength, defence))
