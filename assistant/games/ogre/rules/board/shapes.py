"""A board as shapely geometry, built once: its terrain, its town blocks and its structures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.rules.board.layout import Board, Bridge, Structure, TerrainPiece
from assistant.games.ogre.rules.movement.terrain_costs import OBSTACLE_LINES, SURFACES, ObstacleLine, Surface
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.geometry.grid_map import column_name, label_at
from assistant.geometry.outlines import smoothed
from assistant.geometry.plane import Point, rounded
from assistant.geometry.segment_index import ShapeIds
from assistant.geometry.shape_layers import ShapeLayers

BlockKind = Literal["town", "woods", "road", "bridge"]
Box = tuple[float, float, float, float]
ROAD_WIDTH = 1.0
MAX_CACHED = 2048


@dataclass(frozen=True, slots=True)
class Block:
    """Something that can become rubble: a bridge, or a square of town, woods or road (OG-23).

    A square's `label` starts with a number, as in 8a, because a unit's starts with a letter.
    """

    id: str
    kind: BlockKind
    name: str
    label: str
    column: int
    shape: BaseGeometry
    centre: Point


@dataclass(frozen=True, slots=True)
class Hill:
    """One level of a hill. `label_at` is a point where it is the highest ground, if there is one."""

    level: int
    is_cliff: bool
    shape: BaseGeometry
    label_at: Point | None


@dataclass(frozen=True, slots=True)
class BaseTerrain:
    """The terrain at a point as the board was laid out, before any damage in the game."""

    surface: Surface
    level: int
    is_cliff: bool
    has_road: bool
    blocks: tuple[Block, ...]
    structures: tuple[str, ...]


class BoardGeometry:
    """A board's shapes, indexed for queries. Where they overlap, the later area or the higher hill counts."""

    def __init__(self, board: Board, block_size: float, cuts_scenery: bool = False) -> None:
        self._laid = [(piece, piece_shape(piece)) for piece in board.terrain]
        self.pieces = [(piece.kind, shape) for piece, shape in self._laid]
        self.areas = [
            (each.kind, shape) for each, shape in self._laid if not each.is_line and each.kind != "hill"
        ]
        self.structures = {structure.id: structure for structure in board.structures}
        self.bridges = {bridge.id: bridge for bridge in board.bridges}
        reactors = shapely.union_all([shapely.Polygon(s.outline) for s in board.structures if s.is_reactor])
        # GZ-30: a reactor is not a town block.
        self.town = {
            block.id: block
            for block in self._blocks_of("town", block_size)
            if not reactors.covers(block.shape)
        }
        kinds: tuple[BlockKind, ...] = ("woods", "road") if cuts_scenery else ()
        scenery = [block for kind in kinds for block in self._blocks_of(kind, block_size)]
        spans = [_bridge_block(bridge, self._road_strips) for bridge in board.bridges]
        self.blocks = self.town | {block.id: block for block in (*spans, *scenery)}
        self.outlines: dict[str, BaseGeometry] = {
            **{structure.id: shapely.Polygon(structure.outline) for structure in board.structures},
            **{block.id: block.shape for block in self.blocks.values()},
        }
        self._block_size = block_size
        self._ids = list(self.outlines)
        self._tree = shapely.STRtree(list(self.outlines.values()))
        self._boxes = {key: shape.bounds for key, shape in self.outlines.items()}
        self._rectangles = {key for key, shape in self.outlines.items() if shape.equals(shape.envelope)}
        self._site_of = lru_cache(MAX_CACHED)(self._site_of_stack)
        self.site_at = lru_cache(MAX_CACHED)(self._site_at)
        self.distance_to = lru_cache(MAX_CACHED)(self._distance_to)
        self.centre_of = lru_cache(MAX_CACHED)(self._centre_of)

    def _blocks_of(self, kind: BlockKind, size: float) -> list[Block]:
        if kind == "road":
            return _cut_into_blocks(shapely.union_all(self._road_strips), kind, size)
        laid = [(other == kind, shape) for other, shape in self.areas]
        showing = visible_parts([shape for _, shape in laid], [is_wanted for is_wanted, _ in laid])
        return _cut_into_blocks(shapely.union_all(showing), kind, size)

    def lines(self, kind: str) -> list[shapely.LineString]:
        return [line for laid, line in self.pieces if laid == kind and isinstance(line, shapely.LineString)]

    @cached_property
    def rails(self) -> list[shapely.LineString]:
        return joined_rails(self.lines("rail"))

    @cached_property
    def town_rows(self) -> list[list[Block | None]]:
        """Gives the town's blocks as a grid, without the rows and columns that have none."""
        blocks = {(int(each.centre[1] // self._block_size), each.column): each for each in self.town.values()}
        rows, columns = (sorted({place[axis] for place in blocks}) for axis in (0, 1))
        return [[blocks.get((row, column)) for column in columns] for row in rows]

    @cached_property
    def _road_strips(self) -> list[BaseGeometry]:
        return [road.buffer(ROAD_WIDTH / 2) for road in self.lines("road")]

    @cached_property
    def hills(self) -> list[Hill]:
        """Lists the hills from the lowest up."""
        laid = sorted((pair for pair in self._laid if pair[0].kind == "hill"), key=lambda pair: pair[0].level)
        tops = visible_parts([shape for _, shape in laid])
        return [
            Hill(piece.level, piece.cliff, shape, _point_inside(top))
            for (piece, shape), top in zip(laid, tops, strict=True)
        ]

    @cached_property
    def layers(self) -> ShapeLayers[str | Hill | Block | Structure]:
        """Indexes every shape that a model can stand on, bottom first. Areas and roads are tagged by kind."""
        return ShapeLayers(
            [
                *((hill, hill.shape) for hill in self.hills),
                *self.areas,
                *(("road", strip) for strip in self._road_strips),
                *((block, block.shape) for block in self.blocks.values()),
                *((structure, self.outlines[structure.id]) for structure in self.structures.values()),
            ]
        )

    @cached_property
    def obstacles(self) -> ShapeLayers[ObstacleLine]:
        return ShapeLayers([(kind, line) for kind in OBSTACLE_LINES for line in self.lines(kind)])

    @cached_property
    def roads(self) -> ShapeLayers[shapely.LineString]:
        """Indexes each road's centre line by the strip that the road covers."""
        return ShapeLayers(list(zip(self.lines("road"), self._road_strips, strict=True)))

    @cached_property
    def bridges_over_water(self) -> set[str]:
        """Gives the ids of the river bridges that have water drawn under them."""
        water = shapely.STRtree([shape for kind, shape in self.areas if kind == "water"])
        return {
            bridge.id
            for bridge in self.bridges.values()
            if bridge.over == "river" and len(water.query(self.outlines[bridge.id], "intersects"))
        }

    def within(self, shape: BaseGeometry, distance: float = 0) -> list[str]:
        """Lists the structures and blocks no further than `distance` from a shape, structures first."""
        return [self._ids[index] for index in sorted(self._tree.query(shape, "dwithin", distance + 1e-9))]

    def gap_to_box(self, fixture: str, point: Point) -> float:
        """Measures to the box round a structure or block, which is quick, and never further than it is."""
        return _gap_to(self._boxes[fixture], point)

    def is_far_from_fixtures(self, point: Point, distance: float) -> bool:
        """Tells cheaply whether every structure and block is surely more than `distance` from a point."""
        return not self.outlines or _gap_to(self._box_round_all, point) > distance + 1e-6

    @cached_property
    def _box_round_all(self) -> Box:
        wests, norths, easts, souths = zip(*self._boxes.values(), strict=True)
        return min(wests), min(norths), max(easts), max(souths)

    def sites_at(self, points: Sequence[Point]) -> list[BaseTerrain]:
        return [self._site_of(stack) for stack in self.layers.stacks_at(points)]

    def _centre_of(self, fixture: str) -> Point:
        return _centre(self.outlines[fixture])

    def _distance_to(self, fixture: str, point: Point) -> float:
        if fixture in self._rectangles:
            return round(self.gap_to_box(fixture, point), 6)
        return round(self.outlines[fixture].distance(shapely.Point(point)), 6)

    def _site_at(self, point: Point) -> BaseTerrain:
        return self._site_of(self.layers.stack_at(point))

    def _site_of_stack(self, stack: ShapeIds) -> BaseTerrain:
        under = self.layers.tags_in(stack)
        hill = next((layer for layer in reversed(under) if isinstance(layer, Hill)), None)
        return BaseTerrain(
            next((kind for layer in reversed(under) for kind in SURFACES if layer == kind), "clear"),
            hill.level if hill else 0,
            hill.is_cliff if hill else False,
            "road" in under,
            tuple(layer for layer in under if isinstance(layer, Block)),
            tuple(layer.id for layer in under if isinstance(layer, Structure)),
        )


@lru_cache(maxsize=16)
def board_geometry(packed_scenario: bytes, block_size: float, cuts_scenery: bool) -> BoardGeometry:
    return BoardGeometry(OgreScenario.model_validate_json(packed_scenario).board, block_size, cuts_scenery)


def _gap_to(box: Box, point: Point) -> float:
    (west, north, east, south), (x, y) = box, point
    return math.hypot(max(west - x, 0, x - east), max(north - y, 0, y - south))


def joined_rails(pieces: Sequence[BaseGeometry]) -> list[shapely.LineString]:
    """Joins the pieces of railway that meet end to end."""
    merged = shapely.get_parts(shapely.line_merge(shapely.GeometryCollection(list(pieces))))
    return [line for line in merged if isinstance(line, shapely.LineString) and line.length]


def piece_shape(piece: TerrainPiece) -> BaseGeometry:
    points = smoothed(piece.points, closed=not piece.is_line) if piece.smooth else piece.points
    return shapely.LineString(points) if piece.is_line else shapely.make_valid(shapely.Polygon(points))


def visible_parts(shapes: Sequence[BaseGeometry], wanted: Sequence[bool] | None = None) -> list[BaseGeometry]:
    """Returns the part of each shape that later shapes do not cover.

    With `wanted`, only the flagged shapes are returned, and only the other shapes can cover them.
    """
    tree = shapely.STRtree(shapes)
    return [
        shape.difference(
            shapely.union_all(
                [shapes[over] for over in tree.query(shape) if over > index and not (wanted and wanted[over])]
            )
        )
        for index, shape in enumerate(shapes)
        if not wanted or wanted[index]
    ]


def _point_inside(shape: BaseGeometry) -> Point | None:
    return None if shape.is_empty else _centre(shape.representative_point())


def _bridge_block(bridge: Bridge, roads: Sequence[BaseGeometry]) -> Block:
    """Makes a bridge's block. It includes the road across it, which may be drawn slightly to one side."""
    line = shapely.LineString(bridge.points)
    beside = line.buffer(1.5 * ROAD_WIDTH, cap_style="flat")
    parts = [part for road in roads for part in shapely.get_parts(road.intersection(beside)) if part.area]
    shape = shapely.union_all([line.buffer(ROAD_WIDTH / 2, cap_style="square"), *parts])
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
        square = shapely.box(column * size, row * size, (column + 1) * size, (row + 1) * size)
        shape = area.intersection(square)
        if shape.area > 0:
            label = f"{column + 1}{column_name(row).lower()}"
            word = "block" if kind == "town" else kind
            name = f"{word.capitalize()} {label}"
            block_id = f"{word}-{label_at(column, row)}"
            blocks.append(Block(block_id, kind, name, label, column, shape, _centre(shape)))
    return blocks
