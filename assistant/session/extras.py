"""What a game stores beside its steps. Every device sees it, and it is no part of the undo history."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints

from assistant.engine.events import Event
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.session.unfinished_roll import PendingRoll
from assistant.storage import LogEntry

MAX_TICKS = 5000

TickName = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class Remark(FrozenModel):
    """A log line that no undo removes. It follows the lines of step number `step`.

    The seat `warns` also has it on its screen, until that seat takes a step.
    """

    step: int
    text: str
    warns: str | None = None


class SessionExtras(FrozenModel):
    """`ticks` names the rows that players have ticked off on lists of things to do on the table.

    `cancelled` is a roll that has just been cancelled, which the screen's Undo can bring back. `finished` has
    the id of the latest step that ended a roll, and that roll as it stood before its last die.
    """

    roll: PendingRoll | None = None
    cancelled: PendingRoll | None = None
    finished: tuple[int, PendingRoll] | None = None
    ticks: tuple[TickName, ...] = Field(default=(), max_length=MAX_TICKS)
    remarks: tuple[Remark, ...] = ()

    @classmethod
    def read(cls, stored: str) -> Self:
        return cls.model_validate_json(stored or "{}")

    def written(self) -> str:
        return "" if self == SessionExtras() else self.model_dump_json(exclude_defaults=True)

    def with_changes(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def with_roll(self, roll: PendingRoll | None) -> Self:
        """Bringing back the cancelled roll also takes back the line that logged it."""
        old, remarks = self.cancelled, self.remarks
        if roll and old and (roll.entered, roll.loose) == (old.entered, old.loose):
            remarks = remarks[:-1] if remarks and remarks[-1].text == old.cancelled_text else remarks
        return self.with_changes(roll=roll, cancelled=None, remarks=remarks)

    def with_roll_cancelled(self, step: int) -> Self:
        if self.roll is None:
            raise Refusal("no_change", "No roll is under way.")
        return self.with_changes(roll=None, cancelled=self.roll).with_remarks(
            step, [(None, self.roll.cancelled_text)]
        )

    def with_tick(self, name: str, is_ticked: bool) -> Self:
        others = tuple(tick for tick in self.ticks if tick != name)
        return self.with_changes(ticks=(*others, name)[-MAX_TICKS:] if is_ticked else others)

    def with_remarks(self, step: int, texts: Iterable[tuple[str | None, str]]) -> Self:
        """Each of `texts` is a pair: the seat to warn, if any, and the text."""
        added = (Remark(step=step, text=text, warns=seat) for seat, text in texts)
        return self.with_changes(remarks=(*self.remarks, *added))

    def warnings_for(self, seat: str | None) -> tuple[str, ...]:
        return tuple(dict.fromkeys(old.text for old in self.remarks if seat and old.warns == seat))

    def without_warnings_for(self, seat: str | None) -> Self:
        remarks = (
            old.model_copy(update={"warns": None}) if old.warns == seat else old for old in self.remarks
        )
        return self.with_changes(remarks=tuple(remarks))

    def rewound_to(self, step: int) -> Self:
        """Remarks that followed a step which has been undone now follow the current step."""
        remarks = (old.model_copy(update={"step": min(step, old.step)}) for old in self.remarks)
        return self.with_changes(remarks=tuple(remarks), cancelled=None)

    def add_remarks_to(self, entry: LogEntry) -> LogEntry:
        """The log entry, with the remarks that follow its step."""
        lines = [
            Event(remark.text, kind="note", type="note")
            for remark in self.remarks
            if remark.step == entry.number
        ]
        return replace(entry, events=(*entry.events, *lines)) if lines else entry
