"""Where an army's units go: into range together, and otherwise out of the enemy's reach."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from assistant.games.ogre.bots import goals, target_values
from assistant.games.ogre.bots.legal_moves import (
    PathCheck,
    PlannedMove,
    bearing,
    ends_on_a_friend,
    exit_route,
    fan_points,
    field_to_point,
    is_safe_move,
    is_walled_off,
    model_position,
    move_along_field,
    move_order,
    move_toward,
    straight_move,
)
from assistant.games.ogre.bots.objective_units import is_raider
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.geometry.plane import Point

# Far enough inside a range, and outside a reach, that nobody need measure.
MARGIN = 0.3
MAX_TRIES = 3
# A unit that can run for it goes this much further, beyond the breath too.
RUNS_ON = 2
# In a monster's turns from what they guard: when the army comes out to meet him, and when it waits no longer.
GATHERS_AT, STRIKES_AT = 4, 1
# It strikes sooner if this share of its strength can.
MASSED = 0.7
Stance = Literal["wait", "gather", "strike"]
class Purpose(NamedTuple):
    """Why a unit moves, as worded in its own order and in the reason for the whole army's move."""

    toward: str
    reason: str


ATTACK = Purpose("into range", "closing to fire together")
RETREAT = Purpose("out of reach", "keeping out of reach")
ADVANCE = Purpose("closer", "advancing")
CUT_OFF = Purpose("to cut off", "cutting off the way out")


@dataclass(frozen=True, slots=True)
class DesiredSpot:
    """To stand at `radius` from where a foe is, or will be."""

    centre: Point
    radius: float
    purpose: Purpose


def units_to_move(state: State, side: str) -> list[Unit]:
    """None, once the tablet has moved any in this phase: it moves them all in one step."""
    own = [unit for unit in state.units.values() if unit.side == side]
    if any(unit.moved and unit.fix.how == "given" and not is_raider(state, unit) for unit in own):
        return []
    return [unit for unit in own if target_values.can_move(state, unit) and not is_raider(state, unit)]


def move(state: State, side: str) -> BotOrder | None:
    units, foes = units_to_move(state, side), state.enemies_of(side)
    if not units or not foes:
        return None
    outlook = ArmySituation(state, side, foes)
    wishes = [(unit, wish) for unit in units if (wish := outlook.desired_spot(unit))]
    legs = list(place_units(state, side, wishes))
    if not legs:
        return None
    wanted = {unit.id: wish.purpose for unit, wish in wishes}
    purposes = {path.model.id: wanted[path.model.id] for _, path in legs}
    why = ", ".join(f"{count} {each.reason}" for each, count in Counter(purposes.values()).most_common())
    return move_order(side, legs, f"{why}.", {unit: each.toward for unit, each in purposes.items()})


