"""Builds the whole battle report from a game's record, without running any rule."""

from dataclasses import dataclass, replace

from assistant.games.ogre.report.graphs import Graph, build_graphs
from assistant.games.ogre.report.history import BattleRecord, TurnSteps, split_into_turns
from assistant.games.ogre.report.losses import Losses, events_between, loss_tables
from assistant.games.ogre.report.luck import Luck, luck_by_side
from assistant.games.ogre.report.tracks import MoveTrack, Wreck, turn_tracks, wrecks_between
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.score import scores
from assistant.games.ogre.rules.victory.team_scores import scores_in_words
from assistant.games.ogre.rules.victory.verdict import ENDINGS, Verdict, verdict_of


@dataclass(frozen=True, slots=True)
class TurnReport:
    """One turn of the report. `events` say in a few sentences what changed in it.

    `score` is the score at its end, if that changed.
    """

    span: TurnSteps
    tracks: tuple[MoveTrack, ...]
    wrecks: tuple[Wreck, ...]
    events: tuple[str, ...]
    score: str = ""

    @property
    def number(self) -> int:
        return self.span.turn

    @property
    def title(self) -> str:
        return f"Turn {self.number}" if self.number else "The start"


@dataclass(frozen=True, slots=True)
class BattleReport:
    """A whole battle report. Its first turn is the setup, and `wrecks` omit any loss since corrected."""

    headline: str
    status_line: str
    verdict: Verdict | None
    turns: tuple[TurnReport, ...]
    wrecks: tuple[Wreck, ...]
    graphs: tuple[Graph, ...]
    losses: tuple[Losses, ...]
    luck: tuple[Luck, ...]

    @property
    def tracks(self) -> list[MoveTrack]:
        return [track for turn in self.turns for track in turn.tracks]


def build_report(record: BattleRecord) -> BattleReport:
    turns: list[TurnReport] = []
    ends: list[State] = []
    *earlier, last = split_into_turns(record.steps, record.is_over)
    if earlier:  # The log of a game that is over does not name its turn.
        last = replace(last, turn=max(last.turn, record.state(last.last).turn))
    for span in (*earlier, last):
        states = [*ends[-1:], *map(record.state, span.stops)]
        before, after = states[0], states[-1]
        tracks = tuple(turn_tracks(span.turn, states))
        changes = tuple(events_between(before, after))
        score = "" if scores(before) == scores(after) else f"Score: {scores_in_words(after)}."
        turns.append(TurnReport(span, tracks, wrecks_between(before, after), changes, score))
        ends.append(after)
    start, end = ends[0], ends[-1]
    verdict = verdict_of(end)
    return BattleReport(
        headline=_headline(end, verdict),
        status_line=_status_line(end, verdict, record.turn_text),
        verdict=verdict,
        turns=tuple(turns),
        wrecks=wrecks_between(start, end),
        graphs=build_graphs([turn.number for turn in turns], ends),
        losses=loss_tables(start, end),
        luck=luck_by_side(end, record.events()),
    )


def _headline(state: State, verdict: Verdict | None) -> str:
    if state.ending:
        return verdict.name if verdict else "Game over"
    return "Setting up" if state.phase == "setup" else "Still being fought"


def _status_line(state: State, verdict: Verdict | None, turn_text: str) -> str:
    told = f"It ended in turn {state.turn}. {ENDINGS[state.ending]}" if state.ending else f"{turn_text}."
    if verdict is None:
        return f"{told} This scenario has no victory conditions."
    return told if state.ending else f"{told} If it ended now: {verdict.name}."
