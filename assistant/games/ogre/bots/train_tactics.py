"""Runs a bot's train as fast as it can safely stop from, mends its rails, and cuts those of an enemy's."""

import math

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.bots import goals, prizes, target_values
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.railway import cuts_ahead, is_cut_off, line_ahead, menders, run_ahead
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import train_wrecks
from assistant.games.ogre.rules.combat.train_wrecks import CutRails, MendRails
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.movement import train_speed
from assistant.games.ogre.rules.movement.movement import Move
from assistant.games.ogre.rules.movement.riders import Dismount
from assistant.games.ogre.rules.movement.train_runs import plan_run, point_ahead
from assistant.games.ogre.rules.movement.train_speed import SetSpeed, leading_halves
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.state import State, Unit
from assistant.geometry.plane import Point, point_along, rounded, stretches_within

# A train means to stop this far short of whatever is on the line.
STOPS_SHORT = 1.5
# Squads get down when the train is this near to a cut, unless others on foot are as near.
WALK = 6
# A train waits out of the enemy's reach for as long as it could still score this many turns later.
TURNS_IN_HAND = 8
# This many units are sent to cut or mend the rails, in case the first is destroyed on the way.
CUTTERS = 2


def is_running(state: State, front: Unit) -> bool:
    """Tells whether a train has a reason to go on, and a line that is whole or can be mended."""
    side, edge = state.scenario.side(front.side), line_ahead(state, front.id).leaves_by
    scoring = (
        side.score.exits.edges if side.score.exits and prizes.exit_worth(state, front, state.turn) else ()
    )
    edges = side.leaves_by if goals.wants_to_escape(state, side.id) else scoring
    return bool(edges) and edge in (None, *edges) and not is_cut_off(state, front.id)


def run(state: State, side: str) -> BotOrder | None:
    if state.phase != "move":
        return None
    fronts = (front for front in leading_halves(state, side) if front.at)
    orders = (step(state, front) for front in fronts for step in (_unload, _move, _set_speed))
    return next(filter(None, orders), None)


def _room_ahead(state: State, front: Unit) -> float:
    """Gives how far a train is willing to go before it stops."""
    if not is_running(state, front):
        return 0
    ahead = run_ahead(state, front.id)
    room = math.inf if ahead.leaves_by else ahead.length - STOPS_SHORT
    if not prizes.exit_worth(state, front, state.turn + TURNS_IN_HAND):
        return room
    for foe in state.enemies_of(front.side):
        if foe.at and target_values.firepower(state, foe):
            reach = target_values.threat_range(state, foe) + target_values.next_move_length(state, foe)
            near = stretches_within(ahead.routes[front.id], foe.at, reach)
            room = min([room, *(start for start, _ in near)])
    return room


def _stopping_distance(state: State, speed: float) -> float:
    """Gives how far a train must still go if its next turn is at this speed, and it brakes from then on."""
    trains = state.rules.trains
    return sum(trains.least_at(each) for each in trains.speeds if each <= speed)


def _unload(state: State, front: Unit) -> BotOrder | None:
    riders = [rider for half in state.halves_left(front) for rider in state.units_sharing_die(half.id)[1:]]
    if not riders:
        return None
    ahead = run_ahead(state, front.id)
    is_doomed = ahead.enemies and ahead.length < train_speed.distance_owed(state, front)
    if not (ready := [each for each in riders if each.is_ready]):
        return None
    if is_doomed or not is_running(state, front):
        return BotOrder(front.side, Dismount(unit=ready[0].id), "The train will not get through.")
    for cut in cuts_ahead(state, front.id)[:1]:
        near = [each for each in menders(state, front.side) if math.dist(model_position(each), cut) <= WALK]
        if near and all(each.rides for each in near) and near[0] in ready and not _move(state, front):
            return BotOrder(front.side, Dismount(unit=near[0].id), "The rails ahead must be mended.")
    return None


def _move(state: State, front: Unit) -> BotOrder | None:
    owed = train_speed.distance_owed(state, front)
    if not target_values.can_move(state, front) or (front.moved and owed <= map_facts.MEASURE_MARGIN):
        return None
    spare = _room_ahead(state, front) - _stopping_distance(
        state, train_speed.speeds_in_reach(state.rules, front)[0]
    )
    distance = max(owed, min(spare, current_move(state.rules, front)))
    goal = rounded(point_ahead(state, front, distance))
    planned = plan_run(state, front, goal)
    has_effect = planned.length > 0.2 or planned.leaves_by or planned.enemies or planned.is_derailed
    if distance < 0.2 or not has_effect:
        return None
    why = "The line is clear." if spare >= distance else "It is stopping as soon as it can."
    return BotOrder(front.side, Move(to={front.id: goal}, how="given"), why, {front.id: "along the rails"})


