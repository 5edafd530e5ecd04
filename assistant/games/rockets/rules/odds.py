"""Exact odds for Rockets & Rayguns, from the Damage and Save values after bonuses."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, chain, repeat
from operator import mul


def kill_chance(damage: int, save: int) -> Fraction:
    """RR-R1: returns the chance that an attack hits and that the target then fails its Save."""
    return Fraction(damage * (6 - save), 36)


@dataclass(frozen=True, slots=True)
class Volley:
    """The odds of a series of attacks on one target, which stops when the target dies."""

    damages: Sequence[int]
    save: int

    @property
    def _survival_chances(self) -> list[Fraction]:
        return [1 - kill_chance(damage, self.save) for damage in self.damages]

    @property
    def kill_by(self) -> list[Fraction]:
        """Returns the chance that the target is dead after each attack."""
        return [1 - alive for alive in accumulate(self._survival_chances, mul)]

    @property
    def kill(self) -> Fraction:
        return self.kill_by[-1]

    @property
    def mean_attacks(self) -> Fraction:
        return sum((1 - dead for dead in self.kill_by[:-1]), Fraction(1))

    def attacks_for(self, chance: Fraction) -> int:
        """Counts the attacks needed for that chance (under 1) of a kill, repeating the last if need be."""
        chances = self._survival_chances
        lives = accumulate(chain(chances, repeat(chances[-1])), mul)
        return next(number for number, alive in enumerate(lives, 1) if 1 - alive >= chance)
