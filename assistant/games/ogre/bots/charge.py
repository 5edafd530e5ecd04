"""Has the expert army charge a monster all at once, when the odds say that this will be the end of him."""

import math
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.bots import goals, legal_moves, target_values
from assistant.games.ogre.bots.legal_moves import PlannedMove, bearing, model_position
from assistant.games.ogre.bots.spacing import Spacing
from assistant.games.ogre.odds.charge import Charger, reserves_after_charge
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import overrun_attacks, weapons
from assistant.games.ogre.rules.combat.attack import D_IS_X, build_attack, chance_to_hit
from assistant.games.ogre.rules.combat.cruise_missiles import can_launch
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import Monster, State, Unit

# The army charges at the first of these prospects, and at the second if next turn's would be no better.
SURE_ENOUGH, WORTH_TRYING = 0.5, 0.4
# The guns that stay out of a charge can finish a monster whose reserve is this many times their strength.
FINISHING_POWER = 1.1
# With a cruise missile, the limit is its mean damage and this many times their strength.
WEARING_POWER = 0.4
# That limit is uncertain by about this many points.
FINISHING_BLUR = 8
# He is expected to destroy this many of the chargers if they wait for a turn.
LOST_BY_WAITING = 2
# About this many units can stand against him at once.
ROOM = 12
# Fewer units than this do better to fire from where they are.
FEWEST = 5
# Waiting for a turn costs this much of the chance, as he gets nearer to his goal.
COST_OF_WAITING = 0.1
# Chargers stand this many inches apart and this far from his outline. Each tries this many places.
PLACES_APART, STAND_OFF, MAX_TRIES = 0.75, 0.4, 10
# A charger turns in toward him from one of these distances.
BERTHS = (0.8, 1.6)


def plan(state: State, monster: Monster, units: list[Unit]) -> list[PlannedMove]:
    """Plans the moves of a charge. There are none unless it is likely to kill him, and that would win."""
    if not monster.has_entered or monster.travel.is_submerged:
        return []
    outline = map_facts.footprint(state, monster)
    assert outline is not None
    able = {unit.id: charger for unit in units if (charger := _as_charger(state, unit, monster))}
    gaps = {key: outline.distance(shapely.Point(model_position(state.units[key]))) - 0.5 for key in able}
    moves = {key: gaps[key] / max(0.1, movement.move_left(state, state.units[key])) for key in able}
    near = sorted((key for key in able if moves[key] <= 1), key=lambda key: -able[key].strength)
    victim, reserve = TargetMonster(state.rules, state.species(monster)), monster.body + monster.energy
    own = [unit for unit in state.units.values() if unit.side == units[0].side]
    firepowers = {unit.id: target_values.firepower(state, unit) for unit in own if state.is_present(unit)}
    blast = 3.5 * victim.species.blast_dice[0] * any(map(can_launch, own))

    def prospects(chargers: list[str]) -> float:
        """Estimates the chance that he dies in the charge, or soon after it."""
        chances = reserves_after_charge(victim, reserve, [able[key] for key in chargers])
        rest = sum(strength for key, strength in firepowers.items() if key not in chargers)
        limit = max(FINISHING_POWER * rest, blast + WEARING_POWER * rest)
        is_finished = 0.5 + np.tanh((limit - np.arange(1, reserve + 1)) / (2 * FINISHING_BLUR)) / 2
        return float(chances[0] + (chances[1:] @ is_finished if rest else 0))

    if len(near) < FEWEST or prospects(near[:ROOM]) < WORTH_TRYING:
        return []
    if goals.win_status(state.with_model(replace(monster, body=0)), units[0].side) < _least_status(state):
        return []
    legs = _surround(state, monster, outline, [state.units[key] for key in near])
    soon = sorted((key for key in able if moves[key] <= 2), key=lambda key: -able[key].strength)
    later = prospects(soon[LOST_BY_WAITING:][:ROOM]) - COST_OF_WAITING
    now = prospects([path.model.id for _, path in legs])
    return legs if len(legs) >= FEWEST and now >= min(SURE_ENOUGH, max(WORTH_TRYING, later)) else []


def _least_status(state: State) -> int:
    """Gives the `win_status` that a kill must bring. With no victory conditions, any kill will do."""
    return int(state.scenario.victory is not None)


def _as_charger(state: State, unit: Unit, monster: Monster) -> Charger | None:
    """Sums a unit up for a charge. Ogres, riders and carriers with riders take no part."""
    guns = [gun for gun in weapons.weapons_of(state, unit) if not gun.is_spent_by_firing]
    if state.kind(unit).is_ogre or state.units_sharing_die(unit.id)[1:]:
        return None
    strength = sum(overrun_attacks.strength_of(state, gun, gun.shots, monster.id, {}) for gun in guns)
    stomp = build_attack(state, unit.id, state.species(monster).stomp, "clear", has_cover=False)
    is_able = strength and target_values.can_move(state, unit)
    return Charger(strength, chance_to_hit(stomp.with_results(D_IS_X, "").results)) if is_able else None


def _surround(state: State, monster: Monster, outline: BaseGeometry, units: list[Unit]) -> list[PlannedMove]:
    """Packs units against a monster. Each goes as far round him as it can, which leaves room for the rest."""
    spacing, legs, ring = Spacing(state), [], outline.buffer(STAND_OFF).boundary
    marks = np.linspace(0, ring.length, int(ring.length / PLACES_APART), endpoint=False)
    lines = shapely.shortest_line(outline, shapely.line_interpolate_point(ring, marks))
    places = {
        (x, y): bearing((x, y), (far_x, far_y))
        for (x, y), (far_x, far_y) in shapely.get_coordinates(lines).reshape(-1, 2, 2).tolist()
    }
    in_the_way = outline.buffer(1.5 * STAND_OFF)

    def reaches_him(state: State, path: MovePath) -> bool:
        touched = map_facts.enemies_touching(state, movement.model_at_end(path))
        return touched == [monster] and legal_moves.is_safe_ground(state, path) and spacing.has_room(path)

    for unit in units:
        at, left, ways = model_position(unit), movement.move_left(state, unit), []
        for place, outward in places.items():
            for berth in BERTHS:
                via = state.bounds.clamp(legal_moves.point_on_circle(place, berth, outward))
                length = math.dist(at, via) + berth - STAND_OFF
                if length <= left and not in_the_way.intersects(shapely.LineString([at, via])):
                    ways.append((length, place, via))
                    break
        ways.sort(reverse=True)
        # Bad ground may put the far places out of reach, so the tries are spread from there to the nearest.
        tries = [(place, via) for _, place, via in ways[:: len(ways) // MAX_TRIES + 1] + ways[-1:]]
        nearest = sorted(places, key=lambda place: math.dist(at, place))[:2]
        for place, turn_at in (*tries, *((place, None) for place in nearest)):
            if leg := legal_moves.straight_move(state, unit, place, reaches_him, via=turn_at):
                spacing.take(leg)
                legs.append(leg)
                del places[min(places, key=lambda place: math.dist(place, leg[1].end))]
                break
    return legs
