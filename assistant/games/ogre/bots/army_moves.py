"""Moves a bot's army in one order. Each unit goes where its job, its targets and the danger add up best."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from assistant.games.ogre.bots import (
    jobs,
    legal_moves,
    look_ahead,
    moves_against_monsters,
    prizes,
    target_values,
    transport,
)
from assistant.games.ogre.bots.battlefield import Battlefield, positions
from assistant.games.ogre.bots.jobs import Purpose
from assistant.games.ogre.bots.legal_moves import PlannedMove, model_position
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.pathfinding import FloatGrid
from assistant.games.ogre.bots.raider_moves import is_raider
from assistant.games.ogre.bots.rate_places import Choice, rate_places
from assistant.games.ogre.bots.reach import distances
from assistant.games.ogre.bots.spacing import Spacing
from assistant.games.ogre.bots.temperament import is_overlooked, temperament_of
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.state import State, Unit

MAX_TRIES = 4
# A move must gain this many points to be worth a player's trouble.
WORTH_MOVING = 0.03
# The rules may end a move this far from where it was expected to end, as they do on a slope.
NEAR_ENOUGH = 1.0


def units_to_move(state: State, side: str) -> list[Unit]:
    """Lists the units still to move. A bot moves its army in one step, after which the list is empty."""
    own = [unit for unit in state.units.values() if unit.side == side and not state.kind(unit).is_train]
    # Units that an overrun has halted went first, and may go on with the rest.
    gone = (unit for unit in own if unit.moved and unit.is_active and unit.id not in state.halted)
    if any(unit.fix.how == "given" and not is_raider(state, unit) for unit in gone):
        return []
    return [unit for unit in own if target_values.can_move(state, unit) and not is_raider(state, unit)]


def move(state: State, side: str) -> BotOrder | None:
    """Orders the move of the side's whole army, except a train, and any Ogre that is sent at an objective."""
    if not (units := [unit for unit in units_to_move(state, side) if not is_overlooked(state, unit)]):
        return None
    waiting = transport.waiting(state, side)
    units = [unit for unit in units if unit.id not in waiting]
    spacing, hunters = Spacing(state), _monster_hunters(state, side, units)
    others = [unit for unit in units if unit.id not in hunters]
    moves = [
        *moves_against_monsters.plan(state, side, list(hunters.values()), spacing),
        *(_plan(state, side, others, spacing) if others else ()),
    ]
    legs = {leg[1].model.id: leg for leg, _ in moves}
    moves += transport.meetings(state, side, legs, spacing)
    if not moves:
        return None
    legs = {leg[1].model.id: leg for leg, _ in moves}
    purposes = {leg[1].model.id: purpose for leg, purpose in moves}
    why = ", ".join(f"{count} {each.reason}" for each, count in Counter(purposes.values()).most_common())
    toward = {unit: each.toward for unit, each in purposes.items()}
    return legal_moves.move_order(side, legs.values(), f"{why}.", toward)


def _monster_hunters(state: State, side: str, units: list[Unit]) -> dict[str, Unit]:
    """Picks the units whose business is an enemy monster, which is fought quite unlike an army."""
    has_monster = any(
        each.is_active and not state.are_allies(side, each.side) for each in state.monsters.values()
    )
    if not has_monster or prizes.objectives_of(state, side) or prizes.scenery_prizes(state, side):
        return {}
    return {
        unit.id: unit for unit in units if not (jobs.exits_for(state, unit) or jobs.is_ferrying(state, unit))
    }


def _plan(
    state: State, side: str, units: list[Unit], spacing: Spacing
) -> Iterator[tuple[PlannedMove, Purpose]]:
    """Plans each unit's move. Those with least far to go are first, so that they make way for the rest."""
    field = Battlefield(state, side)
    given = [(unit, jobs.job_for(state, field, unit)) for unit in units]
    given.sort(key=lambda pair: pair[1].field.near(model_position(pair[0])) if pair[1].field else 0)
    choices = rate_places(state, field, given)
    if temperament_of(state, side).is_expert:
        ratings = look_ahead.best_plan(state, side, field, choices)
    else:
        ratings = [each.scores() for each in choices]
    for each, scores in zip(choices, ratings, strict=True):
        if planned := _best_move(state, each, scores, spacing):
            spacing.take(planned[0])
            yield planned


def _best_move(
    state: State, choice: Choice, scores: FloatGrid, spacing: Spacing
) -> tuple[PlannedMove, Purpose] | None:
    """Finds the best-scoring place that the rules let a unit move to, if it beats staying put."""
    unit, job, places, way = choice.unit, choice.job, choice.places, choice.way
    if job.edges and (leg := legal_moves.move_off_board(state, unit, job.edges, spacing.is_clear)):
        return leg, job.purpose
    longest = movement.move_left(state, unit) + state.rules.movement.road_bonus
    to_beat = -np.inf if unit.enters_by else scores[0] + WORTH_MOVING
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
            return leg, choice.purpose_of(best)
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
