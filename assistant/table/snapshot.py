"""A game at one revision."""

from dataclasses import dataclass
from typing import Any

from assistant.engine.game import Game
from assistant.store import Entry
from assistant.table.rolls import RollUnderWay
from assistant.table.seating import Seats


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`last` is the current step, `undone` the next that redo would apply, and `tip` numbers the furthest.

    A game with secrets has `seats`, and its `state`, `last` and `undone` hold only what `seat` may see.
    `step_id` tells the current step from any other that has had its number.
    """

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
    seat: str | None = None
    seats: Seats | None = None
    roll: RollUnderWay | None = None
    ticks: tuple[str, ...] = ()
    step_id: int = 0
