"""The records that the journal stores: games, steps and log entries."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from assistant.engine.events import Event


@dataclass(frozen=True, slots=True)
class GameRecord:
    """A stored game. `head` numbers the current step, and `tip` the last one that redo can reach.

    `seating` is JSON in a game with secrets, and otherwise empty. `extras` is JSON for data outside the undo
    history, such as the dice of an unfinished roll. The journal reads neither.
    """

    id: str
    kind: str
    scenario: str
    name: str
    seed: bytes
    revision: int = 0
    head: int = 0
    tip: int = 0
    seating: str = ""
    extras: str = ""


@dataclass(frozen=True, slots=True)
class GameListing:
    """A game in a list. `stands` says where it has got to, and `played_at` is a Unix time."""

    id: str
    kind: str
    name: str
    revision: int
    stands: str
    played_at: float
    is_deleted: bool


@dataclass(frozen=True, slots=True)
class LogEntry:
    """A step as the log shows it. `number` is its depth in the line of play, from 0.

    In a game with secrets, `seat` took it, and it `reveals` if it showed or drew something hidden.
    `turn` is the game's turn after the step, or the last one if the step ended the game.
    """

    number: int
    when: str
    events: tuple[Event, ...]
    seat: str | None = None
    reveals: bool = False
    turn: int | None = None

    def seen_by(self, seat: str | None) -> Self:
        return replace(self, events=tuple(line for line in self.events if line.seat in (None, seat)))


@dataclass(frozen=True, slots=True)
class StoredState:
    """A compressed state, which names its parts by hash."""

    version: int
    data: bytes
    parts: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class StepRecord:
    """A stored step. `id` is the revision that it made, and `seeded_dice` counts the app's rolls so far."""

    id: int
    parent: int | None
    entry: LogEntry
    stands: str
    command: Mapping[str, Any]
    dice: tuple[int, ...]
    seeded_dice: int
    state: StoredState
