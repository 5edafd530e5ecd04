"""Gives the exact chances of a cruise missile, from launch to blast (OG-26 to OG-28, GZ-20, GZ-21)."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from assistant.engine.advice import as_chances, chance_from_weights
from assistant.games.ogre.odds.missile_flight import (
    InterceptShot,
    MissileRoute,
    dice_total_odds,
)
from assistant.games.ogre.rules.combat import blast
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import absorb_energy, heal_target


@dataclass(frozen=True, slots=True)
class BlastOutcome:
    """What a missile does to a monster. `left` has the chance of each total of body and energy, 0 if dead."""

    kill: float
    better_off: float
    mean_body: float
    mean_energy: float
    left: Mapping[int, float]


class MissileOdds:
    """The chances that a missile gets through. A monster spends `intercept` energy on shooting at it."""

    def __init__(self, route: MissileRoute, intercept: int | None = None) -> None:
        self.route = route
        self.shots: list[InterceptShot] = route.shots(intercept)
        self.endings = list(route.endings(self.shots))
        through = sum(ending.chance for ending in self.endings if ending.is_through)
        stopped = sum(ending.chance for ending in self.endings if not ending.is_through)
        self.gets_through = chance_from_weights(through, stopped)
        self.intercepted = chance_from_weights(stopped, through)
        early = [ending.chance for ending in self.endings if ending.explodes and not ending.is_through]
        self.explodes_early = chance_from_weights(sum(early), len(self.endings) - len(early))


def monster_outcome(odds: MissileOdds, monster_id: str) -> BlastOutcome:
    """Works out what the missile does to one monster, over all the ways in which its flight can end."""
    state = odds.route.state
    before = state.monsters[monster_id]
    cases, paid = defaultdict[tuple[int | None, int], float](float), {}
    for ending in odds.endings:
        monster = ending.state.monsters[monster_id]
        cases[ending.rings.get(monster_id), monster.energy] += ending.chance
        paid[monster.energy] = monster
    left = defaultdict[int, float](float)
    mean_body = mean_energy = 0.0
    for (ring, energy), chance in cases.items():
        dice = 0 if ring is None else blast.victim_in_ring(state, monster_id, ring, StatedFacts()).dice
        wounds, food = dice_total_odds(dice), dice_total_odds(dice * state.species(before).absorbs_blasts)
        bodies = np.bincount(np.maximum(before.body - np.arange(len(wounds)), 0), wounds) * chance
        absorbed = [absorb_energy(state, paid[energy], total).energy - energy for total in range(len(food))]
        gains = np.bincount(absorbed, food)
        left[0] += bodies[0]
        bodies[0] = 0
        wanted = np.maximum(heal_target(state, before) - np.arange(len(bodies)), 0) * bool(dice)
        healed = float(bodies @ np.minimum.outer(wanted, energy + np.arange(len(gains))) @ gains)
        mean_body += float(bodies @ np.arange(len(bodies))) + healed
        mean_energy += float(bodies.sum() * (energy + gains @ np.arange(len(gains)))) - healed
        for total, share in enumerate(np.convolve(bodies, gains).tolist(), energy):
            left[total] += share
    alive = sum(share for total, share in left.items() if total)
    better = sum(share for total, share in left.items() if total > before.body + before.energy)
    no_better = sum(share for total, share in left.items() if total <= before.body + before.energy)
    possible = {total: share for total, share in sorted(left.items()) if share}
    kill, better_off = chance_from_weights(left[0], alive), chance_from_weights(better, no_better)
    return BlastOutcome(kill, better_off, mean_body, mean_energy, as_chances(possible))
