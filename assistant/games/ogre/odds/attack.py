"""Gives the exact chances of one attack, with no game in progress."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from assistant.games.ogre.rules.combat.attack import column_for
from assistant.games.ogre.rules.rulebook.figures import Column, standard_rulebook


@dataclass(frozen=True, slots=True)
class AttackOdds:
    odds: str
    destroyed: Fraction
    disabled: Fraction
    no_effect: Fraction


def column_odds(column: Column) -> AttackOdds:
    faces = Counter(column.results)
    return AttackOdds(
        column.odds, Fraction(faces["X"] + faces["XX"], 6), Fraction(faces["D"], 6), Fraction(faces["NE"], 6)
    )


def attack_odds(strength: float, defence: float) -> AttackOdds:
    return column_odds(column_for(standard_rulebook(), strength, defence))
