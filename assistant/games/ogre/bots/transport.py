"""Has infantry ride when that gets them to the fight sooner, and sets them down before it (OG-10)."""

import math
from collections.abc import Iterable, Iterator, Mapping

from assistant.games.ogre.bots import goals, jobs, legal_moves, target_values
from assistant.games.ogre.bots.jobs import Purpose
from assistant.games.ogre.bots.legal_moves import PlannedMove, model_position
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.spacing import Spacing
from assistant.games.ogre.bots.temperament import temperament_of
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.movement.infantry import Split
from assistant.games.ogre.rules.movement.riders import MOUNT_DISTANCE, Dismount, Mount
from assistant.games.ogre.rules.rulebook.stats import is_overloaded
from assistant.games.ogre.rules.state import State, Unit

# Infantry mount if that saves this many turns, and first go to meet a vehicle if it saves the second more.
WORTH_MOUNTING, WORTH_MEETING = 0.75, 0.25
# Infantry walk to a vehicle that is this near.
NEARBY = 3
BESIDE = MOUNT_DISTANCE - 0.02


def mount(state: State, side: str) -> BotOrder | None:
    """Puts a group on the vehicle beside it, after splitting off as many squads as there is room for."""
    for group, vehicle in _pairs(state, side, MOUNT_DISTANCE) if state.phase == "move" else ():
        if (room := _room_for(state, group, vehicle)) < group.squads:
            why = f"{state.name(vehicle.id)} has no room for them all."
            return BotOrder(side, Split(unit=group.id, squads=room), why)
        return BotOrder(side, Mount(unit=group.id, vehicle=vehicle.id), "They get there sooner by riding.")
    return None


def dismount(state: State, side: str) -> BotOrder | None:
    """Sets down riders whose vehicle has come near the enemy, or is no longer quicker than walking."""
    for group in state.units.values():
        if group.rides and group.side == side and group.is_ready and not state.is_train(group.rides):
            vehicle = state.units[group.rides]
            if jobs.exits_for(state, vehicle):
                continue
            if jobs.drop_point(state, vehicle) is None:
                return BotOrder(side, Dismount(unit=group.id), "They fight on foot.")
            if not vehicle.is_ready or _turns_saved(state, group, vehicle) <= 0:
                return BotOrder(side, Dismount(unit=group.id), "From here it is as quick to walk.")
    return None


def waiting(state: State, side: str) -> set[str]:
    """Gives the vehicles that forgo a second move, to stay beside infantry who are to mount."""
    pairs = _pairs(state, side, MOUNT_DISTANCE) if state.phase == "second_move" else ()
    return {vehicle.id for _, vehicle in pairs}


def meetings(
    state: State, side: str, moves: Mapping[str, PlannedMove], spacing: Spacing
) -> Iterator[tuple[PlannedMove, Purpose]]:
    """Yields moves, in place of any planned, that bring infantry and vehicles together for the next turn."""
    for group, vehicle in _pairs(state, side, math.inf):
        is_taxi = jobs.is_taxi(state, vehicle)
        mover, other = (vehicle, group) if is_taxi else (group, vehicle)
        if not target_values.can_move(state, mover) or map_facts.models_within(
            mover.at, MOUNT_DISTANCE, [other]
        ):
            continue
        end = moves[other.id][1].end if other.id in moves else model_position(other)
        outward = legal_moves.bearing(end, model_position(mover))
        for point in legal_moves.fan_points(end, BESIDE, outward, math.pi / 4, 3):
            leg = legal_moves.straight_move(state, mover, point, spacing.is_clear)
            if leg and (is_taxi or math.dist(leg[1].end, end) <= MOUNT_DISTANCE):
                spacing.take(leg)
                yield leg, jobs.FETCH if is_taxi else jobs.BOARD
                break


def _pairs(state: State, side: str, within: float) -> Iterator[tuple[Unit, Unit]]:
    """Pairs off groups and vehicles that have not moved, the nearest first, where the ride is worth it."""
    own = [
        unit
        for unit in state.units.values()
        if unit.side == side and unit.is_ready and unit.at and not (unit.moved or unit.rides)
    ]
    groups = [unit for unit in own if state.kind(unit).is_infantry and not unit.has_ridden]
    vehicles = [unit for unit in own if groups and state.kind(unit).carries and not state.kind(unit).is_train]
    near = []
    for vehicle in vehicles:
        limit = min(within, NEARBY + (jobs.pace_of(state, vehicle) if jobs.is_taxi(state, vehicle) else 0))
        at = model_position(vehicle)
        near += [
            (round(apart, 2), group.squads, group.id, vehicle.id)
            for group in groups
            if group.at and (apart := math.dist(group.at, at)) <= limit
        ]
    if not near or temperament_of(state, side).is_beginner:
        return
    taken: set[str] = set()
    savings: dict[tuple[str, float, str], float] = {}
    for apart, _, *ids in sorted(near):
        group, vehicle = (state.units[key] for key in ids)
        if not taken.isdisjoint(ids) or group.enters_by or vehicle.enters_by:
            continue
        if (alike := (group.kind, jobs.pace_of(state, group), vehicle.id)) not in savings:
            savings[alike] = _turns_saved(state, group, vehicle)
        if (
            savings[alike] >= WORTH_MOUNTING + WORTH_MEETING * (apart > MOUNT_DISTANCE)
            and _room_for(state, group, vehicle)
            and not (jobs.exits_for(state, vehicle) or jobs.exits_for(state, group))
        ):
            taken.update(ids)
            yield group, vehicle


def _room_for(state: State, group: Unit, vehicle: Unit) -> int:
    """Counts how many of a group's squads the vehicle could take."""
    kind, carrier = state.kind(group), state.kind(vehicle)
    aboard = [(state.kind(rider), rider.squads) for rider in state.units_sharing_die(vehicle.id)[1:]]
    fits = (not is_overloaded(carrier, [*aboard, (kind, number + 1)]) for number in range(group.squads))
    return sum(fits) * state.rules.can_ride(kind, carrier)


def _turns_saved(state: State, group: Unit, vehicle: Unit) -> float:
    """Estimates how much sooner a group would meet the enemy by riding."""
    if not (drop := jobs.drop_point(state, vehicle)):
        return 0
    (foe, short), at = drop, model_position(vehicle)
    goal, paces = model_position(foe), [jobs.pace_of(state, unit) for unit in (group, vehicle)]
    if paces[1] <= paces[0]:
        return 0
    # An enemy comes part of the way, and all the faster if he is after something that the side guards.
    coming = jobs.pace_of(state, foe) * (1 if goals.guarded_ids(state, group.side) else 0.5)
    straight = math.dist(at, goal)

    def saved(ways: Iterable[float]) -> float:
        walking, riding = (
            (straight - short) / max(0.1, coming + pace * straight / max(straight, way))
            for pace, way in zip(paces, ways, strict=True)
        )
        return walking - riding

    # Bad ground seldom favours a vehicle, so it is looked at only if open ground would make a ride worth it.
    if not group.rides and saved([straight, straight]) < WORTH_MOUNTING:
        return 0
    return saved(legal_moves.field_to_point(state, unit, goal).near(at) for unit in (group, vehicle))
