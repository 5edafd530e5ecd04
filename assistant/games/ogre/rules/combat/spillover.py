"""OG-9: fire that spills over on the units near its target."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.attack import ONE_STEP_WEAKER, Attack, build_attack
from assistant.games.ogre.rules.combat.weapons import Weapon
from assistant.games.ogre.rules.state import State, owner_of
from assistant.games.ogre.rules.tally.words import target_words

if TYPE_CHECKING:
    from assistant.games.ogre.rules.combat.fire import Fire


def caught_in_spillover(state: State, command: "Fire") -> list[str]:
    """Lists the units near the target. Riders share their vehicle's roll, and so are left out."""
    near = command.near
    if near is None:
        radius = state.rules.house.spillover_radius
        near = tuple(map_facts.units_near(state, owner_of(command.target), radius))
    hit = {unit.id for unit in state.units_sharing_die(command.target)}
    units = [state.units[unit] for unit in near if unit in state.units and unit not in hit]
    return [
        unit.id
        for unit in units
        if (state.kind(unit).is_vehicle or state.kind(unit).is_infantry)
        and not weapons.is_submerged(state, unit.id)
        and unit.rides not in near
    ]


def victims_of(state: State, command: "Fire", firers: Sequence[str]) -> list[str]:
    """Lists the units that take spillover from these firers, who are immune. Lasers cause none."""
    units = set(map(owner_of, firers))
    if all(state.kind(state.units[unit]).laser for unit in units):
        return []
    return [unit for unit in caught_in_spillover(state, command) if unit not in units]


def doubtful_victims(state: State, command: "Fire") -> list[str]:
    """Lists the units so near to the edge of the spillover that the map cannot tell if they take it."""
    target, radius = owner_of(command.target), state.rules.house.spillover_radius
    standing = (
        unit for unit in state.units.values() if unit.at and state.is_present(unit) and not unit.rides
    )
    near = [unit.id for unit in standing if map_facts.check_range(state, unit, target, radius) == "measure"]
    return victims_of(state, command.model_copy(update={"near": tuple(near)}), command.firers)


def spillover_attack(
    state: State, command: "Fire", victim: str, guns: list[Weapon], volley: Mapping[str, int]
) -> tuple[str, Attack]:
    def strength_on(unit: str) -> float:
        if unit in map(owner_of, volley):
            return 0
        shares = [
            min(weapons.strength_multiplier(state, gun, entity) for entity in (command.target, unit))
            for gun in guns
        ]
        return sum(gun.attack * volley[gun.id] * share for gun, share in zip(guns, shares, strict=True)) / 2

    terrain = map_facts.terrain_of(state, victim, command.terrain)
    strength = strength_on(victim)
    attack = build_attack(state, victim, strength, terrain, is_spillover=True, strength_on=strength_on)
    return f"Spillover on {target_words(state, victim)}", attack.with_results(ONE_STEP_WEAKER, "OG-9")
