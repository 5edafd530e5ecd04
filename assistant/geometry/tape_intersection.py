"""Finds where two measuring tapes meet. Each runs from a point, or square from an edge of the board."""

import math
from dataclasses import dataclass
from typing import Literal

from assistant.geometry.plane import Bounds, Edge, Point

SHALLOW_DEGREES = 20
# Tapes count as crossing at this angle at least, since even arcs that only touch fix a point.
_MIN_SINE = math.sin(math.radians(5))
# A model on the very edge may be measured as this far beyond it.
_OVERHANG = 0.25
_INWARD: dict[Edge, Point] = {"north": (0, 1), "east": (-1, 0), "south": (0, -1), "west": (1, 0)}

NoCrossingCause = Literal["parallel", "same_anchor", "short", "long", "off_board"]


@dataclass(frozen=True, slots=True)
class TapeReading:
    """A length measured from an anchor. `doubt` is the uncertainty of the reading and anchor together."""

    anchor: Edge | Point
    length: float
    doubt: float = 0


@dataclass(frozen=True, slots=True)
class TapeCrossing:
    """Where tapes meet: at one spot, or two that mirror each other. They cross at `degrees`, up to 90."""

    spots: tuple[Point, ...]
    degrees: float
    doubt: float

    @property
    def is_shallow(self) -> bool:
        return self.degrees < SHALLOW_DEGREES


class NoCrossing(ValueError):
    """Raised if tapes do not meet. `gap` is by how much both are too short, or one is too long."""

    def __init__(self, cause: NoCrossingCause, gap: float = 0) -> None:
        super().__init__(cause, gap)
        self.cause, self.gap = cause, gap


def cross_tapes(bounds: Bounds, one: TapeReading, other: TapeReading) -> TapeCrossing:
    spots = _meeting_points(bounds, one, other)
    on_board = [bounds.clamp(spot) for spot in spots if math.dist(spot, bounds.clamp(spot)) <= _OVERHANG]
    if not on_board:
        raise NoCrossing("off_board")
    is_one = math.dist(on_board[0], on_board[-1]) < 0.01
    ways = [_direction(tape, spots[0]) for tape in (one, other)]
    # A tape of no length fixes the point by itself.
    sine = min(1, abs(ways[0][0] * ways[1][1] - ways[0][1] * ways[1][0])) if ways[0] and ways[1] else 1
    doubt = math.hypot(one.doubt, other.doubt) / max(sine, _MIN_SINE)
    return TapeCrossing(tuple(on_board[:1] if is_one else on_board), math.degrees(math.asin(sine)), doubt)


def _direction(tape: TapeReading, spot: Point) -> Point | None:
    if isinstance(tape.anchor, str):
        return _INWARD[tape.anchor]
    length = math.dist(tape.anchor, spot)
    across, down = spot[0] - tape.anchor[0], spot[1] - tape.anchor[1]
    return (across / length, down / length) if length > 1e-3 else None


def _meeting_points(bounds: Bounds, one: TapeReading, other: TapeReading) -> list[Point]:
    if not isinstance(one.anchor, str):
        if isinstance(other.anchor, str):
            return _meeting_points(bounds, other, one)
        return _circle_crossings(one.anchor, one.length, other.anchor, other.length)
    edge = one.anchor
    if isinstance(other.anchor, str):
        if bool(_INWARD[edge][0]) == bool(_INWARD[other.anchor][0]):
            raise NoCrossing("parallel")
        along = bounds.along(edge, bounds.point(other.anchor, 0, other.length))
        return [bounds.point(edge, along, one.length)]

    beyond = one.length - bounds.depth(edge, other.anchor)
    if (gap := abs(beyond) - other.length) > 1e-9:
        raise NoCrossing("long" if beyond > 0 else "short", gap)
    along, aside = bounds.along(edge, other.anchor), math.sqrt(max(0, other.length**2 - beyond**2))
    return [bounds.point(edge, along + side * aside, one.length) for side in (-1, 1)]


def _circle_crossings(centre: Point, radius: float, other: Point, other_radius: float) -> list[Point]:
    apart = math.dist(centre, other)
    if apart < 0.01:
        raise NoCrossing("same_anchor")
    if (gap := apart - radius - other_radius) > 1e-9:
        raise NoCrossing("short", gap)
    if (gap := abs(radius - other_radius) - apart) > 1e-9:
        raise NoCrossing("long", gap)
    along = (radius**2 - other_radius**2 + apart**2) / (2 * apart)
    aside = math.sqrt(max(0, radius**2 - along**2))
    x, y = (other[0] - centre[0]) / apart, (other[1] - centre[1]) / apart
    return [(centre[0] + along * x + side * y, centre[1] + along * y - side * x) for side in (aside, -aside)]
