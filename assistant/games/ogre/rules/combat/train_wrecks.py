"""OB-16, OB-17: cutting and mending the rails, and what happens when a train runs into a cut or an enemy."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import shapely

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import codes, common_objections, map_facts
from assistant.games.ogre.rules.board.terrain import CUT_RADIUS
from assistant.games.ogre.rules.combat import damage, overrun
from assistant.games.ogre.rules.combat.attack import build_attack, column_attack, column_for
from assistant.games.ogre.rules.combat.weapons import spend_shots, weapons_of
from assistant.games.ogre.rules.command_fields import Ids
from assistant.games.ogre.rules.movement.train_speed import require_train
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.tally.words import names_of, sentence, target_words
from assistant.geometry.plane import Point, rounded


class Crash(FrozenModel):
    """Runs a train into the `enemies` on the line, or with none into cut rails, as `move` does on a map."""

    type: Literal["crash"] = "crash"
    train: Id
    enemies: Ids = ()


def crash_objections(state: State, command: Crash) -> Iterator[Objection]:
    front = require_train(state, command.train)
    overrun.require_two_sides(state, [front.id], command.enemies)
    yield from common_objections.timing_objections(state, [front], "move")


@rule_for(Crash, crash_objections)
def crash(state: State, command: Crash, step: Step) -> State:
    return crash_into(state, require_train(state, command.train), command.enemies, step)


def crash_into(state: State, front: Unit, enemies: Sequence[str], step: Step) -> State:
    """Wrecks a train on cut rails or armed enemies. Unarmed ones are crushed, and attack by their size."""
    if not enemies:
        step.log("crash", "The train runs off the rails.", "OB-16", front.id)
        return damage.wreck_train(state, front, step)
    step.log("crash", f"The train runs into {names_of(state, enemies)}.", "OB-17", front.id)
    riders = (unit.id for enemy in enemies for unit in state.units_sharing_die(enemy))
    struck = list(dict.fromkeys([*enemies, *riders]))
    units = [state.units[key] for key in struck if key in state.units]
    if any(overrun.is_armed_model(state, key) for key in struck):
        rules, state = state.rules, damage.wreck_train(state, front, step)
        is_fast = rules.trains.speed_for(front.speed) >= rules.trains.wreckage_speed
        attacks = [
            (
                f"Wreckage hits {target_words(state, unit.id)}",
                column_attack(state, unit, column_for(rules, 1, 1), "OB-17"),
            )
            for unit in units
            if is_fast and state.kind(unit).is_vehicle
        ]
        return damage.resolve_all(state, attacks, step)
    for unit in units:
        if state.is_on_board(unit.id):
            state = damage.destroy(state, state.units[unit.id], step, leaves_hulk=False)
    size = sum(state.kind(unit).size * unit.squads for unit in units)
    attack = build_attack(state, front.id, size, map_facts.terrain_of(state, front.id, {}))
    label = f"The crash attacks {state.name(front.id)} with {size}"
    return damage.resolve_all(state, [(label, replace(attack, rule="OB-17", shared=()))], step)


class CutRails(FrozenModel):
    """Cuts the rails beside a unit, in place of its fire. Infantry use one squad."""

    type: Literal["cut_rails"] = "cut_rails"
    unit: Id


def rails_beside(state: State, unit: Unit) -> tuple[float, Point] | None:
    """Gives the distance from a unit to the rails and the nearest point of them, if the map knows."""
    if not (unit.at and state.ground.rails):
        return None
    way = shapely.shortest_line(shapely.Point(unit.at), shapely.MultiLineString(state.ground.rails))
    x, y = way.coords[1]
    return way.length, rounded((x, y))


def cutting_objections(state: State, command: CutRails) -> Iterator[Objection]:
    unit, name = state.unit(command.unit), state.name(command.unit)
    state.require_on_board(unit.id)
    if not (guns := weapons_of(state, unit)):
        raise codes.UNARMED(f"{name} has no weapon to cut the rails with.")
    yield from common_objections.timing_objections(state, [unit], "fire")
    if not guns[0].left if state.kind(unit).is_infantry else any(gun.left < gun.shots for gun in guns):
        yield codes.ALREADY_FIRED("OB-16", f"{name} has already fired.")
    reach, beside = state.rules.trains.cutting_range, rails_beside(state, unit)
    if beside and map_facts.range_status(beside[0], reach, band=map_facts.tape_margin(state, unit)) == "out":
        message = say(
            "{} is {} from the rails, and must be within {}.", name, inches(beside[0]), inches(reach)
        )
        yield codes.OUT_OF_RANGE("OB-16", message)


@rule_for(CutRails, cutting_objections)
def cut_rails(state: State, command: CutRails, step: Step) -> State:
    unit = state.units[command.unit]
    kind, beside = state.kind(unit), rails_beside(state, unit)
    step.log(
        "cut", sentence(f"{target_words(state, unit.id, unit.squads > 1)} cuts the rails."), "OB-16", unit.id
    )
    step.chore("Mark the rails as cut.")
    if kind.is_infantry:
        state = spend_shots(state, unit.id, 1, is_fire_phase=True)
    else:
        state = state.with_model(replace(unit, fired=kind.guns if kind.attack else 0, used=dict(unit.parts)))
    return state.with_cut(beside[1]) if beside else state


class MendRails(FrozenModel):
    """Mends every cut in the rails beside a group of infantry, in place of one squad's fire."""

    type: Literal["mend_rails"] = "mend_rails"
    unit: Id