class ArmySituation:
    """What the side sees at the start of its move."""

    def __init__(self, state: State, side: str, foes: list[Model]) -> None:
        self._state, self._side = state, side
        self._foes = [foe for foe in foes if isinstance(foe, Monster) or not foe.rides]
        self._reaches = {foe.id: target_values.threat_range(state, foe) + MARGIN for foe in self._foes}
        # There is no getting away from a gun that covers half the board.
        across = max(state.bounds.width, state.bounds.height)
        self._threats = [foe for foe in self._foes if self._reaches[foe.id] < across / 2] or self._foes
        targets = {thing for aim in goals.best_goals(state, side) for thing in aim.things}
        self._quarries = [foe for foe in self._foes if foe.id in targets] or self._foes
        self._stances: dict[str, Stance] = {}
        self._ways: dict[str, list[Point]] = {}

    def desired_spot(self, unit: Unit) -> DesiredSpot | None:
        state, at, kind = self._state, model_position(unit), self._state.kind(unit)
        threat = min(
            self._threats, key=lambda foe: math.dist(at, model_position(foe)) - self._reaches[foe.id]
        )
        safe, left = self._reaches[threat.id], movement.move_left(state, unit)
        exposure = safe - MARGIN - math.dist(at, model_position(threat))
        away = safe + RUNS_ON * bool(kind.second_move)
        retreat = DesiredSpot(model_position(threat), away, RETREAT) if exposure > 0 else None
        foe = min(self._quarries, key=lambda foe: math.dist(at, model_position(foe)))
        # Where the positions are vague it goes further in, but never by more than a quarter of its range.
        longest = target_values.preferred_range(state, unit)
        vagueness = map_facts.doubt_margin(unit, foe) - map_facts.MEASURE_MARGIN
        limit = longest - MARGIN - min(vagueness, longest / 4)
        if limit <= 0 or (weapons.is_submerged(state, foe.id) and not kind.reaches_submerged):
            return retreat
        centre, standoff = model_position(foe), self._reaches[foe.id]
        distance = math.dist(at, centre)
        if not retreat and distance - left > limit and (way := self._way_of(foe)):
            return self._cutting_off(unit, way, left, limit)
        if state.phase == "second_move":
            spring = kind.move + limit - MARGIN
            if distance > spring and not (retreat and threat is not foe):
                return DesiredSpot(centre, min(standoff, spring), ADVANCE)
            return retreat if isinstance(threat, Monster) or exposure <= left else None
        stance = self._stance_to(foe)
        risks_nothing = limit >= standoff or kind.second_move or exposure > left
        if (risks_nothing or kind.is_ogre or stance == "strike") and distance - left <= limit:
            is_placed = min(limit - 1.5, standoff) <= distance <= limit + MARGIN / 2
            return None if is_placed else DesiredSpot(centre, limit, ATTACK)
        if stance != "strike" and (retreat or (stance == "wait" and not kind.second_move)):
            return retreat
        # It hangs back only if it can strike from there next turn, and he will not be gone by then.
        can_spring = isinstance(foe, Monster) and kind.move + limit >= standoff
        hangs_back = stance != "strike" or (can_spring and (self._is_ahead or kind.second_move))
        radius = max(standoff, limit) if hangs_back else limit
        return DesiredSpot(centre, radius, ADVANCE) if distance > radius + 1 else None

    def _way_of(self, foe: Model) -> list[Point]:
        """Of a monster who wins by leaving."""
        if foe.id not in self._ways:
            state = self._state
            edges = goals.exits_if_ahead(state, foe) if isinstance(foe, Monster) and foe.has_entered else ()
            pace = max(1, target_values.next_move_length(state, foe))
            self._ways[foe.id] = exit_route(state, foe, edges, pace) if edges else []
        return self._ways[foe.id]

    def _cutting_off(self, unit: Unit, way: list[Point], left: float, limit: float) -> DesiredSpot | None:
        """To the first of his stops that it can be in range of before he gets there."""
        at, kind = model_position(unit), self._state.kind(unit)
        a_turn = kind.move + (kind.second_move or 0)
        stops = (
            stop for turns, stop in enumerate(way) if math.dist(at, stop) - limit <= left + turns * a_turn
        )
        stop = next(stops, way[-1])
        return DesiredSpot(stop, limit, CUT_OFF) if math.dist(at, stop) > limit + 1 else None

    @cached_property
    def _is_ahead(self) -> bool:
        return goals.win_status(self._state, self._side) > 0

    def _stance_to(self, foe: Model) -> Stance:
        """Only a monster who must come to them is waited for: one great attack may kill him."""
        if foe.id not in self._stances:
            state, turns = self._state, 0.0
            if (
                isinstance(foe, Monster)
                and self._is_ahead
                and (wards := goals.things_to_guard(state, self._side))
                and not self._can_mass_on(foe)
            ):
                way = goals.distance_to(state, foe, goals.nearest_thing(state, foe, wards))
                pace = target_values.next_move_length(state, foe)
                turns = way / pace if pace else 0
            self._stances[foe.id] = (
                "wait" if turns > GATHERS_AT else "gather" if turns > STRIKES_AT else "strike"
            )
        return self._stances[foe.id]

    def _can_mass_on(self, foe: Monster) -> bool:
        """With enough to kill him in one attack, or with most of what they have."""
        state, at = self._state, model_position(foe)
        own = [unit for unit in state.units.values() if unit.side == self._side and unit.is_ready and unit.at]
        in_reach = whole = 0.0
        for unit in own:
            whole += (firepower := target_values.firepower(state, unit))
            if math.dist(model_position(unit), at) + MARGIN <= target_values.threat_range(state, unit):
                in_reach += firepower
        return in_reach >= min(MASSED * whole, foe.body)


