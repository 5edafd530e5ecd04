"""Grouping guns so that all of their attacks are least likely to miss."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MAX_STATES = 20_000
# How many totals may be looked at in finding groups, before the rest are grouped as they come.
MAX_WORK = 50_000

# How many shots there are of each strength.
GunCounts = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class HitTable:
    """From each strength in `least` upward, an attack tells on that many `faces`."""

    least: tuple[float, ...]
    faces: tuple[int, ...]

    def faces_at(self, strengths: NDArray[np.float64]) -> NDArray[np.int64]:
        return np.array((0, *self.faces))[np.searchsorted(self.least, strengths, side="right")]


def _gains(faces: NDArray[np.int64]) -> NDArray[np.float64]:
    """What adds up over attacks, none of them certain."""
    return -np.log1p(-faces / 6)


def _less(counts: GunCounts, group: GunCounts, times: int = 1) -> GunCounts:
    return tuple(had - times * taken for had, taken in zip(counts, group, strict=True))


def _copies(counts: GunCounts, group: GunCounts) -> int:
    return min(had // taken for had, taken in zip(counts, group, strict=True) if taken)


def _totals(
    strengths: Sequence[float], counts: GunCounts, enough: float
) -> tuple[dict[float, GunCounts], int]:
    """A group for each total that they can make, of the earlier strengths if it can be, and the work done."""
    groups: dict[float, GunCounts] = {0: (0,) * len(counts)}
    work = 0
    for index, (strength, count) in enumerate(zip(strengths, counts, strict=True)):
        short = [(total, group) for total, group in groups.items() if total < enough] if count else []
        work += len(groups) * bool(count)
        for total, group in short:
            for taken in range(1, count + 1):
                more = total + taken * strength
                if more - strength >= enough or more in groups or len(groups) > MAX_STATES:
                    break
                groups[more] = (*group[:index], taken, *group[index + 1 :])
        if work > MAX_WORK:
            break
    del groups[0]
    return groups, work + len(groups)


def _in_turn(strengths: Sequence[float], counts: GunCounts, enough: float) -> list[GunCounts]:
    """The shots as they come, each group closed when it has `enough`."""
    groups, group, total = [], [0] * len(counts), 0.0
    for index, (strength, count) in enumerate(zip(strengths, counts, strict=True)):
        for _ in range(count):
            group[index] += 1
            total += strength
            if total >= enough:
                groups.append(tuple(group))
                group, total = [0] * len(counts), 0.0
    return [*groups, tuple(group)] if total else groups


def _best(ladder: HitTable, strengths: Sequence[float], counts: GunCounts) -> list[GunCounts]:
    """A knapsack over the shots left. A group that its own shots can match apart is never tried."""
    if not all(counts):
        kept = [index for index, count in enumerate(counts) if count]
        found = _best(ladder, [strengths[index] for index in kept], tuple(filter(None, counts)))
        taken = [dict(zip(kept, group, strict=True)) for group in found]
        return [tuple(each.get(index, 0) for index in range(len(counts))) for each in taken]
    shape = tuple(count + 1 for count in counts)
    groups = np.indices(shape).reshape(len(shape), -1).T
    gains = _gains(ladder.faces_at(groups @ np.array(strengths, dtype=float)))
    best, last = np.zeros(shape), np.zeros(shape, dtype=int)
    flat = best.reshape(-1)
    for index, gain in enumerate(gains.tolist()):
        if gain <= flat[index] + 1e-9:
            continue
        group = tuple(groups[index].tolist())
        with_it = tuple(slice(taken, None) for taken in group)
        without = tuple(slice(room) for room in _less(shape, group))
        for _ in range(_copies(counts, group)):
            offer = best[without] + gain
            is_better = offer > best[with_it] + 1e-9
            best[with_it][is_better], last[with_it][is_better] = offer[is_better], index
    chosen = []
    while last[counts]:
        chosen.append(tuple(groups[last[counts]].tolist()))
        counts = _less(counts, chosen[-1])
    return chosen


def group_guns(
    ladder: HitTable, strengths: Sequence[float], counts: GunCounts, parts: int
) -> tuple[list[GunCounts], bool]:
    """The attacks, and whether no others are likelier to destroy one of the `parts`.

    The weakest group that cannot miss is set aside for each part, while there is one. Past the limit on
    states, the group that does most for its strength is taken until the rest are within the limit.
    """
    sure: list[GunCounts] = []
    others: list[GunCounts] = []
    spent = 0
    while len(sure) < parts and any(counts):
        groups, work = _totals(strengths, counts, ladder.least[-1])
        totals, spent = np.array(sorted(groups)), spent + work
        faces = ladder.faces_at(totals)
        if faces.max() < 6 and math.prod(count + 1 for count in counts) <= MAX_STATES:
            return [*sure, *others, *_best(ladder, strengths, counts)], bool(sure) or not others
        if not faces.any() and work <= MAX_STATES:
            break
        total = totals[faces.argmax() if faces.max() == 6 else (_gains(faces) / totals).argmax()]
        if spent > MAX_WORK:
            enough = total if faces.any() else ladder.least[-1]
            return [*sure, *others, *_in_turn(strengths, counts, enough)], bool(sure)
        times = 1 if faces.max() == 6 else -(-_copies(counts, groups[total]) // 2)
        (sure if faces.max() == 6 else others).extend([groups[total]] * times)
        counts = _less(counts, groups[total], times)
    return [*sure, *others], bool(sure) or not others
