"""Plans a monster's breaths: which target comes next and at what strength, for the most points."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.advice import as_chances, chance_from_weights
from assistant.games.ogre.odds.breath_exact import count_solvable, optimal_strategy
from assistant.games.ogre.odds.breath_greedy import greedy_strategy
from assistant.games.ogre.odds.breath_stages import BreathStrategy, TargetTrack, rank_tracks
from assistant.games.ogre.odds.breath_targets import build_targets
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.state import State

# The exact plan is used for up to this many states, as `count_solvable` counts them.
MAX_STATES = 260_000_000
# Past that limit, the few best targets still get an exact plan for up to this much energy.
SMALL_BUDGET = 60


@dataclass(frozen=True, slots=True)
class BreathPlan(BreathStrategy):
    """The strategy to follow. `is_best` is false if there were too many targets to find the best one."""

    is_best: bool

    def chance(self, least: int, most: int) -> float:
        """Returns the chance that the total of points is from `least` to `most`."""
        yes = sum(chance for total, chance in self.chances.items() if least <= total <= most)
        return chance_from_weights(yes, sum(not least <= total <= most for total in self.chances))


def plan_breath(
    state: State,
    monster_id: str,
    stated: StatedFacts,
    things: Iterable[str],
    budget: int,
    limit: int = MAX_STATES,
) -> BreathPlan:
    """Plans how to spend the budget on `things`, the units and Ogres' parts that he can breathe at."""
    tracks = rank_tracks(build_targets(state, monster_id, stated, things, budget))
    is_best = count_solvable(tracks, budget, limit) == len(tracks)
    if not tracks:
        strategy = BreathStrategy([0.0] * (budget + 1), [None] * (budget + 1), {0: 1.0})
    else:
        strategy = (
            optimal_strategy(tracks, budget) if is_best else _approximate_strategy(tracks, budget, limit)
        )
    return BreathPlan(strategy.points, strategy.first, as_chances(strategy.chances), is_best)


def _approximate_strategy(tracks: list[TargetTrack], budget: int, limit: int) -> BreathStrategy:
    """Takes, for each budget, the better of a greedy plan for all targets and an exact one for a few."""
    greedy, small = greedy_strategy(tracks, budget), min(budget, SMALL_BUDGET)
    if not (count := count_solvable(tracks, small, limit // 3)):
        return greedy
    few = optimal_strategy(tracks[:count], small)
    points, first = list(greedy.points), list(greedy.first)
    for energy, mean in enumerate(greedy.points):
        if few.points[min(energy, small)] >= mean:
            points[energy], first[energy] = few.points[min(energy, small)], few.first[min(energy, small)]
    return BreathStrategy(points, first, (few if few.points[-1] >= greedy.points[-1] else greedy).chances)
