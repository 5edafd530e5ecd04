"""Rebuilds a board's towns from an exact number of whole blocks, each town where it stood before."""

import heapq
import math
from collections.abc import Iterator
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.rules.board.layout import Board, TerrainPiece
from assistant.games.ogre.rules.board.shapes import piece_shape

Square = tuple[int, int]
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
# A town spreads this many inches further in other directions before it builds over a stream or a railway.
_CROSSING_COST = 6


def with_town_blocks(board: Board, blocks: int, size: float) -> Board:
    """Shares out blocks of this size among the towns, by their areas. Any that find no room are left out."""
    sites = [piece_shape(piece) for piece in board.terrain if piece.kind == "town"]
    free = _building_plots(board, size)
    growth = [_grow(site, free, size) for site in sites]
    towns: list[list[Square]] = [[] for _ in sites]
    queue = sorted((0.5 / site.area, index) for index, site in enumerate(sites))
    while queue and sum(map(len, towns)) < blocks:
        due, index = heapq.heappop(queue)
        if square := next(growth[index], None):
            towns[index].append(square)
            heapq.heappush(queue, (due + 1 / sites[index].area, index))
    # The towns are laid last, so that no other terrain hides a block.
    country = [piece for piece in board.terrain if piece.kind != "town"]
    built = [_town_of(squares, size) for squares in towns if squares]
    return Board(**dict(board.model_dump(), terrain=(*country, *built)))


def _building_plots(board: Board, size: float) -> dict[Square, float]:
    """Finds the squares of the grid that a block can stand on, each with the cost of building there."""
    squares = list(product(range(int(board.width // size)), range(int(board.height // size))))
    west, north = np.reshape(squares, (-1, 2)).T * size
    plots = shapely.STRtree(np.asarray(shapely.box(west, north, west + size, north + size)))

    def under(*shapes: BaseGeometry) -> set[int]:
        return {index for shape in shapes for index in plots.query(shape, "intersects").tolist()}

    barred = under(
        *(piece_shape(each).buffer(-0.01) for each in board.terrain if each.kind in ("water", "crater")),
        *(shapely.Polygon(structure.outline).buffer(-0.01) for structure in board.structures),
        *(shapely.LineString(bridge.points).interpolate(0.5, normalized=True) for bridge in board.bridges),
    )
    crossed = under(*(piece_shape(each) for each in board.terrain if each.kind in ("stream", "rail")))
    return {square: _CROSSING_COST * (n in crossed) for n, square in enumerate(squares) if n not in barred}


def _grow(site: BaseGeometry, free: dict[Square, float], size: float) -> Iterator[Square]:
    """Takes squares from `free`: those on the town's old site first, from its middle outward."""
    west, north, east, south = site.bounds
    ((middle_x, middle_y),) = site.centroid.coords
    squares = list(free)
    centres = (np.reshape(squares, (-1, 2)) + 0.5) * size
    away = dict(zip(squares, np.asarray(shapely.distance(site, shapely.points(centres))), strict=True))

    def rank(square: Square) -> tuple[float, float, Square]:
        x, y = (square[0] + 0.5) * size - middle_x, (square[1] + 0.5) * size - middle_y
        return away[square] + free[square], math.hypot(x / (east - west), y / (south - north)), square

    town, edge = set[Square](), heapq.nsmallest(1, map(rank, free))
    while edge:
        *_, square = heapq.heappop(edge)
        around = [(square[0] + x, square[1] + y) for x, y in _AROUND]
        if square in free and (not town or _joins_simply([each in town for each in around])):
            del free[square]
            town.add(square)
            for neighbour in filter(free.__contains__, around):
                heapq.heappush(edge, rank(neighbour))
            yield square


def _joins_simply(is_built: list[bool]) -> bool:
    """Tells whether a square with these neighbours adjoins the town and closes no ring, so leaves no hole."""
    runs = sum(built and not is_built[index - 1] for index, built in enumerate(is_built))
    return runs == 1 and any(is_built[::2])


def _town_of(squares: list[Square], size: float) -> TerrainPiece:
    area = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares]).simplify(0)
    corners = shapely.get_coordinates(area).tolist()[:-1]
    return TerrainPiece(kind="town", points=tuple((x * size, y * size) for x, y in corners))
