"""Varies a monster's opening: where he enters, and how he bends his route in his first turns."""

import math
from itertools import islice

from assistant.games.ogre.bots import legal_moves
from assistant.games.ogre.bots.legal_moves import PathCheck, PlannedMove, model_position
from assistant.games.ogre.bots.pathfinding import DistanceField
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.state import Monster, State

# A monster with time to spare enters where his way is longer than the shortest by up to this share.
LONGEST_DETOUR = 0.15
# He bears off his route by up to this many radians, in this many turns, if that gains this share of his Move.
WIDEST_SWERVE, OPENING_TURNS, LEAST_GAIN = 0.5, 4, 0.75
# He goes straight for a goal that is within this many moves.
HOME_STRETCH = 3


def is_opening(state: State, monster: Monster) -> bool:
    """Tells whether the monster is about to set out in one of his first turns."""
    return not monster.moved and state.turn < state.scenario.arrivals[monster.side] + OPENING_TURNS


def enter(
    state: State, monster: Monster, field: DistanceField, leisure: float, test: PathCheck
) -> PlannedMove | None:
    """GZ-31: plans a monster's first move. With no `leisure` he takes only the shortest way to the goal."""
    if (edge := state.entry_edge(monster)) is None:
        return None
    ways = {point: field.at(point) for point in legal_moves.edge_points(state, edge)}
    longest = min(ways.values()) * (1 + LONGEST_DETOUR * leisure) + legal_moves.MIN_STEP
    starts = [point for point, way in ways.items() if way <= longest]
    start = starts[int(bot_random(state, monster.side, "entry", monster.id) * len(starts))]
    return legal_moves.move_along_field(state, monster, field, test, start=start)


def swerve(
    state: State, monster: Monster, field: DistanceField, lean: float, test: PathCheck
) -> PlannedMove | None:
    """Plans an opening move to one side of the cheapest route, if that loses little ground."""
    at, left = model_position(monster), movement.move_left(state, monster)
    if not lean or field.at(at) < HOME_STRETCH * left:
        return None
    ahead = [at, *islice(field.cheapest_path(at), math.ceil(left))][-1]
    goal = legal_moves.point_on_circle(at, left, legal_moves.bearing(at, ahead) + lean * WIDEST_SWERVE)
    leg = legal_moves.straight_move(state, monster, goal, test)
    return leg if leg and field.at(at) - field.at(leg[1].end) >= LEAST_GAIN * left else None
