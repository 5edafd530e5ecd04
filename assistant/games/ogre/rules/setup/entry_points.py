"""Chooses where on the map reinforcements appear: on an edge, at the end of a road, or in a town."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, product

import shapely

from assistant.games.ogre.rules.setup.auto_deploy import has_room, points_around
from assistant.games.ogre.rules.state import Reserve, State, Unit
from assistant.geometry.plane import Edge, Point, rounded

GAP = 1.5
# A road that ends this near an edge leads off the board.
ROAD_END = 1.0
# The tablet brings units into a town about this far from the nearest enemy.
TOWN_STANDOFF = 8


def edge_of(state: State, reserve: Reserve) -> Edge:
    return reserve.plan.edge or state.scenario.side(reserve.side).edge


def entry_points(
    state: State, reserve: Reserve, units: Sequence[Unit], near: Point | None
) -> dict[str, Point]:
    """Gives each unit a place of its own, clear of the enemy, and as close to `near` as is allowed."""
    foes = [foe.at for foe in state.enemies_of(reserve.side) if foe.at]
    taken = {model.id: model.at for model in state.models.values() if model.at and model.is_active}
    edge, way = edge_of(state, reserve), reserve.plan.enters
    points = _in_town(state, foes, near) if way == "town" else []
    points = points or (_along_roads(state, edge, foes, near) if way == "road" else [])
    points = points or _along_edge(state, edge, near)
    if (
        way == "edge"
    ):  # They only wait there, so friends who crowd the edge must not push them onto the board.
        taken = {key: at for key, at in taken.items() if state.bounds.depth(edge, at) < GAP / 3}
    clear = state.rules.house.overrun_radius + 0.25
    for unit in units:
        free = (
            at
            for at in chain(points, points_around(state, points[0]))
            if all(math.dist(at, foe) > clear for foe in foes) and has_room(state, unit, at, taken)
        )
        if at := next(free, None):
            taken[unit.id] = at
    return {unit.id: taken[unit.id] for unit in units if unit.id in taken}


def _along_edge(state: State, edge: Edge, near: Point | None) -> list[Point]:
    bounds = state.bounds
    length = bounds.length_of(edge)
    middle = min(length, max(0, bounds.along(edge, near))) if near else length / 2
    steps = sorted(range(-int(middle / GAP), int((length - middle) / GAP) + 1), key=abs)
    return [bounds.clamp(rounded(bounds.point(edge, middle + step * GAP))) for step in steps]


def road_entries(state: State, edge: Edge) -> list[shapely.LineString]:
    """Lists the roads that lead off the board by an edge, each drawn from that end."""
    both_ways = (way for road in state.ground.lines("road") for way in (road, shapely.reverse(road)))
    return [road for road in both_ways if state.bounds.depth(edge, _start_of(road)) <= ROAD_END]


def _start_of(road: shapely.LineString) -> Point:
    x, y = road.coords[0]
    return x, y


def _along_roads(state: State, edge: Edge, foes: Sequence[Point], near: Point | None) -> list[Point]:
    def distance(road: shapely.LineString) -> float:
        return min((math.dist(_start_of(road), goal) for goal in ([near] if near else foes)), default=0)

    def column(road: shapely.LineString) -> Iterator[Point]:
        spots = (road.interpolate(step * GAP) for step in range(int(road.length / GAP) + 1))
        return (state.bounds.clamp(rounded((spot.x, spot.y))) for spot in spots)

    return [at for road in sorted(road_entries(state, edge), key=distance) for at in column(road)]


def _in_town(state: State, foes: Sequence[Point], near: Point | None) -> list[Point]:
    blocks = [block for block in state.ground.town.values() if state.is_on_board(block.id)]
    if not blocks:
        return []

    def fault(at: Point) -> float:
        return abs(min((math.dist(at, foe) for foe in foes), default=0) - TOWN_STANDOFF)

    centre = near or min((block.centre for block in blocks), key=fault)
    corners = (
        (block, rounded((block.centre[0] + east, block.centre[1] + south)))
        for block in blocks
        for east, south in product((-0.55, 0.55), repeat=2)
    )
    points = [at for block, at in corners if shapely.intersects_xy(block.shape, *at)]
    return sorted(points or [block.centre for block in blocks], key=lambda at: math.dist(at, centre))
