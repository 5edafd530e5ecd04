"""The ground at a point or along a route, as the game has left it (OG-16 to OG-18, OG-23)."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from assistant.games.ogre.rules.board.shapes import BaseTerrain
from assistant.games.ogre.rules.movement.terrain_costs import Going, MovementType, ObstacleLine, Surface
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.geometry.plane import Point, point_along, route_length, stretches_within

# OB-16, OB-18: how far a cut reaches. It is a little more than half the width of a road.
CUT_RADIUS = 0.6
ModelT = TypeVar("ModelT", bound=Unit | Monster)


class PointTerrain(NamedTuple):
    """The terrain at a point, with the ids of any bridge or structure that stands there.

    `surface` lies under any road. `is_cliff` means that the hill which the point is on has a cliff edge.
    """

    surface: Surface = "clear"
    level: int = 0
    is_cliff: bool = False
    is_road: bool = False
    bridge: str | None = None
    structure: str | None = None

    @property
    def terrain(self) -> Terrain:
        """Gives the terrain that this ground counts as in combat."""
        if self.surface == "crater" or (self.surface == "water" and self.is_road):
            return "clear"
        return self.surface


class TerrainStretch(NamedTuple):
    """A part of a route over which the ground does not change. `lines` are crossed at its start."""

    start: float
    end: float
    ground: PointTerrain
    lines: tuple[ObstacleLine, ...] = ()


def terrain_at(state: State, point: Point) -> Terrain:
    return point_terrain(state, point).terrain


def craters_at(state: State, point: Point) -> tuple[int, ...]:
    radius = state.rules.blast.crater_radius
    return tuple(
        number
        for number, crater in enumerate(state.craters)
        if crater.at is not None and math.dist(crater.at, point) <= radius + 1e-9
    )


def point_terrain(state: State, point: Point) -> PointTerrain:
    return _current_terrain(state, point, state.ground.site_at(point))


def point_terrains(state: State, points: Sequence[Point]) -> list[PointTerrain]:
    sites = state.ground.sites_at(points)
    return [_current_terrain(state, point, site) for point, site in zip(points, sites, strict=True)]


def _current_terrain(state: State, point: Point, site: BaseTerrain) -> PointTerrain:
    surface, blocks = site.surface, site.blocks
    if not (blocks or site.structures or state.cuts or (state.craters and craters_at(state, point))):
        return PointTerrain(surface, site.level, site.is_cliff, site.has_road)
    standing = next(filter(state.structure_points.get, site.structures), None) if site.structures else None
    if state.craters and craters_at(state, point):
        return PointTerrain("crater", site.level, site.is_cliff, structure=standing)
    is_wrecked = is_ruined = is_damaged = has_town = False
    bridge = None
    for structure in site.structures:
        is_wrecked |= not state.structure_points[structure]
    for block in blocks:
        is_damaged |= block.id in state.ruins
        if state.ruins.get(block.id) == "rubble":
            is_ruined = True
        elif block.kind == "town":
            has_town = True
        elif block.kind == "bridge":
            bridge = bridge or block.id
    if surface != "water" and (is_wrecked or (is_ruined and not has_town)):
        surface = "rubble"
    is_cut = is_wrecked or is_damaged or any(math.dist(cut, point) <= CUT_RADIUS for cut in state.cuts)
    is_road = bridge is not None or (site.has_road and not is_cut)
    return PointTerrain(surface, site.level, site.is_cliff, is_road, bridge, standing)


def terrain_along(state: State, route: Sequence[Point]) -> list[TerrainStretch]:
    """Splits a route into stretches of the same terrain. The first and last may have zero length."""
    geometry, length = state.ground, round(route_length(route), 6)
    lines: dict[float, dict[ObstacleLine, None]] = {}
    for distance, line in geometry.obstacles.crossings(route):
        if distance > 1e-6:
            lines.setdefault(round(distance, 6), {})[line] = None
    edges = [distance for distance, _ in geometry.layers.crossings(route)]
    for crater in state.craters:
        if crater.at:
            edges += chain(*stretches_within(route, crater.at, state.rules.blast.crater_radius))
    for cut in state.cuts:
        edges += chain(*stretches_within(route, cut, CUT_RADIUS))
    began, ground = 0.0, _current_terrain(state, route[0], geometry.site_at(route[0]))
    if not (edges or lines):
        return [TerrainStretch(began, length, ground)]
    marks = sorted({0.0, length, *lines, *[round(edge, 6) for edge in edges]})
    points = [*[point_along(route, (start + end) / 2) for start, end in pairwise(marks)], route[-1]]
    stretches: list[TerrainStretch] = []
    crossed: tuple[ObstacleLine, ...] = ()
    for start, point in zip(marks, points, strict=True):
        ahead = _current_terrain(state, point, geometry.site_at(point))
        if ahead != ground or start in lines:
            stretches.append(TerrainStretch(began, start, ground, crossed))
            began, ground, crossed = start, ahead, tuple(lines.pop(start, ()))
    return [*stretches, TerrainStretch(began, length, ground, crossed)]


def movement_type(state: State, model: Unit | Monster) -> MovementType:
    """Gives a model's column in the movement table. A fixed gun moved anyway counts as a heavy vehicle."""
    if isinstance(model, Monster):
        return state.species(model).moves_as
    return state.kind(model).moves_as or "heavy"


def terrain_effect(state: State, model: Unit | Monster, surface: Surface) -> Going:
    """OG-16: gives a surface's cost and dangers for a model, with the exceptions for monsters and marines."""
    movement = state.rules.movement
    effect = movement.terrain[surface][movement_type(state, model)]
    if isinstance(model, Monster):
        if surface == "crater":
            return Going(cost=state.species(model).crater_cost)
        if effect.risk == "none":
            return effect
        return effect.model_copy(update={"stops": False} if surface == "swamp" else {"risk": "none"})
    if surface == "water" and state.kind(model).is_marine:
        return effect.model_copy(update={"cost": movement.marine_water_cost})
    if effect.risk == "disabled" and not state.kind(model).is_vehicle:
        return effect.model_copy(update={"risk": "none"})
    return effect


def barrier_to(state: State, model: Unit | Monster, ground: PointTerrain) -> str | None:
    """OG-16: names the structure or the ground here that the model cannot be in, if there is one."""
    if ground.structure:
        return state.name(ground.structure)
    is_carried = isinstance(model, Unit) and (model.rides or state.kind(model).is_train)
    if is_carried or ground.is_road or not terrain_effect(state, model, ground.surface).is_barred:
        return None
    return {"crater": "a crater", "clear": "open ground"}.get(ground.surface, ground.surface)


def can_submerge(state: State, model: Unit | Monster) -> bool:
    return terrain_effect(state, model, "water").submerges


def with_submerged(model: ModelT, is_submerged: bool) -> ModelT:
    if model.travel.is_submerged == is_submerged:
        return model
    return replace(model, travel=replace(model.travel, is_submerged=is_submerged))


def with_depth_updated(state: State, model: ModelT) -> ModelT:
    """Submerges or surfaces a model to suit the ground where it is. One under a bridge stays under."""
    if model.at is None or not (model.travel.is_submerged or can_submerge(state, model)):
        return model
    ground = point_terrain(state, model.at)
    is_below = not ground.is_road or (ground.bridge is not None and model.travel.is_submerged)
    return with_submerged(model, ground.surface == "water" and is_below)
