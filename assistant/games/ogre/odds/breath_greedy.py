"""Finds a good way to breathe at any number of targets: finish each in turn, at its thriftiest strength.

He stops at the first breath that he cannot afford. The points then depend only on where he stopped, so it is
enough to follow the energy that he has spent on reaching each stage.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE
from assistant.games.ogre.odds.breath_stages import (
    BreathOption,
    BreathStrategy,
    BreathTarget,
    Floats,
    TargetTrack,
)

# A chance below this is lost when it is added to 1.
NEGLIGIBLE = 1e-20


class _EnergySpent(NamedTuple):
    """The chance of having spent each amount of energy from `start` up. `least` is the least possible."""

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
    """Gives the chance that a breath is due at each amount spent. Each pass doubles the misses covered."""
    tries, room = spent.chances, budget + 1 - spent.start
    while miss > NEGLIGIBLE and cost < room:
        longer = np.zeros(min(room, len(tries) + cost))
        longer[: len(tries)] = tries
        longer[cost:] += miss * tries[: len(longer) - cost]
        tries, cost, miss = longer, 2 * cost, miss * miss
    return tries


def _totals(targets: Sequence[TargetTrack]) -> Iterator[list[int]]:
    """Yields, for each target, the points at each of its stages once all earlier targets are finished."""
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
        """Breathes until it hits or he cannot pay. Returns the energy spent on reaching each later stage."""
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


def greedy_strategy(targets: Sequence[TargetTrack], budget: int) -> BreathStrategy:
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
    return BreathStrategy(np.cumsum(run.gains).tolist(), first, dict(run.chances))
