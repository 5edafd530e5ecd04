"""Generates the random streams, roads and patches of terrain from which each style of board is made."""

import math
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.rules.board import simplify_shapes
from assistant.games.ogre.rules.board.layout import Board, Bridge, Structure, TerrainPiece, TerrainPieceKind
from assistant.games.ogre.rules.board.shapes import piece_shape
from assistant.games.ogre.rules.board.simplify_shapes import Points, lines_of, outlines_of
from assistant.geometry.outlines import disc, place_shape
from assistant.geometry.plane import Bounds, Point, rounded

_GAP = 0.5
_TRIES = 1500
_LAYERS = ("hill", "swamp", "woods", "rubble", "crater", "ridge", "stream", "water", "town", "road")


class LandscapeBuilder:
    """Builds a board piece by piece. Each patch keeps clear of all that was laid before it."""

    def __init__(self, seed: int, bounds: Bounds) -> None:
        self.rng = np.random.default_rng(seed)
        self.bounds = bounds
        self.sheet = shapely.box(0, 0, bounds.width, bounds.height)
        # Features grow with the board, but more slowly, so a larger board has more of them.
        self.scale = (self.sheet.area / 48**2) ** 0.3
        self.laid: list[tuple[TerrainPiece, BaseGeometry]] = []
        self.structures: list[Structure] = []
        self.bridges: list[Bridge] = []
        self._taken: list[BaseGeometry] = []

    def board(self) -> Board:
        pieces = [piece for piece, _ in self.laid]
        pieces.sort(key=lambda piece: (_LAYERS.index(piece.kind), piece.level))
        return Board(
            width=self.bounds.width,
            height=self.bounds.height,
            terrain=tuple(pieces),
            bridges=tuple(self.bridges),
            structures=tuple(self.structures),
        )

    def between(self, least: float, most: float) -> float:
        return float(self.rng.uniform(least, most))

    def spot(self, across: tuple[float, float] = (0, 1), down: tuple[float, float] = (0, 1)) -> Point:
        """Picks a random point within these shares of the board's width and height."""
        return (self.between(*across) * self.bounds.width, self.between(*down) * self.bounds.height)

    def union_of(self, *kinds: TerrainPieceKind) -> BaseGeometry:
        return shapely.union_all([shape for piece, shape in self.laid if piece.kind in kinds])

    def add_area(
        self, kind: TerrainPieceKind, shape: BaseGeometry, smooth: bool = True, **hill: Any
    ) -> float:
        """Adds a shape as terrain, and returns the square inches that it covers."""
        outlines = outlines_of(shape.simplify(0.12 if smooth else 0), self.bounds)
        return sum(
            self._add(TerrainPiece(kind=kind, points=each, smooth=smooth, **hill)).area for each in outlines
        )

    def add_line(self, kind: TerrainPieceKind, line: BaseGeometry) -> None:
        for points in lines_of(line, self.bounds):
            self._add(TerrainPiece(kind=kind, points=points, smooth=True))

    def _add(self, piece: TerrainPiece) -> BaseGeometry:
        shape = piece_shape(piece)
        self.laid.append((piece, shape))
        self._taken.append(shape.buffer(_GAP + 0.5 * piece.is_line, quad_segs=2))
        return shape

    def add_structure(
        self, name: str, outline: Points, at: Point, points: int, is_reactor: bool = False
    ) -> None:
        corners = np.add(outline, at).tolist()
        box = simplify_shapes.clamp_box(self.bounds, simplify_shapes.bounding_box(corners))
        outline, key = simplify_shapes.fit_to_box(corners, box), name.lower().replace(" ", "-")
        built = Structure(id=key, name=name, outline=outline, structure_points=points, is_reactor=is_reactor)
        self.structures.append(built)
        self._taken.append(shapely.Polygon(outline).buffer(1))

    def winding_line(self, start: Point, end: Point, sway: float) -> shapely.LineString:
        """Makes a line between two points that swings from side to side by up to `sway` inches."""
        length = max(math.dist(start, end), 0.1)
        bends = max(2, round(length / (5.5 * self.scale)))
        shares = np.linspace(0, 1, bends + 1)
        drift = np.sin(shares * math.pi * self.rng.integers(1, 4)) * self.between(-1, 1)
        swings = (-1) ** np.arange(bends + 1) * self.rng.uniform(-0.1, 0.8, bends + 1) + drift
        swings[[0, -1]] = 0
        way = np.subtract(end, start)
        aside = np.array([-way[1], way[0]]) / length * min(sway * self.scale, length / 6)
        return shapely.LineString(start + np.outer(shares, way) + np.outer(swings, aside))

    def add_tributary(self, within: shapely.Polygon) -> None:
        """Adds a stream to the nearest water from the driest of a few random places in an area."""
        water = self.union_of("stream", "water")
        rim = [within.exterior.interpolate(each, normalized=True) for each in self.rng.random(8).tolist()]
        source = max([*rim, shapely.Point(self.open_spot(within))], key=water.distance)
        (x, y), (to_x, to_y) = shapely.shortest_line(source, water).coords
        downstream = shapely.Point(to_x + source.distance(water) * self.between(0.1, 0.6), to_y)
        mouth = shapely.shortest_line(water, downstream).coords[0]
        course = self.winding_line((x, y), (mouth[0], mouth[1]), 2)
        self.add_line("stream", shapely.LineString([self.bounds.clamp((x, y)) for x, y in course.coords]))

    def open_spot(self, within: BaseGeometry | None = None) -> Point:
        """Samples ten random points, and returns the one furthest from the features placed so far."""
        west, north, east, south = (within or self.sheet).bounds
        spots = self.rng.uniform((west, north), (east, south), (10, 2))
        if self._taken:
            tree = shapely.STRtree(self._taken)
            _, room = tree.query_nearest(shapely.points(spots), return_distance=True, all_matches=False)
            spots = spots[[np.argmax(room)]]
        return rounded(spots[0].tolist())

    def blob(self, at: Point, radius: float) -> BaseGeometry:
        angles = np.linspace(0, math.tau, 28, endpoint=False)
        lobes = sum(
            self.between(0.3, 1) * 0.42 / lobe * np.cos(lobe * angles + self.between(0, math.tau))
            for lobe in (2, 3, 4, 5)
        )
        stretch = self.between(1, 1.35)
        corners = np.stack([np.cos(angles) * stretch, np.sin(angles) / stretch], axis=1)
        shape = shapely.Polygon(corners * radius * np.reshape(1 + lobes, (-1, 1)))
        return place_shape(shape, at, self.between(0, 180))

    def largest_free_patch(self, shape: BaseGeometry, neck: float) -> BaseGeometry:
        """Gives the largest free part of a shape, rounded off where it is thinner than `neck`."""
        near = [self._taken[index] for index in sorted(shapely.STRtree(self._taken).query(shape))]
        free = shape.difference(shapely.union_all(near)).buffer(-neck / 2).buffer(neck / 2, quad_segs=4)
        patches = [patch for patch in shapely.get_parts(free) if not patch.interiors]
        return max(patches, key=lambda patch: patch.area, default=shapely.Polygon())

    def patches(self, area: float, radius: float) -> Iterator[BaseGeometry]:
        """Yields free patches of about this radius, until they cover `area` square inches."""
        radius *= self.scale
        for _ in range(_TRIES):
            if area < radius**2 / 2:
                return
            size = min(radius * self.between(0.7, 1.25), max(math.sqrt(area / 2.5), radius * 0.6))
            blob = self.blob(self.open_spot(), size)
            patch = self.largest_free_patch(blob, size * 0.55).intersection(self.sheet)
            if patch.area > size**2:
                area -= patch.area
                yield patch
            else:
                radius *= 0.99

    def scatter(self, kind: TerrainPieceKind, area: float, radius: float) -> None:
        for patch in self.patches(area, radius):
            self.add_area(kind, patch)

    def add_hills(self, area: float, radius: float, levels: int, cliffs: float = 0) -> None:
        """Adds hills, each level within the one below. `cliffs` is the chance that a summit has cliffs."""
        for patch in self.patches(area, radius):
            self.add_area("hill", patch)
            for level in range(2, levels + 1):
                slope = self.between(1, 1.5) * self.scale
                patch = patch.buffer(-slope - 0.7).buffer(0.7)
                if patch.area < 5:
                    break
                is_cliff = level == levels and self.between(0, 1) < cliffs
                self.add_area("hill", patch, level=level, cliff=is_cliff)

    def add_town(self, at: Point, radius: float) -> None:
        """Adds a town of whole 2″ blocks, on dry ground."""
        shape = self.blob(at, radius * self.scale)
        west, north, east, south = (2 * math.floor(side / 2) for side in shape.bounds)
        grid = np.meshgrid(np.arange(west, east + 1, 2), np.arange(north, south + 1, 2))
        x, y = (axis.ravel() for axis in grid)
        blocks = np.asarray(shapely.box(x, y, x + 2, y + 2))
        is_wet = shapely.dwithin(blocks, self.union_of("stream", "water"), 0.5)
        town = shapely.union_all(blocks[shapely.contains_xy(shape, x + 1, y + 1) & ~is_wet])
        self.add_area("town", town, smooth=False)

    def add_craters(self, count: int) -> None:
        for _ in range(count):
            crater = place_shape(shapely.Polygon(disc(self.between(1.6, 3.4))[::2]), self.open_spot(), 0)
            if self.sheet.contains(crater) and not shapely.intersects(self._taken, crater).any():
                self.add_area("crater", crater)

    def add_ridges(self, count: int) -> None:
        for _ in range(count):
            half = self.between(2, 4.5) * self.scale
            line = self.winding_line((-half, 0), (half, 0), 1.2)
            ridge = place_shape(line, self.open_spot(), self.between(-50, 50))
            if not shapely.intersects(self._taken, ridge).any():
                self.add_line("ridge", ridge)

    def add_bridges(self) -> None:
        """Adds a bridge wherever a road meets a stream or a river."""
        river = self.union_of("water")
        wet = self.union_of("stream", "water").buffer(0.8)
        for road in (shape for piece, shape in self.laid if piece.kind == "road"):
            for crossing in lines_of(shapely.line_merge(road.intersection(wet)), self.bounds):
                ends, number = (crossing[0], crossing[-1]), len(self.bridges) + 1
                span = shapely.LineString(ends)
                if span.length > 1 and span.intersects(self.union_of("stream", "water")):
                    key, name = f"bridge-{number}", f"Bridge {number}"
                    over: Literal["river", "stream"] = "river" if span.intersects(river) else "stream"
                    self.bridges.append(Bridge(id=key, name=name, points=ends, over=over))
