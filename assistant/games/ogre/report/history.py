"""A game's line of play, cut into turns by its log alone, so that few of its states have to be read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from assistant.engine.events import Event
from assistant.engine.game import PackedState
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.serialize import unpack


class LoggedStep(Protocol):
    """A step of the log. `when` is where the game stood before it."""

    @property
    def when(self) -> str: ...

    @property
    def events(self) -> tuple[Event, ...]: ...

    @property
    def turn(self) -> int | None: ...


@dataclass(frozen=True, slots=True)
class TurnSteps:
    """The steps of one turn, where 0 is the start. `stops` are the last of each phase."""

    turn: int
    first: int
    stops: tuple[int, ...]

    @property
    def last(self) -> int:
        return self.stops[-1]


def split_into_turns(steps: Sequence[LoggedStep], stands_now: str) -> list[TurnSteps]:
    """The turns only rise: where one was corrected backwards, those played since belong to it."""
    stands = [*(step.when for step in steps[1:]), stands_now]
    starts = [(0, 0)]
    for number in range(1, len(stands)):
        turn, first = steps[number].turn or starts[-1][0], number
        while starts and starts[-1][0] >= turn:
            first = starts.pop()[1]
        starts.append((turn, first))
    lasts = [*(first - 1 for _, first in starts[1:]), len(stands) - 1]
    return [
        TurnSteps(
            turn, first, (*(n for n in range(first, last) if turn and stands[n] != stands[n + 1]), last)
        )
        for (turn, first), last in zip(starts, lasts, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class BattleRecord:
    """All that a report is made from. `states` has those of the chapters' stops, still packed."""

    name: str
    revision: int
    steps: Sequence[LoggedStep]
    stands_now: str
    states: Mapping[int, PackedState]

    def state(self, step: int) -> State:
        return unpack(self.states[step])

    def events(self, first: int = 0, last: int | None = None) -> list[Event]:
        return [
            line for step in self.steps[first : None if last is None else last + 1] for line in step.events
        ]


class RecordSource(Protocol):
    """The stored games, as `Tables` has them."""

    def review(
        self, game_id: str, wanted: Callable[[Any, Sequence[LoggedStep]], list[int]]
    ) -> tuple[Any, Sequence[LoggedStep], Mapping[int, PackedState]]: ...


def load_record(stored: RecordSource, game_id: str) -> BattleRecord:
    def stops(now: Any, steps: Sequence[LoggedStep]) -> list[int]:
        return [
            stop
            for chapter in split_into_turns(steps, now.game.describe(now.state))
            for stop in chapter.stops
        ]

    now, steps, states = stored.review(game_id, stops)
    return BattleRecord(now.name, now.revision, steps, now.game.describe(now.state), states)
