"""OG-10: infantry that ride. OG-11: hard cover, which lasts while a unit stays where it is."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import common_objections, map_facts
from assistant.games.ogre.rules.codes import BAD_TARGET, NOT_INFANTRY, TOO_FAR, WRONG_ROUND
from assistant.games.ogre.rules.rulebook.stats import UnitKind, is_overloaded
from assistant.games.ogre.rules.state import State, Status, Unit

ALREADY_MOVED = ObjectionCode("already_moved", "Infantry mount before they or the vehicle have moved.")
NO_ROOM = ObjectionCode("no_room", "The vehicle cannot carry that much.")

MOUNT_DISTANCE = 1


class Mount(FrozenModel):
    """Puts an infantry group on a vehicle, or a small vehicle on a half of a train."""

    type: Literal["mount"] = "mount"
    unit: Id
    vehicle: Id


def load_words(kind: UnitKind) -> str:
    """Says what a kind carries, as in "2 squads, or 3 of militia"."""
    militia = f", or {kind.carries_militia} of militia" * bool(kind.carries_militia)
    return counted(kind.carries, "size point" if kind.is_train else "squad") + militia


def mount_objections(state: State, command: Mount) -> Iterator[Objection]:
    group, vehicle = state.unit(command.unit), state.unit(command.vehicle)
    state.require_on_board(group.id, vehicle.id)
    kind, name = state.kind(vehicle), state.name(vehicle.id)
    if not (state.kind(group).is_infantry or kind.is_train):
        raise NOT_INFANTRY("Only infantry ride.")
    if vehicle.rides or (not group.rides and state.units_sharing_die(group.id)[1:]):
        raise BAD_TARGET("A vehicle on a train carries no riders of its own.")
    if not (state.rules.can_ride(state.kind(group), kind) and state.are_allies(group.side, vehicle.side)):
        raise BAD_TARGET(f"{name} cannot carry {state.name(group.id)}.")
    if group.rides:
        raise NO_CHANGE(f"{state.name(group.id)} is riding already.")
    yield from common_objections.regrouping_objections(state, [group])
    aboard = (group, *state.units_sharing_die(vehicle.id)[1:])
    if is_overloaded(kind, ((state.kind(rider), rider.squads) for rider in aboard)):
        yield NO_ROOM("OB-16" if kind.is_train else "OG-13", f"{name} carries {load_words(kind)}.")
    if group.moved or group.has_ridden or vehicle.moved:
        yield ALREADY_MOVED("OG-10", "Infantry mount before they or the vehicle have moved.")
    if state.phase != "setup" and map_facts.check_range(state, group, vehicle.id, MOUNT_DISTANCE) == "out":
        yield TOO_FAR("OG-10", say("Infantry mount within {} of the vehicle.", inches(MOUNT_DISTANCE)))


@rule_for(Mount, mount_objections)
def mount(state: State, command: Mount, step: Step) -> State:
    text = f"{state.name(command.unit)} mounts {state.name(command.vehicle)}."
    step.log("mount", text, "OG-10", command.unit)
    return state.with_model(replace(state.units[command.unit], rides=command.vehicle))


class Dismount(FrozenModel):
    """Sets a rider down where its vehicle is."""

    type: Literal["dismount"] = "dismount"
    unit: Id


def dismount_objections(state: State, command: Dismount) -> Iterator[Objection]:
    group = state.unit(command.unit)
    if not group.rides:
        raise NO_CHANGE(f"{state.name(group.id)} is not riding.")
    overrun = state.overrun
    if overrun and group.id in (*overrun.movers, *overrun.holders):
        if overrun.has_begun:
            yield WRONG_ROUND("OG-20", "Riders dismount before the first shot.")
    elif state.phase != "setup":
        yield from common_objections.acting_objections(state, [group], *common_objections.MOVE_PHASES)


@rule_for(Dismount, dismount_objections)
def dismount(state: State, command: Dismount, step: Step) -> State:
    group = state.units[command.unit]
    step.log("dismount", f"{state.name(group.id)} dismounts.", "OG-10", group.id)
    return state.with_model(_dismounted(state, group))


def _dismounted(state: State, group: Unit) -> Unit:
    has_ridden = state.phase != "setup" and group.side == state.side
    terrain = state.units_sharing_die(group.id)[0].stated_terrain
    return replace(group, rides=None, has_ridden=has_ridden, stated_terrain=terrain)


class TakeCover(FrozenModel):
    """Declares hard cover, or with `false` ends it."""

    type: Literal["hard_cover"] = "hard_cover"
    unit: Id
    has_cover: StrictBool = True


@rule_for(TakeCover)
def take_cover(state: State, command: TakeCover, step: Step) -> State:
    unit = state.unit(command.unit)
    state.require_on_board(unit.id)
    if unit.has_hard_cover == command.has_cover:
        raise NO_CHANGE("That changes nothing.")
    text = f"{state.name(unit.id)} has {'' if command.has_cover else 'no '}hard cover."
    step.log("cover", text, "OG-11", unit.id)
    return state.with_model(replace(unit, has_hard_cover=command.has_cover))


def update_riders(before: State, state: State) -> State:
    """Moves riders with their vehicles, dismounts them from lost ones, and ends hard cover on a move."""
    changed = {}
    for unit in state.units.values():
        if not (unit.rides or unit.has_hard_cover):
            continue
        if unit.rides:
            vehicle = state.units[unit.rides]
            if unit.is_active:
                status: Status = "left" if vehicle.status == "left" else "active"
                unit = replace(unit, at=vehicle.at, fix=vehicle.fix, status=status)
            if not (unit.is_active and vehicle.is_active):
                unit = _dismounted(state, unit)
        was = before.units.get(unit.id, unit)
        changed[unit.id] = replace(unit, has_hard_cover=False) if unit.moved > was.moved else unit
    return replace(state, units=state.units | changed) if changed else state
