"""The state of a device's keypad, and the ranges that have been typed on it."""

from typing import Annotated, Literal, Self

from pydantic import StringConstraints

from assistant.engine.models import FrozenModel, Id
from assistant.engine.number_parser import MAX_CHARACTERS
from assistant.games.ogre.rules.command_fields import Ids
from assistant.games.ogre.rules.rulebook.stats import Length

Typed = Annotated[str, StringConstraints(max_length=MAX_CHARACTERS)]
# The keys that the server acts on. The page does the typing itself.
Key = Literal["Enter", "Escape", "Skip", "Forget", "A", "B"]


class MeasuredRange(FrozenModel):
    """A range measured by tape, which holds until the phase ends or one of the two models moves."""

    thing: Id
    to: Id
    length: Length


class KeypadState(FrozenModel):
    """The state of the keypad, which is open for the range or the position of `thing`.

    An anchor is a slash and the name of an edge or a corner, a model's id, or None while it is being chosen.
    `queue` holds the models to place next, and `done` those already placed or skipped.
    """

    thing: Id
    is_range: bool = False
    is_to_route: bool = False
    anchors: tuple[Id | None, Id | None] = (None, None)
    typed: tuple[Typed, Typed] = ("", "")
    active: Literal[0, 1] = 0
    shows_faults: bool = False
    queue: Ids = ()
    done: Ids = ()

    def with_changes(self, /, **changes: object) -> Self:
        return self.model_validate({**dict(self), "shows_faults": False, **changes})

    def gone_back(self) -> Self:
        """Returns to the previous model, after its placement has been undone."""
        queue = (self.thing, *(model for model in self.queue if model != self.thing))
        return self.with_changes(
            thing=self.done[-1], done=self.done[:-1], queue=queue, typed=("", ""), active=0
        )
