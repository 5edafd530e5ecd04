"""What bad ground does: terrain rolls, water, falls and bridges (OG-16, OG-24, GZ-23, GZ-26, GZ-27).

A move on the map meets these by itself. With no positions, the players say which one has happened.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.commands import Rule, Rules
from assistant.engine.dice import Face, Roll, faces_up_to
from assistant.engine.objections import Objection, Refusal
from assistant.engine.reuse import replace
from assistant.engine.steps import Step
from assistant.engine.values import Id, Value
from assistant.engine.words import counted, listed
from assistant.games.ogre import damage, overrun, timing
from assistant.games.ogre.commands import Ids, SomeIds
from assistant.games.ogre.gaits import SURFACES
from assistant.games.ogre.monster import wound
from assistant.games.ogre.paths import fall_dice
from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.state import Model, Monster, State, Unit
from assistant.games.ogre.terrain import at_its_depth, can_submerge, footing_at, going_in, with_depth


class Enter(Value):
    """With no map: they enter that terrain, with its stops and rolls."""

    type: Literal["enter"] = "enter"
    models: SomeIds
    terrain: Terrain


class Dive(Value):
    """Submerges or surfaces."""

    type: Literal["dive"] = "dive"
    models: SomeIds
    is_submerged: StrictBool


class Fall(Value):
    """He steps off a cliff, perhaps onto units."""

    type: Literal["fall"] = "fall"
    monster: Id
    levels: Annotated[StrictInt, Field(ge=1, le=20)]
    onto: Ids = ()


class BridgeFalls(Value):
    """They go down with a river bridge."""

    type: Literal["bridge_falls"] = "bridge_falls"
    models: SomeIds
    bridge: Id | None = None


class CorrectTravel(Value):
    """Sets the states given."""

    type: Literal["correct_travel"] = "correct_travel"
    models: SomeIds
    is_stuck: StrictBool | None = None
    is_stopped: StrictBool | None = None
    is_berserk: StrictBool | None = None


def with_travel(state: State, model_id: str, **changes: Any) -> State:
    model = state.model(model_id)
    return state.with_model(replace(model, travel=replace(model.travel, **changes)))


def _present(state: State, ids: Sequence[str]) -> list[Model]:
    models = [state.model(model) for model in ids]
    state.require_on_board(*ids)
    return models


def held(state: State, model: Model) -> Iterator[Objection]:
    name, rule = state.name(model.id), "GZ-23" if isinstance(model, Monster) else "OG-16"
    if model.travel.is_stuck:
        yield Objection("stuck", "OG-16", f"{name} is stuck for the rest of the game.")
    elif model.travel.is_grounded:
        yield Objection("move_ended", rule, f"{name} can move no further in this turn.")
    elif model.travel.is_stopped:
        yield Objection("move_ended", "OG-16", f"{name} can move no further in this phase.")


def mishap(state: State, model: Model, terrain: str) -> str:
    """What a low roll in this terrain does to the model."""
    if isinstance(model, Monster):
        return "halts"
    return going_in(state, model, next(surface for surface in SURFACES if surface == terrain)).risk


def roll_for_terrain(state: State, risks: Sequence[tuple[Model, str]], step: Step) -> list[int]:
    """One checklist for models, each with the terrain that it is in."""
    rolls = []
    for model, terrain in risks:
        faces = faces_up_to(state.rules.movement.mishap_roll, mishap(state, model, terrain), "safe")
        rolls.append(Roll(f"{state.name(model.id)} in the {terrain}", faces=faces))
    return step.dice.roll_all(rolls)


def goes_wrong(state: State, die: int) -> bool:
    return die <= state.rules.movement.mishap_roll


def suffer_terrain(state: State, model_id: str, terrain: str, die: int, step: Step) -> State:
    model, name = state.model(model_id), state.name(model_id)
    rule = "GZ-23" if isinstance(model, Monster) else "OG-16"
    step.log(f"{name} rolls {die} for the {terrain}{'' if goes_wrong(state, die) else ': safe'}.", rule)
    if isinstance(model, Monster):
        state = with_travel(state, model_id, has_waded=True)
    if not goes_wrong(state, die):
        return state
    if isinstance(model, Monster):
        step.effect(f"{name} moves no further in this turn.", rule)
        return with_travel(state, model_id, is_grounded=True)
    if mishap(state, model, terrain) == "stuck":
        step.effect(f"{name} is stuck for the rest of the game.", rule)
        return with_travel(state, model_id, is_stuck=True)
    step.effect(f"{name} is disabled.", rule)
    return state.with_model(replace(model, disabled_until=model.disabled_until or "on_a_roll"))


def note_depth(before: State, after: State, model_id: str, step: Step) -> None:
    model = after.model(model_id)
    if model.is_active and model.travel.is_submerged != before.model(model_id).travel.is_submerged:
        now = "is submerged" if model.travel.is_submerged else "is no longer submerged"
        step.effect(f"{after.name(model_id)} {now}.", "GZ-27" if isinstance(model, Monster) else "OG-16")


def enter_objections(state: State, command: Enter) -> Iterator[Objection]:
    models = _present(state, command.models)
    yield from timing.to_acting(state, models, *timing.MOVING)
    yield from timing.unfinished(state)
    yield from timing.immobile(state, models)
    for model in models:
        yield from held(state, model)
        if going_in(state, model, command.terrain).is_barred:
            yield Objection("impassable", "OG-16", f"{state.name(model.id)} cannot enter {command.terrain}.")


def enter(state: State, command: Enter, step: Step) -> State:
    before, terrain, risks = state, command.terrain, []
    where = "the open" if terrain == "clear" else f"the {terrain}"
    step.log(f"Into {where}: {listed(map(state.name, command.models))}.", "OG-16")
    for model in map(state.model, command.models):
        going = going_in(state, model, terrain)
        if going.risk != "none" and not model.travel.has_waded:
            risks.append((model, terrain))
        model = replace(model, stated_terrain=terrain) if isinstance(model, Unit) else model
        state = state.with_model(with_depth(model, going.submerges))
        note_depth(before, state, model.id, step)
        if going.stops:
            step.note(f"{state.name(model.id)} moves no further in this turn.", "OG-16")
            state = with_travel(state, model.id, is_grounded=True)
    for (model, _), die in zip(risks, roll_for_terrain(state, risks, step), strict=True):
        state = suffer_terrain(state, model.id, terrain, die, step)
    return state


def dive_objections(state: State, command: Dive) -> Iterator[Objection]:
    models = _present(state, command.models)
    yield from timing.to_acting(state, models, "move")
    yield from timing.unfinished(state)
    for model in models:
        name, rule = state.name(model.id), "GZ-27" if isinstance(model, Monster) else "OG-16"
        is_wet = footing_at(state, model.at).surface == "water" if model.at else None
        if command.is_submerged and not can_submerge(state, model):
            yield Objection("cannot_submerge", rule, f"{name} cannot go under water.")
        elif command.is_submerged and is_wet is False:
            yield Objection("cannot_submerge", rule, f"{name} is not in water.")
        elif not command.is_submerged and is_wet and isinstance(model, Unit):
            yield Objection("cannot_surface", "GZ-27", f"{name} must leave the water to come up.")


def dive(state: State, command: Dive, step: Step) -> State:
    for model in map(state.model, command.models):
        verb = "submerges" if command.is_submerged else "surfaces"
        step.log(f"{state.name(model.id)} {verb}.", "GZ-27" if isinstance(model, Monster) else "OG-16")
        if isinstance(model, Unit) and model.at is None:
            model = replace(model, stated_terrain="water" if command.is_submerged else None)
        state = state.with_model(with_depth(model, command.is_submerged))
    return state


def land(state: State, monster_id: str, levels: int, under: Sequence[str], step: Step) -> State:
    """GZ-26, up to the overrun. He falls on them even if the fall kills him."""
    monster, name = state.monster(monster_id), state.name(monster_id)
    onto = f" onto {listed(map(state.name, under))}" if under else ""
    step.log(f"{name} drops {counted(levels, 'level')}{onto}.", "GZ-26")
    if dice := fall_dice(state, monster, levels):
        state = wound(state, monster, step.dice.roll(Roll(f"Damage to {name}", dice)), 0, step, "GZ-26")
    units = [state.units[unit] for unit in under if unit in state.units]
    if small := [unit for unit in units if not (state.kind(unit).is_ogre or state.kind(unit).laser)]:
        victim = _at_random(small, step)
        state = damage.destroy(state, victim, step, leaves_hulk=False)
    for ogre in (unit for unit in units if state.kind(unit).is_ogre):
        state = damage.batter(state, state.units[ogre.id], state.rules.movement.landing_dice, step, "GZ-26")
    return state


def _at_random(units: Sequence[Unit], step: Step) -> Unit:
    """Each has the same chance. More than a die has faces first roll off, and the lowest stay in."""
    while len(units) > 6:
        dice = step.dice.roll_all([Roll(f"{unit.label}: the lowest stay under him") for unit in units])
        units = [unit for unit, die in zip(units, dice, strict=True) if die == min(dice)]
    by_face = [unit for unit in units for _ in range(6 // len(units))]
    faces = (*(Face(unit.label, True) for unit in by_face), *[Face("again", False)] * (6 - len(by_face)))
    while len(units) > 1:
        if (die := step.dice.roll(Roll("Which unit is crushed", faces=faces))) <= len(by_face):
            return by_face[die - 1]
    return units[0]


def fall_objections(state: State, command: Fall) -> Iterator[Objection]:
    monster = state.monster(command.monster)
    under = _present(state, (monster.id, *command.onto))[1:]
    if any(state.are_allies(monster.side, model.side) for model in under):
        raise Refusal("bad_target", "He lands only on enemies.")
    yield from timing.to_acting(state, [monster], "move")
    yield from timing.unfinished(state)
    yield from held(state, monster)


def fall(state: State, command: Fall, step: Step) -> State:
    state = land(state, command.monster, command.levels, command.onto, step)
    survivors = [model for model in command.onto if state.is_on_board(model)]
    if survivors and state.is_on_board(command.monster):
        return overrun.begin(state, [command.monster], survivors, step)
    return state


def break_bridge(state: State, bridge: str, step: Step) -> State:
    """OG-24. Those that survive the fall are in the water."""
    before, state = state, damage.fell_bridge(state, bridge, step)
    for model in before.models.values():
        if model.at and state.is_on_board(model.id) and footing_at(before, model.at).bridge == bridge:
            state = state.with_model(at_its_depth(state, state.model(model.id)))
            note_depth(before, state, model.id, step)
    return state


def bridge_objections(state: State, command: BridgeFalls) -> Iterator[Objection]:
    _present(state, command.models)
    if command.bridge is not None:
        if command.bridge not in state.ground.bridges:
            raise Refusal("unknown_id", f"There is no bridge “{command.bridge}”.")
        if state.ground.bridges[command.bridge].over != "river":
            yield Objection("not_a_river", "OG-24", "Only a river bridge takes those on it down with it.")


def bridge_falls(state: State, command: BridgeFalls, step: Step) -> State:
    """The named models fall, and so do any others that the map puts on the bridge."""
    before, bridge = state, command.bridge
    riders = [unit.id for model in command.models for unit in state.party_of(model)]
    for model_id in dict.fromkeys([*command.models, *riders]):
        if state.is_on_board(model_id):
            state = damage.fall_with_bridge(state, state.model(model_id), step)
            model = state.model(model_id)
            state = state.with_model(with_depth(model, model.is_active and can_submerge(state, model)))
            note_depth(before, state, model_id, step)
    return break_bridge(state, bridge, step) if bridge and state.is_on_board(bridge) else state


def correct_objections(state: State, command: CorrectTravel) -> Iterator[Objection]:
    models = _present(state, command.models)
    if (command.is_stuck, command.is_stopped, command.is_berserk) == (None, None, None):
        raise Refusal("bad_command", "Say what is to be corrected.")
    if command.is_berserk and any(isinstance(model, Unit) for model in models):
        raise Refusal("bad_target", "Only a monster goes berserk.")
    if command.is_stuck and any(isinstance(model, Monster) for model in models):
        yield Objection("never_stuck", "GZ-23", "A monster is never stuck for good.")


def correct(state: State, command: CorrectTravel, step: Step) -> State:
    changes = command.model_dump(exclude={"type", "models"}, exclude_none=True)
    now = listed(f"{'' if holds else 'not '}{name.removeprefix('is_')}" for name, holds in changes.items())
    rule = "OG-16" if command.is_berserk is None else "GZ-28"
    step.log(f"{listed(map(state.name, command.models))}: {now}.", rule)
    if command.is_stopped is False:
        changes["is_grounded"] = False
    for model in command.models:
        state = with_travel(state, model, **changes)
    return state


RULES: Rules[State] = {
    Enter: Rule(enter, enter_objections),
    Dive: Rule(dive, dive_objections),
    Fall: Rule(fall, fall_objections),
    BridgeFalls: Rule(bridge_falls, bridge_objections),
    CorrectTravel: Rule(correct, correct_objections),
}
