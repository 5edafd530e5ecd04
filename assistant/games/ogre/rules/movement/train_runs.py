"""OB-16, OB-17: plans a train's run along the rails of the map, as far as the first thing on the line."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from assistant.engine.objections import Objection
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.rails import ON_THE_RAILS, Track, track_under
from assistant.games.ogre.rules.board.terrain import CUT_RADIUS, terrain_along
from assistant.games.ogre.rules.common_objections import phase_move
from assistant.games.ogre.rules.movement.train_speed import distance_owed, reversing_objections
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.geometry.plane import EDGES, Edge, Point, heading, rounded_length

# A unit is on the line if its centre is within this many inches of the rails.
ON_THE_LINE = 0.5


@dataclass(frozen=True, slots=True)
class TrainRun:
    """A train's move, with the route of each half. It ends early at `enemies`, a cut or the board's edge."""

    front: str
    routes: dict[str, tuple[Point, ...]]
    length: float
    reverses: bool = False
    enemies: tuple[str, ...] = ()
    is_derailed: bool = False
    leaves_by: Edge | None = None

    def objections(self, state: State) -> Iterator[Objection]:
        if self.reverses:
            yield from reversing_objections(state, state.units[self.front])


def _track_of(state: State, half: Unit, goal: Point | None = None) -> Track:
    """Finds the track under a half that is on the map, running the way that its train points."""
    front, rear = (state.halves_left(half)[end].at for end in (0, -1))
    direction = heading(rear, front) if front and rear and front != rear else half.facing
    return track_under(state.ground.rails, state.bounds, half.at or (0, 0), direction, goal)


def point_ahead(state: State, half: Unit, distance: float) -> Point:
    """Gives the goal that runs a half of a train this far. A bot moves a train by sending `move` with it."""
    track = _track_of(state, half)
    return track.point(track.along(half.at or (0, 0)) + distance)


def plan_run(state: State, half: Unit, goal: Point, *, stays_legal: bool = False) -> TrainRun:
    """Plans the run that takes one half as near to the goal as the train's speed allows.

    With `stays_legal`, a train that may not reverse goes forward instead.
    """
    track, halves, at = _track_of(state, half, goal), state.halves_left(half), half.at or goal
    reverses = track.along(goal) < track.along(at) - map_facts.MEASURE_MARGIN
    if reverses := reverses and not (stays_legal and any(reversing_objections(state, half))):
        track, halves = track.reversed(), halves[::-1]
    spacing = state.rules.trains.half_length
    front = track.along(at) + spacing * [each.id for each in halves].index(half.id)
    behind = front - spacing * (len(halves) - 1)
    wanted = track.along(goal) - track.along(at)
    if (
        track.along(goal) > track.length - 0.01
    ):  # The rear cannot reach the very end, but it can be sent there.
        wanted = max(wanted, track.length - front)
    most = (phase_move(state, half) or current_move(state.rules, half)) - half.moved
    length = max(0, min(max(wanted, distance_owed(state, half)), most, track.length - front))
    met = [
        (max(0, along - spacing / 2 - front), enemy)
        for along, enemy in _obstacles(state, half, track, behind)
    ]
    first = min((distance for distance, _ in met), default=math.inf)
    struck = [enemy for distance, enemy in met if distance <= first + ON_THE_LINE] if first < length else []
    length = rounded_length(min(length, first))
    is_at_end = not struck and front + length > track.length - 0.01 and (length > 0 or most > 0)
    edge = _edge_at(state, track.points[-1]) if is_at_end else None
    starts = {each.id: front - spacing * place for place, each in enumerate(halves)}
    return TrainRun(
        halves[0].id,
        {key: track.part(start, start + length) for key, start in starts.items()},
        length,
        reverses,
        tuple(filter(None, struck)),
        None in struck or (is_at_end and not edge and _overshoots_end(state, half, track, length)),
        edge,
    )


def _edge_at(state: State, end: Point) -> Edge | None:
    return next((edge for edge in EDGES if state.bounds.depth(edge, end) <= ON_THE_RAILS), None)


def _overshoots_end(state: State, half: Unit, track: Track, length: float) -> bool:
    """Tells whether a train is too fast to stop where its track ends, with no other line to go on by."""
    end = shapely.Point(track.points[-1])
    lines_there = sum(line.distance(end) <= ON_THE_RAILS for line in state.ground.rails)
    return lines_there < 2 and distance_owed(state, half) > length + map_facts.MEASURE_MARGIN


def _obstacles(state: State, half: Unit, track: Track, behind: float) -> Iterator[tuple[float, str | None]]:
    """Yields how far along the track each enemy on the line is, and each cut with None, from `behind` on."""
    line = track.line
    wrecks = [
        unit.at for unit in state.units.values() if unit.is_hulk and unit.at and state.is_train(unit.id)
    ]
    for cut in (*state.cuts, *wrecks):
        if line.distance(shapely.Point(cut)) <= CUT_RADIUS and track.along(cut) > behind:
            yield track.along(cut), None
    for stretch in terrain_along(state, track.points) if state.craters or state.ruins else ():
        middle = track.point((stretch.start + stretch.end) / 2)
        is_cratered = any(
            each.at and math.dist(each.at, middle) <= state.rules.blast.crater_radius
            for each in state.craters
        )
        is_ruined = any(block.id in state.ruins for block in state.ground.site_at(middle).blocks)
        if (is_cratered or is_ruined) and stretch.end > behind:
            yield stretch.start, None
    for enemy in state.enemies_of(half.side):
        if enemy.at is None or (isinstance(enemy, Unit) and enemy.rides):
            continue
        shape = (isinstance(enemy, Monster) and map_facts.footprint(state, enemy)) or shapely.Point(enemy.at)
        if line.distance(shape) <= ON_THE_LINE and track.along(enemy.at) > behind:
            yield track.along(enemy.at), enemy.id
