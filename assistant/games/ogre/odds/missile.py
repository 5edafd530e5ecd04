"""Gives the exact chances of a cruise missile, from launch to blast (OG-26 to OG-28, GZ-20, GZ-21)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.engine.advice import as_chances, chance_from_weights
from assistant.engine.steps import Step
from assistant.games.ogre.odds import missile_flight
from assistant.games.ogre.odds.missile_cost import BlastLoss, blast_losses
from assistant.games.ogre.odds.missile_flight import FlightOutcome, InterceptShot, MissileRoute
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import blast, cruise_missiles
from assistant.games.ogre.rules.combat.cruise_missiles import Launch
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import absorb_energy, heal_target
from assistant.games.ogre.rules.state import State


@dataclass(frozen=True, slots=True)
class BlastOutcome:
    """A monster's fate, after any healing. `left` has the chance of each body + energy, where dead is 0."""

    kill: float
    better_off: float
    mean_body: float
    mean_energy: float
    left: Mapping[int, float]


class MissileOdds:
    """The odds of one launch. A monster spends `intercept` on his shot, or else what is best for his roll."""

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

    def fate(self, monster: str) -> BlastOutcome:
        return _monster_outcome(self.route.state, monster, self.endings)

    def costs(self) -> dict[str, BlastLoss]:
        return blast_losses(self.endings, self.route.stated)


def missile_route(state: State, launch: Launch, flown: float | None = None) -> MissileRoute:
    flying = cruise_missiles.launch(map_facts.remember_terrain(state, launch), launch, Step())
    return MissileRoute(flying, launch, flown)


def missile_odds(state: State, launch: Launch, intercept: int | None = None) -> MissileOdds:
    return MissileOdds(missile_route(state, launch), intercept)


def _monster_outcome(state: State, monster_id: str, endings: Sequence[FlightOutcome]) -> BlastOutcome:
    before = state.monsters[monster_id]
    cases, paid = defaultdict[tuple[int | None, int], float](float), {}
    for ending in endings:
        monster = ending.state.monsters[monster_id]
        cases[ending.rings.get(monster_id), monster.energy] += ending.chance
        paid[monster.energy] = monster
    left = defaultdict[int, float](float)
    mean_body = mean_energy = 0.0
    for (ring, energy), chance in cases.items():
        dice = 0 if ring is None else blast.victim_in_ring(state, monster_id, ring, StatedFacts()).dice
        wounds, food = (
            missile_flight.dice_total_odds(dice),
            missile_flight.dice_total_odds(dice * state.species(before).absorbs_blasts),
        )
        bodies = np.bincount(np.maximum(before.body - np.arange(len(wounds)), 0), wounds) * chance
        gains = np.bincount(
            [absorb_energy(state, paid[energy], total).energy - energy for total in range(len(food))], food
        )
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
