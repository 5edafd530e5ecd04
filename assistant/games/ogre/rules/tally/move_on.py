"""Moves the game on to a later phase and takes an action there, all in one step (OG-1)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from assistant.engine.commands import BAD_COMMAND, NO_CHANGE, rule_for
from assistant.engine.events import Event
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.automa import turns
from assistant.games.ogre.rules.automa.upkeep import plays_by_kind
from assistant.games.ogre.rules.codes import UNKNOWN_ID
from assistant.games.ogre.rules.command_fields import MayAllowHealing, Positive
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.alike import likeness, regroup
from assistant.games.ogre.rules.tally.tracking import with_tracking

RECOVERY_OWED = ObjectionCode("recovery_owed", "Moving on would pass over a roll or reinforcements.")
TABLET_WAITING = ObjectionCode(
    "tablet_waiting", "Moving on would pass over the tablet's turn, or its question."
)

PlayPhase = Literal["recovery", "move", "fire", "second_move"]


class MoveOn(MayAllowHealing):
    """Goes on to the next time that `side` has `phase`, or with no `phase` to the start of its next turn,
    and `then` takes another command. With `in_tally` the game is tracked by kind from here on. `groups` is
    `{id: sizes}`: the infantry like that group form groups of those sizes first. `order` is the
    number of the tablet's order that `then` carries out.
    """

    type: Literal["move_on"] = "move_on"
    side: Id
    phase: PlayPhase | None = None
    in_tally: bool = False
    groups: dict[Id, Annotated[tuple[Positive, ...], Field(max_length=200)]] = Field(default_factory=dict)
    order: Positive | None = None
    then: dict[str, Any] | None = None


def action_of(command: dict[str, Any]) -> dict[str, Any]:
    """Gives the command that a `move_on` carries, or else the command itself."""
    then = command.get("then") if command.get("type") == "move_on" else None
    return then if isinstance(then, dict) else command


def _phases_until(state: State, command: MoveOn, step: Step) -> Iterator[State]:
    """Yields the state now and in each later phase, ending with the phase that the command asks for."""
    if command.side not in state.scenario.teams:
        raise UNKNOWN_ID(f"There is no side “{command.side}”.")
    yield state
    if state.ending or (state.side, state.phase) == (command.side, command.phase):
        return
    state = turn.at_phase_start(state)
    while True:
        yield (state := turn.following_phase(state, step))
        if state.ending or (state.side, state.phase) == (command.side, command.phase or "recovery"):
            break
    if not (command.phase or state.ending or turn.has_anything_to_do(state, "recovery")):
        yield turn.advance(state, step)


def recovery_on_the_way(state: State, command: MoveOn) -> State | None:
    """Gives the first recovery phase with something to do that the command would pass over, if any."""
    passed = list(_phases_until(state, command, Step()))[:-1]
    return next((each for each in passed if each.phase == "recovery" and turn.opening_step(each)), None)


def _tablet_passed_over(state: State, command: MoveOn) -> str | None:
    """Gives a side whose turn would end before the tablet has given its orders, if there is one."""
    *passed, last = _phases_until(state, command, Step())
    for each in passed:
        is_ended = (each.turn, each.side) != (last.turn, last.side) or last.ending
        if is_ended and (each is state or each.phase == "move") and plays_by_kind(each, each.side):
            tablet = turns.tablet_turn(each)
            if tablet and (tablet.question or tablet.provoked or (each is not state and tablet.orders)):
                return each.side
    return None


def move_on_objections(state: State, command: MoveOn) -> Iterator[Objection]:
    if not state.ending and (state.side, state.phase) != (command.side, command.phase):
        yield from turn.next_phase_objections(_tracked(state, command), turn.NextPhase())
    elif not (command.then or command.groups) and _tracked(state, command) is state:
        raise NO_CHANGE("The game is over." if state.ending else "It is that phase already.")
    if state.bots and (side := _tablet_passed_over(state, command)):
        yield TABLET_WAITING(
            "GZ-36", f"The tablet has yet to play this turn for {state.scenario.side(side).name}."
        )
    if owed := recovery_on_the_way(state, command):
        name = state.scenario.side(owed.side).name
        yield {
            "recover": RECOVERY_OWED("OG-5", f"Disabled units of {name} have yet to roll to recover."),
            "reinforce": RECOVERY_OWED("OB-7", f"Reinforcements are due for {name}."),
            "roll_to_start": RECOVERY_OWED("OB-10", "A die has yet to choose who moves first."),
        }[turn.opening_step(owed) or "recover"]


def _tracked(state: State, command: MoveOn) -> State:
    return with_tracking(state, "tally") if command.in_tally and state.tracking != "tally" else state


@rule_for(MoveOn, move_on_objections)
def move_on(state: State, command: MoveOn, step: Step) -> State:
    """Does all but `then`, which the game takes next as a command of its own."""
    tracked, first = _tracked(state, command), len(step.events)
    kept = (
        turns.with_order_changed(tracked, command.order) if command.order else turns.with_orders_kept(tracked)
    )
    *_, after = _phases_until(kept, command, step)
    if after is not kept:
        text = f"Turn {after.turn} ends." if after.ending else f"{turn.describe(after)}."
        step.events.insert(first, Event(text, "OG-1", type="phase", subject=after.side))
    if tracked.set_aside is not state.set_aside or (tracked is not state and not command.then):
        step.effect("track", "The game is now tracked in Tally.")
    return _regrouped(after, command, step) if command.groups else after


def _regrouped(state: State, command: MoveOn, step: Step) -> State:
    if state.tracking == "map":
        raise BAD_COMMAND("On a map, infantry regroup with “split” and “merge”.")
    if state.overrun and not state.overrun.has_begun and (command.then or {}).get("type") == "overrun":
        state = replace(state, overrun=None)  # It is about to start afresh, so its groups are free to change.
    if len({likeness(state, state.unit(like)) for like in command.groups}) < len(command.groups):
        raise BAD_COMMAND("Give all the sizes for groups that are alike under one of their ids.")
    for like, sizes in command.groups.items():
        state = regroup(state, like, sizes)[0]
    if not command.then:
        step.log("regroup", "The infantry regroup.", "OG-10")
    return state


def as_moved_on(lead: MoveOn, command: FrozenModel) -> MoveOn:
    return lead.model_copy(update={"then": command.model_dump(mode="json", exclude_none=True)})
