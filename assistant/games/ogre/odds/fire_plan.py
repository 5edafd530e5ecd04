"""Finds the best way to fire at a monster, choosing again after each result."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE, chance_from_weights
from assistant.games.ogre.odds.gun_groupings import GunQueues, GunsLeft
from assistant.games.ogre.odds.partial_healing import PartHealingMonster
from assistant.games.ogre.odds.target_monster import ChanceArray, FireOutcome, IntArray, TargetMonster
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, Terrain

FireGoal = Literal["kill", "drain"]
# A state is one entry in a table that a plan fills in. See `_count_states`.
MAX_STATES = 400_000_000
_EQUAL = 1e-11


@dataclass(frozen=True, slots=True)
class PlanState:
    left: GunsLeft
    reserve: int


@dataclass(frozen=True, slots=True)
class NextAttack:
    """The attack that a plan makes next. `guns` are indexes into the list of guns."""

    guns: tuple[int, ...]
    strength: int
    hit: float
    if_hit: PlanState
    if_missed: PlanState


def _strongest_useful(species: MonsterKind, strengths: Sequence[float]) -> int:
    """Returns the strength beyond which a stronger attack does nothing more."""
    return min(int(sum(strengths) + 1e-7), max(species.body, species.massed_strength))


def _count_states(queues: GunQueues, strongest: int, reserves: int) -> int:
    """Estimates the work of weighing every attack, filling in the tables and following the plan."""
    each_set = 4 * (strongest + 1) * reserves + 10_000
    following = 8 * sum(queues.full) ** 2 * reserves
    return queues.attacks * (reserves + 8) + queues.gun_sets * each_set + following


class FirePlan:
    """The best plan of fire at a monster whose reserve of body and energy starts at any of `starts`.

    Past `most_states` it is the best of fewer plans and `is_best` is false, but its odds are still exact.
    """

    def __init__(
        self,
        victim: TargetMonster,
        strengths: Sequence[float],
        starts: Sequence[int],
        goal: FireGoal = "kill",
        teams: Sequence[int] = (),
        most_states: int = MAX_STATES,
    ) -> None:
        self._victim, self._goal = victim, goal
        self._strongest_useful = _strongest_useful(victim.species, strengths)
        self.is_best = True
        queues = GunQueues.of(strengths, teams)
        while True:
            reserves = victim.reachable_reserves(starts, strengths, sum(queues.full))
            limit = most_states if self.is_best else most_states // 2
            fits = _count_states(queues, self._strongest_useful, len(reserves)) <= limit
            if fits or not (fewer := queues.coarser()):
                break
            queues, self.is_best = fewer, False
        self._queues, self._reserves = queues, reserves
        every = list(range(self._strongest_useful + 1))
        self._hit = np.array([victim.hit_chance(strength) for strength in every])
        self._after_hit = self._places(victim.after_hits(every, reserves))
        self.start = PlanState(queues.full, starts[0])

    def _places(self, reserves: IntArray | int) -> IntArray:
        return np.minimum(np.searchsorted(self._reserves, reserves), len(self._reserves) - 1)

    def _best_values(self, worth_at_the_end: ChanceArray, hit: ChanceArray) -> ChanceArray:
        """Tabulates the best mean result for each set of unfired guns and each total of body and energy."""
        queues = self._queues
        best = np.tile(worth_at_the_end, (*(count + 1 for count in queues.full), 1))
        for left in np.ndindex(best.shape[:-1]):
            more = tuple(slice(count, None) for count in left)
            strengths = np.minimum(queues.strengths_between(more, left), self._strongest_useful)
            rows, later = strengths.max() + 1, best[left]
            by_strength = later + hit[:rows, None] * (later.take(self._after_hit[:rows]) - later)
            np.maximum(best[more], by_strength.take(strengths, axis=0), out=best[more])
        return best

    @cached_property
    def _kills(self) -> ChanceArray:
        return self._best_values((self._reserves == 0).astype(float), self._hit)

    @cached_property
    def _sure_kills(self) -> ChanceArray:
        """Tabulates 1 where the monster dies even if every attack that can miss does, and 0 elsewhere."""
        return self._best_values((self._reserves == 0).astype(float), np.floor(self._hit))

    @cached_property
    def _drains(self) -> ChanceArray:
        left = np.add(*self._victim.vitals(self._reserves))
        return self._best_values((left.max() - left).astype(float), self._hit)

    def best_kill(self, reserve: int) -> float:
        """Returns the chance that all the guns kill the monster, if they are grouped for the best chance."""
        place = (*self._queues.full, int(self._places(reserve)))
        kill = float(self._kills[place])
        is_sure = kill > 1 - _EQUAL and self._hit.max() == 1 and self._sure_kills[place]
        return chance_from_weights(kill, not is_sure)

    def _choices(self, left: GunsLeft, places: IntArray) -> tuple[IntArray, IntArray]:
        """Returns, for each reserve, the flat index of the guns to keep back and the attack's strength.

        Of equal attacks it takes the weakest. Strength 0 is to hold fire.
        """
        less = tuple(slice(count + 1) for count in left)
        strengths = np.minimum(self._queues.strengths_between(left, less), self._strongest_useful).ravel()
        kept = self._flat_indexes[less].ravel()
        after_hit, hit = self._after_hit[:, places][strengths], self._hit[strengths, None]
        is_best = np.ones(after_hit.shape, dtype=bool)
        for table in (self._kills, self._drains) if self._goal == "kill" else (self._drains,):
            later = table.reshape(-1, len(self._reserves))
            worth = hit * later[kept[:, None], after_hit] + (1 - hit) * later[kept[:, None], places]
            worth = np.where(is_best, np.where(hit > 0, worth, later[0, places]), -1)
            is_best = worth >= worth.max(axis=0) * (1 - _EQUAL)
        strengths *= hit[:, 0] > 0
        chosen = np.where(is_best, strengths[:, None], self._strongest_useful + 1).argmin(axis=0)
        return kept[chosen], strengths[chosen]

    @cached_property
    def _flat_indexes(self) -> IntArray:
        return np.arange(self._queues.gun_sets).reshape([count + 1 for count in self._queues.full])

    def _guns_left(self, flat_index: int) -> GunsLeft:
        return tuple(map(int, np.unravel_index(flat_index, self._flat_indexes.shape)))

    def choice(self, state: PlanState) -> NextAttack | None:
        """Returns the next attack, or None if the monster is dead or no attack is worth making."""
        place = self._places(state.reserve)
        (kept,), (strength,) = self._choices(state.left, np.array([place]))
        if not (strength and state.reserve):
            return None
        left = self._guns_left(kept)
        whole = int(self._queues.strengths_between(state.left, left))
        if_hit = PlanState(left, int(self._reserves[self._after_hit[strength, place]]))
        guns = self._queues.guns_between(state.left, left)
        return NextAttack(guns, whole, float(self._hit[strength]), if_hit, PlanState(left, state.reserve))

    def outcome(self) -> FireOutcome:
        """Works out what is left of the monster if the plan is followed to its end."""
        end = np.zeros(len(self._reserves))
        chances = np.zeros((self._queues.gun_sets, len(self._reserves)))
        chances[-1, self._places(self.start.reserve)] = 1
        for guns_left in reversed(range(len(chances))):
            end[0] += chances[guns_left, 0]
            if not (places := np.flatnonzero(chances[guns_left, 1:]) + 1).size:
                continue
            kept, strengths = self._choices(self._guns_left(guns_left), places)
            end[places] += chances[guns_left, places] * (strengths == 0)
            firing = np.maximum(chances[guns_left, places], SMALLEST_CHANCE) * (strengths > 0)
            np.add.at(chances, (kept, self._after_hit[strengths, places]), firing * self._hit[strengths])
            np.add.at(chances, (kept, places), firing * (1 - self._hit[strengths]))
        return self._victim.healed_outcome(self._reserves, end)


@dataclass(frozen=True, slots=True)
class KillChances:
    kill: list[float]
    is_best: bool

    @property
    def survival(self) -> list[float]:
        return [min(1 - kill, math.nextafter(1, 0)) if kill else 1.0 for kill in self.kill]


def kill_chances(
    rules: Rulebook,
    species: MonsterKind,
    guns: Sequence[float],
    vitals: Sequence[tuple[int, int]],
    terrain: Terrain = "clear",
    teams: Sequence[int] = (),
    heals_to: int | None = None,
) -> KillChances:
    """Returns the guns' best chance of killing a monster, for each pair of body and energy in `vitals`.

    After each hit the monster heals up to `heals_to` body. If that is None, it always heals all it can.
    """
    strongest = _strongest_useful(species, guns)
    inexhaustible = math.ceil(sum(guns)) + species.body
    if heals_to is None:
        victim = TargetMonster(rules, species, terrain)
        reserves = [min(body + energy, inexhaustible) for body, energy in vitals]
    else:
        # A monster who never heals has no use for energy, so it is modelled without any.
        kind = species if heals_to else species.model_copy(update={"absorbs": 0})
        victim = PartHealingMonster(rules, kind, terrain, heals_to)
        most = inexhaustible if heals_to else 0
        reserves = [victim.reserve(body, min(energy, most)) for body, energy in vitals]
    bodies = victim.vitals(np.array(reserves))[0].tolist()
    most_body = strongest if heals_to is None else sum(guns)
    within_reach = {reserve for reserve, body in zip(reserves, bodies, strict=True) if body <= most_body}
    if not within_reach:
        return KillChances([0.0] * len(vitals), True)
    plan = FirePlan(victim, guns, list(within_reach), teams=teams)
    kills = {reserve: plan.best_kill(reserve) for reserve in within_reach}
    return KillChances([kills.get(reserve, 0.0) for reserve in reserves], plan.is_best)
