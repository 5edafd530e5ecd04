"""Finds a monster's best breaths by dynamic programming over the targets' damage and the energy left."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE
from assistant.games.ogre.odds.breath_stages import (
    BreathPlan,
    BreathTarget,
    DamageTrack,
    Floats,
    Ints,
    TargetTrack,
)

# Values that differ by less than this share are equal but for rounding.
TIE = 1e-13
# Setting up one `_Transitions` costs as much time as this many states.
SETUP_STATES = 2500


class _Transitions(NamedTuple):
    """The transition matrix between a target's stages of damage, for breaths of one energy cost."""

    cost: int
    stages: slice
    chances: Floats


def _transitions(track: DamageTrack) -> Iterator[_Transitions]:
    rows: dict[tuple[int, int], dict[int, tuple[int, ...]]] = {}
    for stage, choices in enumerate(track.choices):
        for choice in choices:
            rows.setdefault((choice.cost, choice.thing), {})[stage] = choice.faces
    for (cost, _), faces in rows.items():
        counts = np.zeros((len(track.points),) * 2)
        np.add.at(counts, (np.array(list(faces))[:, None], np.array(list(faces.values()))), 1)
        stages = slice(min(faces), max(faces) + 1)
        yield _Transitions(cost, stages, counts[stages] / 6)


def count_solvable(targets: Sequence[TargetTrack], budget: int, limit: int) -> int:
    """Counts how many of the first targets can be solved exactly within the `limit` on work."""
    states, choices, matrices = 1, 0.0, 0
    for count, target in enumerate(targets):
        stages, own = len(target.track.points), [each for stage in target.track.choices for each in stage]
        states *= stages
        choices += len(own) / stages * (1 + stages / 64)
        matrices += len({(choice.cost, choice.thing) for choice in own})
        if (budget + 4) * (states * (choices + 4) + SETUP_STATES * (matrices + 30)) > limit:
            return count
    return len(targets)


def _points(targets: Sequence[TargetTrack], shape: Sequence[int]) -> Ints:
    stages: dict[BreathTarget, dict[int, Ints]] = {}
    for target, axis in zip(targets, np.indices(shape, sparse=True), strict=True):
        stages.setdefault(target.owner, {})[target.number] = axis
    return sum((owner.points(own) for owner, own in stages.items()), np.zeros(shape, np.int64)).ravel()


def _improve(values: Floats, energy: int, tracks: Sequence[tuple[int, list[_Transitions]]]) -> None:
    """Updates the `values` for this energy wherever a breath at one of these tracks scores more."""
    outer = 1
    for stages, matrices in tracks:
        layers = values.reshape(len(values), outer, stages, -1)
        for cost, rows, chances in matrices:
            if cost <= energy:
                best = layers[energy % len(layers), :, rows]
                np.maximum(best, chances @ layers[(energy - cost) % len(layers)], out=best)
        outer *= stages


