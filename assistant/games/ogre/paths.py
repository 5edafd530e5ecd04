"""Where a move on the map really ends: at its goal, at the board's edge, or at the first enemy touched."""

import math
from dataclasses import dataclass

import shapely

from assistant.games.ogre import facts
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.geometry.outlines import first_touch, placed, swept
from assistant.geometry.plane import Edge, Point, heading, rounded, stretches_within, toward

# A model halts this far past the first touch, so that it still touches once its position is rounded.
OVERLAP = 0.05


@dataclass(frozen=True, slots=True)
class Path:
    start: Point
    end: Point
    facing: float
    leaves_by: Edge | None = None

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)


def intended(state: State, model: Model, goal: Point) -> Path:
    """A model with no position just gets one. GZ-31: a monster's first move starts anywhere on his edge."""
    bounds = state.bounds
    start = model.at or bounds.clamp(goal)
    if isinstance(model, Monster) and model.at and not model.has_entered:
        start = bounds.nearest_on(state.scenario.side(model.side).edge, goal)
    facing = model.facing if start == goal else heading(start, goal)
    if bounds.holds(goal):
        return Path(start, rounded(goal), facing)
    edge, crossing = bounds.crossing(start, goal)
    return Path(start, rounded(crossing), facing, edge)


def until_contact(state: State, model: Model, path: Path) -> Path:
    """Enemies that it touched before setting out do not halt it again."""
    if not path.length:
        return path
    touches = [
        distance
        for enemy in state.enemies_of(model.side)
        if not facts.are_in_contact(state, model, enemy)
        and (distance := _touch_along(state, model, path, enemy)) is not None
    ]
    if not touches:
        return path
    return Path(path.start, rounded(toward(path.start, path.end, min(touches) + OVERLAP)), path.facing)


def _touch_along(state: State, model: Model, path: Path, enemy: Model) -> float | None:
    if enemy.at is None:
        return None
    route = (path.start, path.end)
    if isinstance(model, Unit) and isinstance(enemy, Unit):
        stretches = stretches_within(route, enemy.at, state.rules.house.overrun_radius)
        return stretches[0][0] if stretches else None
    if not stretches_within(route, enemy.at, facts.span(state, model) + facts.span(state, enemy)):
        return None
    leading = state.species(model).front if isinstance(model, Monster) else facts.shape_of(state, model)
    obstacle = placed(facts.shape_of(state, enemy), enemy.at, enemy.facing)
    return first_touch(placed(leading, path.start, path.facing), path.start, path.end, obstacle)


def blocks_trodden(state: State, monster: Monster, path: Path) -> list[str]:
    """GZ-2: along his path only the part ahead of his position touches; where he stops, all of him."""
    species = state.species(monster)
    along = swept(placed(species.front, path.start, path.facing), path.start, path.end)
    covered = shapely.GeometryCollection([along, placed(species.shape, path.end, path.facing)])
    return [block for block in state.ground.within(covered) if block in state.ground.town]
