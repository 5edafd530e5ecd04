"""The exact chances of a cruise missile, from its launch to its blast (OG-26 to OG-28, GZ-20, GZ-21)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.engine.advice import chance_of
from assistant.engine.steps import Step
from assistant.games.ogre.odds.missile_cost import Cost, costs_of
from assistant.games.ogre.odds.missile_flight import Ending, Route, Shot, totals_of
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import blast, cruise_missiles
from assistant.games.ogre.rules.commands import Launch, Stated
from assistant.games.ogre.rules.monster import absorb, heals_to
from assistant.games.ogre.rules.state import State


@dataclass(frozen=True, slots=True)
class Fate:
    """A monster after the blast and his standing order. `left` has each body + energy's chance; dead is 0."""

    kill: float
    better_off: float
    mean_body: float
    mean_energy: float
    left: Mapping[int, float]


class MissileOdds:
    """With a monster spending `intercept` on his shot, or else what is best for his roll."""

    def __init__(self, route: Route, intercept: int | None = None) -> None:
        self.route = route
        self.shots: list[Shot] = route.shots(intercept)
        self.endings = list(route.endings(self.shots))
        through = sum(ending.chance for ending in self.endings if ending.is_through)
        stopped = sum(ending.chance for ending in self.endings if not ending.is_through)
        self.gets_through, self.intercepted = chance_of(through, stopped), chance_of(stopped, through)
        early = [ending.chance for ending in self.endings if ending.explodes and not ending.is_through]
        self.explodes_early = chance_of(sum(early), len(self.endings) - len(early))

    def fate(self, monster: str) -> Fate:
        return _fate(self.route.state, monster, self.endings)

    def costs(self) -> dict[str, Cost]:
        return costs_of(self.endings, self.route.stated)


def route_of(state: State, launch: Launch, flown: float | None = None) -> Route:
    flying = cruise_missiles.launch(map_facts.remember_terrain(state, launch), launch, Step())
    return Route(flying, launch, flown)


def missile_odds(state: State, launch: Launch, intercept: int | None = None) -> MissileOdds:
    return MissileOdds(route_of(state, launch), intercept)


def _fate(state: State, monster_id: str, endings: Sequence[Ending]) -> Fate:
    before = state.monsters[monster_id]
    cases, paid = defaultdict[tuple[int | None, int], float](float), {}
    for ending in endings:
        monster = ending.state.monsters[monster_id]
        cases[ending.rings.get(monster_id), monster.energy] += ending.chance
        paid[monster.energy] = monster
    left = defaultdict[int, float](float)
    mean_body = mean_energy = 0.0
    for (ring, energy), chance in cases.items():
        dice = 0 if ring is None else blast.harm_in(state, monster_id, ring, Stated()).dice
        wounds, food = totals_of(dice), totals_of(dice * state.species(before).absorbs_blasts)
        bodies = np.bincount(np.maximum(before.body - np.arange(len(wounds)), 0), wounds) * chance
        gains = np.bincount(
            [absorb(state, paid[energy], total).energy - energy for total in range(len(food))], food
        )
        left[0] += bodies[0]
        bodies[0] = 0
        wanted = np.maximum(heals_to(state, before) - np.arange(len(bodies)), 0) * bool(dice)
        healed = float(bodies @ np.minimum.outer(wanted, energy + np.arange(len(gains))) @ gains)
        mean_body += float(bodies @ np.arange(len(bodies))) + healed
        mean_energy += float(bodies.sum() * (energy + gains @ np.arange(len(gains)))) - healed
        for total, share in enumerate(np.convolve(bodies, gains).tolist(), energy):
            left[total] += share
    alive = sum(share for total, share in left.items() if total)
    better = sum(share for total, share in left.items() if total > before.body + before.energy)
    no_better = sum(share for total, share in left.items() if total <= before.body + before.energy)
    possible = {total: share for total, share in sorted(left.items()) if share}
    return Fate(
        chance_of(left[0], alive),
        chance_of(better, no_better),
        mean_body,
        mean_energy,
        {total: chance_of(share, len(possible) - 1) for total, share in possible.items()},
    )
