"""The things on a table that an order can measure from, and the rough lengths that it gives."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.text import CM_PER_INCH, Text
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.games.ogre.rules.tally.words import half_inches, name_with_the
from assistant.geometry.plane import EDGES, Point

# Of each sort of landmark, an order considers only this many of the nearest.
MOST_OF_A_SORT = 3
# Places are rounded, so a length that is worked out from them may be out by this many inches.
ROUNDING = 0.02


@dataclass(frozen=True, slots=True, eq=False)
class Landmark:
    """Something to measure from. `nearest` gives the point of it that a tape would reach from a place.

    Of two landmarks that serve as well, an order names the one with the lower `rank`.
    """

    name: str
    sort: Literal["model", "enemies", "scenery", "edge"]
    nearest: Callable[[Point], Point]
    rank: float = 0
    pronoun: str = "it"
    is_small: bool = False


def to_half(length: float) -> float:
    return round(2 * length) / 2


def down_to_half(length: float) -> float:
    return math.floor(2 * (length + ROUNDING)) / 2


def rough_inches(length: float) -> Text:
    """Writes a length to the nearest half inch, such as 3½″. Centimetres are rounded down."""
    written = half_inches(to_half(length))
    return Text(written, [(0, len(written), math.floor(to_half(length) * CM_PER_INCH) / CM_PER_INCH)])


def landmarks_near(state: State, side: str, places: Sequence[Point], moving: Sequence[str]) -> list[Landmark]:
    """Lists the landmarks for an order about these places. A model that is `moving` is never one."""
    standing = {
        model.id: model.at
        for model in state.models.values()
        if model.at and state.is_present(model) and model.id not in moving
        if not (state.entry_edge(model) or getattr(model, "rides", None))
    }
    models = sorted(
        map(state.model, standing), key=lambda each: min(math.dist(standing[each.id], at) for at in places)
    )
    giants = [each for each in models if state.is_giant(each)]
    foes = [each for each in models if not state.are_allies(side, each.side)]
    friends = [each for each in models if each not in foes and each not in giants]
    named = {each.id: each for sort in (giants, foes, friends[:1]) for each in sort[:MOST_OF_A_SORT]}
    found = [_model(state, each, standing[key], is_foe=each in foes) for key, each in named.items()]
    if foes[1:]:
        spots = [standing[foe.id] for foe in foes]
        nearest = cache(lambda at: min(spots, key=partial(math.dist, at)))
        found.append(Landmark("the nearest enemy", "enemies", nearest, 0.15))
    edges = (
        Landmark(f"the {edge} edge", "edge", partial(state.bounds.nearest_on, edge), 0.35) for edge in EDGES
    )
    return [*found, *_scenery(state, shapely.multipoints(places)), *edges]


def _model(state: State, model: Model, at: Point, *, is_foe: bool) -> Landmark:
    is_small, pronoun = not state.is_giant(model), "him" if isinstance(model, Monster) else "it"
    rank = 0.1 * is_small + 0.2 * (not is_foe)
    return Landmark(state.name(model.id), "model", lambda _: at, rank, pronoun, is_small)


def _scenery(state: State, places: BaseGeometry) -> Iterator[Landmark]:
    ground = state.ground
    fixtures = sorted(
        (*ground.structures, *ground.bridges), key=lambda key: ground.outlines[key].distance(places)
    )
    for key in fixtures[:MOST_OF_A_SORT]:
        yield Landmark(name_with_the(state, key), "scenery", _nearest_point_of(ground.outlines[key]), 0.1)
    for kind, name in (("town", "the town"), ("woods", "the nearest woods"), ("road", "the nearest road")):
        if shapes := [shape for laid, shape in ground.pieces if laid == kind]:
            name = "the nearest town" if kind == "town" and shapes[1:] else name
            yield Landmark(name, "scenery", _nearest_point_of(shapely.GeometryCollection(shapes)), 0.3)


def _nearest_point_of(shape: BaseGeometry) -> Callable[[Point], Point]:
    @cache
    def nearest(at: Point) -> Point:
        x, y = shapely.shortest_line(shape, shapely.Point(at)).coords[0]
        return x, y

    return nearest
