"""Commands that put models on the map, turn them and take them off, without moving them (GZ-31)."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from assistant.engine.commands import rule_for
from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board import position_accuracy
from assistant.games.ogre.rules.board.position_accuracy import Doubt, PositionAccuracy, PositionSource
from assistant.games.ogre.rules.board.terrain import barrier_to, point_terrain
from assistant.games.ogre.rules.codes import IMPASSABLE, OUTSIDE_ZONE, WRONG_PHASE
from assistant.games.ogre.rules.movement.movement import placed_at
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint
from assistant.games.ogre.rules.setup import auto_deploy
from assistant.games.ogre.rules.setup.auto_deploy import fixed_positions, plan_deployment, zone_of
from assistant.games.ogre.rules.setup.bot_deploy import with_bots_deployed
from assistant.games.ogre.rules.setup.forces import fixed_units
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.geometry.plane import INWARD, Point, rounded

Deployment = Literal["auto", "monsters", "by_hand", "none"]


def zones(state: State) -> list[BaseGeometry]:
    """Lists the area in which each army sets up."""
    armies = {unit.side for unit in state.units.values()}
    sides = (side for side in state.scenario.sides if side.has_army and side.id in armies)
    return [zone_of(state.bounds, side) for side in sides]


def _misplaced(state: State, spots: Mapping[str, Point | None]) -> Iterator[tuple[str, str]]:
    """Yields each model that may not start at its spot, with a phrase that says where it should."""
    given = fixed_positions(state)
    areas = {side.id: zone_of(state.bounds, side) for side in state.scenario.sides}
    for model_id, at in spots.items():
        if at is None or (model_id in state.units and state.units[model_id].rides):
            continue
        side = state.scenario.side(state.model(model_id).side)
        if spot := given.get(model_id):
            distance = math.dist(spot, at)
            where = say("{} from the west edge and {} from the north", inches(spot[0]), inches(spot[1]))
        elif model_id in state.monsters:
            distance, where = state.bounds.depth(side.edge, at), f"on the {side.edge} edge"
        elif side.posts_anywhere and state.kind(state.units[model_id]).is_post:
            continue
        else:
            distance, where = areas[side.id].distance(shapely.Point(at)), "in its side’s zone"
            if side.enters != "set_up":
                where = f"at the {side.edge} edge"
            elif not isinstance(side.zone, tuple):
                where = say("within {} of the {} edge", inches(side.zone), side.edge)
        if map_facts.range_status(distance, 0) == "out":
            yield model_id, where


def _misplaced_without_cause(state: State, spots: Mapping[str, Point | None]) -> Iterator[tuple[str, str]]:
    """Yields the misplaced models, except those that a lack of room has forced that far out."""
    for model_id, where in _misplaced(state, spots):
        plan, at = plan_deployment(state), spots[model_id]
        side = state.scenario.side(state.model(model_id).side)
        if model_id in state.monsters or model_id in fixed_positions(state):
            beyond = math.dist(at, plan.spots[model_id]) if at and model_id in plan.spots else 0
        elif at and side.id in plan.widening:
            beyond = zone_of(state.bounds, side).distance(shapely.Point(at)) - plan.widening[side.id]
            where += say(", or up to {} outside that", inches(plan.widening[side.id]))
        else:
            beyond = math.inf
        if beyond > map_facts.MEASURE_MARGIN:
            yield model_id, where


def outside_zone(state: State) -> list[Unit]:
    spots = {unit.id: unit.at for unit in state.units.values() if unit.is_active}
    return [state.units[unit] for unit, _ in _misplaced_without_cause(state, spots)]


class Place(FrozenModel):
    """Makes the map match the table: `to` is `{id: point or null}`. It uses no Move and starts no overrun.
    `how` is `eye` unless you say `tape`, `photo` or `given`, and `doubt` replaces the usual one for it.
    """

    type: Literal["place"] = "place"
    to: dict[Id, BoundedPoint | None] = Field(min_length=1)
    how: PositionSource = "eye"
    doubt: Doubt | None = None


def place_objections(state: State, command: Place) -> Iterator[Objection]:
    absent = (key for key in command.to if not auto_deploy.stands_on_the_map(state, state.model(key)))
    state.require_on_board(*absent)
    map_facts.require_within_board(state, *command.to.values())
    for model, at in command.to.items():
        placed = state.model(model)
        is_riding = isinstance(placed, Unit) and placed.rides
        if at and not is_riding and (barrier := barrier_to(state, placed, point_terrain(state, rounded(at)))):
            yield IMPASSABLE("OG-16", f"{state.name(model)} cannot stand in {barrier}.")
    if state.phase == "setup":
        for model, where in _misplaced_without_cause(state, command.to):
            yield OUTSIDE_ZONE("GZ-31", say("{} starts {}.", state.name(model), where))


@rule_for(Place, place_objections)
def place(state: State, command: Place, step: Step) -> State:
    fix = position_accuracy.accuracy_of(command.how, command.doubt)
    for model_id, at in command.to.items():
        accuracy = fix if at else PositionAccuracy()
        model = placed_at(state, state.model(model_id), rounded(at) if at else None, fix=accuracy)
        if isinstance(model, Monster) and any(_misplaced(state, {model_id: at})):
            model = replace(model, has_entered=True)
        elif isinstance(model, Unit) and model.enters_by and not _is_waiting(state, model):
            model = replace(model, enters_by=None)
        state = state.with_model(model)
    by = f" by {fix.how}" if fix.how in ("tape", "photo") else ""
    what = f"Placed on the map{by}" if any(command.to.values()) else "Taken off the map"
    step.log("place", f"{what}: {listed(map(state.name, command.to))}.")
    return state


def _is_waiting(state: State, unit: Unit) -> bool:
    """Tells whether a unit that has yet to enter has been put beside its edge, and not where it moved to."""
    if not (unit.at and unit.enters_by):
        return False
    return state.phase == "setup" or state.bounds.depth(unit.enters_by, unit.at) <= map_facts.MEASURE_MARGIN


class Face(FrozenModel):
    """Turns a model, in degrees clockwise from north."""

    type: Literal["face"] = "face"
    model: Id
    facing: float


@rule_for(Face)
def face(state: State, command: Face, step: Step) -> State:
    """GZ-2: turns a model's outline to match the table, which starts no overrun."""
    model = state.model(command.model)
    state.require_on_board(model.id)
    step.log("place", f"{state.name(model.id)} is turned to match the table.", "GZ-2", model.id)
    return state.with_model(replace(model, facing=round(command.facing, 1) % 360))


