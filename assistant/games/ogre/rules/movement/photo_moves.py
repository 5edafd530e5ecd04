"""Works out a model's move from where a photo shows it, and rolls for the terrain on the way (OG-16)."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.photo_result import PhotoMove
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.movement import hazards, route_cost, stopping_point
from assistant.games.ogre.rules.movement.movement import move_along
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.movement.terrain_costs import SURFACES, Surface
from assistant.games.ogre.rules.state import Model, State, Unit
from assistant.games.ogre.rules.tally.words import names_of
from assistant.geometry.plane import Point

TERRAIN_ROLL_OWED = ObjectionCode("terrain_roll_owed", "A photo shows a model in terrain that needs a roll.")

# The ways round that are tried: how far along the straight line each one turns, and how far to the side.
_DETOURS = [
    (along, side * out) for out in (0.15, 0.3, 0.5) for along in (0.5, 0.25, 0.75) for side in (1, -1)
]


def moves_by_photo(state: State) -> dict[str, PhotoMove]:
    """Gives this phase's photographed moves, for the models that still stand where those ended."""
    moves, models = state.last_photo.moves if state.last_photo else {}, state.models
    return {
        key: move
        for key, move in moves.items()
        if key in models and models[key].is_active and models[key].at == move.end
    }


def before_move(model: Model, move: PhotoMove) -> Model:
    return replace(model, at=move.start, moved=move.spent, travel=move.travel)


def move_to(state: State, model: Model, goal: Point, margin: float) -> tuple[Model, PhotoMove]:
    """Moves a model to where it was seen, whether or not it could get there.

    A photo shows no route, so the model takes the straight one, or else the road or a way round if that is
    legal. Only a move that is more than `margin` too long counts as too far.
    """
    best = stopping_point.intended_path(state, model, [goal])
    if any(_faults(state, best, margin)):
        paths = (stopping_point.intended_path(state, model, way) for way in _other_ways(state, best))
        best = min([best, *paths], key=lambda path: (*map(bool, _faults(state, path, margin)), path.length))
    is_too_far, problem = _faults(state, best, margin)
    risks = {risk.what for risk in best.course.events_of("risk")}
    rolls = tuple(surface for surface in SURFACES if surface in risks)
    moved = move_along(state, best, "photo", Step()).model(model.id)
    cost, allowed = best.course.cost, _move_left(state, best)
    start, end = best.route[0], moved.at or goal
    return moved, PhotoMove(start, end, model.moved, model.travel, cost, allowed, is_too_far, problem, rolls)


def _other_ways(state: State, straight: MovePath) -> Iterator[tuple[Point, ...]]:
    (x, y), goal = straight.route[0], straight.end
    if road := stopping_point.road_route(state, straight.model, [goal]):
        yield road
    east, south = goal[0] - x, goal[1] - y
    for along, out in _DETOURS:
        yield (x + along * east - out * south, y + along * south + out * east), goal


def _move_left(state: State, path: MovePath) -> float:
    is_disabled = isinstance(path.model, Unit) and path.model.is_disabled
    return 0 if is_disabled or path.model.travel.is_held else path.move_left(state)


def _faults(state: State, path: MovePath, margin: float) -> tuple[bool, str]:
    """Tells whether a path is too long, and what the terrain has against it, if anything."""
    left = _move_left(state, path)
    is_least_move = left and path.length <= route_cost.minimum_move(state, path.model) + margin
    is_too_far = path.course.cost > left + margin and not is_least_move
    return is_too_far, next(_problems(state, path, margin), "")


def _problems(state: State, path: MovePath, margin: float) -> Iterator[str]:
    for event in path.course.events:
        is_well_past = path.length > event.ends_at + margin
        if event.kind == "barred" and is_well_past:
            yield f"cannot {event.what}"
        elif event.kind == "wait" and is_well_past:
            yield f"must halt at {event.what}"
        elif event.kind == "stop" and is_well_past:
            yield f"must stop in the {event.what}"
        elif event.kind == "break":
            yield f"is too large for {state.name(event.what)}"
        elif event.kind == "fall" and stopping_point.fall_dice(state, path.model, event.levels):
            yield "falls from the cliff"


def has_moved(model: Model, seen_at: Point, margin: float) -> bool:
    return model.at is not None and math.dist(model.at, seen_at) > margin


def rolls_on_offer(state: State) -> dict[tuple[Surface, bool], list[str]]:
    """Lists who may have to roll for each terrain. True marks those that stand in it, and so surely must."""
    found: dict[tuple[Surface, bool], list[str]] = {}
    for model, move in moves_by_photo(state).items():
        for surface in move.rolls:
            ground = point_terrain(state, move.end)
            found.setdefault((surface, ground.surface == surface and not ground.is_road), []).append(model)
    return found


def owed_roll_objections(state: State) -> Iterator[Objection]:
    for (surface, is_sure), models in rolls_on_offer(state).items():
        if is_sure:
            yield TERRAIN_ROLL_OWED("OG-16", f"Still to roll for the {surface}: {names_of(state, models)}.")


class RollForTerrain(FrozenModel):
    """Makes the rolls for models that a photo showed moving into or through a terrain."""

    type: Literal["roll_for_terrain"] = "roll_for_terrain"
    models: NonEmptyIds
    terrain: Surface


@rule_for(RollForTerrain)
def roll_for_terrain(state: State, command: RollForTerrain, step: Step) -> State:
    """Rolls for each model. That settles its move, so a later photo measures from where it now stands."""
    photo, moves, surface = state.last_photo, moves_by_photo(state), command.terrain
    models = hazards.require_present(state, command.models)
    if not (photo and all(m.id in moves and surface in moves[m.id].rolls for m in models)):
        raise NO_CHANGE(f"No photo shows that they all have to roll for the {surface}.")
    dice = hazards.roll_for_terrain(state, [(model, surface) for model in models], step)
    for model, die in zip(models, dice, strict=True):
        state = hazards.apply_terrain_roll(state, model.id, surface, die, step)
        move, travel = moves[model.id], state.model(model.id).travel
        rolls = tuple(each for each in move.rolls if each != surface)
        moves[model.id] = replace(move, start=move.end, spent=model.moved, travel=travel, rolls=rolls)
    return replace(state, last_photo=replace(photo, moves=moves))
