"""Rolls for dangerous terrain, and submerges and surfaces models (OG-16, GZ-23, GZ-27).

A move on the map triggers these rules itself. With no positions, the players use the commands here.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import StrictBool

from assistant.engine.commands import BAD_COMMAND, rule_for
from assistant.engine.dice import Roll, captions_at_most
from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections
from assistant.games.ogre.rules.board.terrain import (
    can_submerge,
    point_terrain,
    terrain_effect,
    with_submerged,
)
from assistant.games.ogre.rules.codes import BAD_TARGET, IMPASSABLE
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.movement.terrain_costs import SURFACES
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.games.ogre.rules.tally.like_rolls import roll_by_kind
from assistant.games.ogre.rules.tally.words import names_of, sentence

CANNOT_SUBMERGE = ObjectionCode("cannot_submerge", "The model cannot go under water, or is not in water.")
CANNOT_SURFACE = ObjectionCode("cannot_surface", "A unit must leave the water to come up.")
MOVE_ENDED = ObjectionCode("move_ended", "Terrain has ended the model's move.")
NEVER_STUCK = ObjectionCode("never_stuck", "A monster is never stuck for good.")
STUCK = ObjectionCode("stuck", "The unit is stuck for the rest of the game.")


def with_travel(state: State, model_id: str, **changes: Any) -> State:
    """Changes fields of a model's `MoveStatus`."""
    model = state.model(model_id)
    return state.with_model(replace(model, travel=replace(model.travel, **changes)))


def require_present(state: State, ids: Sequence[str]) -> list[Model]:
    """Looks up models by id, and raises a Refusal if any is not on the board."""
    models = [state.model(model) for model in ids]
    state.require_on_board(*ids)
    return models


def immobilized_objections(state: State, model: Model) -> Iterator[Objection]:
    """Objects if terrain has stopped the model or it is stuck."""
    name, rule = state.name(model.id), "GZ-23" if isinstance(model, Monster) else "OG-16"
    if model.travel.is_stuck:
        yield STUCK("OG-16", f"{name} is stuck for the rest of the game.")
    elif model.travel.is_grounded:
        yield MOVE_ENDED(rule, f"{name} can move no further in this turn.")
    elif model.travel.is_stopped:
        yield MOVE_ENDED("OG-16", f"{name} can move no further in this phase.")


def mishap_effect(state: State, model: Model, terrain: str) -> str:
    """Names what a low roll in this terrain does to the model."""
    if isinstance(model, Monster):
        return "halts"
    return terrain_effect(state, model, next(surface for surface in SURFACES if surface == terrain)).risk


def roll_for_terrain(state: State, risks: Sequence[tuple[Model, str]], step: Step) -> list[int]:
    """Rolls one die for each pair of a model and the terrain that it is in."""
    rolls, worst = [], state.rules.movement.mishap_roll
    for model, terrain in risks:
        faces = captions_at_most(worst, mishap_effect(state, model, terrain), "safe")
        rolls.append(
            Roll(sentence(f"{state.name(model.id)} in the {terrain}"), faces=faces, subject=model.id)
        )
    return roll_by_kind(state, rolls, step)


def is_mishap(state: State, die: int) -> bool:
    return die <= state.rules.movement.mishap_roll


def apply_terrain_roll(state: State, model_id: str, terrain: str, die: int, step: Step) -> State:
    model, name = state.model(model_id), state.name(model_id)
    rule = "GZ-23" if isinstance(model, Monster) else "OG-16"
    outcome = "" if is_mishap(state, die) else ": safe"
    step.log("roll", f"{name} rolls {die} for the {terrain}{outcome}.", rule, model_id)
    if isinstance(model, Monster):
        state = with_travel(state, model_id, has_waded=True)
    if not is_mishap(state, die):
        return state
    if isinstance(model, Monster):
        step.effect("stopped", f"{name} moves no further in this turn.", rule, model_id)
        return with_travel(state, model_id, is_grounded=True)
    if mishap_effect(state, model, terrain) == "stuck":
        step.effect("stuck", f"{name} is stuck for the rest of the game.", rule, model_id)
        return with_travel(state, model_id, is_stuck=True)
    step.effect("disabled", f"{name} is disabled.", rule, model_id)
    return state.with_model(replace(model, disabled_until=model.disabled_until or "on_a_roll"))


def _water_rule(model: Model) -> str:
    return "GZ-27" if isinstance(model, Monster) else "OG-16"


def note_depth_change(before: State, after: State, model_id: str, step: Step) -> None:
    model = after.model(model_id)
    if model.is_active and model.travel.is_submerged != before.model(model_id).travel.is_submerged:
        now = "is submerged" if model.travel.is_submerged else "is no longer submerged"
        step.effect("dive", f"{after.name(model_id)} {now}.", _water_rule(model), model_id)


