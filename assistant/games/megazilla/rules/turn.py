"""MZ-10: moves the game from phase to phase, and skips one in which there is plainly no decision."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import cards_and_recruits, damage, deployment, destruction, orders
from assistant.games.megazilla.rules.attacks import attacks_on
from assistant.games.megazilla.rules.command_bases import JdfCommand
from assistant.games.megazilla.rules.jdf_actions import jet_objections, ready_guns
from assistant.games.megazilla.rules.own_board import Survey, Tally, survey, tally
from assistant.games.megazilla.rules.phases import ORDER_SEALED, PHASES, require_phase
from assistant.games.megazilla.rules.pieces import KINDS
from assistant.games.megazilla.rules.state import SEATS, Ending, Phase, Side, State

MUST_DISCARD = ObjectionCode("must_discard", "The hand is over 6. Overriding discards the last cards drawn.")


def next_jdf_phase(state: State) -> Phase:
    """Returns the next phase in which the JDF might have something to fire, or else the reveal phase."""
    if state.phase == "move" and ready_guns(state):
        return "artillery"
    may_launch = state.reserve and state.turn >= KINDS["nuke"].first_turn
    return "missiles" if may_launch and state.phase != "missiles" else "reveal"


def _end_setup(state: State, step: Step) -> State:
    state = deployment.set_up_the_rest(state, step)
    reserve = counted(len(state.reserve), "counter")
    step.log("phase", f"The JDF is ready, with {reserve} in reserve.", "MZ-8", "jdf")
    return replace(state, phase="landing")


def _end_jdf_phase(state: State, step: Step) -> State:
    if (phase := next_jdf_phase(state)) == "reveal":
        return orders.reveal(state, step)
    step.log("phase", f"{PHASES[phase].name}.", "MZ-10")
    return replace(state, phase=phase)


def _end_destroy(state: State, step: Step) -> State:
    if state.board is None:
        return tally(state, Tally.model_validate({}), step)
    is_there, is_near = destruction.stands_on_far_edge(state), cards_and_recruits.scientist_is_near(state)
    return destruction.finish(state, step, is_on_far_edge=is_there, scientist_is_near=is_near)


def _end_recruit(state: State, step: Step) -> State:
    return replace(cards_and_recruits.draw(state, state.monster.draws, step), phase="draw")


def _end_turn(state: State, step: Step) -> State:
    if cards_and_recruits.excess_cards(state):
        state = cards_and_recruits.discard(
            state, cards_and_recruits.Discard(cards=state.hand[cards_and_recruits.HAND_LIMIT :]), step
        )
    step.effect("turn", f"Turn {state.turn + 1} begins.", "MZ-10")
    state = state.with_units(replace(unit, began=unit.at, has_fired=False) for unit in state.units.values())
    return replace(state, turn=state.turn + 1, phase="orders")


_END_PHASE: dict[Phase, Callable[[State, Step], State]] = {
    "setup": _end_setup,
    "landing": lambda state, step: deployment.land(state, deployment.suggested_landing(state), step),
    "orders": lambda state, step: orders.seal(state, orders.Seal(), step),
    **dict.fromkeys(ORDER_SEALED, _end_jdf_phase),
    "reveal": lambda state, step: survey(state, Survey.model_validate({}), step),
    "damage": lambda state, step: damage.defend(state, damage.Defend(), step),
    "destroy": _end_destroy,
    "recruit": _end_recruit,
    "draw": _end_turn,
}
_CAN_SKIP: dict[Phase, Callable[[State], bool]] = {
    "damage": lambda state: not (state.hand and attacks_on(state)),
    "destroy": destruction.can_skip_destroy,
    "recruit": deployment.can_skip_recruit,
    "draw": lambda state: not cards_and_recruits.excess_cards(state),
}


def skip_idle_phases(state: State, step: Step) -> State:
    """Ends each phase in which, by public facts alone, the player has nothing to decide."""
    while not state.ending and state.phase in _CAN_SKIP and _CAN_SKIP[state.phase](state):
        state = _END_PHASE[state.phase](state, step)
    return state


class NextPhase(FrozenModel):
    """Ends the phase. It places what is left to place, seals an empty order, or plays no card."""

    type: Literal["next_phase"] = "next_phase"


def next_phase_objections(state: State, command: NextPhase) -> Iterator[Objection]:
    yield from jet_objections(state)
    if state.phase == "draw":
        cards = counted(cards_and_recruits.excess_cards(state), "card")
        yield MUST_DISCARD("MZ-34", f"The monster has {cards} to discard, or loses the last drawn.")


@rule_for(NextPhase, next_phase_objections)
def next_phase(state: State, command: NextPhase, step: Step) -> State:
    if state.phase in ("destroy", "recruit"):
        step.log("phase", f"The {PHASES[state.phase].name} phase ends.", "MZ-10")
    return _END_PHASE[state.phase](state, step)


class Reveal(JdfCommand):
    """Reveals the monster's order, from phase 2, 3 or 4."""

    type: Literal["reveal"] = "reveal"


def reveal_objections(state: State, command: Reveal) -> Iterator[Objection]:
    require_phase(state, *ORDER_SEALED)
    yield from jet_objections(state)


@rule_for(Reveal, reveal_objections)
def reveal(state: State, command: Reveal, step: Step) -> State:
    return orders.reveal(state, step)


class Concede(FrozenModel):
    """Ends the game with that side giving up."""

    type: Literal["concede"] = "concede"
    side: Side


@rule_for(Concede)
def concede(state: State, command: Concede, step: Step) -> State:
    winner: Side = "jdf" if command.side == "monster" else "monster"
    text = f"Conceded by {SEATS[command.side]}, so {SEATS[winner]} wins."
    step.log("concede", text, "MZ-R2", command.side)
    return replace(state, ending=Ending(winner, "conceded"))


def describe(state: State) -> str:
    if state.ending:
        return f"Over: {SEATS[state.ending.winner]} wins"
    phase = PHASES[state.phase]
    return f"Turn {state.turn}: {phase.name}" if phase.number else phase.name
