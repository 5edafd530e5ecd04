"""Times the advice on breathing, in its hardest exact cases and past its size limit."""

import random
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.engine.advice import Advice
from assistant.games.ogre.advice.breath import BreathQuestion, breath_advice
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.forces import new_unit
from tests.games.ogre.table import Table, godzilla

SAMPLES = 5
GUNS = (6, 6, 6, 4, 4, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1)
GROUPS = tuple(f"{kind}:3" for kind in ("infantry", "marines")) * 4
MIXED_GROUPS = tuple(
    f"{group}:{words}"
    for group, words in zip(
        GROUPS, ("clear", "woods", "town", "far", "cover", "swamp:far", "water", "clear"), strict=True
    )
)
VEHICLES = ("heavy-tank", "missile-tank", "light-tank", "superheavy", "howitzer", "gev", "gev-pc", "truck")
KINDS = (*VEHICLES, "infantry", "marines", "laser-turret")
OGRES = tuple(
    f"mark-{mark}:{terrain}:{words}"
    for mark in range(1, 7)
    for terrain in ("clear", "woods", "town", "swamp")
    for words in ("cover", "far", "far:cover", terrain)
)


def _question(targets: tuple[str, ...], energy: int = 60, guns: tuple[int, ...] = ()) -> Callable[[], Advice]:
    return partial(BreathQuestion(targets=targets, energy=energy, guns=guns).advice, standard_rulebook())


def _crowd(units: int, energy: int) -> Callable[[], Advice | None]:
    """Returns a call that asks for advice with that many units in Godzilla's reach, at the town's edge."""
    chance, table = (
        random.Random(1),
        Table().given(godzilla(energy=energy, at=(11, 7)), during="godzilla fire"),
    )
    rules, crowd = table.state.rules, {}
    for number in range(units):
        kind = chance.choice(KINDS)
        unit = new_unit(rules, {}, kind, "defenders", 3 if rules.units[kind].is_infantry else 1)
        at = (11 + chance.uniform(-2.8, 2.8), 7 + chance.uniform(-2.8, 2.8))
        crowd[f"unit-{number}"] = replace(unit, id=f"unit-{number}", at=at)
    return partial(breath_advice, replace(table.state, units=crowd), "godzilla", StatedFacts())


def breath_plan_seconds() -> dict[str, list[float]]:
    exact = {
        "8 full groups in the open, 60 energy": _question(GROUPS),
        "8 full groups in mixed terrain and bands, 60 energy": _question(MIXED_GROUPS),
        "8 full groups, 60 energy, and survival against 20 guns": _question(GROUPS, guns=GUNS),
        "8 vehicles, 60 energy": _question(VEHICLES),
    }
    past_the_limit = {
        "24 targets, 60 energy": _question((*GROUPS, *MIXED_GROUPS, *VEHICLES)),
        "96 Ogres, 1,000 energy": _question(OGRES, 1000),
        "600 targets on the map, 60 energy": _crowd(600, 60),
        "600 targets on the map, 100,000 energy": _crowd(600, 100_000),
    }
    return {f"Breath plan: {name}": _timed(case, True) for name, case in exact.items()} | {
        f"Breath plan past the limit: {name}": _timed(case, False) for name, case in past_the_limit.items()
    }


def _timed(case: Callable[[], Advice | None], is_best: bool) -> list[float]:
    seconds = []
    for _ in range(SAMPLES):
        start = time.perf_counter()
        advice = case()
        seconds.append(time.perf_counter() - start)
        if advice is None or advice.is_best != is_best:
            raise RuntimeError("A breath plan is on the wrong side of its limit.")
    return seconds