class Deploy(FrozenModel):
    """Places every model (`auto`) or only the monsters and Ogres (`monsters`), lines the units up (`by_hand`)
    or drops all positions (`none`).
    """

    type: Literal["deploy"] = "deploy"
    how: Deployment


def deploy_objections(state: State, command: Deploy) -> Iterator[Objection]:
    if state.phase != "setup" and command.how != "none":
        yield WRONG_PHASE("GZ-31", "The game has begun, and this would move every model.")


@rule_for(Deploy, deploy_objections)
def deploy(state: State, command: Deploy, step: Step) -> State:
    words = {
        "auto": "The tablet sets up the forces.",
        "monsters": "The tablet sets up the monsters and Ogres. The rest are in the tally.",
        "by_hand": "The units are lined up, to be dragged into place.",
        "none": "The game is played with no positions.",
    }
    step.log("place", words[command.how], "GZ-31")
    models = [model for model in state.models.values() if auto_deploy.stands_on_the_map(state, model)]
    spots: dict[str, Point] = {}
    if command.how != "none":
        plan = plan_deployment(state)
        if command.how == "by_hand":
            spots = auto_deploy.waiting_positions(state)
        else:
            spots = with_bots_deployed(state, plan.spots)
        if command.how == "monsters":
            spots = {key: at for key, at in spots.items() if state.is_giant(state.model(key))}
        for warning in plan.warnings:
            step.note(warning, "GZ-31")
    units = {key: replace(unit, at=None, fix=PositionAccuracy()) for key, unit in state.units.items()}
    monsters, fixed = dict(state.monsters), fixed_positions(state)
    aboard = fixed_units(state.rules, state.scenario).values()
    carriers = {(unit.id, unit.side): unit.rides for unit in aboard if unit.rides in spots}
    for model in models:
        facing = INWARD[state.scenario.side(model.side).edge]
        placed = placed_at(state, model, spots.get(model.id), facing=facing, fix=PositionAccuracy())
        if isinstance(placed, Monster):
            is_off_his_edge = any(_misplaced(state, {placed.id: placed.at}))
            monsters[placed.id] = replace(placed, has_entered=placed.has_entered or is_off_his_edge)
        else:
            side = state.scenario.side(placed.side)
            is_outside = side.enters != "set_up" and state.phase == "setup" and placed.id not in fixed
            placed = replace(placed, enters_by=side.edge if is_outside and placed.at else None)
            units[placed.id] = (
                replace(placed, rides=carriers.get((placed.id, placed.side))) if placed.at else placed
            )
    return replace(state, units=units, monsters=monsters, halted={})
