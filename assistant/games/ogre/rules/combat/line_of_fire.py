"""Finds the terrain, if any, that blocks a laser or a monster's breath (OG-25, GZ-16)."""

import math
from collections.abc import Mapping
from itertools import pairwise

import shapely

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import TerrainStretch, terrain_along
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import Monster, State, Unit, owner_of
from assistant.geometry.plane import Point, toward

BLOCKING_TERRAIN = ("woods", "swamp", "town", "rubble")
# A laser sees out of this much of the terrain that it stands in: its own hex, in the board game.
OWN_COVER_RADIUS = 1.0


def breath_blocker(state: State, monster: Monster, target: str) -> str | None:
    """GZ-16: names what blocks a breath: ground two levels above both ends, a cliff or a ridge."""
    line = _terrain_to_target(state, monster.at, target)
    if line and _height_above_ends(line) >= 2:
        return "higher ground"
    for near, far in pairwise(line):
        step = far.ground.level - near.ground.level
        if far.ground.is_cliff and step >= 2 and far.ground.level - line[0].ground.level >= 2:
            return "a high cliff"
        if line[-1].end - far.start <= state.rules.house.cliff_shadow + 1e-9:
            if near.ground.is_cliff and step < 0:
                return "the cliff"
            if "ridge" in far.lines:
                return "the ridge"
    return None


def laser_blocker(
    state: State, laser: Unit, target: str, stated: Mapping[str, Terrain] | None = None
) -> str | None:
    """OG-25: names what blocks a laser. A tower, a level higher, sees over all cover but the target's."""
    is_tower = state.kind(laser).laser == "tower"
    cover = None if target in state.ground.outlines else map_facts.terrain_of(state, target, stated or {})
    if cover in BLOCKING_TERRAIN:
        return f"the {cover}"
    line = _terrain_to_target(state, laser.at, target)
    if line and _height_above_ends(line, own_height=is_tower) >= 1:
        return "higher ground"
    for stretch in () if is_tower else line:
        if "ridge" in stretch.lines:
            return "the ridge"
        if stretch.ground.surface in BLOCKING_TERRAIN and stretch.end > OWN_COVER_RADIUS:
            return f"the {stretch.ground.surface}"
    return None


def _height_above_ends(line: list[TerrainStretch], own_height: int = 0) -> int:
    """Gives how far the highest ground on the line stands above the higher of its ends."""
    ends = max(line[0].ground.level + own_height, line[-1].ground.level)
    return max(stretch.ground.level for stretch in line) - ends


def _terrain_to_target(state: State, start: Point | None, target: str) -> list[TerrainStretch]:
    """OG-2: lists the terrain on the line to a model's centre, or to the edge of a structure or block."""
    if start is None:
        return []
    if target in state.ground.outlines:
        x, y = shapely.shortest_line(shapely.Point(start), state.ground.outlines[target]).coords[1]
        return terrain_along(state, (start, toward(start, (x, y), max(0, math.dist(start, (x, y)) - 0.01))))
    end = state.model(owner_of(target)).at
    return terrain_along(state, (start, end)) if end else []
