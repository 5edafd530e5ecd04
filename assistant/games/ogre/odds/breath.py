"""Plans a monster's breaths: which target comes next and at what strength, for the most points."""

from collections.abc import Iterable

from assistant.engine.advice import as_chances
from assistant.games.ogre.odds.breath_exact import count_solvable, optimal_strategy
from assistant.games.ogre.odds.breath_greedy import greedy_strategy
from assistant.games.ogre.odds.breath_stages import BreathPlan, TargetTrack, rank_tracks
from assistant.games.ogre.odds.breath_targets import build_targets
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.state import State

# The exact plan is used for up to this many states, as `count_solvable` counts them.
MAX_STATES = 260_000_000
# Past that limit, the few best targets still get an exact plan for up to this much energy.
SMALL_BUDGET = 60


def plan_breath(
    state: State,
    monster_id: str,
    stated: StatedFacts,
    things: Iterable[str],
    budget: int,
    limit: int = MAX_STATES,
) -> BreathPlan:
    """Plans how a monster should spend `budget` energy on breathing at these units and Ogres' parts."""
    tracks = rank_tracks(build_targets(state, monster_id, stated, things, budget))
    if not tracks:
        return BreathPlan([0.0] * (budget + 1), [None] * (budget + 1), {0: 1.0})
    is_best = count_solvable(tracks, budget, limit) == len(tracks)
    plan = optimal_strategy(tracks, budget) if is_best else _approximate_strategy(tracks, budget, limit)
    return BreathPlan(plan.points, plan.first, as_chances(plan.chances), is_best)


def _approximate_strategy(tracks: list[TargetTrack], budget: int, limit: int) -> BreathPlan:
    """Takes, for each budget, the better of a greedy plan for all targets and an exact one for a few."""
    greedy, small = greedy_strategy(tracks, budget), min(budget, SMALL_BUDGET)
    if not (count := count_solvable(tracks, small, limit // 3)):
        return greedy
    few = optimal_strategy(tracks[:count], small)
    points, first = list(greedy.points), list(greedy.first)
    for energy, mean in enumerate(greedy.points):
        if few.points[min(energy, small)] >= mean:
            points[energy], first[energy] = few.points[min(energy, small)], few.first[min(energy, small)]
    return BreathPlan(points, first, (few if few.points[-1] >= greedy.points[-1] else greedy).chances)
