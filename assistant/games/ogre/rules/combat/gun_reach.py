"""Tells which guns are ready, which can reach and harm a target, and which may combine."""

from collections.abc import Mapping, Sequence

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.line_of_fire import laser_blocker
from assistant.games.ogre.rules.combat.weapons import Weapon, weapons_of
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import State, Unit, owner_of


def ready_weapons(state: State, unit: Unit) -> list[Weapon]:
    return [gun for gun in weapons_of(state, unit) if gun.left] if unit.is_ready else []


def can_fire(state: State, unit: Unit) -> bool:
    return bool(ready_weapons(state, unit))


def weapon_range_status(
    state: State, gun: Weapon, target: str, measured: float | None = None
) -> map_facts.RangeStatus:
    return map_facts.check_range(state, gun.unit, target, gun.range, measured)


def unit_range_status(state: State, unit: Unit, target: str) -> map_facts.RangeStatus:
    """Tells whether the target is in range of the unit's longest weapon."""
    limit = max((gun.range for gun in weapons_of(state, unit)), default=0)
    return map_facts.check_range(state, unit, target, limit)


def can_engage(state: State, gun: Weapon, target: str, stated: Mapping[str, Terrain]) -> bool:
    """Tells whether a weapon may fire at the target and could harm it, whatever the range."""
    unit = gun.unit
    can_harm = weapons.strength_multiplier(state, gun, target)
    if not can_harm or weapons.is_silenced_by_water(state, unit, stated):
        return False
    return not (state.kind(unit).laser and laser_blocker(state, unit, owner_of(target), stated))


def combining_groups(state: State, guns: Sequence[Weapon]) -> list[int]:
    """OG-15: gives each weapon a group number. Weapons with the same number may combine."""
    loners = [None, *dict.fromkeys(gun.unit.id for gun in guns if state.kind(gun.unit).fires_alone)]
    return [loners.index(gun.unit.id) if gun.unit.id in loners else 0 for gun in guns]


def unfired_in_range(state: State) -> list[Unit]:
    """Lists the units of the side in play that could still fire at an enemy, as far as the map knows."""
    enemies = [enemy for enemy in state.enemies_of(state.side) if enemy.at]
    vaguest = max(enemies, key=lambda enemy: enemy.fix.doubt, default=None)
    return [
        unit
        for unit in state.units.values()
        if unit.side == state.side
        and any(
            weapons.strength_multiplier(state, gun, enemy.id)
            and weapon_range_status(state, gun, enemy.id) != "out"
            for gun in ready_weapons(state, unit)
            if not gun.is_spent_by_firing
            for enemy in map_facts.models_within(
                unit.at, gun.range + map_facts.doubt_margin(unit, vaguest), enemies
            )
        )
    ]
