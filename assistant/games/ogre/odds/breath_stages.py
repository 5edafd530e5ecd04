"""Targets as a plan sees them: stages of damage, and the breaths that lead from one to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class BreathOption(NamedTuple):
    """A breath at one of its track's `things`. `faces` has the stage after each face of the die."""

    thing: int
    strength: int
    cost: int
    faces: tuple[int, ...]


class PlannedBreath(NamedTuple):
    target: str
    strength: int


@dataclass(frozen=True, slots=True)
class DamageTrack:
    """What no breath at anything else can change: a unit with its riders, or an Ogre's parts of one kind.

    It starts at stage 0, and `order` lists each stage before those that it leads to. A stage has the `points`
    lost so far, and its `choices`, the thriftiest first. `rate` is the points for each energy that those
    earn. An Ogre is wrecked when none of its tracks `holds`.
    """

    points: tuple[int, ...]
    choices: tuple[tuple[BreathOption, ...], ...]
    order: tuple[int, ...]
    rate: float
    holds: tuple[bool, ...]
    things: tuple[str, ...] = ()

    def breath(self, choice: BreathOption) -> PlannedBreath:
        return PlannedBreath(self.things[choice.thing], choice.strength)

    @property
    def can_be_finished(self) -> bool:
        """False where riders may be left on foot in cover that no breath of his can pierce."""
        return len({lost for lost, own in zip(self.points, self.choices, strict=True) if not own}) == 1


def build_track(points: Sequence[int], choices: Sequence[Sequence[BreathOption]]) -> DamageTrack:
    """Leaves out the choices that do nothing, or no more than a cheaper one."""
    useful = []
    for stage, own in enumerate(choices):
        cheapest = {choice.faces: choice for choice in sorted(own, key=lambda choice: -choice.cost)}
        useful.append([choice for faces, choice in cheapest.items() if set(faces) != {stage}])
    onward = {stage: {to for each in own for to in each.faces} - {stage} for stage, own in enumerate(useful)}
    backwards = list(TopologicalSorter(onward).static_order())
    energy, won = [0.0] * len(points), list(map(float, points))
    for stage in filter(useful.__getitem__, backwards):
        needs = {each: _energy_to_finish(each, stage, energy) for each in useful[stage]}
        useful[stage].sort(key=lambda each: (round(needs[each], 9), -each.strength))
        ends = [won[to] for to in useful[stage][0].faces if to != stage]
        energy[stage], won[stage] = needs[useful[stage][0]], sum(ends) / len(ends)
    rate = won[0] / energy[0] if energy[0] else 0
    return DamageTrack(
        tuple(points), tuple(map(tuple, useful)), tuple(backwards[::-1]), rate, (True,) * len(points)
    )


def _energy_to_finish(choice: BreathOption, stage: int, energy: Sequence[float]) -> float:
    onward = [energy[to] for to in choice.faces if to != stage]
    return (6 * choice.cost + sum(onward)) / len(onward)


@dataclass(frozen=True, slots=True, eq=False)
class BreathTarget:
    """A unit with its riders, or an Ogre, which `outlasts` its tracks if it has more than he can aim at."""

    tracks: tuple[DamageTrack, ...]
    worth: int
    outlasts: bool

    def points(self, stages: Mapping[int, Ints | int]) -> Ints:
        """For the stages of its tracks, by number. A track that is left out is untouched."""
        lost, stands = np.zeros((), np.int64), np.array(self.outlasts)
        for number, track in enumerate(self.tracks):
            lost = lost + np.array(track.points)[stages.get(number, 0)]
            stands = stands | np.array(track.holds)[stages.get(number, 0)]
        return np.where(stands, np.minimum(lost, self.worth), self.worth)


class TargetTrack(NamedTuple):
    """One track of one prey."""

    prey: BreathTarget
    number: int

    @property
    def track(self) -> DamageTrack:
        return self.prey.tracks[self.number]


def rank_tracks(prey: Sequence[BreathTarget]) -> list[TargetTrack]:
    """The tracks that are worth a breath, the best buy first."""
    aims = [TargetTrack(each, number) for each in prey if each.worth for number in range(len(each.tracks))]
    open_to_him = [aim for aim in aims if aim.track.choices[0]]
    return sorted(open_to_him, key=lambda aim: (not aim.track.can_be_finished, -aim.track.rate))


@dataclass(frozen=True, slots=True)
class BreathStrategy:
    """A way to breathe. `points` and `first` have the mean and the first breath for each budget from 0.

    `chances` are those of each total of points, with the last budget.
    """

    points: list[float]
    first: list[PlannedBreath | None]
    chances: dict[int, float]
