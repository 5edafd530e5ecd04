"""RR-21, RR-22, RR-24, RR-25: the order of turns and phases, and who has won."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.rockets.rules import stack_limits
from assistant.games.rockets.rules.state import MING, Phase, State, Unit
from assistant.games.rockets.rules.stats import ENEMY, SIDE_NAMES, Side

GAME_OVER = ObjectionCode("game_over", "The game has ended.")
UNPLACED = ObjectionCode("unplaced", "Some units have not been placed on the map.")
UNROLLED = ObjectionCode("unrolled", "Some declared attacks have not been rolled.")
WRONG_PHASE = ObjectionCode("wrong_phase", "The command belongs to another phase.")
WRONG_SIDE = ObjectionCode("wrong_side", "It is the other side's turn.")
GAME_OVER_REFUSAL = RefusalCode("game_over", "The game has ended, so nobody can concede.")

PHASE_NAMES: dict[Phase, str] = {"setup": "Set-up", "move": "Move", "attack": "Attack"}


@dataclass(frozen=True, slots=True)
class Victory:
    side: Side
    cause: str
    rule: str

    @property
    def text(self) -> str:
        return f"The {SIDE_NAMES[self.side]} win: {self.cause}."


def victory_in(state: State) -> Victory | None:
    """RR-R19: works out the winner from the units, so a correction that revives a Leader undoes a win."""
    if state.conceded:
        return Victory(ENEMY[state.conceded], f"the {SIDE_NAMES[state.conceded]} concede", "RR-R19")
    if not state.units[MING].is_active:
        return Victory("rebels", "Ming is dead", "RR-24")
    if not state.leaders("rebels"):
        return Victory("imperials", "every Rebel Leader is dead", "RR-25")
    return None


def describe(state: State) -> str:
    if victory := victory_in(state):
        return f"Over: the {SIDE_NAMES[victory.side]} win"
    if state.phase == "setup":
        return f"Set-up · {SIDE_NAMES[state.side]}"
    return f"Turn {state.turn} · {SIDE_NAMES[state.side]} · {PHASE_NAMES[state.phase]}"


def game_over_objections(state: State) -> Iterator[Objection]:
    if victory := victory_in(state):
        yield GAME_OVER("RR-R19", f"The game is over. {victory.text}")


def turn_objections(state: State, units: Iterable[Unit], *phases: Phase) -> Iterator[Objection]:
    """Objects if the game is over, if it is not these units' turn, or if it is another phase."""
    yield from game_over_objections(state)
    rule = "RR-R17" if state.phase == "setup" else "RR-21"
    if any(unit.side != state.side for unit in units):
        yield WRONG_SIDE(rule, f"It is the {SIDE_NAMES[state.side]}’ turn.")
    elif state.phase not in phases:
        now, due = PHASE_NAMES[state.phase], PHASE_NAMES[phases[0]]
        yield WRONG_PHASE(rule, f"That belongs to the {due} phase, and this is {now}.")


def unplaced(state: State) -> list[Unit]:
    return [unit for unit in state.force(state.side) if state.has_map and not unit.at]


def unrolled(state: State) -> list[Unit]:
    """RR-R5: lists the units whose declared attack is still to be rolled."""
    return [unit for unit in state.force(state.side) if unit.aim and not unit.has_attacked]


class NextPhase(FrozenModel):
    """Ends a side's set-up, Move or Attack."""

    type: Literal["next_phase"] = "next_phase"


def next_phase_objections(state: State, command: NextPhase) -> Iterator[Objection]:
    yield from game_over_objections(state)
    yield from stack_limits.crowding_objections(state)
    if state.phase == "setup" and (waiting := unplaced(state)):
        yield UNPLACED("RR-19", f"Still to be placed: {counted(len(waiting), 'unit')}.")
    if state.phase == "attack" and (waiting := unrolled(state)):
        yield UNROLLED("RR-R5", f"Still to be rolled: {counted(len(waiting), 'attack')}.")


@rule_for(NextPhase, next_phase_objections)
def next_phase(state: State, command: NextPhase, step: Step) -> State:
    if state.phase == "move":
        after = replace(state, phase="attack", moving=())
    elif state.phase == "attack":
        turn = state.turn + (state.side == "imperials")
        after = reset_units(replace(state, turn=turn, side=ENEMY[state.side], phase="move"))
    else:
        phase: Phase = "move" if state.side == "rebels" else "setup"
        after = reset_units(replace(state, side="rebels", phase=phase))
    step.log("phase", f"{describe(after)}.", "RR-21", after.side)
    return after


def reset_units(state: State) -> State:
    """Returns the state with every unit free to move and attack again."""
    units = (Unit(unit.id, unit.status, unit.at, unit.rides, unit.terrain) for unit in state.units.values())
    return replace(state.with_units(units), moving=())


class Concede(FrozenModel):
    """Ends the game with the `rebels` or the `imperials` giving up."""

    type: Literal["concede"] = "concede"
    side: Side


@rule_for(Concede)
def concede(state: State, command: Concede, step: Step) -> State:
    if victory := victory_in(state):
        raise GAME_OVER_REFUSAL(f"The game is over. {victory.text}")
    step.log("concede", f"The {SIDE_NAMES[command.side]} lay down their arms.", "RR-R19", command.side)
    return replace(state, conceded=command.side)
