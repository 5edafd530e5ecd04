"""Chooses which guns fire at what. It picks one attack at a time, so each result counts in the next."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.games.ogre.bots import goals, target_values
from assistant.games.ogre.bots.fire_at_monster import GunShots, fire_command, volley_at
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.combat.attack import build_attack
from assistant.games.ogre.rules.combat.weapons import Weapon, strength_multiplier
from assistant.games.ogre.rules.state import TREADS, State, part_of

# An objective counts this many times its points.
OBJECTIVE_WEIGHT = 5
# A weapon that fires once waits for an attack worth this many points for each of its strength.
WORTH_A_MISSILE = 0.3


@dataclass(frozen=True, slots=True)
class FireOption:
    """A possible attack. `rate` is the points that it should destroy for each point of its strength."""

    rate: float
    target: str
    guns: list[GunShots]
    odds: str


def ready_guns(state: State, side: str) -> list[Weapon]:
    return [
        gun
        for unit in state.units.values()
        if unit.side == side and unit.is_ready and unit.at
        for gun in gun_reach.ready_weapons(state, unit)
    ]


def guns_able_to_hit(state: State, guns: list[Weapon], target: str) -> list[GunShots]:
    """Lists guns that can fire together at the target. A heavy weapon replaces its squad's own shot."""
    able = [
        gun
        for gun in guns
        if (map_facts.distance_from(state, gun.unit.at, target) or 0) <= gun.range
        and not (gun.is_antipersonnel and target in gun.unit.ap_targets)
        and gun_reach.can_engage(state, gun, target, {})
    ]
    teams = gun_reach.combining_groups(state, able)
    with_heavy = {gun.unit.id for gun in able if gun.part and state.kind(gun.unit).is_infantry}
    return [
        GunShots(gun, gun.attack * strength_multiplier(state, gun, target))
        for gun, team in zip(able, teams, strict=True)
        if team == teams[0] and (gun.part or gun.unit.id not in with_heavy)
    ]


def fire(state: State, side: str) -> BotOrder | None:
    """Orders the side's most valuable attack, or returns None if it has none left."""
    guns = ready_guns(state, side)
    if not guns:
        return None
    wanted = goals.side_goals(state, side)
    objectives = {thing for each in wanted if each.is_fixed for thing in each.targets}
    best = max(_fire_options(state, side, guns, objectives), key=lambda choice: choice.rate, default=None)
    for foe in state.enemies_of(side):
        if foe.id in state.monsters and (best is None or best.rate < _rate_to_beat(state, side, foe.id)):
            able = guns_able_to_hit(state, guns, foe.id)
            if order := volley_at(state, side, state.monsters[foe.id], able):
                return order
    if best is None:
        return None
    why = f"At {best.odds}, this destroys the most for its strength."
    if best.target in objectives:
        why = "It is the objective."
    return BotOrder(side, fire_command(best.target, best.guns), why)


def _rate_to_beat(state: State, side: str, monster: str) -> float:
    """Returns the `FireOption.rate` at which firing at a unit is better than firing at this monster."""
    return 0.5 if any(monster in each.targets for each in goals.best_goals(state, side)) else 0.1


def _fire_options(state: State, side: str, guns: list[Weapon], objectives: set[str]) -> Iterator[FireOption]:
    units = [foe for foe in state.enemies_of(side) if foe.id in state.units and not state.units[foe.id].rides]
    reaches = [(model_position(gun.unit), gun.range) for gun in guns]
    near = [foe.id for foe in units if any(math.dist(at, model_position(foe)) <= far for at, far in reaches)]
    fixtures = [thing for thing in state.ground.outlines if thing in objectives] if objectives else []
    for thing in (*near, *fixtures):
        if thing in state.units and _would_spill_on_friends(state, side, thing):
            continue
        weight = OBJECTIVE_WEIGHT if thing in objectives else 1
        for target in state.targets_on(thing):
            if choice := _best_attack(state, side, guns, target, weight):
                yield choice


def _would_spill_on_friends(state: State, side: str, target: str) -> bool:
    near = map_facts.units_near(state, target, state.rules.house.spillover_radius)
    return any(state.are_allies(side, state.units[unit].side) for unit in near)


def _best_attack(
    state: State, side: str, guns: list[Weapon], target: str, weight: float
) -> FireOption | None:
    """Finds the number of shots that destroys the most for its strength, using one-use weapons last."""
    able = guns_able_to_hit(state, guns, target)
    if not able:
        return None
    able.sort(key=_order_of_use)
    shots = [shot for gun in able for shot in gun.shot_by_shot()]
    if part_of(target) == TREADS:
        # An Ogre's treads count for more when the side has something to keep it away from.
        weight *= 3 if goals.guarded_ids(state, side) else 0.7
        shots = shots[:1] if able[0].weapon.part else able[:1]
    terrain, best = map_facts.terrain_of(state, target, {}), None
    for count in range(1, len(shots) + 1):
        strength = sum(shot.strength for shot in shots[:count])
        attack = build_attack(state, target, strength, terrain)
        rate = weight * target_values.expected_points(state, attack) / strength
        least = WORTH_A_MISSILE if shots[count - 1].weapon.is_spent_by_firing else 0
        if rate > least and (best is None or rate >= best.rate):
            best = FireOption(rate, target, shots[:count], attack.odds)
        if "NE" not in attack.results:
            break
    return best


def _order_of_use(gun: GunShots) -> tuple[bool, bool, float]:
    return gun.weapon.is_spent_by_firing, not gun.weapon.is_antipersonnel, gun.weapon.range
