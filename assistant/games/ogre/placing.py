"""Where each side may set up, and where the tablet puts its models (GZ-31)."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.forces import fixed_units
from assistant.games.ogre.scenario import Side
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.games.ogre.terrain import Footing, footing_at, going_in
from assistant.geometry.outlines import strip
from assistant.geometry.plane import Bounds, Point, rounded

# Far enough apart that labels do not overlap on a whole-board map, and that nothing shares spillover.
SPACING = (3.0, 2.0)
LINED_UP = (4.0, 4.0)
MONSTER_ROOM = 4.0
# What counts against a slot, each far more than any distance on a board and than the one before.
POOR_GROUND, TAKEN, BARRED = 1e4, 1e6, 1e10


def zone_of(bounds: Bounds, side: Side) -> BaseGeometry:
    return shapely.Polygon(side.zone) if isinstance(side.zone, tuple) else strip(bounds, side.edge, side.zone)


def given_spots(state: State) -> dict[str, Point]:
    """Of the models that the scenario itself places."""
    spots = {side.id: side.starts_at for side in state.scenario.sides}
    spots |= {unit.id: unit.at for unit in fixed_units(state.rules, state.scenario).values()}
    return {model: at for model, at in spots.items() if at}


def spots_for(state: State, models: Sequence[Model], lined_up: bool) -> dict[str, Point]:
    """With `lined_up`, the units wait outside their zones to be dragged in."""
    wanted = {model.id for model in models}
    spots = {model: at for model, at in given_spots(state).items() if model in wanted}
    for model in models:
        if isinstance(model, Monster) and model.id not in spots:
            spots[model.id] = _entry(state, model, spots)
    for side in state.scenario.sides:
        units = [u for u in models if isinstance(u, Unit) and u.side == side.id and u.id not in spots]
        if units:
            spots |= (_line_up if lined_up else _form_up)(state, side, units, spots)
    return spots


def _drawback(state: State, model: Model, footing: Footing) -> float:
    """Ground that the model may not enter, or where it could be stuck, sunk or stranded."""
    if footing.is_road and footing.surface != "water":
        return 0
    going = going_in(state, model, footing.surface)
    if going.is_barred:
        return BARRED
    return POOR_GROUND if going.risk != "none" or footing.surface == "water" or footing.is_cliff else 0


def _entry(state: State, monster: Monster, taken: dict[str, Point]) -> Point:
    """The free point nearest the middle of his edge. He may come out of the sea."""
    edge = state.scenario.side(monster.side).edge
    middle = state.bounds.length_of(edge) / 2
    offsets = sorted(range(-int(middle), int(middle) + 1), key=abs)
    points = [rounded(state.bounds.point(edge, middle + offset)) for offset in offsets]
    free = (p for p in points if all(math.dist(p, other) >= MONSTER_ROOM for other in taken.values()))
    firm = (p for p in free if _drawback(state, monster, footing_at(state, p)) < BARRED)
    return next(firm, points[0])


def _extent(state: State, side: Side, area: BaseGeometry) -> tuple[float, float, float, float]:
    """Where an area starts and ends along the side's edge, and then in from it."""
    west, north, east, south = area.bounds
    corners = ((west, north), (east, south))
    first, last = sorted(state.bounds.along(side.edge, corner) for corner in corners)
    near, far = sorted(state.bounds.depth(side.edge, corner) for corner in corners)
    return first, last, near, far


def _grid(state: State, side: Side, area: BaseGeometry, across: float, down: float) -> list[Point]:
    """Staggered rows, from the side's edge inward."""
    first, last, near, far = _extent(state, side, area)
    across, down = min(across, last - first), min(down, far - near)
    columns, rows = int((last - first) / across) if across else 1, int((far - near) / down) if down else 1
    points = (
        state.bounds.point(
            side.edge, first + (column + 0.25 + row % 2 / 2) * across, near + (row + 0.5) * down
        )
        for row in range(rows)
        for column in range(columns)
    )
    return [state.bounds.clamp(rounded(point)) for point in points]


