"""Finds each side's set-up zone, and chooses starting positions for its models (GZ-31)."""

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
from assistant.games.ogre.rules.ogre_status import attack_strength
from assistant.games.ogre.rules.setup import deploy_slots
from assistant.games.ogre.rules.setup.deploy_slots import MONSTER_ROOM, PreferredSpot, assign_positions
from assistant.games.ogre.rules.setup.forces import fixed_units
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.geometry.outlines import edge_strip
from assistant.geometry.plane import Bounds, Point, rounded

# Units stand far enough apart that their labels do not overlap and that none shares spillover.
SPACING = (3.0, 2.0)
WAITING_SPACING = (4.0, 4.0)
# Units that have to stand outside their zone go further out rather than closer together than this.
OUTSIDE_ZONE_SPACING = (1.5, 1.25)
# A force that enters by its edge is lined up within this distance of it, to wait for its first move.
ENTRY_DEPTH = 3.0


@dataclass(frozen=True, slots=True)
class DeploymentPlan:
    """Where the tablet sets up each model. `spots` leaves out any that the whole board has no place for.

    `widening` is how far beyond its zone each side had to go, and `warnings` say what did not fit.
    """

    spots: dict[str, Point] = field(default_factory=dict)
    widening: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def zone_of(bounds: Bounds, side: Side) -> BaseGeometry:
    if side.enters != "set_up":
        return edge_strip(bounds, side.edge, ENTRY_DEPTH)
    if isinstance(side.zone, tuple):
        return shapely.Polygon(side.zone)
    return edge_strip(bounds, side.edge, side.zone)


def fixed_positions(state: State) -> dict[str, Point]:
    """Gives the positions of the models that the scenario itself places."""
    spots = {side.id: side.starts_at for side in state.scenario.sides}
    spots |= {unit.id: unit.at for unit in fixed_units(state.rules, state.scenario).values()}
    return {model: at for model, at in spots.items() if at}


def stands_on_the_map(state: State, model: Model) -> bool:
    """Tells whether a model needs a position. A monster that arrives later has one: its entry point."""
    return model.is_active and not (isinstance(model, Unit) and state.kind(model).is_off_board)


@dataclass(frozen=True, slots=True)
class PlanKey:
    """Wraps a state as a cache key, equal to any with the same board and models, wherever they stand."""

    key: tuple[object, ...]
    state: State = field(compare=False)


def plan_key(state: State) -> PlanKey:
    models = tuple((each.id, each.kind, each.side, each.is_active) for each in state.models.values())
    ground = (state.craters, *state.ruins.items(), *state.structure_points.items())
    return PlanKey((state.scenario.packed, state.rules.packed, models, ground), state)


def plan_deployment(state: State) -> DeploymentPlan:
    """Finds where the tablet deploys every model for people. It is cached, so callers must not change it."""
    return _cached_plan(plan_key(state))


@lru_cache(maxsize=8)
def _cached_plan(key: PlanKey) -> DeploymentPlan:
    state, plan = key.state, DeploymentPlan()
    _place_monsters_and_fixed(state, plan)
    goals = {
        side.id: _preferred_spots(state, side, units_to_deploy(state, side)) for side in state.scenario.sides
    }
    for side in (side for side in state.scenario.sides if goals[side.id]):
        for area, wanted in _areas_for(state, side, goals[side.id]):
            if wanted and not area.is_empty:
                plan.spots.update(assign_positions(state, side, area, wanted, plan.spots, SPACING))
    for side in state.scenario.sides:
        if left_over := [goal for goal in goals[side.id] if goal.unit.id not in plan.spots]:
            _place_outside_zone(state, side, left_over, plan)
    return plan


def forward_units(state: State, side: Side, units: Sequence[Unit]) -> list[str]:
    """OB-8: picks the fastest units to stand ahead of the rear zone, as far as the side's limit allows."""
    forward, spare = [], side.forward_limit.strength if side.forward_limit else 0
    for unit in sorted(units, key=lambda unit: -state.kind(unit).move) if spare else ():
        kind, strength = state.kind(unit), attack_strength(state.rules, unit)
        if 0 < strength <= spare and kind.move > state.rules.units["infantry"].move and not kind.is_ogre:
            forward.append(unit.id)
            spare -= strength
    return forward