def _set_speed(state: State, front: Unit) -> BotOrder | None:
    speeds, room = train_speed.speeds_in_reach(state.rules, front), _room_ahead(state, front)
    speed = max((each for each in speeds if _stopping_distance(state, each) <= room), default=speeds[0])
    if speed == train_speed.coming_speed(state.rules, front) or not front.is_ready:
        return None
    why = "The line ahead is clear." if speed > front.speed else "It must be able to stop in time."
    return BotOrder(front.side, SetSpeed(train=front.id, speed=speed), why)


def _lines_to_cut(state: State, side: str) -> list[tuple[Unit, tuple[Point, ...]]]:
    """Lists the front of each enemy train that has a clear run, with the rails ahead of it."""
    enemies = (
        other for other in state.scenario.teams if state.ground.rails and not state.are_allies(side, other)
    )
    fronts = [front for other in enemies for front in leading_halves(state, other) if front.at]
    return [
        (front, line_ahead(state, front.id).routes[front.id])
        for front in fronts
        if is_running(state, front) and not cuts_ahead(state, front.id)
    ]


@cache_per_state
def work_points(state: State, side: str) -> dict[str, Point]:
    """Gives the point on the rails that each unit is sent to, to cut them or to mend them."""
    points = _cutting_points(state, side)
    on_foot = [unit for unit in menders(state, side) if not unit.rides] if state.cuts else []
    for cut in _cuts_in_the_way(state, side)[:1] if on_foot else ():
        on_foot.sort(key=lambda unit: math.dist(model_position(unit), cut))
        points |= {unit.id: cut for unit in on_foot[:CUTTERS]}
    return points


def _cuts_in_the_way(state: State, side: str) -> list[Point]:
    fronts = (front for front in leading_halves(state, side) if front.at and is_running(state, front))
    return [cut for front in fronts for cut in cuts_ahead(state, front.id)]


def mend(state: State, side: str) -> BotOrder | None:
    """Orders a squad that is beside a cut ahead of its own train to mend it."""
    for cut in _cuts_in_the_way(state, side) if state.cuts else ():
        for unit in menders(state, side):
            is_beside = math.dist(model_position(unit), cut) <= state.rules.trains.cutting_range
            command = MendRails(unit=unit.id)
            if is_beside and not unit.rides and not any(train_wrecks.mending_objections(state, command)):
                return BotOrder(side, command, "The train cannot pass cut rails.")
    return None


def _cutting_points(state: State, side: str) -> dict[str, Point]:
    """Gives a point on the rails to each of the few units that can be there soonest, before the train is."""
    points: dict[str, Point] = {}
    for front, line in _lines_to_cut(state, side):
        offers, speed = list[tuple[float, str, Point]](), state.kind(front).move
        spots = [(far, point_along(line, far)) for far in range(2, int(line_ahead(state, front.id).length))]
        for unit in state.units.values():
            if unit.side == side and target_values.can_move(state, unit) and weapons_of(state, unit):
                at, pace = model_position(unit), max(1, target_values.next_move_length(state, unit))
                turns = ((math.dist(at, spot) / pace, far, spot) for far, spot in spots)
                in_time = ((need, unit.id, spot) for need, far, spot in turns if need <= 1 + far // speed)
                offers += filter(None, [min(in_time, default=None)])
        points |= {unit: spot for _, unit, spot in sorted(offers)[:CUTTERS]}
    return points


def cut(state: State, side: str) -> BotOrder | None:
    """Orders the weakest unit that is beside the line ahead of an enemy train to cut it."""
    for _, line in _lines_to_cut(state, side):
        own = [unit for unit in state.units.values() if unit.side == side and unit.is_ready and unit.at]
        for unit in sorted(own, key=lambda unit: target_values.firepower(state, unit) / unit.squads):
            near = stretches_within(line, model_position(unit), state.rules.trains.cutting_range)
            is_ahead = near and near[0][0] > 0 and weapons_of(state, unit) and not unit.rides
            if is_ahead and not any(train_wrecks.cutting_objections(state, CutRails(unit=unit.id))):
                return BotOrder(side, CutRails(unit=unit.id), "The train cannot pass cut rails.")
    return None
