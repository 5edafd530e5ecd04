"""Says which tag stands for each model, and where the tags that mark the board lie."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from assistant.games.ogre.rules.board.deal_cards import cards_of
from assistant.games.ogre.rules.state import State
from assistant.geometry.plane import Bounds, Edge, Point

MARKER_TAG = 2.0
MARKER_INSET = 1.3
MARKER_SPACING = 24
CORNER_CLEARANCE = 8
# Players keep their printed markers, so none of these may change, and nor may the inset or the spacing.
_CORNERS: tuple[tuple[Edge, Edge], ...] = (
    ("north", "west"),
    ("north", "east"),
    ("south", "east"),
    ("south", "west"),
)
_EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")
_MOST_ON_AN_EDGE = 9


@dataclass(frozen=True, slots=True)
class ModelTag:
    """A model's tag, `size` inches square. `offset` is right and down, as printed, to the model's point."""

    number: int
    size: float
    offset: Point


@dataclass(frozen=True, slots=True)
class BoardMarker:
    """A tag that lies with its centre `at` a known point and its top to the north.

    Its card lines up with the board's `edges`: two at a corner, and otherwise one.
    """

    number: int
    name: str
    size: float
    at: Point
    edges: tuple[Edge, ...]


def model_tags(state: State) -> dict[str, ModelTag]:
    """Gives the tag of each model that has a card, whether or not it is on the board now."""
    return {
        key: ModelTag(card.number, card.tag_size, (0.0, -card.tag_behind))
        for key, card in cards_of(state).items()
        if card
    }


def board_markers(bounds: Bounds) -> list[BoardMarker]:
    """Lists the markers for a board's corners and then its edges, without any that it is too small for."""
    markers: list[BoardMarker] = []
    for marker in _all_markers(bounds):
        x, y = marker.at
        gaps = (max(abs(x - each.at[0]), abs(y - each.at[1])) for each in markers)
        if bounds.holds(marker.at) and all(gap >= 2 * MARKER_INSET for gap in gaps):
            markers.append(marker)
    return markers


def _all_markers(bounds: Bounds) -> Iterator[BoardMarker]:
    inset = {
        "north": MARKER_INSET,
        "east": round(bounds.width - MARKER_INSET, 4),
        "south": round(bounds.height - MARKER_INSET, 4),
        "west": MARKER_INSET,
    }
    for number, (row, column) in enumerate(_CORNERS):
        name = f"{row}-{column} corner".capitalize()
        yield BoardMarker(number, name, MARKER_TAG, (inset[column], inset[row]), (row, column))
    for number, (place, edge) in enumerate(product(range(1, _MOST_ON_AN_EDGE + 1), _EDGES), len(_CORNERS)):
        along = float(place * MARKER_SPACING)
        if along < bounds.length_of(edge) - CORNER_CLEARANCE:
            at = (along, inset[edge]) if edge in ("north", "south") else (inset[edge], along)
            yield BoardMarker(number, f"{edge} edge {place}".capitalize(), MARKER_TAG, at, (edge,))
