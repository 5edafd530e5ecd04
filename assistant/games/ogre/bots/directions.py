"""The ways to tell a player where some models go. Each has its words, and the places that those lead to."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import fmean

from assistant.engine.text import say
from assistant.games.ogre.bots.landmarks import (
    ROUNDING,
    Landmark,
    down_to_half,
    landmarks_near,
    rough_inches,
    to_half,
)
from assistant.games.ogre.put_back_list import compass_direction, tapes_to
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import INWARD, Bounds, Edge, Point, heading

# Where a model starts, and where it is to end.
Trip = tuple[Point, Point]
# Fewer models than this make no line or arc, and nor do those that stand further apart than this.
LEAST_IN_A_LINE, WIDEST_SPACING = 3, 5


@dataclass(frozen=True, slots=True)
class Directions:
    """Words for a move, and where each model ends if a player follows them.

    `effort` is how much harder they are to follow than the plainest, as the inches of error that it is worth.
    """

    words: Callable[[], str]
    places: list[Point]
    effort: float


def directions_for(
    bounds: Bounds, landmarks: Sequence[Landmark], trips: Sequence[Trip], limits: Sequence[float]
) -> Iterator[Directions]:
    """Yields each sort of directions that sends no model further than its limit."""
    for each in _all_directions(bounds, landmarks, trips, limits):
        steps = zip(trips, each.places, limits, strict=True)
        if all(math.dist(start, place) <= limit + ROUNDING for (start, _), place, limit in steps):
            yield each


def _all_directions(
    bounds: Bounds, landmarks: Sequence[Landmark], trips: Sequence[Trip], limits: Sequence[float]
) -> Iterator[Directions]:
    """Yields each sort of directions, with the lengths that suit these trips best."""
    yield from _by_compass(trips, limits)
    for landmark in landmarks:
        yield from _straight(landmark, trips, limits)
        if landmark.sort == "model":
            yield from _beside(landmark, [end for _, end in trips])
            yield from _round_about(landmark, trips)
    for _, edge in tapes_to(bounds, trips[0][1]) if len(trips) >= LEAST_IN_A_LINE else ():
        depth, first, last, places = _row(bounds, edge, trips)
        if 2 < last - first <= WIDEST_SPACING * (len(trips) - 1):
            words = "to a line {} from the {} edge, spread from {} to {} from the {}"
            yield Directions(partial(_say, words, depth, edge, first, last, _origin(edge)), places, 0.9)


def entering(bounds: Bounds, edge: Edge, trips: Sequence[Trip], limit: float) -> Directions:
    """Gives directions for models that come on by an edge, which are to be listed in their order along it."""
    depth, first, last, places = _row(bounds, edge, [(end, end) for _, end in trips], limit)
    inward, origin = compass_direction(INWARD[edge]), _origin(edge)
    if last - first > 2:
        words = "enter by the {} edge, {} to {} from the {}, and go {} {}"
        effort = (last - first) / (len(trips) - 1) / WIDEST_SPACING
        return Directions(partial(_say, words, edge, first, last, origin, depth, inward), places, effort)
    place = bounds.point(edge, (first + last) / 2, depth)
    far, origin = tapes_to(bounds, place)[edge in ("west", "east")]
    enter, go = ("enter", "go") if trips[1:] else ("enters", "goes")
    words = "{} by the {} edge, {} from the {}, and {} {} {}"
    return Directions(
        partial(_say, words, enter, edge, far, origin, go, depth, inward), [place] * len(trips), 0
    )


def describe_place(state: State, side: str, at: Point) -> str:
    """Says where a point is, to within about half an inch: from a model near it, or else from two edges."""
    for landmark in landmarks_near(state, side, [at], ()):
        if landmark.sort == "model" and math.dist(at, centre := landmark.nearest(at)) <= 12:
            words, _ = next(each for each in _offsets(centre, at) if math.dist(each[1], at) <= 0.5)
            return (
                say("{} of {}", words(), landmark.name)
                if math.dist(at, centre) > 0.5
                else f"at {landmark.name}"
            )
    (across, side_edge), (down, end) = tapes_to(state.bounds, at)
    return _say("{} from the {} edge and {} from the {}", across, side_edge, down, end)


def _say(sentence: str, *values: str | float) -> str:
    return say(sentence, *(each if isinstance(each, str) else rough_inches(each) for each in values))


def _middle(values: Sequence[float]) -> float:
    return (min(values) + max(values)) / 2


def _stepped(start: Point, degrees: float, length: float) -> Point:
    angle = math.radians(degrees)
    return start[0] + length * math.sin(angle), start[1] - length * math.cos(angle)


def _offsets(start: Point, end: Point) -> Iterator[tuple[Callable[[], str], Point]]:
    """Yields words for how one point lies from another: by one point of the compass, and then by two."""
    way, length = 45 * round(heading(start, end) / 45), max(0.5, to_half(math.dist(start, end)))
    yield partial(_say, "{} {}", length, compass_direction(way)), _stepped(start, way, length)
    east, south = to_half(end[0] - start[0]), to_half(end[1] - start[1])
    if east and south:
        yield partial(_say, "{} {} and {} {}", *_two_ways(east, south)), (start[0] + east, start[1] + south)


def _two_ways(east: float, south: float) -> tuple[float, str, float, str]:
    return abs(south), "south" if south > 0 else "north", abs(east), "east" if east > 0 else "west"


def _by_compass(trips: Sequence[Trip], limits: Sequence[float]) -> Iterator[Directions]:
    """Yields directions by one point of the compass, which any group can follow, and then by two."""
    east, south = (_middle([end[axis] - start[axis] for start, end in trips]) for axis in (0, 1))
    way, most = 45 * round(heading((0, 0), (east, south)) / 45), min(limits)
    length = min(max(0.5, to_half(math.hypot(east, south))), down_to_half(most))
    if length:
        places = [_stepped(start, way, length) for start, _ in trips]
        yield Directions(partial(_say, "{} {}", length, compass_direction(way)), places, 0.3)
    if not length or max(limits) >= length + 0.25:
        places = [_stepped(start, way, limit) for (start, _), limit in zip(trips, limits, strict=True)]
        yield Directions(partial(_say, "full Move {}", compass_direction(way)), places, 0.45)
    share = min(1, most / (math.hypot(east, south) or 1))
    halves = ({math.floor(2 * share * each) / 2, math.ceil(2 * share * each) / 2} for each in (east, south))
    steps = (step for step in product(*halves) if math.hypot(*step) <= most + ROUNDING)
    x, y = min(steps, key=partial(math.dist, (east, south)), default=(0, 0))
    if x and y:
        words = partial(_say, "diagonally {} {} and {} {}", *_two_ways(x, y))
        yield Directions(words, [(start[0] + x, start[1] + y) for start, _ in trips], 0.8)


def _straight(landmark: Landmark, trips: Sequence[Trip], limits: Sequence[float]) -> Iterator[Directions]:
    """Yields directions straight towards a landmark, or away: by a length, to a distance from it, or both."""
    anchors = [landmark.nearest(start) for start, _ in trips]
    before = [math.dist(start, anchor) for (start, _), anchor in zip(trips, anchors, strict=True)]
    if min(before) < 0.25:
        return
    units = [
        ((a[0] - s[0]) / d, (a[1] - s[1]) / d) for (s, _), a, d in zip(trips, anchors, before, strict=True)
    ]
    gains = [(e[0] - s[0]) * x + (e[1] - s[1]) * y for (s, e), (x, y) in zip(trips, units, strict=True)]
    sign = 1 if fmean(gains) > 0 else -1
    if sign < 0 and landmark.sort in ("scenery", "edge"):
        return
    # A small model is a poor guide for a move that ends nowhere near it.
    after = [math.dist(end, anchor) for (_, end), anchor in zip(trips, anchors, strict=True)]
    rank = landmark.rank + 0.3 * (landmark.is_small and min(after) > 6)
    way = f"{'towards' if sign > 0 else 'away from'} {landmark.name}"

    def going(lengths: Sequence[float], effort: float, sentence: str, *values: str | float) -> Directions:
        steps = zip(trips, units, lengths, strict=True)
        places = [(s[0] + sign * n * x, s[1] + sign * n * y) for (s, _), (x, y), n in steps]
        return Directions(partial(_say, sentence, *values), places, rank + effort)

    lengths = [sign * gain for gain in gains]
    most = down_to_half(min(limits))
    usual, longest = min(most, to_half(_middle(lengths))), min(most, to_half(max(lengths)))
    is_mixed = max(limits) >= most + 0.25
    if is_mixed and (sign < 0 or all(limit <= far for limit, far in zip(limits, before, strict=True))):
        yield going(limits, 0.25, "full Move {}", way)
    if usual > 0 and (sign < 0 or usual <= min(before) + 1):
        yield going([usual] * len(trips), 0.1, "{} {}", usual, way)
    # Rounding down keeps a gun that is meant to be just in range from standing just out of it.
    for gap in {
        math.floor(2 * each + 0.2) / 2 for each in (_middle(after), (min if sign > 0 else max)(after))
    }:
        needed = [max(0, sign * (distance - gap)) for distance in before]
        if not (0 < gap <= 15 and longest > 0 and min(needed) > 0):
            continue
        ending = gap, landmark.pronoun
        as_able = [min(pair) for pair in zip(needed, limits, strict=True)]
        if is_mixed and as_able not in (needed, list(limits)):
            yield going(as_able, 0.3, "up to full Move {}, stopping {} from {}", way, *ending)
        if max(needed) > min(longest + 0.5, min(limits) + ROUNDING):
            capped = [min(longest, each) for each in needed]
            if min(needed) < longest:
                yield going(capped, 0.2, "up to {} {}, stopping {} from {}", longest, way, *ending)
        if max(needed) - min(needed) <= 1 and min(needed) >= 0.5 and to_half(_middle(needed)) <= most:
            yield going(needed, gap / 75, "{} {}, to {} from {}", _middle(needed), way, *ending)
        else:
            yield going(needed, 0, "{}, to {} from {}", way, *ending)


def _beside(landmark: Landmark, ends: Sequence[Point]) -> Iterator[Directions]:
    """Yields directions to one spot near a model, around which several may gather."""
    x, y = (_middle([end[axis] for end in ends]) for axis in (0, 1))
    centre = landmark.nearest((x, y))
    if math.dist(centre, (x, y)) > 12:
        return
    # The second aim is a little nearer, for a gun that rounding would put out of range.
    nearer = _stepped((x, y), heading((x, y), centre), 0.35)
    for aim in ((x, y), nearer):
        for (words, place), effort in zip(_offsets(centre, aim), (0.25, 0.75), strict=False):
            yield Directions(
                partial(_to_spot, words, landmark.name), [place] * len(ends), landmark.rank + effort
            )


def _to_spot(offset: Callable[[], str], name: str) -> str:
    return say("to {} of {}", offset(), name)


def _round_about(landmark: Landmark, trips: Sequence[Trip]) -> Iterator[Directions]:
    """Yields directions to an arc round a model, along which the models spread in the order they come."""
    centre = landmark.nearest(trips[0][1])
    radius = math.floor(2 * _middle([math.dist(centre, end) for _, end in trips]) + 0.2) / 2
    if not (len(trips) >= LEAST_IN_A_LINE and 0 < radius <= 15):
        return
    x, y = (fmean(end[axis] for _, end in trips) for axis in (0, 1))

    def bearing(at: Point, near: float) -> float:
        return near + (heading(centre, at) - near + 180) % 360 - 180

    bearings = [bearing(end, heading(centre, (x, y))) for _, end in trips]
    first, last = (45 * round(each / 45) for each in (min(bearings), max(bearings)))
    if first < last < first + 360:
        spread = _spread(first, last, [bearing(start, (first + last) / 2) for start, _ in trips])
        words = "to {} from {}, spread clockwise from {} to {} of {}"
        sides = compass_direction(first), compass_direction(last)
        yield Directions(
            partial(_say, words, radius, landmark.name, *sides, landmark.pronoun),
            [_stepped(centre, way, radius) for way in spread],
            landmark.rank + 0.4,
        )


def _spread(first: float, last: float, keys: Sequence[float]) -> list[float]:
    """Spaces values evenly from the first to the last, and deals them out in the order of the keys."""
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return [first + (last - first) * order.index(each) / max(1, len(keys) - 1) for each in range(len(keys))]


def _origin(edge: Edge) -> Edge:
    """Gives the edge from which lengths along this one are measured."""
    return "west" if edge in ("north", "south") else "north"


def _row(
    bounds: Bounds, edge: Edge, trips: Sequence[Trip], deepest: float = 1000
) -> tuple[float, float, float, list[Point]]:
    """Fits a line beside an edge to the trips' ends. Gives its depth, its ends, and each model's place."""
    depth = min(to_half(_middle([bounds.depth(edge, end) for _, end in trips])), down_to_half(deepest))
    alongs = [bounds.along(edge, end) for _, end in trips]
    first, last = to_half(min(alongs)), to_half(max(alongs))
    spread = _spread(first, last, [bounds.along(edge, start) for start, _ in trips])
    return depth, first, last, [bounds.point(edge, along, depth) for along in spread]
