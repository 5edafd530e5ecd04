"""Works out what a blast costs everything under it other than monsters (OG-28)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import comb

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE, chance_from_weights
from assistant.engine.steps import Step
from assistant.games.ogre.odds.missile_flight import FlightOutcome
from assistant.games.ogre.rules import ogre_status
from assistant.games.ogre.rules.combat import blast, damage
from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.state import TREADS, State, part_of


@dataclass(frozen=True, slots=True)
class BlastLoss:
    """What a blast does to a unit, structure or block: the mean points lost, and the chance of its ruin."""

    lost: float
    destroyed: float


def _worth(state: State, thing: str) -> int:
    if thing in state.units:
        return ogre_status.point_value(state.rules, state.units[thing]) * state.units[thing].is_active
    return state.structure_points.get(thing, int(state.is_on_board(thing)))


def _outcomes(state: State, attacks: Sequence[Attack]) -> Iterator[tuple[State, float]]:
    """Yields each state that identical attacks on one target can lead to, with its chance."""
    attack, rolls = attacks[0], len(attacks)
    if rolls == 1:
        for result, faces in Counter(attack.results).items():
            yield damage.apply_result(state, attack, result, Step()), faces / 6
        return
    misses = attack.results.count("NE")
    for hits in range(rolls + 1):
        if ways := comb(rolls, hits) * (6 - misses) ** hits * misses ** (rolls - hits):
            yield state, max(ways / 6**rolls, SMALLEST_CHANCE)
        if state.is_on_board(attack.target):
            state = damage.apply_result(state, attack, "X", Step())


def _ogre_cost(state: State, ogre: str, attacks: Sequence[Attack]) -> BlastLoss:
    """Works out the points that an Ogre loses to a blast. With no weapon or tread left, it loses them all."""
    worth = _worth(state, ogre)
    losses = wrecks = np.ones(1)
    survives = False
    for target, alike in groupby(attacks, lambda attack: attack.target):
        part = part_of(target) or TREADS
        lost, stripped = np.zeros(worth + 1), np.zeros(worth + 1)
        for after, chance in _outcomes(state, list(alike)):
            unit = after.units[ogre]
            only = replace(unit, parts={name: count for name, count in unit.parts.items() if name == part})
            is_left = unit.treads if part == TREADS else ogre_status.is_armed(state.rules, only)
            loss = max(0, worth - _worth(after, ogre))
            lost[loss] += chance
            stripped[loss] += 0 if is_left else chance
            survives |= bool(is_left)
        losses = np.convolve(losses, np.trim_zeros(lost, "b"))
        wrecks = np.convolve(wrecks, stripped[: len(np.trim_zeros(lost, "b"))])
    capped = np.minimum(np.arange(len(losses)), worth)
    mean_loss = float(losses @ capped + wrecks @ (worth - capped))
    return BlastLoss(mean_loss, chance_from_weights(wrecks.sum(), survives))


def _cost(state: State, harm: blast.BlastVictim) -> BlastLoss:
    thing, worth = harm.id, _worth(state, harm.id)
    if harm.is_annihilated or not harm.attacks:
        return BlastLoss(worth * harm.is_annihilated, float(harm.is_annihilated))
    alone = replace(state, monsters={}, units={thing: state.units[thing]} if thing in state.units else {})
    if part_of(harm.attacks[0].target):
        return _ogre_cost(alone, thing, harm.attacks)
    outcomes = list(_outcomes(alone, harm.attacks))
    gone = [chance for after, chance in outcomes if not after.is_on_board(thing)]
    lost = sum(chance * (worth - _worth(after, thing)) for after, chance in outcomes)
    return BlastLoss(lost, chance_from_weights(sum(gone), len(outcomes) - len(gone)))


def blast_losses(endings: Sequence[FlightOutcome], stated: StatedFacts) -> dict[str, BlastLoss]:
    """Returns the expected loss of each unit, structure and block, over all the ways the flight can end."""
    # An Ogre that has fired missiles at this one has fewer parts to lose.
    exposures = defaultdict[tuple[str, int, int], list[FlightOutcome]](list)
    for ending in endings:
        units = ending.state.units
        for thing, ring in ending.rings.items():
            exposures[thing, ring, units[thing].missiles_fired if thing in units else 0].append(ending)
    lost, destroyed, surely = defaultdict[str, float](float), defaultdict[str, float](float), Counter[str]()
    for (thing, ring, _), alike in exposures.items():
        state, chance = alike[0].state, sum(ending.chance for ending in alike)
        if thing in state.monsters:
            continue
        cost = _cost(state, blast.victim_in_ring(state, thing, ring, stated))
        lost[thing] += chance * cost.lost
        destroyed[thing] += max(chance * cost.destroyed, SMALLEST_CHANCE) if cost.destroyed else 0
        surely[thing] += len(alike) * (cost.destroyed == 1)
    return {
        thing: BlastLoss(lost[thing], chance_from_weights(destroyed[thing], len(endings) - surely[thing]))
        for thing in lost
        if lost[thing] or destroyed[thing]
    }
