"""Asks the player to confirm before a tap ends the game or removes a piece. The API never asks."""

from typing import Any

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step
from assistant.session import Snapshot


class Confirmation(FrozenModel):
    """A question for the player. `action` labels the button that goes ahead; `consequence` explains it."""

    action: str
    consequence: str


class UnconfirmedCommand(FrozenModel):
    """A command that waits for the player to confirm it. It is dropped once the game changes."""

    command: dict[str, Any]
    revision: int
    confirmation: Confirmation


def game_end_confirmation(result: str) -> Confirmation:
    return Confirmation(action="End the game", consequence=f"This ends the game. {result}")


def state_after(snapshot: Snapshot, command: FrozenModel, seed: bytes | None = None) -> Any:
    """Works out the state that a command would leave, with any objections overruled. Nothing is stored.

    The state is unchanged if the command is refused, needs dice, or draws a card when there is no `seed`.
    """
    game, state = snapshot.game, snapshot.state
    try:
        list(game.objections(state, command))
        return game.apply(state, command, Step(seed=seed, seat=snapshot.seat))
    except Refusal:
        return state
