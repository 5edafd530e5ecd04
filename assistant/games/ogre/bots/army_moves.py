"""Moves a bot's army in one order. Each unit goes where its job, its targets and the danger add up best."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from assistant.games.ogre.bots import jobs, legal_moves, moves_against_monsters, prizes, target_values
from assistant.games.ogre.bots.battlefield import Battlefield, positions
from assistant.games.ogre.bots.jobs import Job, Purpose
from assistant.games.ogre.bots.legal_moves import PlannedMove, model_position
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.pathfinding import FloatGrid
from assistant.games.ogre.bots.raider_moves import is_raider
from assistant.games.ogre.bots.reach import Places, distances, places_in_reach
from assistant.games.ogre.bots.spacing import Spacing
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.state import State, Unit

MAX_TRIES = 4
# A move must gain this many points, and one with a waypoint this many more, to be worth a player's trouble.
WORTH_MOVING, WORTH_A_WAYPOINT = 0.03, 0.03
# The rules may end a move this far from where it was expected to end, as they do on a slope.
NEAR_ENOUGH = 1.0


def units_to_move(state: State, side: str) -> list[Unit]:
    """Lists the units still to move. A bot moves its army in one step, after which the list is empty."""
    own = [unit for unit in state.units.values() if unit.side == side and not state.kind(unit).is_train]
    if any(unit.moved and unit.fix.how == "given" and not is_raider(state, unit) for unit in own):
        return []
    return [unit for unit in own if target_values.can_move(state, unit) and not is_raider(state, unit)]


def move(state: State, side: str) -> BotOrder | None:
    """Orders the move of the side's whole army, except a train, and any Ogre that is sent at an objective."""
    if not (units := units_to_move(state, side)):
        return None
    spacing, hunters = Spacing(state), _monster_hunters(state, side, units)
    others = [unit for unit in units if unit.id not in hunters]
    moves = [
        *moves_against_monsters.plan(state, side, list(hunters.values()), spacing),
        *(_plan(state, side, others, spacing) if others else ()),
    ]
    if not moves:
        return None
    purposes = {leg[1].model.id: purpose for leg, purpose in moves}
    why = ", ".join(f"{count} {each.reason}" for each, count in Counter(purposes.values()).most_common())
    toward = {unit: each.toward for unit, each in purposes.items()}
    return legal_moves.move_order(side, (leg for leg, _ in moves), f"{why}.", toward)


def _monster_hunters(state: State, side: str, units: list[Unit]) -> dict[str, Unit]:
    """Picks the units whose business is an enemy monster, which is fought quite unlike an army."""
    has_monster = any(
        each.is_active and not state.are_allies(side, each.side) for each in state.monsters.values()
    )
    if not has_monster or prizes.objectives_of(state, side) or prizes.scenery_prizes(state, side):
        return {}
    return {unit.id: unit for unit in units if not jobs.exits_for(state, unit)}


def _plan(
    state: State, side: str, units: list[Unit], spacing: Spacing
) -> Iterator[tuple[PlannedMove, Purpose]]:
    """Plans each unit's move. Those with least far to go are first, so that they make way for the rest."""
    field = Battlefield(state, side)
    given = [(unit, jobs.job_for(state, field, unit)) for unit in units]
    given.sort(key=lambda pair: pair[1].field.near(model_position(pair[0])) if pair[1].field else 0)
    for unit, job in given:
        if planned := _best_move(state, field, unit, job, spacing):
            spacing.take(planned[0])
            yield planned


def _best_move(
    state: State, field: Battlefield, unit: Unit, job: Job, spacing: Spacing
) -> tuple[PlannedMove, Purpose] | None:
    if job.edges and (leg := legal_moves.move_off_board(state, unit, job.edges, spacing.is_clear)):
        return leg, job.purpose
    at, longest = model_position(unit), movement.move_left(state, unit) + state.rules.movement.road_bonus
    trail = list(islice(job.field.cheapest_path(at), math.ceil(longest))) if job.field else []
    places = places_in_reach(state, unit, trail, field.foes_at)
    gain = field.gain(unit, places) if state.phase == "move" else np.zeros(len(places.points))
    way = _way_left(job, places)
    scores = gain - job.caution * field.risk(unit, places) - job.haste * way - WORTH_A_WAYPOINT * places.vias
    to_beat = -np.inf if unit.enters_by else scores[0] + WORTH_MOVING
    # Of places that are as good as each other, the nearest is best.
    scores -= 0.002 * np.hypot(*(places.points - at).T)
    scores[0] = -np.inf
    friends, rooms = spacing.neighbours(unit, math.inf if unit.enters_by else longest)
    scores[(distances(places.points, positions(friends)) < rooms).any(axis=1)] = -np.inf
    for _ in range(MAX_TRIES):
        best = int(np.argmax(scores))
        if scores[best] <= to_beat:
            return None
        x, y = places.points[best].tolist()
        via = places.via if places.vias[best] else None
        leg = legal_moves.straight_move(state, unit, (x, y), spacing.is_clear, via=via)
        if leg and math.dist(leg[1].end, (x, y)) <= NEAR_ENOUGH:
            if job.edges:
                return leg, job.purpose
            is_closer = job.field and way[best] < way[0]
            return leg, jobs.ATTACK if gain[best] > gain[0] else job.purpose if is_closer else jobs.RETREAT
        is_beside = np.hypot(*(places.points - (x, y)).T) < NEAR_ENOUGH
        scores[is_beside | (places.rays == places.rays[best])] = -np.inf
    # The ground is not as it seemed, as at a cliff, so the unit feels its way.
    is_advancing = job.field and way[best] < way[0]
    leg = (
        legal_moves.move_along_field(state, unit, job.field, spacing.is_clear)
        if job.field and is_advancing
        else None
    )
    return (leg, job.purpose) if leg else None


def _way_left(job: Job, places: Places) -> FloatGrid:
    """Gives the inches that a unit would still have to go from each place, to do its job."""
    if job.goal is None:
        return job.field.near_each(places.points) if job.field else np.zeros(len(places.points))
    straight: FloatGrid = np.hypot(*(places.points - job.goal).T)
    if job.field is None:
        return -straight
    way_round = job.field.near_each(places.points) - job.field.near(job.goal)
    return np.where(straight <= job.within, 0, np.maximum(straight, way_round) - job.within)
