"""Times a long volley against icepool's calculation of it, and times the fire planner."""

import time
from collections.abc import Callable
from functools import partial

import assistant
from assistant.games.ogre.advice.fire_plan import PlanQuestion
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.odds.by_icepool import icepool_volley

VOLLEY = [1] * 24 + [4] * 10 + [3] * 8 + [2] * 8 + [6] * 3 + [22]
TWENTY = (6, 4, 3, 2, 1) * 4


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def volley_seconds(heal: str) -> tuple[list[float], list[float]]:
    """Times our calculation and icepool's alternately. Each finds all three distributions, uncached."""
    ours = partial(assistant.volley_odds, VOLLEY, body=60, energy=10, heal=heal)
    theirs = partial(icepool_volley, VOLLEY, 60, 10, heal)
    if abs(ours().kill - theirs()[0]) > 1e-12:
        raise RuntimeError("The two answers differ.")
    rounds = [([seconds_of(ours) for _ in range(20)], seconds_of(theirs)) for _ in range(10)]
    return [seconds for own, _ in rounds for seconds in own], [other for _, other in rounds]


def plan_seconds() -> dict[str, list[float]]:
    """Times the whole of the fire advice, for monsters from nearly dead to unhurt."""
    forces = {"Fire plan, 8 guns": TWENTY[:8], "Fire plan, 20 guns": TWENTY}
    forces |= {"Fire plan, 54 guns": tuple(VOLLEY), "Fire plan, 600 guns": TWENTY * 30}
    vitals = [(12, 0), (25, 0), (40, 0), (60, 10), (60, 60)]
    return {
        name: [
            seconds_of(partial(PlanQuestion(guns=guns, body=body, energy=energy).advice, standard_rulebook()))
            for body, energy in vitals
        ]
        for name, guns in forces.items()
    }
