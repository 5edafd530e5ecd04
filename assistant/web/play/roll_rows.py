"""Lays out a batch of rolls as rows of dice. Rolls that are just alike take turns in one row."""

from dataclasses import dataclass
from itertools import groupby

from assistant.engine.dice import NeedsDice, Roll


@dataclass(frozen=True, slots=True)
class RollRow:
    """A run of like rolls, of which the first is the step's roll number `start`, and their answers so far."""

    roll: Roll
    start: int
    answers: tuple[int | None, ...]

    @property
    def is_done(self) -> bool:
        return None not in self.answers

    @property
    def place(self) -> int:
        """The place in the run of the roll that a tap answers: the next, or the last once all are in."""
        return len(self.answers) - 1 if self.is_done else self.answers.index(None)


def roll_rows(question: NeedsDice) -> list[RollRow]:
    rows, at = [], 0
    for _, run in groupby(question.batch, lambda roll: (roll.label, roll.count, roll.faces)):
        rolls = list(run)
        rows.append(RollRow(rolls[0], question.start + at, question.answers[at : at + len(rolls)]))
        at += len(rolls)
    return rows
