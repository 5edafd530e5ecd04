"""The request that carries a command, and the commands that every game takes, such as undo."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Refusal
from assistant.engine.seats import has_seats
from assistant.session.errors import refuse_if_invalid
from assistant.storage import GameRecord

MAX_DICE = 10_000


class Submission(FrozenModel):
    """A None among `dice` is a gap in a checklist."""

    request_id: Annotated[str, StringConstraints(min_length=1, max_length=128)]
    revision: StrictInt
    command: dict[str, Any]
    dice: Annotated[tuple[StrictInt | None, ...], Field(max_length=MAX_DICE, fail_fast=True)] = ()
    roll: StrictBool = False
    anyway: Annotated[tuple[Id, ...], Field(max_length=1000, fail_fast=True)] = ()


class FinishingSubmission(Submission):
    """A command from the play screen that uses the dice of the unfinished roll, and so ends that roll."""


class Note(FrozenModel):
    """Adds up to 2,000 characters to the log."""

    type: Literal["note"]
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Undo(FrozenModel):
    """Takes back the last step."""

    type: Literal["undo"]

    def destination(self, game: GameRecord) -> int:
        if game.head == 0:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        return game.head - 1


class Redo(FrozenModel):
    """Puts back the step that was last undone."""

    type: Literal["redo"]

    def destination(self, game: GameRecord) -> int:
        if game.head == game.tip:
            raise Refusal("nothing_to_redo", "There is nothing to redo.")
        return game.head + 1


class Rewind(FrozenModel):
    """Undoes everything after that step, or redoes everything up to it."""

    type: Literal["rewind"]
    step: Annotated[StrictInt, Field(ge=0)]

    def destination(self, game: GameRecord) -> int:
        if self.step == game.head or self.step > game.tip:
            raise Refusal(
                "nothing_to_undo", f"The game is at step {game.head}: choose another that it has had."
            )
        return self.step


class CancelRoll(FrozenModel):
    """Drops the dice that players have entered on a screen for an unfinished roll. The log records them."""

    type: Literal["cancel_roll"]


class Answer(FrozenModel):
    """In a game with seats, answers the request that waits for both. The one who asked may decline."""

    type: Literal["accept", "decline"]


_SHARED_COMMANDS: dict[str, type[FrozenModel]] = {
    "note": Note,
    "undo": Undo,
    "redo": Redo,
    "rewind": Rewind,
    "cancel_roll": CancelRoll,
}


def read_command(game: Game[Any], data: Mapping[str, Any]) -> FrozenModel:
    kind = data.get("type")
    if not isinstance(kind, str):
        raise Refusal("bad_command", 'type: should be the name of a command, such as "next_phase".')
    with refuse_if_invalid("bad_command"):
        if kind in _SHARED_COMMANDS:
            return _SHARED_COMMANDS[kind].model_validate(data)
        if kind in ("accept", "decline") and has_seats(game):
            return Answer.model_validate(data)
        return game.read_command(data)
