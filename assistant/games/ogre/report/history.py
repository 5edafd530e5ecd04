"""Cuts a game's history into turns by its log alone, so that few of its states have to be read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from assistant.engine.events import Event
from assistant.engine.game import PackedState
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.serialize import unpack
from assistant.storage.journal.records import LogEntry

if TYPE_CHECKING:
    from assistant.session import GameService, Snapshot


@dataclass(frozen=True, slots=True)
class TurnSteps:
    """The range of a game's steps that make up one turn. `stops` are the last steps of its phases."""

    turn: int
    first: int
    stops: tuple[int, ...]

    @property
    def last(self) -> int:
        return self.stops[-1]


def _starts_a_phase(step: LogEntry) -> bool:
    return any(event.type in ("phase", "correct_phase") for event in step.events)


def split_into_turns(steps: Sequence[LogEntry], is_over: bool) -> list[TurnSteps]:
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
    """The log and saved states that a battle report is made from. `states` has those at each phase's end."""

    name: str
    revision: int
    steps: Sequence[LogEntry]
    turn_text: str
    is_over: bool
    states: Mapping[int, PackedState]

    def state(self, step: int) -> State:
        return unpack(self.states[step])

    def events(self, first: int = 0, last: int | None = None) -> list[Event]:
        steps = self.steps[first : None if last is None else last + 1]
        return [event for step in steps for event in step.events]


def load_record(service: "GameService", game_id: str) -> BattleRecord:
    def stops(now: "Snapshot", steps: Sequence[LogEntry]) -> list[int]:
        return [stop for turn in split_into_turns(steps, bool(now.state.ending)) for stop in turn.stops]

    now, steps, states = service.review(game_id, stops)
    turn_text = now.game.describe(now.state)
    return BattleRecord(now.name, now.revision, steps, turn_text, bool(now.state.ending), states)
