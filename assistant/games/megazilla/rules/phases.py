"""MZ-10: lists the phases and the side that plays each, and checks that a command is in phase."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.engine.objections import Objection, ObjectionCode
from assistant.games.megazilla.rules.codes import WRONG_PHASE_REFUSAL
from assistant.games.megazilla.rules.state import Phase, Side, State

WRONG_PHASE = ObjectionCode("wrong_phase", "The command belongs to another phase.")


class PhaseOfPlay(NamedTuple):
    """A phase's number and name, and the side that plays it. The two set-up phases have no number."""

    number: int | None
    name: str
    side: Side


PHASES: dict[Phase, PhaseOfPlay] = {
    "setup": PhaseOfPlay(None, "JDF Set-up", "jdf"),
    "landing": PhaseOfPlay(None, "Monster Set-up", "monster"),
    "orders": PhaseOfPlay(1, "Orders", "monster"),
    "move": PhaseOfPlay(2, "JDF Move", "jdf"),
    "artillery": PhaseOfPlay(3, "Artillery Declaration", "jdf"),
    "missiles": PhaseOfPlay(4, "Missile Declaration", "jdf"),
    "reveal": PhaseOfPlay(5, "Reveal", "jdf"),
    "damage": PhaseOfPlay(6, "Damage", "monster"),
    "destroy": PhaseOfPlay(7, "Destroy", "monster"),
    "recruit": PhaseOfPlay(8, "Recruit", "jdf"),
    "draw": PhaseOfPlay(9, "Draw", "monster"),
}
# The order is sealed during these phases. A command of a later one moves the game on to that phase.
ORDER_SEALED: tuple[Phase, ...] = ("move", "artillery", "missiles")


def _out_of_phase(state: State, phase: Phase) -> str:
    return f"That belongs to the {PHASES[phase].name} phase, and this is {PHASES[state.phase].name}."


def phase_objections(state: State, *phases: Phase) -> Iterator[Objection]:
    """Objects unless the game is in one of the phases. The message names the last of them."""
    if state.phase not in phases:
        yield WRONG_PHASE("MZ-10", _out_of_phase(state, phases[-1]))


def require_phase(state: State, *phases: Phase) -> None:
    """Refuses a command that would reveal a secret, or make no sense, outside those phases."""
    if state.phase not in phases:
        raise WRONG_PHASE_REFUSAL(_out_of_phase(state, phases[-1]))
