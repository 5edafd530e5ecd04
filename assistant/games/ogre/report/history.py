"""Cuts a game's history into turns by its log alone, so that few of its states have to be read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from assistant.engine.events import Event
from assistant.engine.game import PackedState
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.serialize import unpack


class LoggedStep(Protocol):
    """What the report needs from a step of the log: its events, and the turn that it led to."""

    @property
    def events(self) -> tuple[Event, ...]: ...

    @property
    def turn(self) -> int | None: ...


@dataclass(frozen=True, slots=True)
class TurnSteps:
    """The step numbers of one turn, where turn 0 is the start. `stops` are the last steps of its phases."""

    turn: int
    first: int
    stops: tuple[int, ...]

    @property
    def last(self) -> int:
        return self.stops[-1]


def _starts_a_phase(step: LoggedStep) -> bool:
    return any(event.type in ("phase", "correct_phase") for event in step.events)


def split_into_turns(steps: Sequence[LoggedStep], is_over: bool) -> list[TurnSteps]:
    """Groups the steps by turn. If the turn was corrected backwards, the later ones merge into it."""
    starts = [(0, 0)]
    for number in range(1, len(steps)):
        turn, first = steps[number].turn or starts[-1][0], number
        while starts and starts[-1][0] >= turn:
            first = starts.pop()[1]
        starts.append((turn, first))
    lasts = [*(first - 1 for _, first in starts[1:]), len(steps) - 1]
    phase_ends = {number for number, following in enumerate(steps[1:]) if _starts_a_phase(following)}
    if is_over:  # The step that ends the game also ends its phase.
        phase_ends.add(len(steps) - 2)
    return [
        TurnSteps(turn, first, (*(n for n in range(first, last) if turn and n in phase_ends), last))
        for (turn, first), last in zip(starts, lasts, strict=True)
    ]


@dataclass(frozen=True, slots=True)
class BattleRecord:
    """Holds all that a report is made from. `states` has the packed state at the end of each phase."""

    name: str
    revision: int
    steps: Sequence[LoggedStep]
    stands_now: str
    is_over: bool
    states: Mapping[int, PackedState]

    def state(self, step: int) -> State:
        return unpack(self.states[step])

    def events(self, first: int = 0, last: int | None = None) -> list[Event]:
        steps = self.steps[first : None if last is None else last + 1]
        return [event for step in steps for event in step.events]


class RecordSource(Protocol):
    """The part of `GameService` from which a battle record is read."""

    def review(
        self, game_id: str, wanted: Callable[[Any, Sequence[LoggedStep]], list[int]]
    ) -> tuple[Any, Sequence[LoggedStep], Mapping[int, PackedState]]: ...


def load_record(stored: RecordSource, game_id: str) -> BattleRecord:
    def stops(now: Any, steps: Sequence[LoggedStep]) -> list[int]:
        return [stop for turn in split_into_turns(steps, bool(now.state.ending)) for stop in turn.stops]

    now, steps, states = stored.review(game_id, stops)
    return BattleRecord(
        now.name, now.revision, steps, now.game.describe(now.state), bool(now.state.ending), states
    )
