"""The state of a device's keypad, and the ranges that have been typed on it."""

from typing import Annotated, Literal, Self

from pydantic import StringConstraints

from assistant.engine.models import FrozenModel, Id
from assistant.engine.number_parser import MAX_CHARACTERS
from assistant.games.ogre.rules.command_fields import Ids
from assistant.games.ogre.rules.rulebook.stats import Length

Typed = Annotated[str, StringConstraints(max_length=MAX_CHARACTERS)]
Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]
UNIT_KEYS = (" cm", " in")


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

    def after_key(self, key: str) -> Self:
        """Applies a key press, which is a key's name or some text. Text that is too long is ignored."""
        text = self.typed[self.active]
        if key in ("ArrowUp", "ArrowDown") or (key == "Backspace" and not text):
            return self.with_changes(active=int(key == "ArrowDown" and not self.is_range))
        if key == "Backspace":
            text = text[:-3] if text.endswith(UNIT_KEYS) else text[:-1]
        elif key == "Delete":
            text = ""
        elif len(text + key) <= MAX_CHARACTERS and key.isprintable():
            text += key
        return self.with_changes(typed=(self.typed[0], text) if self.active else (text, self.typed[1]))
