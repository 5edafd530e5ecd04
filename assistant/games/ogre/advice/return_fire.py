"""Finds the guns that can fire at a monster next turn, and the monster's chance of surviving them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.games.ogre.odds.fire_plan import kill_chances
from assistant.games.ogre.odds.partial_healing import stays_fully_healed
from assistant.games.ogre.rules import map_facts, ogre_status
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.combat import fire, line_of_fire, weapons
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import describe_order, heal_target
from assistant.games.ogre.rules.state import Monster, State, Unit


@dataclass(frozen=True, slots=True)
class ReturnFire:
    """The enemy fire that a monster faces next turn. `survival` is its chance for each energy spent first."""

    guns: Sequence[float]
    survival: list[float]
    is_best: bool
    healing: str


def guns_in_reach(state: State, monster: Monster, stated: StatedFacts) -> list[weapons.Weapon]:
    """Lists the enemy guns that can reach the monster next turn, once for each shot that they have."""
    state = replace(state, units={key: replace(unit, fired=0) for key, unit in state.units.items()})
    shots: list[weapons.Weapon] = []
    for unit in state.enemies_of(monster.side):
        if not isinstance(unit, Unit) or unit.disabled_until == "turn_after_next":
            continue
        if state.kind(unit).laser and line_of_fire.laser_blocker(state, unit, monster.id, stated.terrain):
            continue
        move = max(_move(state, each) for each in (unit, state.units_sharing_die(unit.id)[0]))
        guns = {
            gun.id: gun
            for gun in weapons.weapons_of(state, unit)
            if map_facts.check_range(state, unit, monster.id, move + gun.range, stated.ranges.get(unit.id))
            != "out"
        }
        volley = fire.deduct_heavy_shots(state, {firer: gun.left for firer, gun in guns.items()}, {})
        shots += [guns[firer] for firer, count in volley.items() for _ in range(count)]
    return [gun for gun in shots if weapons.strength_multiplier(state, gun, monster.id)]


def _move(state: State, unit: Unit) -> float:
    if unit.disabled_until == "turn_after_next":
        return 0
    move = ogre_status.current_move(state.rules, unit)
    is_on_road = unit.at is not None and point_terrain(state, unit.at).is_road
    return move + state.rules.movement.road_bonus * bool(
        move and is_on_road and state.kind(unit).gains_from_roads
    )


def return_fire_at(
    state: State,
    monster: Monster,
    stated: StatedFacts,
    guns: Sequence[float],
    budget: int,
    teams: Sequence[int] = (),
) -> ReturnFire:
    vitals = [(monster.body, monster.energy - spent) for spent in range(budget + 1)]
    terrain = map_facts.terrain_of(state, monster.id, stated.terrain)
    level, healing = None, "heals all he can"
    if monster.order != "offer":
        level = None if stays_fully_healed(state, monster) else heal_target(state, monster)
        healing = f"follows his standing order to {describe_order(monster)}"
    chances = kill_chances(state.rules, state.species(monster), guns, vitals, terrain, teams, level)
    return ReturnFire(guns, chances.survival, chances.is_best, healing)
