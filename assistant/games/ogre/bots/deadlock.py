"""Tells when a game between bots is plainly over, although its scenario has not ended it."""

import math

from assistant.games.ogre.bots import jobs, legal_moves, raider_moves
from assistant.games.ogre.bots.battlefield import MARGIN, guns_of, targets_of
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.bots.pathfinding import BARRED
from assistant.games.ogre.rules.state import State, Unit
from assistant.geometry.plane import Point


def is_deadlocked(state: State) -> bool:
    """Tells whether nothing is still to come, and no unit can leave to any purpose or get at a target."""
    if any(monster.is_active for monster in state.monsters.values()):
        return False
    if any(not each.is_spent and (each.plan.is_finite or not each.plan.is_idle) for each in state.reserves):
        return False
    return not any(_can_still_act(state, side) for side in state.scenario.teams)


def _can_still_act(state: State, side: str) -> bool:
    own = [unit for unit in state.units.values() if unit.side == side and state.is_present(unit)]
    if any(unit.travel.is_submerged and jobs.pace_of(state, unit) and guns_of(state, unit) for unit in own):
        return True
    guns = {unit.id: guns_of(state, unit) for unit in own}
    strength = sum(gun.strength for each in guns.values() for gun in each)
    targets = [target for target in targets_of(state, side) if target.least <= strength]
    for unit in own:
        is_raider = raider_moves.is_raider(state, unit) and jobs.pace_of(state, unit)
        if is_raider or jobs.exits_for(state, unit):
            return True
        for target in targets:
            ranges = [gun.range for gun in guns[unit.id] if target.is_soft or not gun.is_antipersonnel]
            if ranges and _can_get_within(state, unit, target.at, max(ranges) + target.extent):
                return True
    return False


def _can_get_within(state: State, unit: Unit, goal: Point, reach: float) -> bool:
    """Tells whether the unit is that near to a point, or can get so near before it meets barred ground."""
    at = model_position(unit)
    if math.dist(at, goal) <= reach:
        return True
    if not jobs.pace_of(state, unit) or state.kind(unit).is_train:
        return False
    field = legal_moves.field_to_point(state, unit, goal)
    for node in field.cheapest_path(at):
        if field.near(at) - field.near(node) > BARRED / 3:
            return False
        if math.dist(node, goal) <= reach - MARGIN:
            return True
        at = node
    return True
