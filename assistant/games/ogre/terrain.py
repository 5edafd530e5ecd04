"""The ground at a point, as the game has left it."""

import math

import shapely

from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.state import State
from assistant.geometry.plane import Point


def terrain_at(state: State, point: Point) -> Terrain:
    if craters_at(state, point):
        return "clear"
    blocks = [block for block in state.ground.within(shapely.Point(point)) if block in state.ground.town]
    if blocks:
        return "town" if any(state.is_on_board(block) for block in blocks) else "rubble"
    return state.ground.scenery_at(point)


def craters_at(state: State, point: Point) -> tuple[int, ...]:
    radius = state.rules.blast.crater_radius
    return tuple(
        number
        for number, crater in enumerate(state.craters)
        if crater.at is not None and math.dist(crater.at, point) <= radius + 1e-9
    )
