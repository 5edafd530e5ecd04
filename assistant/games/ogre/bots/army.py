"""Where an army's units go: into range together, and otherwise out of the enemy's reach."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.games.ogre import movement, weapons
from assistant.games.ogre.bots import aims, weighing
from assistant.games.ogre.bots.marching import (
    Leg,
    bearing,
    fan,
    is_quiet,
    leg_to,
    leg_toward,
    marching,
    spot_of,
)
from assistant.games.ogre.bots.order import Order
from assistant.games.ogre.bots.spearhead import is_spearhead
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.geometry.plane import Point

# Far enough inside a range, and outside a reach, that nobody need measure.
MARGIN = 0.3
MOST_TRIES = 3
_WHY = {
    "into range": "close to fire together",
    "out of reach": "keep out of reach",
    "closer": "advance",
}


@dataclass(frozen=True, slots=True)
class Wish:
    """To stand at `radius` from a foe."""

    foe: Model
    radius: float
    words: str


def movers_of(state: State, side: str) -> list[Unit]:
    """None, once the tablet has moved any in this phase: it moves them all in one step."""
    units = [unit for unit in state.units.values() if unit.side == side and weighing.can_go(state, unit)]
    if any(
        unit.moved and unit.fix.how == "given" and not is_spearhead(state, unit)
        for unit in state.units.values()
        if unit.side == side
    ):
        return []
    return [unit for unit in units if not is_spearhead(state, unit)]


def move(state: State, side: str) -> Order | None:
    units, foes = movers_of(state, side), state.enemies_of(side)
    if not units or not foes:
        return None
    outlook = Outlook(state, side, foes)
    wishes = [(unit, wish) for unit in units if (wish := outlook.wish_of(unit))]
    legs = list(placed(state, side, wishes))
    if not legs:
        return None
    words = {unit.id: wish.words for unit, wish in wishes}
    toward = {path.model.id: words[path.model.id] for _, path in legs}
    why = ", ".join(f"{count} {_WHY[reason]}" for reason, count in Counter(toward.values()).most_common())
    return marching(side, legs, f"Of the units that move, {why}.", toward)


class Outlook:
    """What the side sees at the start of its move."""

    def __init__(self, state: State, side: str, foes: list[Model]) -> None:
        self._state, self._side = state, side
        self._foes = [foe for foe in foes if isinstance(foe, Monster) or not foe.rides]
        self._reaches = {foe.id: weighing.reach(state, foe) for foe in self._foes}
        targets = {thing for aim in aims.aims_of(state, side) for thing in aim.things}
        self._quarries = [foe for foe in self._foes if foe.id in targets] or self._foes
        self._has_time: dict[str, bool] = {}

    def wish_of(self, unit: Unit) -> Wish | None:
        state, at = self._state, spot_of(unit)
        threat = min(self._foes, key=lambda foe: math.dist(at, spot_of(foe)) - self._reaches[foe.id])
        safe = self._reaches[threat.id] + MARGIN
        is_exposed = math.dist(at, spot_of(threat)) < safe - MARGIN / 2
        retreat = Wish(threat, safe, "out of reach") if is_exposed else None
        limit, kind = weighing.gun_range(state, unit) - MARGIN, state.kind(unit)
        if limit <= 0:
            return retreat
        foe = min(self._quarries, key=lambda foe: math.dist(at, spot_of(foe)))
        distance, left = math.dist(at, spot_of(foe)), movement.move_left(state, unit)
        standoff = self._reaches[foe.id] + MARGIN
        if state.phase == "second_move":
            return retreat or (Wish(foe, standoff, "closer") if distance > left + limit + 1 else None)
        is_hidden = weapons.is_submerged(state, foe.id) and not kind.reaches_submerged
        is_bold = limit > standoff or kind.second_move or kind.is_ogre or not self._can_wait_for(foe)
        if distance - left <= limit and is_bold and not is_hidden:
            is_placed = min(limit - 1, standoff) <= distance <= limit
            return None if is_placed else Wish(foe, limit, "into range")
        if retreat and not is_bold:
            return retreat
        if is_bold and not is_hidden and not self._can_wait_for(foe):
            return Wish(foe, limit, "closer")
        keeps_up = kind.move > weighing.pace(state, foe) or kind.second_move
        return Wish(foe, standoff, "closer") if keeps_up and distance > standoff + 1 else retreat

    def _can_wait_for(self, foe: Model) -> bool:
        """Only for a giant who must come on, is not there yet, and cannot yet be met with massed fire."""
        if foe.id not in self._has_time:
            self._has_time[foe.id] = self._is_coming(foe) and not self._can_mass_on(foe)
        return self._has_time[foe.id]

    def _is_coming(self, foe: Model) -> bool:
        state = self._state
        if isinstance(foe, Unit) and not state.kind(foe).is_ogre:
            return False
        wards = aims.wards_of(state, self._side)
        if not wards or aims.standing_of(state, self._side) <= 0:
            return False
        return aims.distance_to(state, foe, aims.nearest_of(state, foe, wards)) > self._reaches[foe.id]

    def _can_mass_on(self, foe: Model) -> bool:
        state, at = self._state, spot_of(foe)
        own = [unit for unit in state.units.values() if unit.side == self._side and unit.is_ready and unit.at]
        strengths = [
            (weighing.firepower(state, unit), math.dist(spot_of(unit), at) <= weighing.reach(state, unit))
            for unit in own
        ]
        in_reach = sum(strength for strength, is_near in strengths if is_near)
        return in_reach >= sum(strength for strength, _ in strengths) / 2


def placed(state: State, side: str, wishes: list[tuple[Unit, Wish]]) -> Iterator[Leg]:
    """The slowest choose first. Friends end apart, clear of each other's bases and of spillover."""
    spots = {
        unit.id: unit.at for unit in state.units.values() if unit.at and unit.is_active and not unit.rides
    }
    room = max(state.rules.house.spillover_radius, *state.rules.house.vehicle_footprint) + 0.1
    for unit, wish in sorted(wishes, key=lambda pair: state.kind(pair[0]).move):
        at, left = spot_of(unit), movement.move_left(state, unit)
        others = [
            spot
            for other, spot in spots.items()
            if other != unit.id and math.dist(spot, at) < left + room + 2
        ]
        if leg := _leg_for(state, unit, wish, left, others, room):
            spots[unit.id] = leg[1].end
            yield leg


