"""Times the odds of an overrun, from the sizes that games have to sizes past the limit."""

import time

from assistant.games.ogre.advice.overrun import OverrunQuestion
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook

SAMPLES = 5
SIX = ("heavy-tank", "missile-tank", "gev", "light-tank", "infantry:3", "superheavy")
OTHER_SIX = ("heavy-tank", "howitzer", "gev", "light-gev", "infantry:3", "infantry:2")
FIGHTS = {
    "Godzilla into 12 units": OverrunQuestion(holders=SIX + OTHER_SIX, energy=200, terrain="town"),
    "Godzilla into 12 units, never healing": OverrunQuestion(holders=SIX + OTHER_SIX, heal="never"),
    "6 units into 6": OverrunQuestion(movers=SIX, holders=OTHER_SIX, terrain="town"),
    "A Mark V into 6 units": OverrunQuestion(movers=("mark-5",), holders=SIX, terrain="town"),
    "Godzilla into a Mark V": OverrunQuestion(holders=("mark-5",), energy=200),
    "Two monsters": OverrunQuestion(holders=("umibozu",)),
    "300 units into 300, past the limit": OverrunQuestion(movers=SIX * 50, holders=OTHER_SIX * 50),
}


def overrun_seconds() -> dict[str, list[float]]:
    """Times each fight. Nothing is cached from one answer to the next."""
    return {name: [_seconds(question) for _ in range(SAMPLES)] for name, question in FIGHTS.items()}


def _seconds(question: OverrunQuestion) -> float:
    rules, start = standard_rulebook(), time.perf_counter()
    question.advice(rules)
    return time.perf_counter() - start
