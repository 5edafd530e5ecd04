"""Models a monster under fire, for calculating odds (rules GZ-5, GZ-7 and GZ-8).

One who heals all it can has either no energy or no wound, so one number describes it: its *reserve*, which
is body plus energy.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistant.games.ogre.rules.combat.attack import chance_to_hit, monster_column
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, Terrain

IntArray = NDArray[np.intp]
ChanceArray = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class FireOutcome:
    """The chances of each body, energy and Move that a monster has after being fired at, all 0 if dead."""

    kill: float
    body: Mapping[int, float]
    energy: Mapping[int, float]
    move: Mapping[int, float]

    @property
    def mean_body(self) -> float:
        return sum(body * chance for body, chance in self.body.items())

    @property
    def mean_energy(self) -> float:
        return sum(energy * chance for energy, chance in self.energy.items())


@dataclass(frozen=True, slots=True)
class TargetMonster:
    rules: Rulebook
    species: MonsterKind
    terrain: Terrain = "clear"

    def hit_chance(self, strength: int) -> float:
        return chance_to_hit(monster_column(self.rules, self.species, strength, self.terrain).results)

    def reserve(self, body: int, energy: int) -> int:
        return body + energy

    def vitals(self, reserves: IntArray) -> tuple[IntArray, IntArray]:
        """Splits each reserve into body and energy."""
        body = np.minimum(reserves, self.species.body)
        return body, reserves - body

    def energy_after_hit(self, energy: IntArray | int, gain: IntArray) -> IntArray:
        """Returns the monster's energy after it absorbs `gain`, up to any cap that the house rules set."""
        cap = self.rules.house.energy_cap
        return energy + gain if cap is None else np.maximum(energy, np.minimum(energy + gain, cap))

    def after_hits(self, strengths: list[int], reserves: IntArray) -> IntArray:
        """Tabulates the monster's body plus energy after a hit of each strength. A kill leaves 0."""
        body = np.minimum(reserves, self.species.body)
        wounded = body - np.array(strengths)[:, None]
        gain = np.array([self.species.absorbed_from(strength) for strength in strengths])[:, None]
        return np.where(wounded > 0, wounded + self.energy_after_hit(reserves - body, gain), 0)

    def reachable_reserves(self, starts: Sequence[int], guns: Sequence[float], attacks: int) -> IntArray:
        """Lists in rising order each total of body and energy that these guns can leave the monster with."""
        species, least, most = self.species, min(starts), max(starts)
        survivable = {gun: count for gun, count in Counter(guns).items() if gun < species.body}
        damage = min(sum(math.ceil(gun) * count for gun, count in survivable.items()), attacks * species.body)
        drain = damage
        if self.rules.house.energy_cap is None:
            losses = (
                max(0, math.ceil(gun) - species.absorbed_from(int(gun))) * n for gun, n in survivable.items()
            )
            drain = min(damage, sum(losses))
        growth = math.ceil(damage * max(0, species.absorbs - 1))
        reserves = np.arange(max(1, least - drain) - 1, most + growth + 1)
        reserves[0] = 0
        return reserves

    def outcome(
        self, dead: float, bodies: tuple[IntArray, ChanceArray], energies: tuple[IntArray, ChanceArray]
    ) -> FireOutcome:
        """Builds the outcome from the chance of death, and the chances of each body and energy."""
        body, energy = _distribution(*bodies, dead), _distribution(*energies, dead)
        moves = np.array([self.species.move_at(each) for each in body])
        move = _distribution(moves, np.array([*body.values()]), 0)
        return FireOutcome(body.get(0, 0.0), body, energy, move)

    def healed_outcome(self, reserves: IntArray, chances: ChanceArray) -> FireOutcome:
        """Builds the outcome from the chance of each of the reserves that `reachable_reserves` gave."""
        body, energy = self.vitals(reserves[1:])
        return self.outcome(chances[0], (body, chances[1:]), (energy, chances[1:]))


def _distribution(values: IntArray, chances: ChanceArray, at_zero: float) -> dict[int, float]:
    """Adds up the chance of each value. A chance is exactly 1 only if no other value is possible."""
    tally = np.bincount(values, chances, 1)
    tally[0] += at_zero
    possible = tally.nonzero()[0]
    shares = np.minimum(tally[possible], math.nextafter(1, 0)) if possible[1:].size else np.ones(1)
    return dict(zip(possible.tolist(), shares.tolist(), strict=True))
