"""Where each side may set up, and where the tablet puts its models (GZ-31)."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.formatting import counted, listed
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import barrier_to, point_terrain
from assistant.games.ogre.rules.setup.deploy_slots import (
    MONSTER_ROOM,
    PreferredSpot,
    area_extent,
    assign_positions,
)
from assistant.games.ogre.rules.setup.forces import fixed_units
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.geometry.outlines import edge_strip
from assistant.geometry.plane import Bounds, Point, rounded

# Far enough apart that labels do not overlap on a whole-board map, and that nothing shares spillover.
SPACING = (3.0, 2.0)
WAITING_SPACING = (4.0, 4.0)
# Units that have to stand outside their zone go further out rather than closer together than this.
OUTSIDE_ZONE_SPACING = (1.5, 1.25)


@dataclass(frozen=True, slots=True)
class DeploymentPlan:
    """`spots` leaves out any model that the whole board has no place for. `widening` is how far beyond
    its zone each side had to go, and `warnings` tell the players of all that did not fit.
    """

    spots: dict[str, Point] = field(default_factory=dict)
    widening: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def zone_of(bounds: Bounds, side: Side) -> BaseGeometry:
    return (
        shapely.Polygon(side.zone)
        if isinstance(side.zone, tuple)
        else edge_strip(bounds, side.edge, side.zone)
    )


def fixed_positions(state: State) -> dict[str, Point]:
    """Of the models that the scenario itself places."""
    spots = {side.id: side.starts_at for side in state.scenario.sides}
    spots |= {unit.id: unit.at for unit in fixed_units(state.rules, state.scenario).values()}
    return {model: at for model, at in spots.items() if at}


def stands_on_the_map(state: State, model: Model) -> bool:
    """A monster that has yet to arrive has a place too, from which he will enter."""
    return model.is_active and not (isinstance(model, Unit) and state.kind(model).is_off_board)


@dataclass(frozen=True, slots=True)
class _Forces:
    """A state that is equal to any other with the same board and models, wherever they stand."""

    key: tuple[object, ...]
    state: State = field(compare=False)


def plan_deployment(state: State) -> DeploymentPlan:
    """Where the tablet deploys every model. The answer is kept, so it must not be changed."""
    models = tuple((each.id, each.kind, each.side, each.is_active) for each in state.models.values())
    ground = (state.craters, *state.ruins.items(), *state.structure_points.items())
    return _layout_of(_Forces((state.scenario.packed, state.rules.packed, models, ground), state))


@lru_cache(maxsize=8)
def _layout_of(forces: _Forces) -> DeploymentPlan:
    state, layout = forces.state, DeploymentPlan()
    _place_monsters_and_fixed(state, layout)
    goals = {side.id: _ranks(state, side, _to_deploy(state, side)) for side in state.scenario.sides}
    for side in (side for side in state.scenario.sides if goals[side.id]):
        layout.spots.update(
            assign_positions(state, side, zone_of(state.bounds, side), goals[side.id], layout.spots, SPACING)
        )
    for side in state.scenario.sides:
        if left_over := [goal for goal in goals[side.id] if goal.unit.id not in layout.spots]:
            _overflow(state, side, left_over, layout)
    return layout


def waiting_positions(state: State) -> dict[str, Point]:
    """The units wait outside their zones to be dragged in, or anywhere if there is no room there."""
    deployed, board = plan_deployment(state).spots, _board(state)
    waiting = {side.id: _to_deploy(state, side) for side in state.scenario.sides}
    unplaced = {unit.id for units in waiting.values() for unit in units}
    spots = {model: at for model, at in deployed.items() if model not in unplaced}
    for side in (side for side in state.scenario.sides if waiting[side.id]):
        zone = zone_of(state.bounds, side)
        first, _, _, far = area_extent(state, side, zone)
        for area in (board.difference(zone.buffer(3, join_style="mitre")), board):
            goals = [PreferredSpot(unit, first, far) for unit in waiting[side.id] if unit.id not in spots]
            if goals and area.area > 1:
                spots |= assign_positions(state, side, area, goals, spots, WAITING_SPACING)
    return spots


def _board(state: State) -> BaseGeometry:
    return shapely.box(0, 0, state.bounds.width, state.bounds.height)


def _to_deploy(state: State, side: Side) -> list[Unit]:
    given = fixed_positions(state)
    units = (unit for unit in state.units.values() if unit.side == side.id and unit.id not in given)
    return [unit for unit in units if stands_on_the_map(state, unit)]


def _place_monsters_and_fixed(state: State, layout: DeploymentPlan) -> None:
    models = {key: model for key, model in state.models.items() if stands_on_the_map(state, model)}
    given = {model: at for model, at in fixed_positions(state).items() if model in models}
    barred = {model: what for model, at in given.items() if (what := _barrier(state, models[model], at))}
    layout.spots.update({model: at for model, at in given.items() if model not in barred})
    for model, what in barred.items():
        _shift(state, models[model], given[model], f"cannot start in {what}", layout)
    for monster in state.monsters.values():
        if monster.id in models and monster.id not in given:
            edge = state.scenario.side(monster.side).edge
            points = _along_his_edge(state, monster)
            if entry := next((at for at in points if _has_room(state, monster, at, layout.spots)), None):
                layout.spots[monster.id] = entry
            else:
                _shift(state, monster, points[0], f"has no place to stand on the {edge} edge", layout)


def _barrier(state: State, model: Model, at: Point) -> str | None:
    return barrier_to(state, model, point_terrain(state, at))


def _along_his_edge(state: State, monster: Monster) -> list[Point]:
    """From the middle outward."""
    edge = state.scenario.side(monster.side).edge
    middle = state.bounds.length_of(edge) / 2
    offsets = sorted(range(-int(middle), int(middle) + 1), key=abs)
    return [rounded(state.bounds.point(edge, middle + offset)) for offset in offsets]


def _has_room(state: State, model: Model, at: Point, taken: Mapping[str, Point]) -> bool:
    room = MONSTER_ROOM if isinstance(model, Monster) else 2 * map_facts.model_radius(state, model) + 0.25
    return not _barrier(state, model, at) and all(
        math.dist(at, spot) >= (max(room, MONSTER_ROOM) if other in state.monsters else room)
        for other, spot in taken.items()
    )


def _shift(state: State, model: Model, wanted: Point, why: str, layout: DeploymentPlan) -> None:
    """Puts a model at the nearest place that is legal, clear of walls and its own, and says so."""
    for at in _outward_from(state, wanted):
        near = state.ground.within(shapely.Point(at), map_facts.model_radius(state, model))
        if _has_room(state, model, at, layout.spots) and not any(map(state.structure_points.get, near)):
            layout.spots[model.id] = at
            away = inches(math.dist(at, wanted))
            layout.warnings.append(say("{} {}, and is set up {} away.", state.name(model.id), why, away))
            return
    layout.warnings.append(f"{state.name(model.id)} {why} or anywhere else, and is left off the map.")


def _outward_from(state: State, centre: Point) -> Iterator[Point]:
    """Points of the board on wider and wider circles."""
    radius = 0.5
    while radius < math.hypot(state.bounds.width, state.bounds.height):
        for turn in range(32):
            angle = turn * math.tau / 32
            at = rounded((centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)))
            if state.bounds.holds(at):
                yield at
        radius += max(0.5, radius / 10)


def _ranks(state: State, side: Side, units: Sequence[Unit]) -> list[PreferredSpot]:
    """In ranks before what the side guards: a fixed model or a structure in its zone, or else the middle."""
    zone = zone_of(state.bounds, side)
    first, last, near, far = area_extent(state, side, zone)
    wards = [*(model.at for model in side.fixed), *map(state.ground.centre_of, state.structure_points)]
    guarded = (state.bounds.along(side.edge, at) for at in wards if shapely.intersects_xy(zone, *at))
    along = next(guarded, (first + last) / 2)
    return [PreferredSpot(unit, along, near + (far - near) * _place_in_line(state, unit)) for unit in units]


def _place_in_line(state: State, unit: Unit) -> float:
    """How far forward in the zone a unit belongs: tanks in front, infantry in town, the unarmed behind."""
    kind = state.kind(unit)
    if not (kind.attack or kind.is_ogre):
        return 0.1
    if kind.is_infantry:
        return 0.42
    return 0.92 if kind.range <= 6 else 0.6


def _overflow(state: State, side: Side, goals: Sequence[PreferredSpot], layout: DeploymentPlan) -> None:
    """Widens the zone until the units fit, keeping out of the enemy's zones while that is possible."""
    zone, board = zone_of(state.bounds, side), _board(state)
    enemies = {unit.side for unit in state.units.values() if not state.are_allies(unit.side, side.id)}
    theirs = shapely.union_all([zone_of(state.bounds, state.scenario.side(each)) for each in sorted(enemies)])
    spots: dict[str, Point] = {}
    width = 1.0
    while len(spots) < len(goals) and not zone.buffer(width / 1.5).covers(board):
        if (area := zone.buffer(width).intersection(board).difference(theirs)).area:
            spots = assign_positions(state, side, area, goals, layout.spots, SPACING, OUTSIDE_ZONE_SPACING)
        width *= 1.5
    if len(spots) < len(goals):
        spots = assign_positions(state, side, board, goals, layout.spots, SPACING)
    layout.spots.update(spots)
    if furthest := max((zone.distance(shapely.Point(at)) for at in spots.values()), default=0):
        layout.widening[side.id] = furthest
        outside = _described(state, [goal.unit for goal in goals if goal.unit.id in spots])
        sentence = "{}: the set-up zone has no room on usable ground for {}. It is widened by {}."
        layout.warnings.append(say(sentence, side.name, outside, inches(furthest)))
    if homeless := [goal.unit for goal in goals if goal.unit.id not in spots]:
        layout.warnings.append(
            f"{side.name}: the whole board has no room on usable ground for "
            f"{_described(state, homeless)}. Those are left off the map."
        )


def _described(state: State, units: Sequence[Unit]) -> str:
    """Such as "7 units (4 × Heavy tank and 3 × Missile tank)"."""
    kinds = Counter(state.kind(unit).name for unit in units)
    return f"{counted(len(units), 'unit')} ({listed(f'{count} × {name}' for name, count in kinds.items())})"
