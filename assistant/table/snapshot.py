"""A game at one revision."""

from dataclasses import dataclass
from typing import Any

from assistant.engine.game import Game
from assistant.store import Entry


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`last` is the current step, `undone` the next that redo would apply, and `tip` numbers the furthest."""

    id: str
    name: str
    game: Game[Any]
    revision: int
    state: Any
    can_undo: bool
    can_redo: bool
    last: Entry
    undone: Entry | None
    tip: int
