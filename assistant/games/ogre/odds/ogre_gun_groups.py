"""Groups guns so that their attacks on an Ogre's weapon are least likely all to miss."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MAX_STATES = 20_000
# After looking at this many totals of strength, the remaining shots are grouped as they come.
MAX_WORK = 50_000

# This holds the number of shots of each strength.
GunCounts = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class HitTable:
    """A lookup from an attack's strength to how many faces of the die hit. Each row starts at its `least`."""

    least: tuple[float, ...]
    faces: tuple[int, ...]

    def faces_at(self, strengths: NDArray[np.float64]) -> NDArray[np.int64]:
        return np.array((0, *self.faces))[np.searchsorted(self.least, strengths, side="right")]


def _miss_scores(faces: NDArray[np.int64]) -> NDArray[np.float64]:
    """Returns minus the log of each chance of missing, which adds up over attacks. None may be certain."""
    return -np.log1p(-faces / 6)


def _without(counts: GunCounts, group: GunCounts, times: int = 1) -> GunCounts:
    return tuple(had - times * taken for had, taken in zip(counts, group, strict=True))


def _copies(counts: GunCounts, group: GunCounts) -> int:
    return min(had // taken for had, taken in zip(counts, group, strict=True) if taken)


def _groups_by_total(
    strengths: Sequence[float], counts: GunCounts, enough: float
) -> tuple[dict[float, GunCounts], int]:
    """Finds a group for each total strength, preferring earlier strengths, and counts the work done."""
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


def _groups_in_order(strengths: Sequence[float], counts: GunCounts, enough: float) -> list[GunCounts]:
    """Groups the shots as they come, closing each group when it has `enough`."""
    groups, group, total = [], [0] * len(counts), 0.0
    for index, (strength, count) in enumerate(zip(strengths, counts, strict=True)):
        for _ in range(count):
            group[index] += 1
            total += strength
            if total >= enough:
                groups.append(tuple(group))
                group, total = [0] * len(counts), 0.0
    return [*groups, tuple(group)] if total else groups


def _best_groups(hit_table: HitTable, strengths: Sequence[float], counts: GunCounts) -> list[GunCounts]:
    """Solves the grouping as a knapsack problem, skipping any group that does no better than its parts."""
    if not all(counts):
        kept = [index for index, count in enumerate(counts) if count]
        found = _best_groups(hit_table, [strengths[index] for index in kept], tuple(filter(None, counts)))
        taken = [dict(zip(kept, group, strict=True)) for group in found]
        return [tuple(each.get(index, 0) for index in range(len(counts))) for each in taken]
    shape = tuple(count + 1 for count in counts)
    groups = np.indices(shape).reshape(len(shape), -1).T
    gains = _miss_scores(hit_table.faces_at(groups @ np.array(strengths, dtype=float)))
    best, last = np.zeros(shape), np.zeros(shape, dtype=int)
    flat = best.reshape(-1)
    for index, gain in enumerate(gains.tolist()):
        if gain <= flat[index] + 1e-9:
            continue
        group = tuple(groups[index].tolist())
        with_it = tuple(slice(taken, None) for taken in group)
        without = tuple(slice(room) for room in _without(shape, group))
        for _ in range(_copies(counts, group)):
            offer = best[without] + gain
            is_better = offer > best[with_it] + 1e-9
            best[with_it][is_better], last[with_it][is_better] = offer[is_better], index
    chosen = []
    while last[counts]:
        chosen.append(tuple(groups[last[counts]].tolist()))
        counts = _without(counts, chosen[-1])
    return chosen


def group_guns(
    hit_table: HitTable, strengths: Sequence[float], counts: GunCounts, parts: int
) -> tuple[list[GunCounts], bool]:
    """Returns the groups, and whether no others are likelier to destroy one of the `parts`.

    The weakest group that cannot miss is set aside for each part, while there is one. Past the limit on
    states, the group that does most for its strength is taken until the rest are within the limit.
    """
    sure: list[GunCounts] = []
    others: list[GunCounts] = []
    spent = 0
    while len(sure) < parts and any(counts):
        groups, work = _groups_by_total(strengths, counts, hit_table.least[-1])
        totals, spent = np.array(sorted(groups)), spent + work
        faces = hit_table.faces_at(totals)
        if faces.max() < 6 and math.prod(count + 1 for count in counts) <= MAX_STATES:
            return [*sure, *others, *_best_groups(hit_table, strengths, counts)], bool(sure) or not others
        if not faces.any() and work <= MAX_STATES:
            break
        total = totals[faces.argmax() if faces.max() == 6 else (_miss_scores(faces) / totals).argmax()]
        if spent > MAX_WORK:
            enough = total if faces.any() else hit_table.least[-1]
            return [*sure, *others, *_groups_in_order(strengths, counts, enough)], bool(sure)
        times = 1 if faces.max() == 6 else -(-_copies(counts, groups[total]) // 2)
        (sure if faces.max() == 6 else others).extend([groups[total]] * times)
        counts = _without(counts, groups[total], times)
    return [*sure, *others], bool(sure) or not others
