"""Times Ogre's odds and planners."""

import numpy as np

from benchmarks.breath_plans import breath_plan_seconds
from benchmarks.measure import report, verdict
from benchmarks.overrun_odds import overrun_seconds
from benchmarks.volleys import plan_seconds, volley_seconds


def run() -> list[bool]:
    met = []
    for heal, target in (("never", 100), ("always", 50)):
        ours, theirs = (np.median(seconds) * 1000 for seconds in volley_seconds(heal))
        times = f"Volley, heal {heal}: {ours:.2f} ms, icepool {theirs:.1f} ms"
        met.append(verdict(f"{times}, ratio {theirs / ours:.0f} ≥ {target}", theirs / ours >= target))
    planners = plan_seconds() | breath_plan_seconds() | overrun_seconds()
    return met + [report(f"{name}, ms", seconds, 1000, 100, 1000) for name, seconds in planners.items()]
