"""BK-22 to BK-26: the rules for grabbing, throwing and demolishing buildings and vehicles."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, captions_at_least
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, RefusalCode
from assistant.engine.steps import Step
from assistant.games.battle_kaiju.rules import battles, cards, turn, wounds
from assistant.games.battle_kaiju.rules.codes import OUT_OF_SIGHT, TOO_FAR
from assistant.games.battle_kaiju.rules.house_rules import HouseRules
from assistant.games.battle_kaiju.rules.state import Acting, Figure, Missile, Scenery, State

HANDS_EMPTY = RefusalCode("hands_empty", "The kaiju holds nothing to throw.")
HANDS_FULL = RefusalCode("hands_full", "The kaiju holds something already.")
NO_VEHICLE = RefusalCode("no_vehicle", "No vehicle is on the board.")

TO_GRAB = 4
TO_DEMOLISH = 4
TO_HIT: dict[Missile, int] = {"building": 3, "vehicle": 5}


def roll_to_demolish(rules: HouseRules, thing: Scenery) -> int:
    """Returns the lowest roll that destroys a building, vehicle or bridge. 1 means that no die is rolled."""
    return 1 if thing == "vehicle" and rules.vehicle_attack == "automatic" else TO_DEMOLISH


def require_on_board(state: State, thing: str) -> None:
    if thing == "vehicle" and not state.vehicles_on_board:
        raise NO_VEHICLE("No vehicle is on the board. Put one back first.")


def _roll_die(step: Step, label: str, least: int, good: str, bad: str) -> int:
    return step.dice.roll(Roll(label, faces=captions_at_least(least, hit=good, miss=bad)))


def _adjacency_objections(state: State, thing: Scenery, distance: int) -> Iterator[Objection]:
    require_on_board(state, thing)
    if distance > 1:
        yield TOO_FAR("BK-R10", f"The {thing} must be next to the kaiju.")


class Grab(FrozenModel):
    """Rolls one die for a kaiju to grab a `building` or a `vehicle`."""

    type: Literal["grab"] = "grab"
    kaiju: Id
    thing: Missile
    distance: cards.Spaces = 1


def grab_objections(state: State, command: Grab) -> Iterator[Objection]:
    kaiju = turn.require_kaiju(state, command.kaiju)
    if kaiju.holding:
        raise HANDS_FULL(f"{kaiju.name} holds a {kaiju.holding} already.")
    yield from turn.action_objections(state, kaiju, "grab_throw")
    yield from _adjacency_objections(state, command.thing, command.distance)


@rule_for(Grab, grab_objections)
def grab(state: State, command: Grab, step: Step) -> State:
    kaiju, thing = state.figures[command.kaiju], command.thing
    die = _roll_die(step, f"Grab the {thing}", TO_GRAB, "got it", "slips")
    step.log("grab", f"{kaiju.name} grabs at a {thing}: {die}.", "BK-22", kaiju.id)
    if die < TO_GRAB:
        step.effect("miss", f"The {thing} stays put.", "BK-R11", kaiju.id)
        return turn.finish_action(state, kaiju.id, step)
    step.effect("hold", f"{kaiju.name} holds the {thing}.", "BK-R11", kaiju.id)
    step.chore(f"Put a chip where the {thing} stood.", "BK-R12")
    state = state.with_figure(replace(kaiju, holding=thing))
    if state.rules.grab_and_throw == "two_actions":
        return turn.finish_action(state, kaiju.id, step)
    return turn.begin_action(state, Acting(kaiju.id, "grab_throw", has_grabbed=True))


def _held_by(kaiju: Figure) -> Missile:
    if kaiju.holding is None:
        raise HANDS_EMPTY(f"{kaiju.name} holds nothing to throw.")
    return kaiju.holding


class Throw(FrozenModel):
    """Throws what a kaiju holds, with one die for distance and, if it reaches, one to hit."""

    type: Literal["throw"] = "throw"
    kaiju: Id
    target: Id
    distance: cards.Spaces
    in_sight: bool = True


def throw_objections(state: State, command: Throw) -> Iterator[Objection]:
    kaiju = turn.require_kaiju(state, command.kaiju)
    _held_by(kaiju)
    yield from turn.action_objections(state, kaiju, "grab_throw", is_throw=True)
    yield from battles.target_objections(state, kaiju, command.target)
    if command.distance > 6:
        yield TOO_FAR("BK-23", "No throw goes further than 6 spaces.")
    if state.rules.throw_needs_sight and not command.in_sight:
        yield OUT_OF_SIGHT("BK-R12", "A kaiju or a building is in the way.")


@rule_for(Throw, throw_objections)
def throw(state: State, command: Throw, step: Step) -> State:
    kaiju, target = state.figures[command.kaiju], state.figures[command.target]
    thing = _held_by(kaiju)
    flight = _roll_die(step, "How far it flies", command.distance, "reaches", "short")
    away = counted(command.distance, "space")
    text = f"{kaiju.name} throws the {thing} at {target.name}, {away} away, and rolls {flight}."
    step.log("throw", text, "BK-23", kaiju.id)
    if flight < command.distance:
        step.effect("miss", "It falls short.", "BK-R12", kaiju.id)
    else:
        die = _roll_die(step, f"Hit {target.name}", TO_HIT[thing], "hit", "miss")
        step.log("attack", f"To hit: {die}.", "BK-24", kaiju.id)
        if die >= TO_HIT[thing]:
            state = wounds.apply_hits(state, target.id, 1, step)
        else:
            step.effect("miss", "It misses.", "BK-24", kaiju.id)
    step.chore(f"Take the thrown {thing} off the board.", "BK-26")
    return turn.finish_action(wounds.destroy_held_object(state, kaiju.id), kaiju.id, step)


class Demolish(FrozenModel):
    """Rolls one die for a kaiju to demolish a `building`, `vehicle` or `bridge`."""

    type: Literal["demolish"] = "demolish"
    kaiju: Id
    thing: Scenery
    distance: cards.Spaces = 1


def demolish_objections(state: State, command: Demolish) -> Iterator[Objection]:
    yield from turn.action_objections(state, turn.require_kaiju(state, command.kaiju), "demolish")
    yield from _adjacency_objections(state, command.thing, command.distance)


@rule_for(Demolish, demolish_objections)
def demolish(state: State, command: Demolish, step: Step) -> State:
    kaiju, thing = state.figures[command.kaiju], command.thing
    least = roll_to_demolish(state.rules, thing)
    die = _roll_die(step, f"Smash the {thing}", least, "smash", "stands") if least > 1 else None
    rule = "BK-R14" if thing == "vehicle" else "BK-25"
    step.log("attack", f"{kaiju.name} attacks a {thing}{f': {die}' if die else ''}.", rule, kaiju.id)
    if die and die < least:
        step.effect("miss", f"The {thing} still stands.", "BK-R13", kaiju.id)
    else:
        step.effect("destroyed", f"The {thing} is destroyed.", rule)
        step.chore(f"Swap the {thing} for a chip.", "BK-26")
        if thing == "bridge":
            step.chore("A kaiju on it is unharmed.", "BK-R22")
        state = replace(state, vehicles_destroyed=state.vehicles_destroyed + (thing == "vehicle"))
    return turn.finish_action(state, kaiju.id, step)