def _values(tracks: Sequence[DamageTrack], points: Ints, budget: int) -> Floats:
    """Tabulates the best mean points for each energy and state. For speed, half is done transposed."""
    axes = [(len(track.points), list(_transitions(track))) for track in tracks]
    sizes = [math.prod(stages for stages, _ in axes[:count]) for count in range(len(axes) + 1)]
    half = min(range(len(sizes)), key=lambda count: sizes[count] + len(points) // sizes[count])
    dearest = max((matrix.cost for _, matrices in axes[half:] for matrix in matrices), default=0)
    values = np.empty((budget + 1, sizes[half], len(points) // sizes[half]))
    turned = np.empty((dearest + 1, *values.shape[:0:-1]))
    values[0] = points.reshape(values.shape[1:])
    turned[0] = values[0].T
    for energy in range(1, budget + 1):
        layer = turned[energy % len(turned)]
        layer[:] = turned[(energy - 1) % len(turned)]
        _improve(turned, energy, axes[half:])
        values[energy] = layer.T
        _improve(values, energy, axes[:half])
        layer[:] = values[energy].T
    return values.reshape(budget + 1, -1)


class _Policy:
    """The best breath in every state. Ties go to the best-ranked target, at its most efficient strength."""

    def __init__(self, targets: Sequence[TargetTrack], budget: int) -> None:
        tracks = [target.track for target in targets]
        self.shape = np.array([len(track.points) for track in tracks])
        self.strides = np.cumprod(self.shape[::-1])[::-1] // self.shape
        self.starts = np.cumsum(self.shape) - self.shape
        self.points = _points(targets, self.shape.tolist())
        self.values = _values(tracks, self.points, budget)
        widest = max(len(choices) for track in tracks for choices in track.choices)
        self.breaths = {}
        self.costs = np.full((self.shape.sum(), widest), budget + 1)
        self.jumps = np.zeros((*self.costs.shape, 6), np.int64)
        for track, start, stride in zip(tracks, self.starts.tolist(), self.strides.tolist(), strict=True):
            for stage, choices in enumerate(track.choices):
                for column, choice in enumerate(choices):
                    self.breaths[start + stage, column] = track.breath(choice)
                    self.costs[start + stage, column] = choice.cost
                    self.jumps[start + stage, column] = [(to - stage) * stride for to in choice.faces]

    def choose(self, energy: Ints, states: Ints) -> tuple[Ints, Ints]:
        """Returns the row and column of each state's best breath. The row is -1 if none gains anything."""
        rows, columns = np.full(len(states), -1), np.zeros(len(states), np.int64)
        enough = self.values[energy, states] * (1 - TIE)
        waiting = np.flatnonzero(enough > self.points[states])
        for start, stride, stages in zip(self.starts, self.strides, self.shape, strict=True):
            if not len(waiting):
                break
            own = start + states[waiting] // stride % stages
            left = energy[waiting, None] - self.costs[own]
            places = np.maximum(left, 0) * len(self.points) + states[waiting, None]
            means = self.values.take(places[..., None] + self.jumps[own]).sum(axis=2) / 6
            is_best = (left >= 0) & (means >= enough[waiting, None])
            found = is_best.any(axis=1)
            rows[waiting[found]], columns[waiting[found]] = own[found], is_best[found].argmax(axis=1)
            waiting = waiting[~found]
        return rows, columns

    def chances(self, budget: int) -> dict[int, float]:
        """Works out the chance of each total of points, by following the plan through every state."""
        size, totals = len(self.points), np.zeros(self.points.max() + 1)
        places, shares = np.array([budget * size]), np.ones(1)
        while len(places):
            energy = places.max() // size
            is_due = places >= energy * size
            states, same = np.unique(places[is_due] % size, return_inverse=True)
            reached = np.maximum(np.bincount(same, shares[is_due]), SMALLEST_CHANCE)
            rows, columns = self.choose(np.full(len(states), energy), states)
            goes = rows >= 0
            np.add.at(totals, self.points[states[~goes]], reached[~goes])
            chosen = rows[goes], columns[goes]
            onward = ((energy - self.costs[chosen]) * size + states[goes])[:, None] + self.jumps[chosen]
            places = np.concatenate([places[~is_due], onward.ravel()])
            shares = np.concatenate([shares[~is_due], np.repeat(reached[goes] / 6, 6)])
        return {total: chance for total, chance in enumerate(totals.tolist()) if chance}


def optimal_strategy(targets: Sequence[TargetTrack], budget: int) -> BreathPlan:
    policy = _Policy(targets, budget)
    rows, columns = policy.choose(np.arange(budget + 1), np.zeros(budget + 1, np.int64))
    first = [policy.breaths.get(place) for place in zip(rows.tolist(), columns.tolist(), strict=True)]
    return BreathPlan(policy.values[:, 0].tolist(), first, policy.chances(budget))
