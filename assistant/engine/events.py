"""Defines the events that record what happened in a step. The log and the reports are made from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, FiniteFloat

from assistant.engine.text import Text, inches, join_text, lengths_in, say

# What was done, what it changed, what to do on the table, a remark, or a rule that was overridden.
EventKind = Literal["action", "effect", "chore", "note", "override"]


@dataclass(frozen=True, slots=True)
class AttackRecord:
    """Records an attack's chance of hitting and whether it hit, for the battle report's measure of luck.

    For like attacks that were rolled together, `others` tells whether each of the rest hit.
    """

    side: str
    chance: Annotated[float, Field(ge=0, le=1)]
    is_hit: bool
    others: tuple[bool, ...] = ()

    @property
    def attacks(self) -> list["AttackRecord"]:
        """Gives a record for each attack that this one stands for."""
        return [AttackRecord(self.side, self.chance, is_hit) for is_hit in (self.is_hit, *self.others)]


@dataclass(frozen=True, slots=True)
class Change:
    """A change in one of a model's or a player's numbers, shown as "body 60 → 58" or "8 → 4 SP".

    With no `before` it reads "Move 2″", and with no number at all it is just its name, such as "dead".
    """

    name: str
    before: FiniteFloat | None = None
    after: FiniteFloat | None = None
    is_length: bool = False
    unit: str = ""

    def __str__(self) -> str:
        numbers = [each for each in (self.before, self.after) if each is not None]
        written = [inches(each) if self.is_length else f"{each:.10g}" for each in numbers]
        return join_text(" ", filter(None, (self.name, join_text(" → ", written), self.unit)))


def describe_changes(changes: Iterable[Change]) -> str:
    return join_text(", ", map(str, changes)) or "no change"


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened, and one line of the log. Code uses the fields, and never parses `text`.

    `type` says what happened, such as "move", and `subject` is the id of the model or player concerned.
    The wording is kept, so that an old game reads as it did when it was played. An event with a `seat` is
    that seat's secret. One with `changes` also has the `name` of its subject.
    """

    text: str
    rule: str | None = None
    kind: EventKind = "action"
    shot: AttackRecord | None = None
    seat: str | None = None
    type: str = ""
    subject: str | None = None
    lengths: tuple[tuple[int, int, FiniteFloat], ...] = ()
    name: str = ""
    changes: tuple[Change, ...] = ()

    @property
    def message(self) -> str:
        """The text with its lengths, for showing to a player."""
        return Text(self.text, self.lengths) if self.lengths else self.text

    @property
    def is_players_note(self) -> bool:
        """Whether a player typed the whole line. The rules' own notes always name a rule."""
        return self.kind == "note" and not self.rule


def change_event(subject: str, name: str, changes: Iterable[Change], rule: str | None) -> Event:
    """Makes the event for a line such as "Rex: body 60 → 58."."""
    changes = tuple(changes)
    text = say("{}: {}.", name, describe_changes(changes))
    return Event(text, rule, "effect", None, None, "change", subject, lengths_in(text), name, changes)
