"""Works out the Move that a route costs a model, and what the terrain does to it on the way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from assistant.engine.formatting import counted
from assistant.games.ogre.rules import common_objections
from assistant.games.ogre.rules.board import terrain
from assistant.games.ogre.rules.board.terrain import PointTerrain, TerrainStretch, terrain_effect
from assistant.games.ogre.rules.movement.terrain_costs import ObstacleLine, Surface
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.geometry.plane import Point, rounded_length, route_length

LegSurface = Surface | Literal["road"]
# A model halts this far to one side of an edge, so that it is still there once its position is rounded.
GAP = 0.05


class Leg(NamedTuple):
    """A part of a route on one surface. `rate` is Move per inch, and `climb` is Move paid at its start."""

    start: float
    end: float
    way: LegSurface
    rate: float
    climb: float = 0

    @property
    def length(self) -> float:
        return self.end - self.start


@dataclass(frozen=True, slots=True)
class TerrainEvent:
    """Something that happens `at` a distance along a route, and may end the move at `ends_at`.

    `what` is the terrain, line or bridge met or, for "barred", the forbidden act, such as "cross the ridge".
    """

    kind: Literal["barred", "wait", "stop", "risk", "fall", "break"]
    at: float
    what: str
    ends_at: float
    rule: str = "OG-16"
    levels: int = 0
    top: int = 0


@dataclass(frozen=True, slots=True)
class CostedRoute:
    legs: tuple[Leg, ...] = ()
    events: tuple[TerrainEvent, ...] = ()

    @property
    def cost(self) -> float:
        return rounded_length(sum([climb + (end - start) * rate for start, end, _, rate, climb in self.legs]))

    def events_of(self, *kinds: str) -> list[TerrainEvent]:
        return [event for event in self.events if event.kind in kinds] if self.events else []


def cost_route(state: State, model: Model, route: Sequence[Point]) -> CostedRoute:
    """Works out a route's cost in Move and its terrain events. Impassable ground is still given a cost."""
    if state.is_train(model.id):  # OB-16: the ground under the rails costs a train nothing.
        return CostedRoute((Leg(0, route_length(route), "clear", 1),))
    is_put_there = model.at is None or state.entry_edge(model)
    events: list[TerrainEvent] = []
    if is_put_there and (barrier := terrain.barrier_to(state, model, terrain.point_terrain(state, route[0]))):
        events.append(TerrainEvent("barred", 0, f"enter {barrier}", 0))
    if len(set(route)) < 2:
        return CostedRoute((), tuple(events))
    stretches = terrain.terrain_along(state, route)
    ground = stretches[0].ground
    way = _surface_used(ground, model.travel.is_submerged)
    legs: list[Leg] = []
    entered: list[int] = []
    for stretch in stretches:
        before, ground = ground, stretch.ground
        last_way, way = way, _surface_used(ground, way == "water")
        if stretch.end == 0:
            continue
        if ground.structure and ground.structure != before.structure:
            wall = f"enter {state.name(ground.structure)}"
            events.append(TerrainEvent("barred", stretch.start, wall, _just_before(stretch.start)))
        if stretch.lines and way != "road":
            events += _line_events(state, model, stretch)
        is_shore = way != last_way and "water" in (way, last_way)
        if is_shore and terrain_effect(state, model, "water").halts_at_edge:
            events += _wait_at_bank(state, model, stretch.start, "the water’s edge")
        if way == "road" and ground.bridge:
            events += _bridge_events(state, model, stretch, ground.bridge)
        climb = 0.0
        if before.level != ground.level:
            climb, on_the_hill = _climb_or_fall(state, model, before, stretch, way)
            events += on_the_hill
        if way != last_way:
            entered.append(len(legs))
        rate = state.rules.movement.road_cost if way == "road" else terrain_effect(state, model, way).cost
        if legs and way == last_way and not climb:
            legs[-1] = legs[-1]._replace(end=stretch.end)
        else:
            legs.append(Leg(stretch.start, stretch.end, way, rate, climb))
    if entered or isinstance(model, Monster):
        events += _entry_events(state, model, legs, entered)
    return CostedRoute(tuple(legs), tuple(sorted(events, key=lambda event: event.at)) if events else ())


def _surface_used(ground: PointTerrain, comes_by_water: bool) -> LegSurface:
    """Gives the surface that a model travels on here. One that comes by water passes under a bridge."""
    is_under = comes_by_water and ground.bridge is not None and ground.surface == "water"
    return "road" if ground.is_road and not is_under else ground.surface


def _just_before(distance: float) -> float:
    return max(0, distance - GAP)


def _wait_at_bank(state: State, model: Model, at: float, what: str) -> Iterator[TerrainEvent]:
    """Halts a model at a bank, unless it began the phase there."""
    if model.moved + at > state.rules.movement.bank_depth:
        yield TerrainEvent("wait", at, what, _just_before(at))


def _cross_line(
    state: State, model: Model, at: float, line: ObstacleLine, what: str, rule: str
) -> Iterator[TerrainEvent]:
    crossing = state.rules.movement.lines[line][terrain.movement_type(state, model)]
    if crossing == "no":
        yield TerrainEvent("barred", at, f"cross {what}", _just_before(at), rule)
    elif crossing == "wait":
        yield from _wait_at_bank(state, model, at, what)


