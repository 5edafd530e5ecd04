"""The best way to breathe: which target next and at what strength, for the most points destroyed."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.advice import chance_from_weights
from assistant.games.ogre.odds.breath_exact import count_solvable, optimal_strategy
from assistant.games.ogre.odds.breath_greedy import greedy_strategy
from assistant.games.ogre.odds.breath_stages import BreathStrategy, PlannedBreath, TargetTrack, rank_tracks
from assistant.games.ogre.odds.breath_targets import build_targets
from assistant.games.ogre.rules.commands import Stated
from assistant.games.ogre.rules.state import State

# States of the targets and his energy, counted as `how_many_fit` does.
MAX_STATES = 260_000_000
# Past the limit, the most energy for which the few best buys get their best plan.
SMALL_BUDGET = 60


@dataclass(frozen=True, slots=True)
class BreathPlan:
    """`points` and `first` have the mean and the first breath for each budget from 0.

    `chances` are those of each total with the whole budget.
    """

    points: list[float]
    first: list[PlannedBreath | None]
    chances: dict[int, float]
    is_best: bool

    def chance(self, least: int, most: int) -> float:
        """That the total is from `least` to `most`."""
        yes = sum(chance for total, chance in self.chances.items() if least <= total <= most)
        return chance_from_weights(yes, sum(not least <= total <= most for total in self.chances))


def plan_breath(
    state: State,
    monster_id: str,
    stated: Stated,
    things: Iterable[str],
    budget: int,
    limit: int = MAX_STATES,
) -> BreathPlan:
    """`things` are the units and Ogres' parts that he can breathe at."""
    aims = rank_tracks(build_targets(state, monster_id, stated, things, budget))
    is_best = count_solvable(aims, budget, limit) == len(aims)
    if not aims:
        outlook = BreathStrategy([0.0] * (budget + 1), [None] * (budget + 1), {0: 1.0})
    else:
        outlook = optimal_strategy(aims, budget) if is_best else _good_outlook(aims, budget, limit)
    others = len(outlook.chances) - 1
    chances = {total: chance_from_weights(chance, others) for total, chance in outlook.chances.items()}
    return BreathPlan(outlook.points, outlook.first, chances, is_best)


def _good_outlook(aims: list[TargetTrack], budget: int, limit: int) -> BreathStrategy:
    """For each budget the better of two plans: all the targets in turn, or the best for a few of them."""
    queue, small = greedy_strategy(aims, budget), min(budget, SMALL_BUDGET)
    if not (count := count_solvable(aims, small, limit // 3)):
        return queue
    few = optimal_strategy(aims[:count], small)
    points, first = list(queue.points), list(queue.first)
    for energy, mean in enumerate(queue.points):
        if few.points[min(energy, small)] >= mean:
            points[energy], first[energy] = few.points[min(energy, small)], few.first[min(energy, small)]
    return BreathStrategy(points, first, (few if few.points[-1] >= queue.points[-1] else queue).chances)