def _areas_for(
    state: State, side: Side, goals: Sequence[PreferredSpot]
) -> Iterator[tuple[BaseGeometry, Sequence[PreferredSpot]]]:
    """OB-8: divides a side's units between its rear zone and the rest."""
    zone, limit = zone_of(state.bounds, side), side.forward_limit
    if limit is None:
        yield zone, goals
        return
    by_id, ahead = (
        {goal.unit.id: goal for goal in goals},
        forward_units(state, side, [goal.unit for goal in goals]),
    )
    forward = [by_id[unit]._replace(depth=limit.rear_zone + SPACING[1]) for unit in ahead]
    rear = [
        goal._replace(depth=limit.rear_zone * share_of_depth(state, goal.unit))
        for goal in goals
        if goal.unit.id not in ahead
    ]
    yield zone.intersection(edge_strip(state.bounds, side.edge, limit.rear_zone)), rear
    yield zone, forward


def waiting_positions(state: State) -> dict[str, Point]:
    """Lines the units up outside their zones to be dragged in, or anywhere if there is no room there."""
    deployed, board = plan_deployment(state).spots, _board(state)
    waiting = {side.id: units_to_deploy(state, side) for side in state.scenario.sides}
    unplaced = {unit.id for units in waiting.values() for unit in units}
    spots = {model: at for model, at in deployed.items() if model not in unplaced}
    for side in (side for side in state.scenario.sides if waiting[side.id]):
        zone = zone_of(state.bounds, side)
        first, _, _, far = deploy_slots.area_extent(state, side, zone)
        for area in (board.difference(zone.buffer(3, join_style="mitre")), board):
            goals = [PreferredSpot(unit, first, far) for unit in waiting[side.id] if unit.id not in spots]
            if goals and area.area > 1:
                spots |= assign_positions(state, side, area, goals, spots, WAITING_SPACING)
    return spots


def _board(state: State) -> BaseGeometry:
    return shapely.box(0, 0, state.bounds.width, state.bounds.height)


def units_to_deploy(state: State, side: Side) -> list[Unit]:
    given = fixed_positions(state)
    units = (unit for unit in state.units.values() if unit.side == side.id and unit.id not in given)
    return [unit for unit in units if stands_on_the_map(state, unit)]


def _place_monsters_and_fixed(state: State, plan: DeploymentPlan) -> None:
    models = {key: model for key, model in state.models.items() if stands_on_the_map(state, model)}
    given = {model: at for model, at in fixed_positions(state).items() if model in models}
    barred = {model: what for model, at in given.items() if (what := _barrier(state, models[model], at))}
    plan.spots.update({model: at for model, at in given.items() if model not in barred})
    for model, what in barred.items():
        _place_nearby(state, models[model], given[model], f"cannot start in {what}", plan)
    for monster in state.monsters.values():
        if monster.id in models and monster.id not in given:
            edge = state.scenario.side(monster.side).edge
            points = _points_on_edge(state, monster)
            if entry := next((at for at in points if has_room(state, monster, at, plan.spots)), None):
                plan.spots[monster.id] = entry
            else:
                _place_nearby(state, monster, points[0], f"has no place to stand on the {edge} edge", plan)


def _barrier(state: State, model: Model, at: Point) -> str | None:
    return barrier_to(state, model, point_terrain(state, at))


def _points_on_edge(state: State, monster: Monster) -> list[Point]:
    """Lists points on a monster's edge of the board, from its middle outward."""
    edge = state.scenario.side(monster.side).edge
    middle = state.bounds.length_of(edge) / 2
    offsets = sorted(range(-int(middle), int(middle) + 1), key=abs)
    return [rounded(state.bounds.point(edge, middle + offset)) for offset in offsets]


def has_room(state: State, model: Model, at: Point, taken: Mapping[str, Point]) -> bool:
    room = MONSTER_ROOM if isinstance(model, Monster) else 2 * map_facts.model_radius(state, model) + 0.25
    return not _barrier(state, model, at) and all(
        math.dist(at, spot) >= (max(room, MONSTER_ROOM) if other in state.monsters else room)
        for other, spot in taken.items()
    )


