"""The ground at a point or along a route, as the game has left it (OG-16 to OG-18, OG-23)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from assistant.games.ogre.board import Structure
from assistant.games.ogre.gaits import SURFACES, Gait, Going, Line, Surface
from assistant.games.ogre.ground import Block, Hill
from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.state import Monster, State, Unit
from assistant.geometry.plane import Point, point_along, route_length, stretches_within

ModelT = TypeVar("ModelT", bound=Unit | Monster)


@dataclass(frozen=True, slots=True)
class Footing:
    """`surface` lies under any road. `is_cliff` is said of the hill's edge. A `bridge` is a standing one."""

    surface: Surface = "clear"
    level: int = 0
    is_cliff: bool = False
    is_road: bool = False
    bridge: str | None = None

    @property
    def terrain(self) -> Terrain:
        """What it counts as in combat."""
        return (
            "clear"
            if self.surface == "crater" or (self.surface == "water" and self.is_road)
            else self.surface
        )


@dataclass(frozen=True, slots=True)
class Stretch:
    """Even ground between two distances along a route. `lines` are crossed at its start."""

    start: float
    end: float
    footing: Footing
    lines: tuple[Line, ...] = ()


def terrain_at(state: State, point: Point) -> Terrain:
    return footing_at(state, point).terrain


def craters_at(state: State, point: Point) -> tuple[int, ...]:
    radius = state.rules.blast.crater_radius
    return tuple(
        number
        for number, crater in enumerate(state.craters)
        if crater.at is not None and math.dist(crater.at, point) <= radius + 1e-9
    )


def footing_at(state: State, point: Point) -> Footing:
    return footings_at(state, [point])[0]


def footings_at(state: State, points: Sequence[Point]) -> list[Footing]:
    layers = state.ground.layers.under(points)
    return [_footing(state, point, under) for point, under in zip(points, layers, strict=True)]


def _footing(state: State, point: Point, under: Sequence[str | Hill | Block | Structure]) -> Footing:
    hill = next((layer for layer in reversed(under) if isinstance(layer, Hill)), None)
    level, is_cliff = (hill.level, hill.is_cliff) if hill else (0, False)
    if craters_at(state, point):
        return Footing("crater", level, is_cliff)
    surface: Surface = next(
        (kind for layer in reversed(under) for kind in SURFACES if layer == kind), "clear"
    )
    blocks = [layer for layer in under if isinstance(layer, Block)]
    standing = [block for block in blocks if state.ruins.get(block.id) != "rubble"]
    is_wrecked = any(isinstance(layer, Structure) and not state.structure_points[layer.id] for layer in under)
    is_ruined = len(standing) < len(blocks) and not any(block.kind == "town" for block in standing)
    if surface != "water" and (is_wrecked or is_ruined):
        surface = "rubble"
    bridge = next((block.id for block in standing if block.kind == "bridge"), None)
    is_cut = is_wrecked or any(block.id in state.ruins for block in blocks)
    return Footing(surface, level, is_cliff, bridge is not None or ("road" in under and not is_cut), bridge)


def survey(state: State, route: Sequence[Point]) -> list[Stretch]:
    """The first and last stretches may have no length: they are the ground at the route's very ends."""
    ground, length = state.ground, round(route_length(route), 6)
    lines: dict[float, dict[Line, None]] = {}
    for distance, line in ground.obstacles.crossings(route):
        if distance > 1e-6:
            lines.setdefault(round(distance, 6), {})[line] = None
    edges = [distance for distance, _ in ground.layers.crossings(route)]
    for crater in state.craters:
        for inside in (
            stretches_within(route, crater.at, state.rules.blast.crater_radius) if crater.at else ()
        ):
            edges += inside
    marks = [0.0, *sorted({0.0, length, *lines, *(round(edge, 6) for edge in edges)}), length]
    spans = list(pairwise(marks))
    middles = [point_along(route, (start + end) / 2) for start, end in spans[1:-1]]
    stretches: list[Stretch] = []
    for (start, end), footing in zip(spans, footings_at(state, [route[0], *middles, route[-1]]), strict=True):
        crossed = tuple(lines.pop(start, ()))
        if stretches and stretches[-1].footing == footing and not crossed:
            stretches[-1] = replace(stretches[-1], end=end)
        else:
            stretches.append(Stretch(start, end, footing, crossed))
    return stretches


def gait_of(state: State, model: Unit | Monster) -> Gait:
    """A gun that is moved against the rules goes as a heavy vehicle."""
    if isinstance(model, Monster):
        return state.species(model).moves_as
    return state.kind(model).moves_as or "heavy"


def going_in(state: State, model: Unit | Monster, surface: Surface) -> Going:
    """OG-16. Terrain disables no Ogre or monster, and a monster's swamp roll takes the place of a stop."""
    movement = state.rules.movement
    going = movement.terrain[surface][gait_of(state, model)]
    if isinstance(model, Monster):
        if surface == "crater":
            return Going(cost=state.species(model).crater_cost)
        if going.risk == "none":
            return going
        return going.model_copy(update={"stops": False} if surface == "swamp" else {"risk": "none"})
    if surface == "water" and state.kind(model).is_marine:
        return going.model_copy(update={"cost": movement.marine_water_cost})
    if going.risk == "disabled" and not state.kind(model).is_vehicle:
        return going.model_copy(update={"risk": "none"})
    return going


def can_submerge(state: State, model: Unit | Monster) -> bool:
    return going_in(state, model, "water").submerges


def with_depth(model: ModelT, is_submerged: bool) -> ModelT:
    if model.travel.is_submerged == is_submerged:
        return model
    return replace(model, travel=replace(model.travel, is_submerged=is_submerged))


def at_its_depth(state: State, model: ModelT) -> ModelT:
    """Submerged or not, as the ground where it stands has it. One that is under a bridge stays under."""
    if model.at is None or not (model.travel.is_submerged or can_submerge(state, model)):
        return model
    footing = footing_at(state, model.at)
    is_below = not footing.is_road or (footing.bridge is not None and model.travel.is_submerged)
    return with_depth(model, footing.surface == "water" and is_below)