def _slots(
    state: State,
    side: Side,
    area: BaseGeometry,
    units: Sequence[Unit],
    taken: dict[str, Point],
    spacing: tuple[float, float],
) -> dict[Point, Footing]:
    """Points of the area that are clear of structures and of other models, tighter if the force is large."""
    radius = state.rules.house.overrun_radius
    structures = shapely.union_all([state.ground.outlines[structure] for structure in state.structure_points])
    crowd = shapely.union_all(
        [
            shapely.Point(at).buffer(MONSTER_ROOM if model in state.monsters else radius + 0.25)
            for model, at in taken.items()
        ]
    )
    shapely.prepare([area, structures, crowd])
    kinds = {unit.kind: unit for unit in units}.values()
    across, down = spacing
    for _ in range(40):
        grid = _grid(state, side, area, across, down)
        points = shapely.points(grid)
        is_inside = shapely.dwithin(area, points, 0.01)
        is_free = ~shapely.dwithin(structures, points, down * 0.45) & ~shapely.intersects(crowd, points)
        slots = {grid[index]: footing_at(state, grid[index]) for index in np.flatnonzero(is_inside & is_free)}
        firm = {each for each in set(slots.values()) if not any(_drawback(state, u, each) for u in kinds)}
        if sum(each in firm for each in slots.values()) >= len(units) or len(grid) >= 4 * len(units) + 2000:
            break
        across, down = across * 0.8, down * 0.8
    inside = area.representative_point()
    crowded = [grid[index] for index in np.flatnonzero(is_inside)] or [(inside.x, inside.y)]
    return slots or {point: footing_at(state, point) for point in crowded}


def _assign(
    state: State, side: Side, slots: dict[Point, Footing], goals: Sequence[tuple[Unit, float, float]]
) -> dict[str, Point]:
    """Each unit in turn takes the slot nearest its goal, which is a place along the edge and a depth."""
    points = sorted(slots)
    alongs = np.array([state.bounds.along(side.edge, point) for point in points])
    depths = np.array([state.bounds.depth(side.edge, point) for point in points])
    drawbacks = {}
    for kind, unit in {unit.kind: unit for unit, _, _ in goals}.items():
        by_footing = {footing: _drawback(state, unit, footing) for footing in set(slots.values())}
        drawbacks[kind] = np.array([by_footing[slots[point]] for point in points])
    crowding, spots = np.zeros(len(points)), {}
    for unit, along, depth in goals:
        best = int(np.argmin(abs(alongs - along) + 5 * abs(depths - depth) + drawbacks[unit.kind] + crowding))
        crowding[best] += TAKEN
        spots[unit.id] = points[best]
    return spots


def _form_up(state: State, side: Side, units: Sequence[Unit], taken: dict[str, Point]) -> dict[str, Point]:
    """In ranks before what the side guards: a fixed model or a structure in its zone, or else the middle."""
    zone = zone_of(state.bounds, side)
    first, last, near, far = _extent(state, side, zone)
    wards = [*(model.at for model in side.fixed), *map(state.ground.centre_of, state.structure_points)]
    guarded = (state.bounds.along(side.edge, at) for at in wards if shapely.intersects_xy(zone, *at))
    along = next(guarded, (first + last) / 2)
    goals = [(unit, along, near + (far - near) * _place_in_line(state, unit)) for unit in units]
    return _assign(state, side, _slots(state, side, zone, units, taken, SPACING), goals)


def _line_up(state: State, side: Side, units: Sequence[Unit], taken: dict[str, Point]) -> dict[str, Point]:
    zone, board = zone_of(state.bounds, side), shapely.box(0, 0, state.bounds.width, state.bounds.height)
    outside = board.difference(zone.buffer(3, join_style="mitre"))
    slots = _slots(state, side, outside if outside.area > 1 else board, units, taken, LINED_UP)
    first, _, _, far = _extent(state, side, zone)
    return _assign(state, side, slots, [(unit, first, far) for unit in units])


def _place_in_line(state: State, unit: Unit) -> float:
    """How far forward in the zone a unit belongs: tanks in front, infantry in town, the unarmed behind."""
    kind = state.kind(unit)
    if not (kind.attack or kind.is_ogre):
        return 0.1
    if kind.is_infantry:
        return 0.42
    return 0.92 if kind.range <= 6 else 0.6
