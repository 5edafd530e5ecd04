"""Traces where the models went, in straight lines from the end of one phase to the next."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from assistant.games.ogre.report.losses import destroyed_between
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.geometry.plane import Point


@dataclass(frozen=True, slots=True)
class MoveTrack:
    """The path of one model in one turn. A giant is a monster or an Ogre, and `style` numbers its side."""

    turn: int
    style: int
    is_giant: bool
    points: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class Wreck:
    style: int
    at: Point


def style_of(state: State, model: Model) -> int:
    return [side.id for side in state.scenario.sides].index(model.side)


def turn_tracks(turn: int, states: Sequence[State]) -> Iterator[MoveTrack]:
    """Yields the track of each model that moved between these states, unless it rode all the way."""
    moments, end = [state.models for state in states], states[-1]
    for model in moments[-1].values():
        seen = [models[model.id] for models in moments if model.id in models]
        points = tuple(at for at, _ in groupby(each.at for each in seen if each.at))
        if len(points) > 1 and any(isinstance(each, Monster) or not each.rides for each in seen):
            yield MoveTrack(turn, style_of(end, model), end.is_giant(model), points)


def wrecks_between(before: State, after: State) -> tuple[Wreck, ...]:
    return tuple(
        Wreck(style_of(after, unit), unit.at) for unit in destroyed_between(before, after) if unit.at
    )


def tracks_to_label(end: State, tracks: Iterable[MoveTrack], apart: float) -> Iterator[MoveTrack]:
    """Picks the tracks of monsters and Ogres that have room at their ends for the turn's number."""
    taken = [model.at for model in end.models.values() if model.at and end.is_giant(model)]
    for track in tracks:
        if track.is_giant and all(math.dist(track.points[-1], other) >= apart for other in taken):
            taken.append(track.points[-1])
            yield track
