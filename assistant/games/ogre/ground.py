"""A board as shapely geometry, built once: its terrain, its town blocks and its structures."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.board import Board, Bridge, Piece
from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.scenario import OgreScenario
from assistant.geometry.outlines import smoothed
from assistant.geometry.plane import Point, rounded

BlockKind = Literal["town", "woods", "road", "bridge"]
ROAD_WIDTH = 1.0


@dataclass(frozen=True, slots=True)
class Block:
    """What can become rubble: a bridge, or a square of town, woods or road named by its place (OG-23)."""

    id: str
    kind: BlockKind
    name: str
    label: str
    column: int
    shape: BaseGeometry
    centre: Point


class Ground:
    def __init__(self, board: Board, block_size: float, cuts_scenery: bool = False) -> None:
        self.pieces = [(piece.kind, _shape_of(piece)) for piece in board.terrain]
        self.structures = {structure.id: structure for structure in board.structures}
        self.bridges = {bridge.id: bridge for bridge in board.bridges}
        reactors = shapely.union_all(
            [shapely.Polygon(structure.outline) for structure in board.structures if structure.is_reactor]
        )
        # GZ-30: a reactor is not a town block.
        self.town = {
            block.id: block for block in self._cut("town", block_size) if not reactors.covers(block.shape)
        }
        scenery = [*self._cut("woods", block_size), *self._cut("road", block_size)] if cuts_scenery else []
        self.blocks = self.town | {block.id: block for block in (*map(_span, board.bridges), *scenery)}
        self.outlines: dict[str, BaseGeometry] = {
            **{structure.id: shapely.Polygon(structure.outline) for structure in board.structures},
            **{block.id: block.shape for block in self.blocks.values()},
        }
        self._ids = list(self.outlines)
        self._tree = shapely.STRtree(list(self.outlines.values()))

    def _cut(self, kind: BlockKind, size: float) -> list[Block]:
        shapes = [shape for laid, shape in self.pieces if laid == kind]
        area = shapely.union_all(shapely.buffer(shapes, ROAD_WIDTH / 2) if kind == "road" else shapes)
        return _cut_into_blocks(area, kind, size)

    def within(self, shape: BaseGeometry, distance: float = 0) -> list[str]:
        """The structures and blocks no further than `distance` from a shape, structures first."""
        return [self._ids[index] for index in sorted(self._tree.query(shape, "dwithin", distance + 1e-9))]

    def scenery_at(self, point: Point) -> Terrain:
        """The terrain outside the town. The piece laid last counts."""
        for kind, shape in reversed(self.pieces):
            if (kind == "woods" or kind == "swamp") and shapely.intersects_xy(shape, *point):
                return kind
        return "clear"

    def centre_of(self, fixture: str) -> Point:
        return _centre(self.outlines[fixture])


@lru_cache(maxsize=16)
def ground_of(packed_scenario: bytes, block_size: float, cuts_scenery: bool) -> Ground:
    return Ground(OgreScenario.model_validate_json(packed_scenario).board, block_size, cuts_scenery)


def _shape_of(piece: Piece) -> BaseGeometry:
    points = smoothed(piece.points, closed=not piece.is_line) if piece.smooth else piece.points
    return shapely.LineString(points) if piece.is_line else shapely.make_valid(shapely.Polygon(points))


def _span(bridge: Bridge) -> Block:
    shape = shapely.LineString(bridge.points).buffer(ROAD_WIDTH / 2, cap_style="square")
    return Block(bridge.id, "bridge", bridge.name, bridge.name, 0, shape, _centre(shape))


def _centre(shape: BaseGeometry) -> Point:
    centroid = shape.centroid
    return rounded((centroid.x, centroid.y))


def _cut_into_blocks(area: BaseGeometry, kind: BlockKind, size: float) -> list[Block]:
    if area.is_empty:
        return []
    west, north, east, south = (side / size for side in area.bounds)
    blocks = []
    for column, row in product(range(int(west), math.ceil(east)), range(int(north), math.ceil(south))):
        shape = area.intersection(
            shapely.box(column * size, row * size, (column + 1) * size, (row + 1) * size)
        )
        if shape.area > 0:
            label = f"{_letters(column)}{row + 1}"
            word = "block" if kind == "town" else kind
            blocks.append(
                Block(
                    f"{word}-{label}",
                    kind,
                    f"{word.capitalize()} {label}",
                    label,
                    column,
                    shape,
                    _centre(shape),
                )
            )
    return blocks


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
