"""Compares each side's hits with those that it could expect, and says how unusual the difference is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE, chance_from_weights
from assistant.engine.events import AttackRecord, Event
from assistant.engine.formatting import counted, mean, percent
from assistant.games.ogre.rules.state import State

NOTE = (
    "Each aimed attack that was rolled counts once, whatever its strength: fire, breath, overruns, stomps, "
    "rams and shots at missiles. Disabling is a hit, unless a ram was sure to do that. "
    "Blasts, spillover, falls and dice of damage are left out. Only the dice are judged, not the tactics. "
    "Even fair dice make a side lucky or unlucky in up to one battle in ten."
)
_WORDS = ((0.005, "Very {}"), (0.05, "{}"))


@dataclass(frozen=True, slots=True)
class Luck:
    """One side's hits against those expected. `tail` is the chance of luck at least as good, or as bad."""

    side: str
    attacks: int
    hits: int
    expected: float
    tail: float

    @property
    def is_above(self) -> bool:
        return self.hits > self.expected

    @property
    def word(self) -> str:
        if not self.attacks:
            return "No attack rolled"
        word = next((word for limit, word in _WORDS if self.tail <= limit), "Ordinary luck")
        return word.format("lucky" if self.is_above else "unlucky").capitalize()

    @property
    def in_full(self) -> str:
        if not self.attacks:
            return ""
        told = f"{counted(self.hits, 'hit')} in {counted(self.attacks, 'attack')}"
        if abs(self.hits - self.expected) < 0.05 and self.tail > 0.5:
            return f"{told}, just as expected."
        how = "this well or better" if self.is_above else "this badly or worse"
        unusual = f"Fair dice do {how} {percent(self.tail)} of the time."
        return f"{told}, against {mean(self.expected)} expected. {unusual}"


def side_luck(side: str, shots: Sequence[AttackRecord]) -> Luck:
    hits, expected = sum(shot.is_hit for shot in shots), math.fsum(shot.chance for shot in shots)
    chances = np.ones(1)
    for shot in shots:
        chances = np.convolve(chances, (1 - shot.chance, shot.chance))
    if hits > expected:
        tail = chance_from_weights(chances[hits:].sum(), chances[:hits].sum())
    else:
        tail = chance_from_weights(chances[: hits + 1].sum(), chances[hits + 1 :].sum())
    return Luck(side, len(shots), hits, expected, max(tail, SMALLEST_CHANCE))


def luck_by_side(state: State, events: Sequence[Event]) -> tuple[Luck, ...]:
    shots = [shot for event in events if event.shot for shot in event.shot.attacks]
    sides = state.scenario.sides
    return tuple(side_luck(side.name, [shot for shot in shots if shot.side == side.id]) for side in sides)
