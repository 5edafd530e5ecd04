"""Limits a fire plan's choices: guns stand in queues, and an attack takes the next few from each.

With one queue for each kind of gun, that is every grouping. Where those are too many, queues are joined and
then guns are tied in bundles, which leaves fewer plans to choose from.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import groupby
from typing import Self

import numpy as np

from assistant.games.ogre.odds.target_monster import ChanceArray, IntArray

GunsLeft = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class GunGroup:
    """A bundle of guns that fire as one, by their indexes. Only bundles of one `team` may combine."""

    guns: tuple[int, ...]
    strength: float
    team: int


@dataclass(frozen=True)
class GunQueues:
    """Queues of guns. Each is taken from its end, so a count for each says which guns are left."""

    queues: tuple[tuple[GunGroup, ...], ...]

    @classmethod
    def of(cls, strengths: Sequence[float], teams: Sequence[int] = ()) -> Self:
        guns = [
            GunGroup((gun,), strength, teams[gun] if teams else 0) for gun, strength in enumerate(strengths)
        ]
        guns.sort(key=lambda gun: (gun.team, gun.strength, -gun.guns[0]))
        kinds = groupby(guns, lambda gun: (gun.team, gun.strength))
        return cls(tuple(tuple(kind) for _, kind in kinds) or ((),))

    @cached_property
    def full(self) -> GunsLeft:
        return tuple(map(len, self.queues))

    @property
    def gun_sets(self) -> int:
        """Counts the different sets of guns that can be left."""
        return math.prod(count + 1 for count in self.full)

    @property
    def attacks(self) -> int:
        """Counts the attacks that can be made, over all the sets of guns that can be left."""
        return math.prod((count + 1) * (count + 2) // 2 for count in self.full)

    def fewer(self) -> "GunQueues | None":
        """Returns queues that offer fewer choices, or None if there can be no fewer."""
        if len(self.queues) > 1:
            return self._joined()
        (queue,) = self.queues
        tied: list[GunGroup] = []
        middle = sorted(bundle.strength for bundle in queue)[len(queue) // 2] if queue else 0
        for bundle in queue:
            if tied and tied[-1].team == bundle.team and tied[-1].strength <= middle:
                last = tied.pop()
                bundle = GunGroup(last.guns + bundle.guns, last.strength + bundle.strength, bundle.team)
            tied.append(bundle)
        return GunQueues((tuple(tied),)) if len(tied) < len(queue) else None

    def _joined(self) -> "GunQueues":
        """Joins the two shortest neighbouring queues, so that the guns in each are still much alike."""
        first = min(range(len(self.queues) - 1), key=lambda index: self.full[index] + self.full[index + 1])
        weaker, stronger = self.queues[first : first + 2]
        return GunQueues((*self.queues[:first], weaker + stronger, *self.queues[first + 2 :]))

    def _summed(self, figure: Callable[[GunGroup], float]) -> ChanceArray:
        """Totals a figure of the bundles, for each set of guns that can be left."""
        return reduce(np.add.outer, (np.cumsum([0.0, *map(figure, queue)]) for queue in self.queues))

    @cached_property
    def _strengths(self) -> ChanceArray:
        return self._summed(lambda bundle: bundle.strength)

    @cached_property
    def _team_sums(self) -> list[ChanceArray]:
        if len({bundle.team for queue in self.queues for bundle in queue}) < 2:
            return []
        return [
            self._summed(lambda _: 1),
            self._summed(lambda bundle: bundle.team),
            self._summed(lambda bundle: bundle.team**2),
        ]

    def strengths_between(self, more: tuple[slice | int, ...], less: tuple[slice | int, ...]) -> IntArray:
        """Returns the strength fired between `more` and `less`, rounded down (GZ-5), or 0 if teams mix."""
        strengths: IntArray = (self._strengths[more] - self._strengths[less] + 1e-7).astype(np.intp)
        if self._team_sums:
            count, total, squares = (table[more] - table[less] for table in self._team_sums)
            strengths *= count * squares == total**2
        return strengths

    def guns_between(self, more: GunsLeft, less: GunsLeft) -> tuple[int, ...]:
        spans = zip(self.queues, less, more, strict=True)
        return tuple(
            sorted(gun for queue, start, end in spans for each in queue[start:end] for gun in each.guns)
        )