def _line_events(state: State, model: Model, stretch: TerrainStretch) -> Iterator[TerrainEvent]:
    for line in stretch.lines:
        if line == "ridge" or stretch.ground.surface != "water":
            yield from _cross_line(state, model, stretch.start, line, f"the {line}", "OG-16")


def _bridge_events(
    state: State, model: Model, stretch: TerrainStretch, bridge_id: str
) -> Iterator[TerrainEvent]:
    """OG-24: breaks a bridge under too large a model, once it is over any water that is drawn there."""
    bridge = state.ground.bridges[bridge_id]
    is_ashore = stretch.ground.surface != "water" and bridge_id in state.ground.bridges_over_water
    if state.size_of(model) > bridge.max_size and not is_ashore:
        yield TerrainEvent("break", stretch.start, bridge_id, min(stretch.start + GAP, stretch.end), "OG-24")


def _climb_or_fall(
    state: State, model: Model, before: PointTerrain, stretch: TerrainStretch, way: LegSurface
) -> tuple[float, list[TerrainEvent]]:
    """OG-18, GZ-25, GZ-26: gives a climb's cost, and what a cliff does. A road makes a cliff a slope."""
    after, at = stretch.ground, stretch.start
    height, climbed = abs(after.level - before.level), max(0, after.level - before.level)
    is_cliff = way != "road" and (after if climbed else before).is_cliff
    if not isinstance(model, Monster):
        cost = climbed * state.rules.house.climb_cost
        if is_cliff and height > 1:
            what = f"cross a cliff of {counted(height, 'level')}"
            return cost, [TerrainEvent("barred", at, what, _just_before(at), "OG-18")]
        return cost, list(_cross_line(state, model, at, "ridge", "the cliff", "OG-18")) if is_cliff else []
    species = state.species(model)
    if is_cliff and not climbed:
        landing = at + max(GAP, -species.silhouette.bounds[1])
        return 0, [TerrainEvent("fall", at, "the cliff", landing, "GZ-26", height, before.level)]
    return (0 if is_cliff and height <= species.ignores_cliffs else climbed * species.climb_cost), []


def _entry_events(
    state: State, model: Model, legs: Sequence[Leg], entered: Sequence[int]
) -> Iterator[TerrainEvent]:
    """Yields the rolls, forced stops and impassable ground that a route's legs meet (OG-16, GZ-23)."""
    is_monster, has_rolled = isinstance(model, Monster), model.travel.has_waded
    for index, leg in enumerate(legs):
        is_new = index in entered
        if leg.way == "road" or not (is_new or is_monster):
            continue
        effect = terrain_effect(state, model, leg.way)
        if effect.risk != "none" and (not has_rolled if is_monster else is_new):
            has_rolled = True
            inside = min(leg.start + GAP, (leg.start + leg.end) / 2) if is_new else leg.start
            yield TerrainEvent("risk", leg.start, leg.way, inside, "GZ-23" if is_monster else "OG-16")
        if is_new and effect.is_barred:
            what = "a crater" if leg.way == "crater" else leg.way
            yield TerrainEvent("barred", leg.start, f"enter {what}", _just_before(leg.start))
        if is_new and effect.stops:
            leaves = next((later.start for later in legs[index:] if later.way != leg.way), None)
            deepest = leg.start + max(GAP, state.rules.movement.stop_depth)
            if leaves is not None:
                deepest = min(deepest, max(leaves - GAP, (leg.start + leaves) / 2))
            yield TerrainEvent("stop", leg.start, leg.way, deepest)


def can_gain_from_roads(state: State, model: Model) -> bool:
    """OG-17, OB-24: tells whether a model can still earn the road bonus in this phase."""
    gains = isinstance(model, Monster) or state.kind(model).gains_from_roads
    return gains and model.travel.kept_to_road is not False


def move_allowance(state: State, model: Model, keeps_to_road: bool) -> float:
    """OG-17: gives a model's Move in this phase, with the bonus if it has been on a road throughout."""
    move = common_objections.phase_move(state, model)
    has_bonus = move and keeps_to_road and can_gain_from_roads(state, model)
    return move + state.rules.movement.road_bonus if has_bonus else move


def minimum_move(state: State, model: Model) -> float:
    """OG-16: gives how far a model may go whatever the terrain costs, or 0 once it has spent any Move."""
    is_fresh = not model.moved and common_objections.phase_move(state, model)
    return state.rules.movement.least_move if is_fresh else 0


def move_runs_out_at(state: State, model: Model, course: CostedRoute) -> float | None:
    """Gives how far along the route the model's Move takes it, or None if it goes all the way."""
    spent, keeps_to_road = model.moved, True
    for leg in course.legs:
        keeps_to_road = keeps_to_road and leg.way == "road"
        left = move_allowance(state, model, keeps_to_road) - spent - leg.climb
        if left < leg.length * leg.rate - 0.01:
            reached = leg.start + left / leg.rate if left > 0.01 else _just_before(leg.start)
            reached = max(reached, minimum_move(state, model))
            return reached if reached < course.legs[-1].end - 0.01 else None
        spent += leg.climb + leg.length * leg.rate
    return None
