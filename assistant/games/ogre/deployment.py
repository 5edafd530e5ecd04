"""Putting models on the map, and taking them off it, without moving them (GZ-31)."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.values import Id, Value
from assistant.engine.words import inches, listed
from assistant.games.ogre import facts
from assistant.games.ogre.missiles import require_on_table
from assistant.games.ogre.movement import standing_at
from assistant.games.ogre.rule import Rule, Rules
from assistant.games.ogre.rulebook import Spot
from assistant.games.ogre.scenario import Side
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.geometry.plane import INWARD, Point, rounded

# Far enough apart that labels do not overlap on a whole-board map, and that nothing shares spillover.
SPACING = (3.0, 2.0)


class Place(Value):
    type: Literal["place"] = "place"
    to: dict[Id, Spot | None] = Field(min_length=1)


class Face(Value):
    type: Literal["face"] = "face"
    model: Id
    facing: float


class Deploy(Value):
    type: Literal["deploy"] = "deploy"
    how: Literal["auto", "by_hand", "none"]


def zone_of(state: State, side: Side) -> BaseGeometry:
    if isinstance(side.zone, tuple):
        return shapely.Polygon(side.zone)
    bounds = state.bounds
    far_corner = bounds.clamp(bounds.point(side.edge, bounds.length_of(side.edge), side.zone))
    return shapely.envelope(shapely.multipoints([bounds.point(side.edge, 0), far_corner]))


def zones(state: State) -> list[BaseGeometry]:
    """Where each army sets up."""
    return [zone_of(state, side) for side in state.scenario.sides if side.has_army]


def _is_outside_zone(state: State, model: Model, at: Point | None) -> bool:
    if at is None:
        return False
    side = state.scenario.side(model.side)
    if isinstance(model, Monster):
        return state.bounds.depth(side.edge, at) > facts.MEASURE_BAND
    return bool(zone_of(state, side).distance(shapely.Point(at)) > facts.MEASURE_BAND)


def outside_zone(state: State) -> list[Unit]:
    return [
        unit for unit in state.units.values() if unit.is_active and _is_outside_zone(state, unit, unit.at)
    ]


def place_objections(state: State, command: Place) -> Iterator[Objection]:
    models = [state.model(model) for model in command.to]
    state.require_on_board(*command.to)
    require_on_table(state, *command.to.values())
    for model in models:
        if state.phase == "setup" and _is_outside_zone(state, model, command.to[model.id]):
            side = state.scenario.side(model.side)
            where = "on" if isinstance(model, Monster) else f"within {inches(_depth(side))} of"
            yield Objection(
                "outside_zone", "GZ-31", f"{state.name(model.id)} starts {where} the {side.edge} edge."
            )


def place(state: State, command: Place, step: Step) -> State:
    """Makes the map match the table. It uses no Move and starts no overrun."""
    for model_id, at in command.to.items():
        model = standing_at(state, state.model(model_id), rounded(at) if at else None)
        if isinstance(model, Monster) and _is_outside_zone(state, model, at):
            model = replace(model, has_entered=True)
        state = state.with_model(model)
    what = "Placed on" if any(command.to.values()) else "Taken off"
    step.log(f"{what} the map: {listed(map(state.name, command.to))}.")
    return state


def face(state: State, command: Face, step: Step) -> State:
    """GZ-2: turning the outline to match the table starts nothing by itself."""
    model = state.model(command.model)
    state.require_on_board(model.id)
    step.log(f"{state.name(model.id)} is turned to match the table.", "GZ-2")
    return state.with_model(replace(model, facing=round(command.facing, 1) % 360))


def deploy_objections(state: State, command: Deploy) -> Iterator[Objection]:
    if state.phase != "setup" and command.how != "none":
        yield Objection("wrong_phase", "GZ-31", "The game has begun, and this would move every model.")


def deploy(state: State, command: Deploy, step: Step) -> State:
    words = {
        "auto": "The tablet deploys the forces.",
        "by_hand": "The units are lined up, to be dragged into place.",
        "none": "The game is played with no positions.",
    }
    step.log(words[command.how], "GZ-31")
    fallen = {key: replace(unit, at=None) for key, unit in state.units.items() if not unit.is_active}
    state = replace(state, units=state.units | fallen, halted={})
    for side in state.scenario.sides:
        models = [
            model for model in state.models.values() if model.side == side.id and state.is_on_board(model.id)
        ]
        spots = {} if command.how == "none" else _spots(state, side, models, command.how == "by_hand")
        for model in models:
            state = state.with_model(
                replace(standing_at(state, model, spots.get(model.id)), facing=INWARD[side.edge])
            )
    return state


def _spots(state: State, side: Side, models: list[Model], lined_up: bool) -> dict[str, Point]:
    bounds = state.bounds
    middle = bounds.length_of(side.edge) / 2
    spots = {model.id: bounds.point(side.edge, middle) for model in models if isinstance(model, Monster)}
    units = [model for model in models if isinstance(model, Unit)]
    if not units:
        return spots
    if lined_up:
        slots = _slots(state, side, _depth(side) + 3, len(units), (4.0, 4.0))
        return spots | {unit.id: slot for unit, slot in zip(units, slots, strict=False)}
    slots = _slots(state, side, 0, len(units), SPACING)
    guarded = middle
    for unit in units:
        depth = _depth(side) * _place_in_line(state, unit)
        _, spots[unit.id] = min(
            (
                abs(bounds.along(side.edge, slot) - guarded) + 5 * abs(bounds.depth(side.edge, slot) - depth),
                slot,
            )
            for slot in slots
        )
        slots.remove(spots[unit.id])
    return spots


def _depth(side: Side) -> float:
    return 12 if isinstance(side.zone, tuple) else side.zone


def _place_in_line(state: State, unit: Unit) -> float:
    """How far forward in the zone a unit belongs: tanks in front, infantry in town, the unarmed behind."""
    kind = state.kind(unit)
    if not kind.attack:
        return 0.1
    if kind.is_infantry:
        return 0.42
    return 0.92 if kind.range <= 6 else 0.6


def _slots(state: State, side: Side, start: float, needed: int, spacing: tuple[float, float]) -> list[Point]:
    """A staggered grid as deep as the zone, clear of structures, and tighter if the force is large."""
    bounds = state.bounds
    structures = shapely.union_all([state.ground.outlines[structure] for structure in state.structure_points])
    across, down = spacing
    while True:
        columns = max(1, math.floor(bounds.length_of(side.edge) / across))
        rows = max(1, math.floor(_depth(side) / down))
        grid = [
            rounded(
                bounds.clamp(
                    bounds.point(
                        side.edge, (column + 0.25 + row % 2 / 2) * across, start + (row + 0.5) * down
                    )
                )
            )
            for row in range(rows)
            for column in range(columns)
        ]
        is_covered = shapely.dwithin(structures, shapely.points(grid), down * 0.45)
        clear = [slot for slot, covered in zip(grid, is_covered, strict=True) if not covered]
        if len(clear) >= needed:
            return clear
        if len(grid) >= 4 * needed + 100:
            return grid
        across, down = across * 0.8, down * 0.8


RULES: Rules = {
    Place: Rule(place, place_objections),
    Face: Rule(face),
    Deploy: Rule(deploy, deploy_objections),
}
