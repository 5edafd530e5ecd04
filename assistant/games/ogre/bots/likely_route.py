"""Predicts a monster's next move from what anyone at the table can see, for the expert army."""

import math

from assistant.games.ogre.bots import goals, legal_moves, target_values
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.rules.state import Monster, State
from assistant.geometry.plane import Point


def next_stop(state: State, monster: Monster) -> Point:
    """Predicts where a monster ends his next move: on his way out, or to the goal that he is facing."""
    at, pace = model_position(monster), max(1, target_values.next_move_length(state, monster))
    if edges := goals.exits_if_ahead(state, monster):
        return next(iter(legal_moves.exit_route(state, monster, edges, pace)), at)
    aims = [aim for aim in goals.side_goals(state, monster.side) if aim.is_fixed]
    if not aims:
        return at
    place = goals.nearest_target(state, monster, aims[0].targets)
    if place in state.ground.town and goals.distance_to(state, monster, place) < pace:
        return legal_moves.point_on_circle(at, pace / 2, math.radians(monster.facing - 90))
    stops = legal_moves.stops_along(legal_moves.field_to(state, monster, place), monster, pace)
    return next(iter(stops), at)
