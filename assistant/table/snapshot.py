"""A game at one revision."""

from dataclasses import dataclass
from typing import Any

from assistant.engine.game import Game
from assistant.store import Entry


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`last` is the current step, and `undone` the one that redo would apply again."""

    id: str
    name: str
    game: Game[Any]
    revision: int
    state: Any
    can_undo: bool
    can_redo: bool
    last: Entry
    undone: Entry | None