class Enter(FrozenModel):
    """With no map, moves models into a terrain, with its stops and rolls."""

    type: Literal["enter"] = "enter"
    models: NonEmptyIds
    terrain: Terrain


def enter_objections(state: State, command: Enter) -> Iterator[Objection]:
    models = require_present(state, command.models)
    yield from common_objections.timing_objections(state, models, *common_objections.MOVE_PHASES)
    yield from common_objections.immobile_objections(state, models)
    for model in models:
        yield from immobilized_objections(state, model)
        if terrain_effect(state, model, command.terrain).is_barred:
            yield IMPASSABLE("OG-16", f"{state.name(model.id)} cannot enter {command.terrain}.")


@rule_for(Enter, enter_objections)
def enter(state: State, command: Enter, step: Step) -> State:
    before, terrain, risks = state, command.terrain, []
    where = "the open" if terrain == "clear" else f"the {terrain}"
    step.log("enter", f"Into {where}: {names_of(state, command.models)}.", "OG-16")
    for model in map(state.model, command.models):
        effect = terrain_effect(state, model, terrain)
        if effect.risk != "none" and not model.travel.has_waded:
            risks.append((model, terrain))
        model = replace(model, stated_terrain=terrain) if isinstance(model, Unit) else model
        state = state.with_model(with_submerged(model, effect.submerges))
        note_depth_change(before, state, model.id, step)
        if effect.stops:
            step.note(f"{state.name(model.id)} moves no further in this turn.", "OG-16")
            state = with_travel(state, model.id, is_grounded=True)
    for (model, _), die in zip(risks, roll_for_terrain(state, risks, step), strict=True):
        state = apply_terrain_roll(state, model.id, terrain, die, step)
    return state


class Dive(FrozenModel):
    """Submerges models, or brings them to the surface."""

    type: Literal["dive"] = "dive"
    models: NonEmptyIds
    is_submerged: StrictBool


def dive_objections(state: State, command: Dive) -> Iterator[Objection]:
    models = require_present(state, command.models)
    yield from common_objections.timing_objections(state, models, "move")
    for model in models:
        name, rule = state.name(model.id), _water_rule(model)
        is_wet = point_terrain(state, model.at).surface == "water" if model.at else None
        if command.is_submerged and not can_submerge(state, model):
            yield CANNOT_SUBMERGE(rule, f"{name} cannot go under water.")
        elif command.is_submerged and is_wet is False:
            yield CANNOT_SUBMERGE(rule, f"{name} is not in water.")
        elif not command.is_submerged and is_wet and isinstance(model, Unit):
            yield CANNOT_SURFACE("GZ-27", f"{name} must leave the water to come up.")


@rule_for(Dive, dive_objections)
def dive(state: State, command: Dive, step: Step) -> State:
    for model in map(state.model, command.models):
        verb = "submerges" if command.is_submerged else "surfaces"
        step.log("dive", f"{state.name(model.id)} {verb}.", _water_rule(model), model.id)
        if isinstance(model, Unit) and model.at is None:
            model = replace(model, stated_terrain="water" if command.is_submerged else None)
        state = state.with_model(with_submerged(model, command.is_submerged))
    return state


class CorrectTravel(FrozenModel):
    """Corrects what terrain has done to a model, such as whether it is stuck or submerged."""

    type: Literal["correct_travel"] = "correct_travel"
    models: NonEmptyIds
    is_stuck: StrictBool | None = None
    is_stopped: StrictBool | None = None
    is_berserk: StrictBool | None = None


def correct_objections(state: State, command: CorrectTravel) -> Iterator[Objection]:
    models = require_present(state, command.models)
    if (command.is_stuck, command.is_stopped, command.is_berserk) == (None, None, None):
        raise BAD_COMMAND("Say what is to be corrected.")
    if command.is_berserk and any(isinstance(model, Unit) for model in models):
        raise BAD_TARGET("Only a monster goes berserk.")
    if command.is_stuck and any(isinstance(model, Monster) for model in models):
        yield NEVER_STUCK("GZ-23", "A monster is never stuck for good.")


@rule_for(CorrectTravel, correct_objections)
def correct_travel(state: State, command: CorrectTravel, step: Step) -> State:
    changes = command.model_dump(exclude={"type", "models"}, exclude_none=True)
    now = listed(f"{'' if holds else 'not '}{name.removeprefix('is_')}" for name, holds in changes.items())
    rule = "OG-16" if command.is_berserk is None else "GZ-28"
    step.log("correct", f"{names_of(state, command.models)}: {now}.", rule)
    if command.is_stopped is False:
        changes["is_grounded"] = False
    for model in command.models:
        state = with_travel(state, model, **changes)
    return state
