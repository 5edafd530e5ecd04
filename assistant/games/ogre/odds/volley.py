"""Gives the exact outcome of a run of attacks on a monster, in a given order."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE
from assistant.engine.objections import Refusal
from assistant.games.ogre.odds.target_monster import ChanceArray, FireOutcome, TargetMonster

Healing = Literal["always", "never"]
MAX_STATES = 10_000_000


def volley_outcome(
    victim: TargetMonster, strengths: Sequence[int], body: int, energy: int, heal: Healing
) -> FireOutcome:
    """Works out the chances of each body and energy that a monster has after these attacks, in order."""
    outcome = _outcome_with_healing if heal == "always" else _outcome_without_healing
    return outcome(victim, strengths, body, energy)


def _keep_possible(chances: ChanceArray, attack_number: int) -> None:
    """Raises the smallest chances now and then, so that they do not underflow to 0 in a long volley."""
    if attack_number % 100 == 0:
        np.maximum(chances, SMALLEST_CHANCE, out=chances, where=chances > 0)


def _outcome_with_healing(
    victim: TargetMonster, strengths: Sequence[int], body: int, energy: int
) -> FireOutcome:
    kinds, start = list({0, *strengths}), victim.reserve(body, energy)
    reserves = victim.reachable_reserves([start], strengths, len(strengths))
    if len(kinds) * len(reserves) > MAX_STATES:
        raise Refusal("bad_number", "That is too many different attacks on a monster who absorbs so much.")
    places = np.minimum(np.searchsorted(reserves, victim.after_hits(kinds, reserves)), len(reserves) - 1)
    shots = {kind: (victim.hit_chance(kind), row) for kind, row in zip(kinds, places, strict=True)}
    chances = (reserves == start).astype(float)
    for number, strength in enumerate(strengths, 1):
        _keep_possible(chances, number)
        hit, after = shots[strength]
        struck = np.bincount(after, chances * hit, len(reserves))
        chances *= 1 - hit
        chances += struck
    return victim.healed_outcome(reserves, chances)


def _outcome_without_healing(
    victim: TargetMonster, strengths: Sequence[int], body: int, energy: int
) -> FireOutcome:
    """Works out a volley's outcome for a monster who never heals.

    The chances are a flattened table of damage taken by energy absorbed. A hit is then one shift, and what it
    shifts off the end is a kill.
    """
    species = victim.species
    shots = {kind: (victim.hit_chance(kind), species.absorbed_from(kind)) for kind in set(strengths)}
    width = min(species.absorbed_from(body), sum(shots[strength][1] for strength in strengths)) + 1
    size = body * width
    chances, killed = np.zeros(size), np.zeros(size)
    chances[0] = 1
    for number, strength in enumerate(strengths, 1):
        _keep_possible(chances, number)
        hit, gain = shots[strength]
        shift = min(strength * width + gain, size)
        struck = chances * hit
        chances *= 1 - hit
        chances[shift:] += struck[: size - shift]
        killed[size - shift :] += struck[size - shift :]
    alive = chances.reshape(body, width)
    bodies = (body - np.arange(body), alive.sum(axis=1))
    energies = (victim.energy_after_hit(energy, np.arange(width)), alive.sum(axis=0))
    return victim.outcome(killed.sum(), bodies, energies)
