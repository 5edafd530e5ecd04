"""Estimates, quickly and all at once, the places that a unit can get to in one move.

It only suggests places. The rules decide whether a move to one is legal, and where it really ends.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from assistant.games.ogre.bots.legal_moves import bearing, edge_points, model_position
from assistant.games.ogre.bots.pathfinding import FloatGrid
from assistant.games.ogre.rules.board.shapes import BoardGeometry
from assistant.games.ogre.rules.board.terrain import movement_type, point_terrains, terrain_effect
from assistant.games.ogre.rules.combat.attack import defence_of
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.terrain_costs import OBSTACLE_LINES, ObstacleLine
from assistant.games.ogre.rules.state import State, Unit
from assistant.geometry.plane import Bounds, Point

# The ground is sampled this many inches apart, along rays in this many directions.
STEP, DIRECTIONS = 1 / 3, 24
MAX_SAMPLES_ACROSS = 160
MAX_STEPS = 60
# A move ends at least this far short of the board's edge, or of a ridge or a stream that stops it.
CLEARANCE = 0.5

_AROUND = STEP * 0.7 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])

# What entering a piece of ground does to a move.
OPEN, HALTS_AT_EDGE, STOPS, BARRED = range(4)


@dataclass(frozen=True, slots=True)
class Places:
    """Points that a unit may end its move at. For each, `rays` numbers the straight line that leads there,
    `vias` says if that starts at the waypoint `via`, and the rest describe the unit as it would stand there.
    """

    points: FloatGrid
    rays: NDArray[np.intp]
    vias: NDArray[np.bool_]
    via: Point | None
    defence: FloatGrid
    can_fire: NDArray[np.bool_]
    is_grounded: NDArray[np.bool_]


class _SampledBoard:
    """A fine grid over the board. Each cell has a number, which finds a point like it among `samples`."""

    def __init__(self, ground: BoardGeometry, bounds: Bounds) -> None:
        self._cell = max(STEP, max(bounds.width, bounds.height) / MAX_SAMPLES_ACROSS)
        xs, ys = (
            np.arange(0, side + self._cell, self._cell).tolist() for side in (bounds.width, bounds.height)
        )
        points = [bounds.clamp((x, y)) for x in xs for y in ys]
        sites = ground.sites_at(points)
        samples = {id(site): point for site, point in zip(sites, points, strict=True)}
        numbers = {site: number for number, site in enumerate(samples)}
        self.samples = list(samples.values())
        self._cells = np.reshape([numbers[id(site)] for site in sites], (len(xs), len(ys)))
        self.lines = {line: _segments(ground, line) for line in OBSTACLE_LINES}
        self.tables: dict[Hashable, FloatGrid] = {}

    def pieces_at(self, points: FloatGrid) -> NDArray[np.intp]:
        cells = (points / self._cell + 0.5).astype(np.intp)
        across, down = self._cells.shape
        return np.take(self._cells, cells[..., 0] % across * down + cells[..., 1] % down)


def _segments(ground: BoardGeometry, line: ObstacleLine) -> FloatGrid:
    pairs = [pair for laid in ground.lines(line) for pair in pairwise(shapely.get_coordinates(laid))]
    return np.reshape(pairs, (-1, 2, 2))


_sampled_board = lru_cache(maxsize=8)(_SampledBoard)


def _ground_table(state: State, board: _SampledBoard, unit: Unit) -> FloatGrid:
    """Gives five rows, with a column for each piece of ground: the cost of an inch, what entering it does,
    whether it is a road, the unit's defence there, and whether it can fire from there.
    """
    standing = tuple(map(bool, state.structure_points.values()))
    key = (state.rules.packed, unit.kind, unit.squads, tuple(state.ruins.items()), standing)
    if key not in board.tables:
        if len(board.tables) > 500:
            board.tables.clear()
        kind, columns = state.kind(unit), {}
        terrains = point_terrains(replace(state, craters=(), cuts=()), board.samples)
        for each in set(terrains):
            going = terrain_effect(state, unit, each.surface)
            is_weak = each.bridge is not None and kind.size > state.ground.bridges[each.bridge].max_size
            is_barred = not each.is_road and (going.is_barred or going.risk != "none")
            entering = OPEN if each.is_road else STOPS if going.stops else HALTS_AT_EDGE * going.halts_at_edge
            is_swamped = (
                each.terrain == "water" and not kind.is_marine and (kind.is_infantry or going.submerges)
            )
            columns[each] = (
                state.rules.movement.road_cost if each.is_road else going.cost,
                BARRED if each.structure or is_weak or is_barred else entering,
                each.is_road,
                defence_of(state.rules, kind, unit.squads, each.terrain),
                not is_swamped,
            )
        board.tables[key] = np.array([columns[each] for each in terrains], dtype=float).T
    return board.tables[key]


def distances(points: FloatGrid, others: FloatGrid) -> FloatGrid:
    """Gives the distance from each of `points`, by row, to each of `others`, by column."""
    across, down = points[..., 0, None] - others[:, 0], points[..., 1, None] - others[:, 1]
    result: FloatGrid = np.sqrt(across * across + down * down)
    return result


def places_in_reach(state: State, unit: Unit, trail: Sequence[Point], foes: FloatGrid) -> Places:
    """Finds where the unit can go without meeting `foes`: straight, or by way of the bend in its `trail`.

    The first place is where it stands. A unit that enters by an edge may start from any point of it.
    """
    board, at = _sampled_board(state.ground, state.bounds), model_position(unit)
    table, left = _ground_table(state, board, unit), movement.move_left(state, unit)
    longest = left + state.rules.movement.road_bonus * state.kind(unit).gains_from_roads
    step = max(STEP, longest / MAX_STEPS)
    starts, angles, via = _rays(state, unit, trail if longest >= step else ())
    ways = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    along = np.arange(0, longest + 0.01, step)
    points = starts[:, None] + ways[:, None] * along[:, None]
    rate, entering, is_road = table[:3, board.pieces_at(points)]

    vias = (starts != starts[0]).any(axis=1) & (via is not None)
    spent = np.cumsum(rate, axis=1) * step - rate[:, :1] * step
    keeps_to_road = np.logical_and.accumulate(is_road > 0, axis=1)
    if via:  # The second ray leads to the waypoint.
        there = min(len(along) - 1, math.ceil(math.dist(at, via) / step))
        spent[vias] += spent[1, there] * math.dist(at, via) / along[there]
        keeps_to_road[vias] &= keeps_to_road[1, there]
    allowed = np.where(keeps_to_road, longest, left) + 0.01
    is_open = (spent <= allowed) | (along <= state.rules.movement.least_move) & ~vias[:, None]

    is_new = np.diff(entering, axis=1, prepend=entering[:, :1]) != 0
    if unit.enters_by:
        is_new[:, 0] = entering[:, 0] == BARRED
    is_shore = is_new & ((entering == HALTS_AT_EDGE) | (np.roll(entering, 1, axis=1) == HALTS_AT_EDGE))
    is_open &= ~(is_new & (entering == BARRED)) & ~(is_shore & (spent > state.rules.movement.bank_depth))
    is_grounded = np.logical_or.accumulate(is_new & (entering == STOPS), axis=1)
    is_open &= np.cumsum(is_grounded, axis=1) * step <= state.rules.movement.stop_depth
    is_open &= along <= _distance_to_lines(state, board, unit, starts, ways)[:, None]
    near = foes if unit.enters_by else foes[np.hypot(*(foes - at).T) < longest + 2]
    if len(near):
        is_open[:, 1:] &= distances(points[:, 1:], near).min(axis=-1) > state.rules.house.overrun_radius + 0.1
    is_open = np.logical_and.accumulate(is_open, axis=1)
    if via:
        is_open[vias] &= is_open[1, there - 1]

    size = np.array([state.bounds.width, state.bounds.height])
    is_open &= ((points >= CLEARANCE) & (points <= size - CLEARANCE)).all(axis=-1)
    # Every other sample is enough, with the last of each ray.
    is_open[:, 1:-1:2] &= ~is_open[:, 2::2]
    is_open[:, 0] = False
    is_open[0, 0], points[0, 0] = True, at
    rays, ends = np.nonzero(is_open)[0], points[is_open]
    # The grid blurs the edge of any cover, so a place has only what the ground all round it gives.
    defence, can_fire = table[3:, board.pieces_at(ends[:, None] + _AROUND)].min(axis=-1)
    return Places(ends, rays, vias[rays], via, defence, can_fire > 0, is_grounded[is_open])


def _rays(state: State, unit: Unit, trail: Sequence[Point]) -> tuple[FloatGrid, FloatGrid, Point | None]:
    """Gives the starts and the angles of the straight lines to look along, and any waypoint."""
    if edge := unit.enters_by:
        starts = edge_points(state, edge)
        inward = bearing(state.bounds.point(edge, 0), state.bounds.point(edge, 0, 1))
        return np.array(starts), np.full(len(starts), inward), None
    at = model_position(unit)
    via = _bend_in(at, trail)
    aims = [trail[-1], *filter(None, [via]), *trail[2:-1:2]] if trail else []
    angles = [bearing(at, aim) for aim in aims] + [turn * math.tau / DIRECTIONS for turn in range(DIRECTIONS)]
    onward = [bearing(via, aim) for aim in trail[trail.index(via) + 1 :]] if via else []
    return np.array([at] * len(angles) + [via] * len(onward)), np.array(angles + onward), via


def _bend_in(at: Point, trail: Sequence[Point]) -> Point | None:
    """Finds the point at which a trail is furthest from a straight line, if it is far enough to matter."""

    def detour(point: Point) -> float:
        return math.dist(at, point) + math.dist(point, trail[-1]) - math.dist(at, trail[-1])

    bend = max(trail[:-1], key=detour, default=None)
    return bend if bend and bend != at and detour(bend) > 0.05 else None


def _distance_to_lines(
    state: State, board: _SampledBoard, unit: Unit, starts: FloatGrid, ways: FloatGrid
) -> FloatGrid:
    """Gives how far along each ray the unit can go before a ridge or a stream stops it."""
    limits = np.full(len(starts), np.inf)
    for line, segments in board.lines.items():
        crossing = state.rules.movement.lines[line][movement_type(state, unit)]
        if crossing == "free" or not len(segments):
            continue
        side, gap = segments[:, 1] - segments[:, 0], segments[:, 0] - starts[:, None]
        turn = ways[:, :1] * side[:, 1] - ways[:, 1:] * side[:, 0] + 1e-12
        along = (gap[..., 0] * side[:, 1] - gap[..., 1] * side[:, 0]) / turn
        share = (gap[..., 0] * ways[:, 1:] - gap[..., 1] * ways[:, :1]) / turn
        free = state.rules.movement.bank_depth if crossing == "wait" else 0
        is_met = (along > free) & (share > -0.02) & (share < 1.02)
        if is_met.any():
            crossed = starts[:, None] + ways[:, None] * np.where(is_met, along, 0)[..., None]
            is_met &= _ground_table(state, board, unit)[2, board.pieces_at(crossed)] == 0
            limits = np.minimum(limits, np.where(is_met, along - CLEARANCE, np.inf).min(axis=1))
    return limits.clip(0)
