"""The records that the journal stores: games, steps and log entries."""

import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from assistant.engine.events import Event
from assistant.engine.game import PackedState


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
    """A stored game as the home page lists it. `played_at` is a Unix time."""

    id: str
    kind: str
    name: str
    revision: int
    status_line: str
    played_at: float
    is_deleted: bool


@dataclass(frozen=True, slots=True)
class LogEntry:
    """A step as the log shows it. The first step's `number` is 0.

    In a game with secrets, `seat` took the step, and it `reveals` if it showed or drew something hidden.
    `turn` is the game's turn after the step, or the last one if the step ended the game.
    """

    number: int
    status_line_before: str
    events: tuple[Event, ...]
    seat: str | None = None
    reveals: bool = False
    turn: int | None = None

    def seen_by(self, seat: str | None) -> Self:
        return replace(self, events=tuple(event for event in self.events if event.seat in (None, seat)))


@dataclass(frozen=True, slots=True)
class StoredState:
    """A compressed game state. `parts` has the hash of each large part that is stored apart from it."""

    version: int
    data: bytes
    parts: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class StepRecord:
    """A stored step. `id` is the revision that it made, and `seeded_dice` counts the app's rolls so far."""

    id: int
    parent: int | None
    entry: LogEntry
    status_line: str
    command: Mapping[str, Any]
    dice: tuple[int, ...]
    seeded_dice: int
    state: StoredState


def compress_state(packed: PackedState) -> tuple[StoredState, dict[str, bytes]]:
    """Returns the compressed state, and the shared parts that it refers to, by hash."""
    hashes = {name: hashlib.sha256(part).hexdigest() for name, part in packed.parts.items()}
    parts = {hashes[name]: part for name, part in packed.parts.items()}
    return StoredState(packed.version, zlib.compress(packed.state), hashes), parts
