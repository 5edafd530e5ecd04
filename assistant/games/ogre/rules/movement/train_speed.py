"""OB-16: a train's speed, which changes by a step at the end of its turn, and reversing."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import common_objections, map_facts
from assistant.games.ogre.rules.codes import BAD_NUMBER, NOT_A_TRAIN
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.rulebook.stats import Length, Rulebook
from assistant.games.ogre.rules.state import State, Unit

CANNOT_REVERSE = ObjectionCode("cannot_reverse", "A train reverses only at its slowest speed.")
ONE_STEP = ObjectionCode("one_step", "A train's speed changes by only one step in a turn.")
TOO_SLOW = ObjectionCode("too_slow", "The train has not gone as far as its speed takes it.")


def speed_words(rules: Rulebook, speed: float) -> str:
    """Writes a band of speed, such as 4″–6″."""
    return say("{}–{}", inches(rules.trains.least_at(speed)), inches(rules.trains.speed_for(speed)))


def speeds_in_reach(rules: Rulebook, half: Unit) -> tuple[float, ...]:
    """Lists the speeds that a train may have in its next turn, the slowest first."""
    speeds = rules.trains.speeds
    step = speeds.index(rules.trains.speed_for(half.speed))
    return speeds[max(0, step - 1) : step + 2]


def coming_speed(rules: Rulebook, half: Unit) -> float:
    return rules.trains.speed_for(half.speed if half.next_speed is None else half.next_speed)


def leading_halves(state: State, side: str) -> list[Unit]:
    """Lists the half that leads each of a side's trains on the board."""
    own = (unit for unit in state.units.values() if unit.side == side and state.kind(unit).is_train)
    return [half for half in own if half.is_active and state.halves_left(half)[0] is half]


def distance_owed(state: State, half: Unit) -> float:
    """Gives how much further a train must go in this turn."""
    least = min(state.rules.trains.least_at(half.speed), current_move(state.rules, half))
    return 0 if half.travel.is_held or half.is_disabled else max(0, least - half.moved)


def too_slow_objections(state: State) -> Iterator[Objection]:
    """Objects to ending the Move phase while the map shows that a train has further to go."""
    for half in leading_halves(state, state.side) if state.phase == "move" else ():
        if half.at and (owed := distance_owed(state, half)) > map_facts.MEASURE_MARGIN:
            yield TOO_SLOW("OB-16", say("The train must go another {}.", inches(owed)))


def require_train(state: State, unit_id: str) -> Unit:
    """Gives the leading half of the train that an id names. Raises Refusal."""
    half = state.unit(unit_id)
    if not state.kind(half).is_train:
        raise NOT_A_TRAIN(f"{state.name(unit_id)} is not a train.")
    state.require_on_board(unit_id)
    return state.halves_left(half)[0]


def with_running(state: State, half: Unit, **changes: Any) -> State:
    """Changes the speed or the direction of both halves of a train."""
    for each in state.train_of(half):
        state = state.with_model(replace(each, **changes))
    return state


class SetSpeed(FrozenModel):
    """Sets the speed that a train takes at the end of its turn, or at once during set-up. `train` is either
    half, and `speed` is any distance in the band that is wanted.
    """

    type: Literal["train_speed"] = "train_speed"
    train: Id
    speed: Length


def speed_objections(state: State, command: SetSpeed) -> Iterator[Objection]:
    half, rules = require_train(state, command.train), state.rules
    if command.speed > rules.trains.speeds[-1]:
        raise BAD_NUMBER(say("A train goes at most {}.", inches(rules.trains.speeds[-1])))
    if (speed := rules.trains.speed_for(command.speed)) == coming_speed(rules, half):
        raise NO_CHANGE("The train has that speed already.")
    if state.phase != "setup":
        yield from common_objections.acting_objections(state, [half], "move", "fire", "second_move")
        if speed not in speeds_in_reach(rules, half):
            now = speed_words(rules, half.speed)
            yield ONE_STEP("OB-16", say("The train goes {}, and changes by one step in a turn.", now))


@rule_for(SetSpeed, speed_objections)
def set_speed(state: State, command: SetSpeed, step: Step) -> State:
    half, speed = state.units[command.train], state.rules.trains.speed_for(command.speed)
    words = speed_words(state.rules, speed)
    if state.phase == "setup" or state.side != half.side:
        step.log("speed", say("The train’s speed is {}.", words), "OB-16", half.id)
        return with_running(state, half, speed=speed, next_speed=None)
    step.log("speed", say("The train will go {} in its next turn.", words), "OB-16", half.id)
    is_same = speed == state.rules.trains.speed_for(half.speed)
    return with_running(state, half, next_speed=None if is_same else speed)


class Reverse(FrozenModel):
    """Reverses a train, so that its rear becomes its front. On the map, moving it backward does this."""

    type: Literal["reverse"] = "reverse"
    train: Id


def reversing_objections(state: State, half: Unit) -> Iterator[Objection]:
    slowest = state.rules.trains.speeds[0]
    if half.speed > slowest:
        yield CANNOT_REVERSE(
            "OB-16", say("The train reverses only at {}.", speed_words(state.rules, slowest))
        )


def reverse_objections(state: State, command: Reverse) -> Iterator[Objection]:
    half = require_train(state, command.train)
    if state.phase != "setup":
        yield from common_objections.timing_objections(state, [half], "move")
        yield from reversing_objections(state, half)


@rule_for(Reverse, reverse_objections)
def reverse(state: State, command: Reverse, step: Step) -> State:
    return turned_round(state, state.units[command.train], step)


def turned_round(state: State, half: Unit, step: Step) -> State:
    step.log("reverse", "The train reverses, so its rear is now its front.", "OB-16", half.id)
    for each in state.train_of(half):
        state = state.with_model(
            replace(each, is_reversed=not half.is_reversed, facing=(each.facing + 180) % 360)
        )
    return state
