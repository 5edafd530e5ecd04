"""Shares out an area among a side's units, so that each has a legal place of its own."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import PointTerrain, barrier_to, point_terrains, terrain_effect
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import Model, State, Unit
from assistant.geometry.plane import Point, rounded

# A spacing is the gap along a row and the gap between rows, in inches.
Spacing = tuple[float, float]
Costs = NDArray[np.float64]
MONSTER_ROOM = 4.0
BASE_GAP = 0.01
# Ground where a unit could be stuck, sunk or stranded costs more than any distance on a board.
POOR_GROUND_COST = 1e4


class PreferredSpot(NamedTuple):
    """Where a unit would best stand: a place along its side's edge, and a depth from it."""

    unit: Unit
    along: float
    depth: float


def area_extent(state: State, side: Side, area: BaseGeometry) -> tuple[float, float, float, float]:
    """Gives where an area starts and ends along the side's edge, and its least and greatest depth."""
    west, north, east, south = area.bounds
    corners = ((west, north), (east, south))
    first, last = sorted(state.bounds.along(side.edge, corner) for corner in corners)
    near, far = sorted(state.bounds.depth(side.edge, corner) for corner in corners)
    return first, last, near, far


def assign_positions(
    state: State,
    side: Side,
    area: BaseGeometry,
    goals: Sequence[PreferredSpot],
    taken: Mapping[str, Point],
    spacing: Spacing,
    tightest: Spacing | None = None,
) -> dict[str, Point]:
    """Finds a place in the area for each unit that fits. The rows close up until all are on good ground."""
    units = list({goal.unit.kind: goal.unit for goal in goals}.values())
    occupied = _occupied_area(state, taken, max(map_facts.model_radius(state, unit) for unit in units))
    shapely.prepare([area, occupied])
    for across, down in _ever_tighter(spacing, tightest or _tightest_spacing(state, units)):
        grid = _grid(state, side, area, across, down)
        points = shapely.points(grid)
        is_free = shapely.dwithin(area, points, 0.01) & ~shapely.intersects(occupied, points)
        slots = sorted({grid[index] for index in np.flatnonzero(is_free)})
        costs = slot_costs(state, units, slots, down * 0.45)
        if (np.sum([*costs.values()], axis=0) == 0).sum() >= len(goals):
            spots = _assign(state, side, slots, costs, goals)
            if len(spots) == len(goals):
                return spots
        if len(grid) >= 4 * len(goals) + 2000:
            break
    usable = {kind: np.isfinite(each).sum() for kind, each in costs.items()}
    hardest_first = sorted(
        goals, key=lambda goal: (usable[goal.unit.kind], -map_facts.model_radius(state, goal.unit))
    )
    return _assign(state, side, slots, costs, hardest_first)


def _tightest_spacing(state: State, units: Sequence[Unit]) -> Spacing:
    """Gives the spacing at which units all but touch. An Ogre among smaller units takes several slots."""
    small = [unit for unit in units if not state.is_giant(unit)]
    sizes = [half_size(state, unit) for unit in small or units]
    width, length = (2 * (max(halves) + BASE_GAP) for halves in zip(*sizes, strict=True))
    return width, length


def _ever_tighter(spacing: Spacing, tightest: Spacing) -> Iterator[Spacing]:
    yield spacing
    while spacing != (tighter := (max(tightest[0], spacing[0] * 0.8), max(tightest[1], spacing[1] * 0.8))):
        yield (spacing := tighter)


def _occupied_area(state: State, taken: Mapping[str, Point], span: float) -> BaseGeometry:
    """Gives the area where a unit of that radius would touch, or overrun, a model already placed."""
    rooms = [shapely.Point(at).buffer(room_around(state, model, span)) for model, at in taken.items()]
    return shapely.union_all(rooms)


def room_around(state: State, model: str, span: float) -> float:
    """Gives how far from a model a unit of that radius must stand."""
    least = MONSTER_ROOM if model in state.monsters else state.rules.house.overrun_radius + 0.25
    return max(least, span + map_facts.model_radius(state, state.model(model)) + 0.05)


def _grid(state: State, side: Side, area: BaseGeometry, across: float, down: float) -> list[Point]:
    """Lists points in staggered rows, from the side's edge inward."""
    first, last, near, far = area_extent(state, side, area)
    across, down = min(across, last - first), min(down, far - near)
    columns, rows = int((last - first) / across) if across else 1, int((far - near) / down) if down else 1
    spots = (
        (first + (column + 0.25 + row % 2 / 2) * across, near + (row + 0.5) * down)
        for row, column in product(range(rows), range(columns))
    )
    return [state.bounds.clamp(rounded(state.bounds.point(side.edge, *spot))) for spot in spots]


def _terrain_cost(state: State, model: Model, terrain: PointTerrain) -> float:
    if barrier_to(state, model, terrain):
        return np.inf
    if terrain.is_road and terrain.surface != "water":
        return 0
    effect = terrain_effect(state, model, terrain.surface)
    return POOR_GROUND_COST if effect.risk != "none" or terrain.surface == "water" or terrain.is_cliff else 0


def slot_costs(
    state: State, units: Sequence[Unit], slots: Sequence[Point], from_walls: float
) -> dict[str, Costs]:
    """Gives each slot's cost, by kind of unit. It is infinite where the unit cannot stand."""
    terrains = point_terrains(state, slots) if slots else []
    points = shapely.points(np.reshape(slots, (-1, 2)))
    standing = [state.ground.outlines[each] for each, left in state.structure_points.items() if left]
    walls, costs = shapely.union_all(standing), {}
    for unit in units:
        by_terrain = {terrain: _terrain_cost(state, unit, terrain) for terrain in set(terrains)}
        is_walled = shapely.dwithin(walls, points, max(from_walls, map_facts.model_radius(state, unit)))
        costs[unit.kind] = np.where(is_walled, np.inf, [by_terrain[terrain] for terrain in terrains])
    return costs


def half_size(state: State, unit: Unit) -> tuple[float, float]:
    """Gives half a unit's width and half its length, as it faces in from its side's edge."""
    west, north, east, south = map_facts.silhouette_of(state, unit).bounds
    return max(-west, east), max(-north, south)


def _assign(
    state: State,
    side: Side,
    slots: Sequence[Point],
    costs: Mapping[str, Costs],
    goals: Sequence[PreferredSpot],
) -> dict[str, Point]:
    """Gives each unit in turn the free slot nearest its preferred spot, where it overlaps no other."""
    alongs = np.array([state.bounds.along(side.edge, slot) for slot in slots])
    depths = np.array([state.bounds.depth(side.edge, slot) for slot in slots])
    sizes = {goal.unit.kind: half_size(state, goal.unit) for goal in goals}
    blocked = {size: np.zeros(len(slots)) for size in sizes.values()}
    spots = {}
    for unit, along, depth in goals if slots else ():
        width, length = size = sizes[unit.kind]
        total_cost = abs(alongs - along) + 5 * abs(depths - depth) + costs[unit.kind] + blocked[size]
        if np.isfinite(total_cost[best := int(np.argmin(total_cost))]):
            spots[unit.id] = slots[best]
            beside, behind = abs(alongs - alongs[best]), abs(depths - depths[best])
            for (other_width, other_length), marks in blocked.items():
                is_beside = beside < width + other_width + BASE_GAP
                marks[is_beside & (behind < length + other_length + BASE_GAP)] = np.inf
    return spots
