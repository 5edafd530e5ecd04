"""Exact odds for Battle Kaiju. Distances are in spaces, where 1 is adjacent, over open ground."""

from fractions import Fraction
from functools import cache
from itertools import product

from assistant.games.battle_kaiju.rules import battles, grab_and_smash
from assistant.games.battle_kaiju.rules.house_rules import BattleDice
from assistant.games.battle_kaiju.rules.state import Missile

_FACES = range(1, 7)


def chance_at_least(face: int) -> Fraction:
    """Returns the chance that one die shows `face` or more."""
    return Fraction(sum(die >= face for die in _FACES), 6)


@cache
def battle_chance(reading: BattleDice, scored: int | None = None) -> Fraction:
    """Returns the chance that the attacker wins. `scored` is its better die or total, if already rolled."""
    scores = [battles.score(reading, dice) for dice in product(_FACES, repeat=2)]
    ours = [each for each in scores if scored in (None, each[0])]
    return Fraction(sum(attack > defence for attack in ours for defence in scores), len(ours) * len(scores))


def reach_chance(distance: int, reach: int | None) -> Fraction:
    """Returns the chance that the movement die brings a target within reach."""
    return chance_at_least(distance - reach) if reach else Fraction(1)


def throw_chance(thing: Missile, distance: int) -> Fraction:
    return chance_at_least(distance) * chance_at_least(grab_and_smash.TO_HIT[thing])


def move_and_throw_chance(thing: Missile, distance: int) -> Fraction:
    return sum((throw_chance(thing, max(1, distance - spaces)) for spaces in _FACES), Fraction()) / 6
