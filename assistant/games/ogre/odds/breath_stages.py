"""Models the targets of a monster's breath as stages of damage, with the breaths that lead between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from assistant.engine.advice import chance_from_weights

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class BreathOption(NamedTuple):
    """One possible breath. `thing` indexes its track's targets, and `faces` is the stage after each roll."""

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

    It starts at stage 0, and `order` lists each stage before those that it leads to. Each stage has the
    `points` lost so far, and its `choices` of breath, the most efficient first. `rate` is the points that
    those earn for each energy. An Ogre is wrecked when no track is at a stage where it `survives`.
    """

    points: tuple[int, ...]
    choices: tuple[tuple[BreathOption, ...], ...]
    order: tuple[int, ...]
    rate: float
    survives: tuple[bool, ...]
    things: tuple[str, ...] = ()

    def breath(self, choice: BreathOption) -> PlannedBreath:
        return PlannedBreath(self.things[choice.thing], choice.strength)

    @property
    def can_be_finished(self) -> bool:
        """Tells whether breath can always destroy the whole target. Its riders may survive in cover."""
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
    survives = (True,) * len(points)
    return DamageTrack(tuple(points), tuple(map(tuple, useful)), tuple(backwards[::-1]), rate, survives)


def _energy_to_finish(choice: BreathOption, stage: int, energy: Sequence[float]) -> float:
    onward = [energy[to] for to in choice.faces if to != stage]
    return (6 * choice.cost + sum(onward)) / len(onward)


@dataclass(frozen=True, slots=True, eq=False)
class BreathTarget:
    """A breath's target: a unit with its riders, or an Ogre. If it `outlasts`, some part cannot be hit."""

    tracks: tuple[DamageTrack, ...]
    worth: int
    outlasts: bool

    def points(self, stages: Mapping[int, Ints | int]) -> Ints:
        """Returns the points that the target has lost, given the stage of damage of each of its tracks."""
        lost, stands = np.zeros((), np.int64), np.array(self.outlasts)
        for number, track in enumerate(self.tracks):
            lost = lost + np.array(track.points)[stages.get(number, 0)]
            stands = stands | np.array(track.survives)[stages.get(number, 0)]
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
    tracks = [TargetTrack(each, number) for each in targets for number in range(len(each.tracks))]
    useful = [each for each in tracks if each.owner.worth and each.track.choices[0]]
    return sorted(useful, key=lambda each: (not each.track.can_be_finished, -each.track.rate))


@dataclass(frozen=True, slots=True)
class BreathPlan:
    """A plan for a monster's breaths, with the mean `points` and `first` breath for each budget from 0 up.

    `chances` has the chance of each total of points with the whole budget. `is_best` is false if there were
    too many targets to find the best plan.
    """

    points: list[float]
    first: list[PlannedBreath | None]
    chances: dict[int, float]
    is_best: bool = True

    def chance(self, least: int, most: int) -> float:
        """Returns the chance that the total of points is from `least` to `most`."""
        yes = sum(chance for total, chance in self.chances.items() if least <= total <= most)
        return chance_from_weights(yes, sum(not least <= total <= most for total in self.chances))