def _place_nearby(state: State, model: Model, wanted: Point, why: str, plan: DeploymentPlan) -> None:
    """Puts a model at the nearest legal place that is clear of structures and models, with a warning."""
    for at in points_around(state, wanted):
        near = state.ground.within(shapely.Point(at), map_facts.model_radius(state, model))
        if has_room(state, model, at, plan.spots) and not any(map(state.structure_points.get, near)):
            plan.spots[model.id] = at
            away = inches(math.dist(at, wanted))
            plan.warnings.append(say("{} {}, and is set up {} away.", state.name(model.id), why, away))
            return
    plan.warnings.append(f"{state.name(model.id)} {why} or anywhere else, and is left off the map.")


def points_around(state: State, centre: Point) -> Iterator[Point]:
    """Yields points of the board on wider and wider circles."""
    radius = 0.5
    while radius < math.hypot(state.bounds.width, state.bounds.height):
        for turn in range(32):
            angle = turn * math.tau / 32
            at = rounded((centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)))
            if state.bounds.holds(at):
                yield at
        radius += max(0.5, radius / 10)


def _preferred_spots(state: State, side: Side, units: Sequence[Unit]) -> list[PreferredSpot]:
    """Chooses each unit's ideal spot: in line with a fixed model or structure in its zone, or central."""
    zone = zone_of(state.bounds, side)
    first, last, near, far = deploy_slots.area_extent(state, side, zone)
    points = [*(model.at for model in side.fixed), *map(state.ground.centre_of, state.structure_points)]
    guarded = (state.bounds.along(side.edge, at) for at in points if shapely.intersects_xy(zone, *at))
    along = next(guarded, (first + last) / 2)
    return [PreferredSpot(unit, along, near + (far - near) * share_of_depth(state, unit)) for unit in units]


def share_of_depth(state: State, unit: Unit) -> float:
    """Gives how far forward in the zone a unit belongs: tanks in front, then infantry, then the unarmed."""
    kind = state.kind(unit)
    if not (kind.attack or kind.is_ogre):
        return 0.1
    if kind.is_infantry:
        return 0.42
    return 0.92 if kind.range <= 6 else 0.6


def _place_outside_zone(
    state: State, side: Side, goals: Sequence[PreferredSpot], plan: DeploymentPlan
) -> None:
    """Widens the zone until the units fit, keeping out of the enemy's zones while that is possible."""
    zone, board = zone_of(state.bounds, side), _board(state)
    enemies = {unit.side for unit in state.units.values() if not state.are_allies(unit.side, side.id)}
    theirs = shapely.union_all([zone_of(state.bounds, state.scenario.side(each)) for each in sorted(enemies)])
    spots: dict[str, Point] = {}
    width = 1.0
    while len(spots) < len(goals) and not zone.buffer(width / 1.5).covers(board):
        if (area := zone.buffer(width).intersection(board).difference(theirs)).area:
            spots = assign_positions(state, side, area, goals, plan.spots, SPACING, OUTSIDE_ZONE_SPACING)
        width *= 1.5
    if len(spots) < len(goals):
        spots = assign_positions(state, side, board, goals, plan.spots, SPACING)
    plan.spots.update(spots)
    if furthest := max((zone.distance(shapely.Point(at)) for at in spots.values()), default=0):
        plan.widening[side.id] = furthest
        outside = _describe_units(state, [goal.unit for goal in goals if goal.unit.id in spots])
        sentence = "{}: the set-up zone has no room on usable ground for {}. It is widened by {}."
        plan.warnings.append(say(sentence, side.name, outside, inches(furthest)))
    if unplaced := [goal.unit for goal in goals if goal.unit.id not in spots]:
        plan.warnings.append(
            f"{side.name}: the whole board has no room on usable ground for "
            f"{_describe_units(state, unplaced)}. Those are left off the map."
        )


def _describe_units(state: State, units: Sequence[Unit]) -> str:
    """Writes a phrase such as "7 units (4 × Heavy tank and 3 × Missile tank)"."""
    kinds = Counter(state.kind(unit).name for unit in units)
    return f"{counted(len(units), 'unit')} ({listed(f'{count} × {name}' for name, count in kinds.items())})"