def _leg_for(
    state: State, unit: Unit, wish: Wish, left: float, others: list[Point], room: float
) -> Leg | None:
    def is_free(point: Point, share: float = 1) -> bool:
        return all(math.dist(point, other) >= room * share for other in others)

    at, centre = spot_of(unit), spot_of(wish.foe)
    distance, outward = math.dist(at, centre), bearing(centre, at)
    is_near = abs(distance - wish.radius) <= left
    goals: Iterator[Point]
    if is_near:
        goals = (
            goal
            for goal in fan(centre, wish.radius, outward, room / wish.radius, 11)
            if math.dist(at, goal) <= left
        )
    elif distance < wish.radius:
        goals = fan(at, left, outward, math.pi / 8, 9)
    else:
        leg = leg_toward(state, unit, centre, is_quiet)
        if leg and is_free(leg[1].end):
            return leg
        ahead = bearing(at, leg[1].end) if leg else outward + math.pi
        goals = fan(at, leg[1].length if leg else left, ahead, math.pi / 10, 9)
    best, miss, tries = None, abs(distance - wish.radius) - 0.1, 0
    for goal in goals:
        if not (state.bounds.holds(goal) and is_free(goal)):
            continue
        leg, tries = leg_to(state, unit, goal, is_quiet), tries + 1
        if leg and is_free(leg[1].end, 0.9):
            off = abs(math.dist(leg[1].end, centre) - wish.radius)
            if off < miss or (best is None and not is_near and distance > wish.radius):
                best, miss = leg, off
            if off <= MARGIN or not is_near:
                break
        if tries >= MOST_TRIES:
            break
    return best
