"""Models a monster under fire whose standing order is to heal only up to some level of body (GZ-7)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.engine.objections import Refusal
from assistant.games.ogre.odds.target_monster import IntArray, TargetMonster
from assistant.games.ogre.rules.monster import heal_target, healable_points
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import Monster, State

MAX_CASES = 5_000_000


@dataclass(frozen=True, slots=True)
class PartHealingMonster(TargetMonster):
    """A monster under fire who heals up to `heals_to` body after each hit.

    It may have both a wound and energy, so its reserve encodes both: energy times `_base`, plus body.
    """

    heals_to: int = 0

    @property
    def _base(self) -> int:
        return self.species.body + 1

    def reserve(self, body: int, energy: int) -> int:
        return energy * self._base + body

    def vitals(self, reserves: IntArray) -> tuple[IntArray, IntArray]:
        return reserves % self._base, reserves // self._base

    def after_hits(self, strengths: list[int], reserves: IntArray) -> IntArray:
        body, energy = self.vitals(reserves)
        wounded = body - np.array(strengths)[:, None]
        gain = np.array([self.species.absorbed_from(each) for each in strengths])[:, None]
        fed = self.energy_after_hit(energy, gain)
        healed = np.minimum(np.maximum(self.heals_to - wounded, 0), fed)
        return np.where(wounded > 0, (fed - healed) * self._base + wounded + healed, 0)

    def reachable_reserves(self, starts: Sequence[int], guns: Sequence[float], attacks: int) -> IntArray:
        """Lists each encoded pair of body and energy that these guns can leave the monster with."""
        total = min(sum(math.ceil(gun) for gun in guns), attacks * self.species.body)
        by_damage, seen, cases = {0: set(starts)}, {0}, 0
        for damage in range(total + 1):
            fresh = by_damage.pop(damage, set()) - seen
            seen |= fresh
            strengths = list(range(1, min(total - damage, self.species.body - 1) + 1))
            if (cases := cases + len(fresh) * len(strengths)) > MAX_CASES:
                raise Refusal("bad_number", "That is too many guns to follow against this standing order.")
            if fresh and strengths:
                for strength, row in enumerate(self.after_hits(strengths, np.array([*fresh])), 1):
                    by_damage.setdefault(damage + strength, set()).update(row.tolist())
        return np.array(sorted(seen))


def stays_fully_healed(state: State, monster: Monster) -> bool:
    """Tells whether the monster has healed all it can, and has a standing order to keep doing so."""
    return heal_target(state, monster) >= state.species(monster).body and not healable_points(state, monster)


def target_monster(state: State, monster: Monster, terrain: Terrain) -> TargetMonster:
    """Models a monster under fire who follows its standing order, using the faster class where possible."""
    if stays_fully_healed(state, monster):
        return TargetMonster(state.rules, state.species(monster), terrain)
    return PartHealingMonster(state.rules, state.species(monster), terrain, heal_target(state, monster))
