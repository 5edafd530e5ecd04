"""OG-24, GZ-26: dropping from a cliff, and going down with a bridge."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, RollCaption
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import common_objections
from assistant.games.ogre.rules.board import terrain
from assistant.games.ogre.rules.codes import BAD_TARGET, UNKNOWN_ID
from assistant.games.ogre.rules.combat import damage, overrun
from assistant.games.ogre.rules.command_fields import Ids, NonEmptyIds
from assistant.games.ogre.rules.monster import wound
from assistant.games.ogre.rules.movement import hazards
from assistant.games.ogre.rules.movement.stopping_point import fall_dice
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import names_of, sentence

NOT_A_RIVER = ObjectionCode("not_a_river", "Only a river bridge takes the models on it down with it.")


def land_after_fall(state: State, monster_id: str, levels: int, under: Sequence[str], step: Step) -> State:
    """GZ-26: damages a monster that drops off a cliff, and the units under it, even if the fall kills it."""
    monster, name = state.monster(monster_id), state.name(monster_id)
    onto = f" onto {names_of(state, under)}" if under else ""
    step.log("fall", f"{name} drops {counted(levels, 'level')}{onto}.", "GZ-26", monster_id)
    if dice := fall_dice(state, monster, levels):
        state = wound(state, monster, step.dice.roll(Roll(f"Damage to {name}", dice)), 0, step, "GZ-26")
    units = [state.units[unit] for unit in under if unit in state.units]
    if small := [unit for unit in units if not (state.kind(unit).is_ogre or state.kind(unit).laser)]:
        victim = _pick_at_random(state, small, step)
        state = damage.destroy(state, victim, step, leaves_hulk=False)
    for ogre in (unit for unit in units if state.kind(unit).is_ogre):
        dice = state.rules.movement.landing_dice
        state = damage.apply_fall_damage(state, state.units[ogre.id], dice, step, "GZ-26")
    return state


def _pick_at_random(state: State, units: Sequence[Unit], step: Step) -> Unit:
    """Picks a unit fairly by dice. More than six first roll off, and those that roll lowest stay in."""
    while len(units) > 6:
        dice = step.dice.roll_all(
            [Roll(sentence(f"{state.name(unit.id)} (a low roll stays under him)")) for unit in units]
        )
        units = [unit for unit, die in zip(units, dice, strict=True) if die == min(dice)]
    by_face = [unit for unit in units for _ in range(6 // len(units))]
    names = (unit.label if state.tracking == "map" else state.name(unit.id) for unit in by_face)
    faces = tuple(RollCaption(name, True) for name in names)
    faces += (RollCaption("again", False),) * (6 - len(by_face))
    while len(units) > 1:
        if (die := step.dice.roll(Roll("Which unit is crushed", faces=faces))) <= len(by_face):
            return by_face[die - 1]
    return units[0]


class Fall(FrozenModel):
    """A monster steps off a cliff, perhaps onto units."""

    type: Literal["fall"] = "fall"
    monster: Id
    levels: Annotated[StrictInt, Field(ge=1, le=20)]
    onto: Ids = ()


def fall_objections(state: State, command: Fall) -> Iterator[Objection]:
    monster = state.monster(command.monster)
    under = hazards.require_present(state, (monster.id, *command.onto))[1:]
    if any(state.are_allies(monster.side, model.side) for model in under):
        raise BAD_TARGET("He can only land on enemies.")
    yield from common_objections.timing_objections(state, [monster], "move")
    yield from hazards.immobilized_objections(state, monster)


@rule_for(Fall, fall_objections)
def fall(state: State, command: Fall, step: Step) -> State:
    state = land_after_fall(state, command.monster, command.levels, command.onto, step)
    survivors = [model for model in command.onto if state.is_on_board(model)]
    if survivors and state.is_on_board(command.monster):
        return overrun.begin(state, [command.monster], survivors, step)
    return state


def break_bridge(state: State, bridge: str, step: Step) -> State:
    """OG-24: collapses a bridge, and puts the models that survive the fall in the water."""
    before, state = state, damage.collapse_bridge(state, bridge, step)
    for model in before.models.values():
        was_on_it = model.at and terrain.point_terrain(before, model.at).bridge == bridge
        if was_on_it and state.is_on_board(model.id):
            state = state.with_model(terrain.with_depth_updated(state, state.model(model.id)))
            hazards.note_depth_change(before, state, model.id, step)
    return state


class BridgeFalls(FrozenModel):
    """Drops a river bridge, with the models that are on it."""

    type: Literal["bridge_falls"] = "bridge_falls"
    models: NonEmptyIds
    bridge: Id | None = None


def bridge_fall_objections(state: State, command: BridgeFalls) -> Iterator[Objection]:
    hazards.require_present(state, command.models)
    if command.bridge is not None:
        if command.bridge not in state.ground.bridges:
            raise UNKNOWN_ID(f"There is no bridge “{command.bridge}”.")
        if state.ground.bridges[command.bridge].over != "river":
            yield NOT_A_RIVER("OG-24", "Models fall only with a river bridge.")


@rule_for(BridgeFalls, bridge_fall_objections)
def bridge_falls(state: State, command: BridgeFalls, step: Step) -> State:
    """Drops the named models, and any others that the map puts on the bridge."""
    before, bridge = state, command.bridge
    state = damage.drop_into_river(state, command.models, step)
    for model_id in command.models:
        hazards.note_depth_change(before, state, model_id, step)
    return break_bridge(state, bridge, step) if bridge and state.is_on_board(bridge) else state
