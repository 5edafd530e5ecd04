"""The commands that open a side's turn: the roll to start, reinforcements that are due, and recovery."""

from assistant.engine.steps import Step
from assistant.games.ogre.rules import turn
from assistant.games.ogre.rules.setup.reinforce import Reinforce, reinforce
from assistant.games.ogre.rules.state import State

OpeningCommand = turn.RollToStart | Reinforce | turn.Recover


def opening_command(state: State) -> OpeningCommand:
    """Gives the command that a recovery phase is waiting for."""
    match turn.opening_step(state):
        case "roll_to_start":
            return turn.RollToStart()
        case "reinforce":
            return Reinforce()
    return turn.Recover()


def take_opening_step(state: State, step: Step) -> State:
    command = opening_command(state)
    if isinstance(command, Reinforce):
        return reinforce(state, command, step)
    if isinstance(command, turn.RollToStart):
        return turn.roll_to_start(state, command, step)
    return turn.recover(state, command, step)
