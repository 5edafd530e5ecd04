"""The best way to breathe: which target next and at what strength, for the most points destroyed."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.advice import chance_of
from assistant.games.ogre.odds.breath_exact import best_outlook, how_many_fit
from assistant.games.ogre.odds.breath_greedy import queue_outlook
from assistant.games.ogre.odds.breath_stages import Aim, Breath, Outlook, ranked
from assistant.games.ogre.odds.breath_targets import prey_of
from assistant.games.ogre.rules.commands import Stated
from assistant.games.ogre.rules.state import State

# States of the targets and his energy, counted as `how_many_fit` does.
MOST_STATES = 260_000_000
# Past the limit, the most energy for which the few best buys get their best plan.
SMALL_BUDGET = 60


@dataclass(frozen=True, slots=True)
class BreathPlan:
    """`points` and `first` have the mean and the first breath for each budget from 0.

    `chances` are those of each total with the whole budget.
    """

    points: list[float]
    first: list[Breath | None]
    chances: dict[int, float]
    is_best: bool

    def chance(self, least: int, most: int) -> float:
        """That the total is from `least` to `most`."""
        yes = sum(chance for total, chance in self.chances.items() if least <= total <= most)
        return chance_of(yes, sum(not least <= total <= most for total in self.chances))


def plan_breath(
    state: State,
    monster_id: str,
    stated: Stated,
    things: Iterable[str],
    budget: int,
    limit: int = MOST_STATES,
) -> BreathPlan:
    """`things` are the units and Ogres' parts that he can breathe at."""
    aims = ranked(prey_of(state, monster_id, stated, things, budget))
    is_best = how_many_fit(aims, budget, limit) == len(aims)
    if not aims:
        outlook = Outlook([0.0] * (budget + 1), [None] * (budget + 1), {0: 1.0})
    else:
        outlook = best_outlook(aims, budget) if is_best else _good_outlook(aims, budget, limit)
    others = len(outlook.chances) - 1
    chances = {total: chance_of(chance, others) for total, chance in outlook.chances.items()}
    return BreathPlan(outlook.points, outlook.first, chances, is_best)


def _good_outlook(aims: list[Aim], budget: int, limit: int) -> Outlook:
    """For each budget the better of two plans: all the targets in turn, or the best for a few of them."""
    queue, small = queue_outlook(aims, budget), min(budget, SMALL_BUDGET)
    if not (count := how_many_fit(aims, small, limit // 3)):
        return queue
    few = best_outlook(aims[:count], small)
    points, first = list(queue.points), list(queue.first)
    for energy, mean in enumerate(queue.points):
        if few.points[min(energy, small)] >= mean:
            points[energy], first[energy] = few.points[min(energy, small)], few.first[min(energy, small)]
    return Outlook(points, first, (few if few.points[-1] >= queue.points[-1] else queue).chances)
