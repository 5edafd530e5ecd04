"""Tells when separate attacks can be rolled together and settled by their number of hits (OG-6)."""

from collections.abc import Sequence
from typing import NamedTuple

from assistant.games.ogre.rules.combat.attack import Attack
from assistant.games.ogre.rules.monster import heal_target
from assistant.games.ogre.rules.state import TREADS, Monster, State, owner_of, part_of


class Shot(NamedTuple):
    """One of a run of separate attacks: its gun, that gun's kind, and how many shots it uses."""

    firer: str
    kind: str
    shots: int
    attack: Attack


def is_hit_or_miss(state: State, target: str) -> bool:
    """Tells whether an attack on a target can only hit or miss, as on a monster or an Ogre's part."""
    return target in state.monsters or part_of(target) is not None


def has_mixed_kind(run: Sequence[Shot]) -> bool:
    """Tells whether attacks of one kind differ in strength, so that it matters which of them hit."""
    return len({(shot.kind, shot.attack.strength) for shot in run}) > len({shot.kind for shot in run})


def why_order_matters(state: State, hits: Sequence[Attack], misses: Sequence[Attack]) -> str | None:
    """Says why these attacks on one target could end differently in another order, or None if they cannot."""
    if not hits:
        return None
    target = hits[0].target
    if monster := state.monsters.get(target):
        return _why_for_monster(
            state, monster, [hit.damage for hit in hits], [each.damage for each in misses]
        )
    ogre, part = state.units[owner_of(target)], part_of(target) or TREADS
    left = ogre.treads if part == TREADS else ogre.parts[part]
    if part != TREADS and state.rules.parts[part].supply == "stored" and ogre.stored and not ogre.treads:
        left = min(left, ogre.stored)  # Losing its last missile may be the end of it.
    losses = [hit.damage if part == TREADS else 1 for hit in hits]
    before_the_last = sum(losses) - (0 if misses else min(losses))
    return "the target could be gone before the last of them" if before_the_last >= left else None


def _why_for_monster(state: State, monster: Monster, hits: list[int], misses: list[int]) -> str | None:
    name = state.name(monster.id)
    for last in set(hits):
        others = list(hits)
        others.remove(last)
        if _lowest_body(state, monster, others) <= last:
            return f"they could kill {name}"
    if monster.order == "offer" and monster.body - sum(hits) <= max(misses, default=0):
        species = state.species(monster)
        if monster.energy or any(map(species.absorbed_from, hits)):
            return f"{name} could stop them to heal"
    if len(set(hits)) > 1 and _may_heal_at_the_cap(state, monster, hits):
        return f"{name} heals while his energy is near its limit"
    return None


def _lowest_body(state: State, monster: Monster, hits: Sequence[int]) -> int:
    """Gives the least body that a monster can have after any of these hits and its standing order."""
    absorbed_from, cap = state.species(monster).absorbed_from, state.rules.house.energy_cap
    drained = sum(max(0, hit - absorbed_from(hit)) for hit in hits)
    if cap is not None and _may_heal_at_the_cap(state, monster, hits):
        drained = sum(hits)
    healed = min(heal_target(state, monster), monster.body + monster.energy - drained)
    return min(monster.body, max(monster.body - sum(hits), healed))


def _may_heal_at_the_cap(state: State, monster: Monster, hits: Sequence[int]) -> bool:
    """Tells whether these hits could both set off a standing order and feed a monster past the energy cap."""
    species, cap = state.species(monster), state.rules.house.energy_cap
    above_order = max(0, monster.body - heal_target(state, monster))
    if cap is None or sum(hits) <= above_order:
        return False
    rise = sum(map(species.absorbed_from, hits))
    if species.absorbs <= 1:  # Once he is healing, each hit costs him at least the energy that it gives.
        rise = min(rise, species.absorbed_from(above_order + max(hits)))
    return rise > 0 and monster.energy + rise > cap
