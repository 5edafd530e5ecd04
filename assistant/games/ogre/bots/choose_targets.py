"""Chooses which guns fire at what. It picks one attack at a time, so each result counts in the next."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from assistant.games.ogre.bots import goals, prizes, target_values
from assistant.games.ogre.bots.fire_at_monster import GunShots, fire_command, volley_at
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.temperament import temperament_of
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.combat.attack import Attack, build_attack, chance_to_hit
from assistant.games.ogre.rules.combat.weapons import Weapon, strength_multiplier
from assistant.games.ogre.rules.state import TREADS, State, owner_of, part_of

# A part of an Ogre that is an objective counts this many times its worth.
OBJECTIVE_WEIGHT = 5
# A weapon that fires once waits for an attack worth this many points for each of its strength.
WORTH_A_MISSILE = 0.3
# An expert holds this much against an attack for each point of the rate that its guns have at other targets.
COST_OF_OTHER_USES = 1.5


@dataclass(frozen=True, slots=True)
class FireOption:
    """A possible attack. `rate` is the points that it should destroy for each point of its strength.

    `merit` ranks it. It is the rate, except that an expert allows for what the guns could do elsewhere.
    """

    rate: float
    merit: float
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
    best = max(_fire_options(state, side, guns), key=lambda choice: choice.merit, default=None)
    for foe in state.enemies_of(side):
        if foe.id in state.monsters and (best is None or best.rate < _rate_to_beat(state, side, foe.id)):
            able = guns_able_to_hit(state, guns, foe.id)
            if order := volley_at(state, side, state.monsters[foe.id], able):
                return order
    if best is None:
        return None
    why = f"At {best.odds}, this destroys the most for its strength."
    is_treads = part_of(best.target) == TREADS
    if temperament_of(state, side).is_beginner:
        why = f"At {best.odds}, it looks a good target."
    if best.target in prizes.objectives_of(state, side):
        why = "It is the objective."
    elif is_treads:
        why = "No weapon is a better target for these guns than the treads."
    attackers = sum(gun.shots if gun.weapon.part else 1 for gun in best.guns)
    return BotOrder(side, fire_command(best.target, best.guns, one_by_one=is_treads and attackers > 1), why)


def _rate_to_beat(state: State, side: str, monster: str) -> float:
    """Returns the `FireOption.rate` at which firing at a unit is better than firing at this monster."""
    return 0.5 if any(monster in each.targets for each in goals.best_goals(state, side)) else 0.1


def _fire_options(state: State, side: str, guns: list[Weapon]) -> list[FireOption]:
    units = [foe for foe in state.enemies_of(side) if foe.id in state.units and not state.units[foe.id].rides]
    things = [(foe.id, model_position(foe), 0.0) for foe in units]
    for thing in prizes.scenery_prizes(state, side):
        is_small = thing in state.ground.town
        things.append(
            (
                thing,
                state.ground.centre_of(thing),
                1.5 * state.rules.house.town_block if is_small else math.inf,
            )
        )
    reaches, in_range = [(gun, model_position(gun.unit)) for gun in guns], {}
    for thing, at, extent in things:
        near = [gun for gun, stands in reaches if math.dist(stands, at) <= gun.range + extent + 1e-6]
        targets = state.targets_on(thing) if near else []
        if not (targets and (able := guns_able_to_hit(state, near, targets[0]))):
            continue
        if not _would_spill_on_friends(state, side, thing):
            in_range[thing] = sorted(able, key=_order_of_use)
    options = _best_attacks(state, side, in_range, {})
    if temperament_of(state, side).is_expert and len(in_range) > 1:
        return _best_attacks(state, side, in_range, _uses_elsewhere(in_range, options))
    return options


def _best_attacks(
    state: State,
    side: str,
    in_range: Mapping[str, list[GunShots]],
    elsewhere: Mapping[str, Mapping[str, float]],
) -> list[FireOption]:
    found = (
        _best_attack(state, side, able, target, elsewhere.get(thing, {}))
        for thing, able in in_range.items()
        for target in state.targets_on(thing)
    )
    return list(filter(None, found))


def _uses_elsewhere(
    in_range: Mapping[str, list[GunShots]], options: list[FireOption]
) -> dict[str, dict[str, float]]:
    """Gives, for each target and each gun that can hit it, the best rate that the gun has at another."""
    uses = defaultdict[str, list[FireOption]](list)
    for option in options:
        for gun in in_range[owner_of(option.target)]:
            uses[gun.weapon.id].append(option)
    return {
        thing: {
            gun.weapon.id: max(
                (use.rate for use in uses[gun.weapon.id] if owner_of(use.target) != thing), default=0
            )
            for gun in able
        }
        for thing, able in in_range.items()
    }


def _would_spill_on_friends(state: State, side: str, target: str) -> bool:
    """Tells whether friends are too near the target. One that is pinned beside an Ogre takes its chance."""
    near = map_facts.units_near(state, target, state.rules.house.spillover_radius)
    friends = [state.units[unit] for unit in near if state.are_allies(side, state.units[unit].side)]
    if target in state.units and state.kind(state.units[target]).is_ogre:
        friends = [friend for friend in friends if target_values.next_move_length(state, friend)]
    return any(target in state.ground.bridges or not state.kind(friend).is_ogre for friend in friends)


def _best_attack(
    state: State, side: str, able: list[GunShots], target: str, elsewhere: Mapping[str, float]
) -> FireOption | None:
    """Finds the shots that destroy the most for their strength.

    One-use weapons go last, and before them the guns that have a good rate `elsewhere`.
    """
    if elsewhere:
        able = sorted(able, key=lambda gun: (gun.weapon.is_spent_by_firing, elsewhere[gun.weapon.id]))
    terrain, best = map_facts.terrain_of(state, target, {}), None
    if part_of(target) == TREADS:
        # Treads take one attacker at a time, at the same odds, so all the guns that reload go in one order.
        lasting = [gun for gun in able if not gun.weapon.is_spent_by_firing]
        groups = [lasting or able[0].shot_by_shot()[:1]]
    else:
        shots = [shot for gun in able for shot in gun.shot_by_shot()]
        alone = {gun.strength: [gun] for gun in reversed(able) if not gun.weapon.part}
        groups = [*alone.values(), *(shots[:count] for count in range(1, len(shots) + 1))]
    enough, is_beginner = math.inf, temperament_of(state, side).is_beginner
    for group in groups:
        strength = sum(shot.strength for shot in (group[:1] if part_of(target) == TREADS else group))
        if strength > enough:
            continue
        attack = build_attack(state, target, strength, terrain)
        rate = round(_expected_gain(state, side, attack) / strength, 6)
        forgone = max(elsewhere.get(shot.weapon.id, 0) for shot in group)
        merit = rate / (1 + COST_OF_OTHER_USES * forgone)
        least = WORTH_A_MISSILE if group[-1].weapon.is_spent_by_firing else 0
        if is_beginner and rate:
            # He takes the best odds that he can get, whatever they cost, and misjudges the targets.
            merit *= 0.5 + bot_random(state, side, "fancies", state.turn, target)
            if best is None or attack.odds != best.odds:
                best = FireOption(rate, merit, target, group, attack.odds)
        elif rate > least and (best is None or merit >= best.merit):
            best = FireOption(rate, merit, target, group, attack.odds)
        if "NE" not in attack.results:
            enough = strength
    return best


def _expected_gain(state: State, side: str, attack: Attack) -> float:
    """Estimates the points that an attack gains the side, on average."""
    target, hit = attack.target, chance_to_hit(attack.results)
    unit, part = state.units.get(owner_of(target)), part_of(target)
    is_expert = temperament_of(state, side).is_expert
    if unit and part:
        weight = OBJECTIVE_WEIGHT if unit.id in prizes.objectives_of(state, side) else 1
        number = min(unit.treads, attack.damage) if part == TREADS else 1
        worth = prizes.stake(state, side, unit, part) if is_expert else prizes.part_worth(state, unit, part)
        return weight * hit * number * worth
    if (points := state.points_left(target)) is not None:
        return hit * min(points, attack.damage) * prizes.scenery_prizes(state, side).get(target, 0.5)
    worth_of = prizes.stake if is_expert else prizes.unit_worth
    worth = worth_of(state, side, unit) if unit else prizes.scenery_prizes(state, side)[target]
    return worth * target_values.share_destroyed(state, target, attack.results)


def _order_of_use(gun: GunShots) -> tuple[bool, bool, float]:
    return gun.weapon.is_spent_by_firing, not gun.weapon.is_antipersonnel, gun.weapon.range
