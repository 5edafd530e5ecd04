"""Gives the exact odds of what is left of a monster after units charge him together (OG-20, GZ-17)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assistant.games.ogre.odds.target_monster import ChanceArray, TargetMonster

# A unit that outlasts so many stomps that only this chance is left is counted as lost.
NEGLIGIBLE = 1e-6
MAX_ROUNDS = 100


class Charger(NamedTuple):
    """A unit's `strength` in an overrun, and the `chance` that one stomp destroys it."""

    strength: float
    chance: float


def reserves_after_charge(victim: TargetMonster, reserve: int, chargers: Sequence[Charger]) -> ChanceArray:
    """Gives the chance of each total of body and energy that the fight can leave him with. 0 is dead.

    He goes first and heals all he can. He stomps whichever most weakens the rest, who all fire together.
    """
    queue = sorted(chargers, key=lambda each: -each.strength * each.chance)
    reserves = np.arange(reserve + 1)
    strengths = [int(sum(each.strength for each in queue[lost:])) for lost in range(len(queue) + 1)]
    after_hit = np.minimum(victim.after_hits(strengths, reserves), reserve)
    kill = 0.0
    chances: ChanceArray = (reserves == reserve).astype(float)
    # Each pass follows the fight for as long as one charger is the next to be stomped.
    for lost, charger in enumerate(queue):
        hit, stomped = victim.hit_chance(strengths[lost]), np.zeros(len(reserves))
        for number in range(MAX_ROUNDS):
            if lost or number:
                chances = (1 - hit) * chances + hit * np.bincount(after_hit[lost], chances, len(reserves))
                kill, chances[0] = kill + chances[0], 0
            stomped += charger.chance * chances
            chances *= 1 - charger.chance
            if chances.sum() < NEGLIGIBLE:
                break
        chances = stomped
    chances[0] = kill
    return chances
