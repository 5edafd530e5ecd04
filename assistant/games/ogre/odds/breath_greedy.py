"""Plans a monster's breaths greedily: it destroys each target in turn, at the most efficient strength.

The monster stops at the first breath that it cannot afford. The points then depend only on where it stopped,
so it is enough to follow the energy spent on reaching each stage of damage.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE
from assistant.games.ogre.odds.breath_stages import (
    BreathOption,
    BreathPlan,
    BreathTarget,
    Floats,
    TargetTrack,
)

# A chance below this is lost when it is added to 1.
NEGLIGIBLE = 1e-20


class _EnergySpent(NamedTuple):
    """A probability distribution of energy spent, from `start` upward. `least` is the least possible."""

    least: int
    start: int
    chances: Floats


def _merged(ways: Sequence[_EnergySpent]) -> _EnergySpent:
    """Adds up several distributions of energy spent, and trims the negligible ends."""
    start = min(way.start for way in ways)
    chances = np.zeros(max(way.start + len(way.chances) for way in ways) - start)
    for way in ways:
        chances[way.start - start :][: len(way.chances)] += way.chances
    kept = np.flatnonzero(chances > NEGLIGIBLE)
    first, end = (int(kept[0]), int(kept[-1]) + 1) if len(kept) else (0, 0)
    return _EnergySpent(min(way.least for way in ways), start + first, chances[first:end])


def _attempt_chances(spent: _EnergySpent, cost: int, miss: float, budget: int) -> Floats:
    """Gives the chance that a breath is tried at each amount of energy spent, when misses are retried."""
    tries, room = spent.chances, budget + 1 - spent.start
    while miss > NEGLIGIBLE and cost < room:
        longer = np.zeros(min(room, len(tries) + cost))
        longer[: len(tries)] = tries
        longer[cost:] += miss * tries[: len(longer) - cost]
        tries, cost, miss = longer, 2 * cost, miss * miss
    return tries


def _totals(targets: Sequence[TargetTrack]) -> Iterator[list[int]]:
    """Yields each target's running total of points at each stage, once all earlier ones are destroyed."""
    finished: dict[BreathTarget, dict[int, int]] = defaultdict(dict)
    so_far = 0
    for target in targets:
        others = finished[target.owner]
        own = target.owner.points({**others, target.number: np.arange(len(target.track.points))})
        totals: list[int] = (so_far + own - own[0]).tolist()
        yield totals
        others[target.number], so_far = target.track.order[-1], max(totals)


class _GreedyRun:
    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.gains = np.zeros(budget + 1)
        self.chances: dict[int, float] = defaultdict(float)

    def stop(self, total: int, spent: _EnergySpent) -> None:
        self.chances[total] += max(SMALLEST_CHANCE, float(spent.chances.sum()))

    def breathe(
        self, spent: _EnergySpent, stage: int, choice: BreathOption, totals: list[int]
    ) -> dict[int, _EnergySpent]:
        """Repeats a breath until it hits or energy runs out, and returns the energy spent for each result."""
        miss = choice.faces.count(stage) / 6
        tries, start = _attempt_chances(spent, choice.cost, miss, self.budget), spent.start + choice.cost
        paid = tries[: max(0, self.budget + 1 - start)]
        least = spent.least + choice.cost
        if miss or len(paid) < len(tries) or least > self.budget:
            self.stop(totals[stage], spent._replace(chances=tries[len(paid) :]))
        if least > self.budget:
            return {}
        gain = sum(totals[to] - totals[stage] for to in choice.faces) / 6
        self.gains[start : start + len(paid)] += gain * paid
        onward = set(choice.faces) - {stage}
        return {to: _EnergySpent(least, start, paid * (choice.faces.count(to) / 6)) for to in onward}


def greedy_strategy(targets: Sequence[TargetTrack], budget: int) -> BreathPlan:
    run, arriving, total = _GreedyRun(budget), [_EnergySpent(0, 0, np.ones(1))], 0
    for target, totals in zip(targets, _totals(targets), strict=True):
        ways, arriving, total = defaultdict(list, {0: arriving}), [], max(totals)
        for stage in filter(ways.__getitem__, target.track.order):
            spent = _merged(ways[stage])
            if choices := target.track.choices[stage]:
                for to, way in run.breathe(spent, stage, choices[0], totals).items():
                    ways[to].append(way)
            elif totals[stage] == total:
                arriving.append(spent)
            else:
                run.stop(totals[stage], spent)
        if not arriving:
            break
    for spent in arriving:
        run.stop(total, spent)
    opening = targets[0].track.choices[0][0]
    first = [None] * opening.cost + [targets[0].track.breath(opening)] * (budget + 1 - opening.cost)
    return BreathPlan(np.cumsum(run.gains).tolist(), first, dict(run.chances))
