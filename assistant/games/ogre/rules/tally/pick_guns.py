"""Picks the guns that fire when a command gives only how many of each kind (OG-6)."""

from collections.abc import Mapping, Sequence

from assistant.engine.objections import RefusalCode
from assistant.games.ogre.rules import codes
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.gun_reach import can_engage, weapon_range_status
from assistant.games.ogre.rules.combat.weapons import Weapon
from assistant.games.ogre.rules.name_lookup import unknown_name_message
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import State, owner_of, part_of
from assistant.games.ogre.rules.tally import guns_by_kind
from assistant.games.ogre.rules.tally.words import noun_for, plural

NOT_READY = RefusalCode("not_ready", "Fewer guns of that kind are ready to fire at the target.")


def volley_of_kinds(
    state: State,
    side: str,
    kinds: Mapping[str, int],
    target: str | None,
    terrain: Mapping[str, Terrain],
    ranges: Mapping[str, float] | None = None,
    near: Sequence[str] = (),
) -> dict[str, int]:
    """Picks that many of a side's ready guns of each kind, taking first those that are in range.

    Units that are `near` the target are taken last, as they are named to take its spillover.
    """
    guns, stated = guns_by_kind.guns_by_kind(state, side), ranges or {}

    def can_take(gun: Weapon) -> bool:
        if target is None:
            return gun.unit.is_ready and not weapons.is_silenced_by_water(state, gun.unit, terrain)
        is_done = gun.unit.id == owner_of(target) or (gun.is_antipersonnel and target in gun.unit.ap_targets)
        return gun.unit.is_ready and not is_done and can_engage(state, gun, target, terrain)

    def rank(gun: Weapon) -> tuple[bool, int, bool]:
        measured = stated.get(gun.id, stated.get(gun.unit.id))
        reach = weapon_range_status(state, gun, target, measured) if target else "in"
        return gun.unit.id in near, ("in", "measure", "unknown", "out").index(reach), gun.left < gun.shots

    taken: dict[str, int] = {}
    for kind in sorted(kinds, key=lambda kind: not part_of(kind)):
        words = plural_of(state, kind)
        ready = sorted(filter(can_take, guns.get(kind, ())), key=rank)
        if missing := guns_by_kind.take_shots(state, ready, kinds[kind], taken):
            at, left = f" at {state.name(target)}" if target else "", kinds[kind] - missing
            are = "is" if left == 1 else "are"
            raise NOT_READY(f"Too many {words}: {left} {are} ready to fire{at}, not {kinds[kind]}.")
    return {gun.id: taken[gun.id] for kind in kinds for gun in guns.get(kind, ()) if gun.id in taken}


def plural_of(state: State, gun_kind: str) -> str:
    """Names the guns of a kind, as in "heavy tanks". Refuses a kind that this game does not have."""
    nouns = {key: noun_for(kind) for key, kind in state.rules.units.items() if not kind.is_ogre}
    owners = [(key, state.rules.units[key]) for key in nouns]
    kinds = ((unit.id, state.kind(unit)) for unit in state.units.values())
    named = [(key, kind) for key, kind in kinds if kind.is_ogre or kind.is_train]
    nouns |= {key: noun_for(kind) for key, kind in named if kind.attack}
    owners += named
    nouns |= {f"{key}/{part}": state.rules.parts[part].name for key, kind in owners for part in kind.weapons}
    if gun_kind not in nouns:
        raise codes.UNKNOWN_ID(f"In this game {unknown_name_message('kind of gun', gun_kind, nouns)}.")
    return plural(nouns[gun_kind])


def firing_side(state: State, kinds: Mapping[str, int], target: str) -> str:
    """Gives the side in play if it is the target's enemy, or else the enemy with the most of those kinds."""
    victim = state.models.get(owner_of(target))
    enemies = [side for side in state.scenario.teams if not (victim and state.are_allies(side, victim.side))]
    if not enemies or (victim and state.side in enemies):
        return state.side
    held = {side: len(kinds.keys() & guns_by_kind.guns_by_kind(state, side)) for side in enemies}
    return max(enemies, key=lambda side: (held[side], side == state.side))