def place_units(state: State, side: str, wishes: list[tuple[Unit, DesiredSpot]]) -> Iterator[PlannedMove]:
    """The slowest choose first. Friends end apart, clear of each other's bases and of spillover."""
    spots = {
        unit.id: unit.at for unit in state.units.values() if unit.at and unit.is_active and not unit.rides
    }
    room = max(state.rules.house.spillover_radius, *state.rules.house.vehicle_footprint) + 0.1
    models = state.models

    def is_clear(state: State, path: MovePath) -> bool:
        return is_safe_move(state, path) and not ends_on_a_friend(state, path, models.values())

    for unit, wish in sorted(wishes, key=lambda pair: state.kind(pair[0]).move):
        at, left = model_position(unit), movement.move_left(state, unit)
        reach = left + room + 2
        others = [spot for other, spot in spots.items() if other != unit.id and math.dist(spot, at) < reach]
        if leg := _leg_for(state, unit, wish, left, others, room, is_clear):
            spots[unit.id], models[unit.id] = leg[1].end, movement.model_at_end(leg[1])
            yield leg


def _leg_for(
    state: State,
    unit: Unit,
    wish: DesiredSpot,
    left: float,
    others: list[Point],
    room: float,
    test: PathCheck,
) -> PlannedMove | None:
    def is_free(point: Point, share: float = 1) -> bool:
        return all(math.dist(point, other) >= room * share for other in others)

    at, centre = model_position(unit), wish.centre
    distance, outward = math.dist(at, centre), bearing(centre, at)
    is_near = abs(distance - wish.radius) <= left
    goals: Iterator[Point]
    if is_near:
        arc = fan_points(centre, wish.radius, outward, room / wish.radius, 11)
        goals = (goal for goal in arc if math.dist(at, goal) <= left)
    elif distance < wish.radius:
        goals = fan_points(at, left, outward, math.pi / 8, 9)
    else:
        leg = move_toward(state, unit, centre, test)
        if leg and is_free(leg[1].end):
            return leg
        ahead = bearing(at, leg[1].end) if leg else outward + math.pi
        goals = fan_points(at, leg[1].length if leg else left, ahead, math.pi / 10, 9)
    best, miss, tries = None, abs(distance - wish.radius) - 0.1, 0
    for goal in goals:
        if not (state.bounds.holds(goal) and is_free(goal)) or is_walled_off(state, unit, goal):
            continue
        leg, tries = straight_move(state, unit, goal, test), tries + 1
        if leg and is_free(leg[1].end, 0.9):
            off = abs(math.dist(leg[1].end, centre) - wish.radius)
            if off < miss or (best is None and not is_near and distance > wish.radius):
                best, miss = leg, off
            if off <= MARGIN or not is_near:
                break
        if tries >= MAX_TRIES:
            break
    if best is None and distance > wish.radius + 1 and is_near and is_walled_off(state, unit, centre):
        # No straight line will do, so it starts on the way round.
        leg = move_along_field(state, unit, field_to_point(state, unit, centre), test)
        return leg if leg and is_free(leg[1].end, 0.9) else None
    return best
