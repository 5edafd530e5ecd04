"""Times King of Tokyo's reroll advice with 8 dice and 4 rolls, each time with nothing cached."""

import time
from itertools import combinations_with_replacement

import numpy as np

from assistant.games.king_of_tokyo import reroll_odds
from assistant.games.king_of_tokyo.rules.faces import FACES
from benchmarks.measure import report

SOME_FACES = ["".join(each) for size in range(1, 9) for each in combinations_with_replacement(FACES, size)][
    ::40
]
GOALS = ["points", *(f"points:{points}" for points in range(1, 10)), "123AEH", *SOME_FACES]


def reroll_seconds() -> tuple[list[float], list[float]]:
    """Returns clock times and CPU times. Each goal is asked for before the first roll and after it."""
    clock, cpu = [], []
    for goal in map(reroll_odds.Goal.read, GOALS):
        reroll_odds._keep_index.cache_clear()
        reroll_odds._keep_values.cache_clear()
        start, cpu_start = time.perf_counter(), time.process_time()
        reroll_odds.turn_value(goal.payoff, 8, 3)
        reroll_odds.best_keep(goal.payoff, "1223AAEH", 3)
        clock.append(time.perf_counter() - start)
        cpu.append(time.process_time() - cpu_start)
    return clock, cpu


def run() -> list[bool]:
    clock, cpu = reroll_seconds()
    print(f"CPU time for a goal: median {np.median(cpu) * 1000:.1f} ms, worst {max(cpu) * 1000:.1f} ms")
    return [report("Reroll advice, 8 dice and 4 rolls, ms", clock, 1000, 100, 100)]
