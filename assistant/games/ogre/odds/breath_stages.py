"""Models the breath's targets as stages of damage, and the breaths that lead from one to another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class BreathOption(NamedTuple):
    """A possible breath at one of a track's `things`. `faces` has the stage after each face of the die."""

    thing: int
    strength: int
    cost: int
    faces: tuple[int, ...]


class PlannedBreath(NamedTuple):
    target: str
    strength: int


@dataclass(frozen=True, slots=True)
class DamageTrack:
    """The stages of damage of a unit with its riders, or of an Ogre's parts of one kind.

    No breath at anything else can change it. It starts at stage 0, and `order` lists each stage before those
    that it leads to. A stage has the `points` lost so far, and its `choices`, the thriftiest first. `rate` is
    the points that those earn for each energy. An Ogre is wrecked when none of its tracks `holds`.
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
        """Is false if riders may be left on foot in cover that no breath of his can pierce."""
        return len({lost for lost, own in zip(self.points, self.choices, strict=True) if not own}) == 1


def build_track(points: Sequence[int], choices: Sequence[Sequence[BreathOption]]) -> DamageTrack:
    """Builds a track, leaving out the choices that do nothing or no more than a cheaper one."""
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
    """A unit with its riders, or an Ogre, which `outlasts` its tracks if he cannot aim at all its parts."""

    tracks: tuple[DamageTrack, ...]
    worth: int
    outlasts: bool

    def points(self, stages: Mapping[int, Ints | int]) -> Ints:
        """Returns the points lost with each numbered track at that stage. One left out is untouched."""
        lost, stands = np.zeros((), np.int64), np.array(self.outlasts)
        for number, track in enumerate(self.tracks):
            lost = lost + np.array(track.points)[stages.get(number, 0)]
            stands = stands | np.array(track.holds)[stages.get(number, 0)]
        return np.where(stands, np.minimum(lost, self.worth), self.worth)


class TargetTrack(NamedTuple):
    """One damage track of one target."""

    owner: BreathTarget
    number: int

    @property
    def track(self) -> DamageTrack:
        return self.owner.tracks[self.number]


def rank_tracks(targets: Sequence[BreathTarget]) -> list[TargetTrack]:
    """Lists the tracks that are worth a breath, with the most points for each energy first."""
    tracks = [
        TargetTrack(each, number) for each in targets if each.worth for number in range(len(each.tracks))
    ]
    useful = [each for each in tracks if each.track.choices[0]]
    return sorted(useful, key=lambda each: (not each.track.can_be_finished, -each.track.rate))


@dataclass(frozen=True, slots=True)
class BreathStrategy:
    """A way to breathe. `points` and `first` are the mean points and first breath for each budget from 0.

    `chances` has the chance of each total of points with the last budget.
    """

    points: list[float]
    first: list[PlannedBreath | None]
    chances: dict[int, float]
