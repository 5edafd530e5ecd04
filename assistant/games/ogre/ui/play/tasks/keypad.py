"""The base class of the tasks that show a keypad, and the task of typing in a measured range."""

from abc import ABC, abstractmethod
from functools import cached_property

from assistant.engine.models import FrozenModel
from assistant.engine.number_parser import MAX_CHARACTERS, BadNumber, read_length
from assistant.engine.text import CM_PER_INCH, inches, say
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.keypad_state import Key, KeypadState
from assistant.games.ogre.ui.play.tasks.task import Highlights, RangeToMeasure, Task
from assistant.geometry.plane import rounded_length
from assistant.web.length_units import device_unit

# A range of 4″ is shown as 10.2 cm, so a tape that reads 10.2 cm must be in range.
HALF_A_MILLIMETRE = 0.05 / CM_PER_INCH


def _read(typed: str) -> float | BadNumber:
    try:
        return read_length(typed, device_unit())
    except BadNumber as fault:
        return fault


class KeypadTask(Task, ABC):
    """A task that replaces the panel with a keypad, and leaves the rest of the draft as it is."""

    most_characters = MAX_CHARACTERS

    def __init__(self, state: State, draft: Draft, keypad: KeypadState) -> None:
        super().__init__(state, draft)
        self.keypad = keypad
        self.lengths = [_read(typed) for typed in keypad.typed]

    def key(self, key: Key) -> Draft | FrozenModel:
        if key == "Escape":
            return self.draft.with_changes(keypad=None)
        return self.enter() if key == "Enter" else self.draft

    def with_keypad(self, **changes: object) -> Draft:
        return self.draft.with_changes(keypad=self.keypad.with_changes(**changes))

    @abstractmethod
    def enter(self) -> Draft | FrozenModel: ...


class RangeEntryTask(KeypadTask):
    """The task of typing in a range. `parent` is the task that the range is for."""

    panel = "range"

    def __init__(self, parent: Task, keypad: KeypadState, span: RangeToMeasure) -> None:
        super().__init__(parent.state, parent.draft, keypad)
        self.parent, self.span = parent, span

    @cached_property
    def length(self) -> float | None:
        if isinstance(length := self.lengths[0], BadNumber):
            return None
        limits = (limit for limit in self.span.limits if abs(limit - length) <= HALF_A_MILLIMETRE)
        return next(limits, rounded_length(length))

    @cached_property
    def fault(self) -> str | None:
        return str(self.lengths[0]) if self.length is None else None

    @cached_property
    def verdict(self) -> str | None:
        """A sentence that says whether the typed length is in range."""
        if (length := self.length) is None or not (limits := sorted(self.span.limits)):
            return None
        within = next((limit for limit in limits if length <= limit), None)
        if within is None:
            return say("Out of range: over {}.", inches(limits[-1]))
        return say("Within {}.", inches(within))

    def key(self, key: Key) -> Draft | FrozenModel:
        if key == "Forget":
            return self.parent.with_range(self.span, None).with_changes(keypad=None)
        return super().key(key)

    def enter(self) -> Draft:
        """Stores the typed range, and moves on to the next range that is in doubt."""
        if self.length is None:
            return self.with_keypad(shows_faults=True)
        left = [thing for thing in self.parent.to_measure if thing != self.span.thing]
        following = self.keypad.with_changes(thing=left[0], typed=("", "")) if left else None
        return self.parent.with_range(self.span, self.length).with_changes(keypad=following)

    def tap(self, thing: str) -> Draft:
        span = self.parent.range_of(thing)
        return self.with_keypad(thing=span.thing, typed=("", "")) if span else self.draft

    @cached_property
    def highlights(self) -> Highlights:
        highlights = self.parent.highlights
        return Highlights(
            picked=(self.span.thing,),
            target=highlights.target,
            reach=highlights.reach,
            badges=highlights.badges,
        )
