"""Limits the groupings of guns that a fire plan must search, so that a large army is still quick.

Guns stand in queues, and an attack takes the next few from each. With one queue for each kind of gun, that
allows every grouping. If those are too many, queues are joined, and then guns are tied in bundles.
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
class GunBundle:
    """Guns that always fire together, by their indexes. Only bundles of one `team` may join in an attack."""

    guns: tuple[int, ...]
    strength: float
    team: int


@dataclass(frozen=True)
class GunQueues:
    """An army's guns, in queues that fire from the end. One count for each queue says which are unfired."""

    queues: tuple[tuple[GunBundle, ...], ...]

    @classmethod
    def of(cls, strengths: Sequence[float], teams: Sequence[int] = ()) -> Self:
        guns = [GunBundle((gun,), each, teams[gun] if teams else 0) for gun, each in enumerate(strengths)]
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

    def coarser(self) -> "GunQueues | None":
        """Merges some of the guns so that fewer groupings are searched, or returns None if none can be."""
        if len(self.queues) > 1:
            return self._joined()
        (queue,) = self.queues
        tied: list[GunBundle] = []
        middle = sorted(bundle.strength for bundle in queue)[len(queue) // 2] if queue else 0
        for bundle in queue:
            if tied and tied[-1].team == bundle.team and tied[-1].strength <= middle:
                last = tied.pop()
                bundle = GunBundle(last.guns + bundle.guns, last.strength + bundle.strength, bundle.team)
            tied.append(bundle)
        return GunQueues((tuple(tied),)) if len(tied) < len(queue) else None

    def _joined(self) -> "GunQueues":
        """Joins the two shortest neighbouring queues, so that the guns in each are still much alike."""
        first = min(range(len(self.queues) - 1), key=lambda index: self.full[index] + self.full[index + 1])
        weaker, stronger = self.queues[first : first + 2]
        return GunQueues((*self.queues[:first], weaker + stronger, *self.queues[first + 2 :]))

    def _summed(self, value: Callable[[GunBundle], float]) -> ChanceArray:
        """Adds up a value over the unfired guns, for each set of guns that can be left unfired."""
        return reduce(np.add.outer, (np.cumsum([0.0, *map(value, queue)]) for queue in self.queues))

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
        """Returns the strength of the guns in `more` but not `less`, rounded down, or 0 if teams mix."""
        strengths: IntArray = (self._strengths[more] - self._strengths[less] + 1e-7).astype(np.intp)
        if self._team_sums:
            count, total, squares = (table[more] - table[less] for table in self._team_sums)
            strengths *= count * squares == total**2
        return strengths

    def guns_between(self, more: GunsLeft, less: GunsLeft) -> tuple[int, ...]:
        spans = zip(self.queues, less, more, strict=True)
        fired = (gun for queue, start, end in spans for each in queue[start:end] for gun in each.guns)
        return tuple(sorted(fired))