def cuts_in_rails(state: State) -> list[Point]:
    """Lists the cuts that can be mended, which leaves out those that are only in a road."""
    rails = state.ground.rails
    return [
        cut for cut in state.cuts if any(line.distance(shapely.Point(cut)) <= CUT_RADIUS for line in rails)
    ]


def _cuts_to_mend(state: State, unit: Unit) -> tuple[list[Point], float | None]:
    """Gives the cuts within a unit's reach, or else the nearest with its distance, if the map has any."""
    gaps = sorted((math.dist(unit.at, cut), cut) for cut in cuts_in_rails(state) if unit.at)
    reach, band = state.rules.trains.cutting_range, map_facts.tape_margin(state, unit)
    near = [cut for gap, cut in gaps if map_facts.range_status(gap, reach, band=band) != "out"]
    return ([gaps[0][1]], gaps[0][0]) if gaps and not near else (near, None)


def mending_objections(state: State, command: MendRails) -> Iterator[Objection]:
    unit, name = state.unit(command.unit), state.name(command.unit)
    state.require_on_board(unit.id)
    if not (state.kind(unit).is_infantry and (guns := weapons_of(state, unit))):
        raise codes.NOT_INFANTRY("Only infantry mend the rails.")
    if unit.rides:
        raise codes.BAD_TARGET(f"{name} must dismount to mend the rails.")
    cuts, too_far = _cuts_to_mend(state, unit)
    if unit.at and not cuts:
        raise NO_CHANGE("The map shows no cut in the rails that can be mended.")
    yield from common_objections.timing_objections(state, [unit], "fire")
    if not guns[0].left:
        yield codes.ALREADY_FIRED("OB-16", f"{name} has already fired.")
    if too_far:
        reach = inches(state.rules.trains.cutting_range)
        message = say("{} is {} from the cut, and must be within {}.", name, inches(too_far), reach)
        yield codes.OUT_OF_RANGE("OB-16", message)


@rule_for(MendRails, mending_objections)
def mend_rails(state: State, command: MendRails, step: Step) -> State:
    unit = state.units[command.unit]
    mended, _ = _cuts_to_mend(state, unit)
    words = sentence(f"{target_words(state, unit.id, unit.squads > 1)} mends the rails.")
    step.log("mend", words, "OB-16", unit.id)
    step.chore("Take the cut’s marker off the rails.")
    state = spend_shots(state, unit.id, 1, is_fire_phase=True)
    return replace(state, cuts=tuple(cut for cut in state.cuts if cut not in mended))
