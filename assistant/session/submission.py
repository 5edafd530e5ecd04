"""The request that carries a command, and the commands that every game takes, such as undo."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from assistant.engine.commands import BAD_COMMAND
from assistant.engine.game import Game
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import RefusalCode
from assistant.engine.seats import has_seats
from assistant.session.errors import refuse_if_invalid
from assistant.storage import GameRecord

NOTHING_TO_UNDO = RefusalCode(
    "nothing_to_undo",
    "There is no step to undo, or `rewind` names the present step or one that does not exist.",
)
NOTHING_TO_REDO = RefusalCode("nothing_to_redo", "There is no step to redo.")
MAX_DICE = 10_000


class Submission(FrozenModel):
    """A command with its dice. A None among `dice` is a die of a checklist that is not entered yet."""

    request_id: Annotated[str, StringConstraints(min_length=1, max_length=128)]
    revision: StrictInt
    command: dict[str, Any]
    dice: Annotated[tuple[StrictInt | None, ...], Field(max_length=MAX_DICE, fail_fast=True)] = ()
    roll: StrictBool = False
    anyway: Annotated[tuple[Id, ...], Field(max_length=1000, fail_fast=True)] = ()


class FinishingSubmission(Submission):
    """A command from the play screen that uses the dice of the unfinished roll, and so ends that roll."""


class SharedCommand(FrozenModel):
    """The base of the commands that the session carries out itself, in every game."""


class Note(SharedCommand):
    """Adds up to 2,000 characters to the log."""

    type: Literal["note"]
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Undo(SharedCommand):
    """Takes back the last step."""

    type: Literal["undo"]

    def destination(self, game: GameRecord) -> int:
        if game.head == 0:
            raise NOTHING_TO_UNDO("There is nothing to undo.")
        return game.head - 1


class Redo(SharedCommand):
    """Puts back the step that was last undone."""

    type: Literal["redo"]

    def destination(self, game: GameRecord) -> int:
        if game.head == game.tip:
            raise NOTHING_TO_REDO("There is nothing to redo.")
        return game.head + 1


class Rewind(SharedCommand):
    """Undoes everything after that step, or redoes everything up to it."""

    type: Literal["rewind"]
    step: Annotated[StrictInt, Field(ge=0)]

    def destination(self, game: GameRecord) -> int:
        if self.step == game.head or self.step > game.tip:
            raise NOTHING_TO_UNDO(f"The game is at step {game.head}: choose another that it has had.")
        return self.step


class CancelRoll(SharedCommand):
    """Drops the dice that players have entered on a screen for an unfinished roll. The log records them."""

    type: Literal["cancel_roll"]


class Answer(SharedCommand):
    """In a game with seats, answers the request that waits for both. The one who asked may decline."""

    type: Literal["accept", "decline"]


def type_names(command: type[FrozenModel]) -> tuple[str, ...]:
    return get_args(command.model_fields["type"].annotation)


SHARED_COMMANDS = {name: model for model in SharedCommand.__subclasses__() for name in type_names(model)}


def read_command(game: Game[Any], data: Mapping[str, Any]) -> FrozenModel:
    kind = data.get("type")
    if not isinstance(kind, str):
        raise BAD_COMMAND('type: should be the name of a command, such as "next_phase".')
    with refuse_if_invalid("bad_command"):
        model = SHARED_COMMANDS.get(kind)
        if model and (model is not Answer or has_seats(game)):
            return model.model_validate(data)
        return game.read_command(data)
