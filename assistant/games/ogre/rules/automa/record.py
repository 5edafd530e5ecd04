"""What a game keeps of the tablet's turn in Tally: the players' answers, and the orders that it gave."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.text import Text

Stage = Literal["move", "fire"]
# The type of the command that carries an order out.
Action = Literal[
    "reinforce", "train_speed", "stomp", "overrun", "ram", "leave", "fire", "breathe", "launch", "cut_rails"
]
Amount = Annotated[int, Field(ge=0, le=10**9)]
Inches = Annotated[float, Field(ge=0, le=10_000)]


@dataclass(frozen=True, slots=True)
class Order:
    """One of the tablet's orders. One with no `action` is carried out on the table alone.

    Its `actors` are ids, and `guns` the most of each kind that may fire. They make up to `times` attacks on
    `target` and its like, each of about this `strength`, or with none a single attack with all of them.
    One that `is_optional` depends on something that only the table shows, so the turn does not wait for it.
    """

    stage: Stage
    words: str
    lengths: tuple[tuple[Amount, Amount, Inches], ...] = ()
    why: str = ""
    action: Action | None = None
    actors: tuple[str, ...] = ()
    target: str = ""
    guns: dict[str, Amount] = field(default_factory=dict)
    strength: Amount = 0
    speed: Inches = 0
    times: Amount = 1
    one_by_one: bool = False
    is_optional: bool = False
    has_second_move: bool = False
    uses: Amount = 0
    is_skipped: bool = False

    @property
    def text(self) -> Text:
        return Text(self.words, self.lengths)


@dataclass(frozen=True, slots=True)
class TurnRecord:
    """A side's latest turn. The orders of the `settled` stages no longer change.

    `stomped` has the ids of a monster and of what he stomped, for each that did so in the turn before.
    """

    turn: Amount
    answers: dict[str, str] = field(default_factory=dict)
    stomped: tuple[tuple[str, str], ...] = ()
    settled: tuple[Stage, ...] = ()
    orders: tuple[Order, ...] = ()
