"""Stretches or squeezes a board to another size, without adding to its terrain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from assistant.games.ogre.rules.board.layout import Board, Structure, TerrainPiece
from assistant.games.ogre.rules.board.shapes import piece_shape
from assistant.games.ogre.rules.board.simplify_shapes import (
    Box,
    Points,
    bounding_box,
    clamp_box,
    fit_to_box,
    outlines_of,
)
from assistant.geometry.plane import Bounds, Point, rounded

# These cross the board or mark out its ground, so they stretch with it. Any other piece keeps its shape.
_STRETCHY = ("water", "stream", "road", "rail", "town")
_TOLERANCE = 0.02


@dataclass(frozen=True, slots=True)
class AxisStretch:
    """Moves each mark in `before` to the one in `after`, and what lies between two marks in proportion."""

    before: tuple[float, ...]
    after: tuple[float, ...]

    def __call__(self, position: float) -> float:
        return float(np.interp(position, self.before, self.after))


@dataclass(frozen=True, slots=True)
class Stretch:
    """Says where each point of a board lies on a board of another size."""

    across: AxisStretch
    down: AxisStretch

    @property
    def bounds(self) -> Bounds:
        return Bounds(self.across.after[-1], self.down.after[-1])

    def point(self, at: Point) -> Point:
        return self.bounds.clamp(rounded((self.across(at[0]), self.down(at[1]))))

    def box(self, box: Box) -> Box:
        return (*self.point((box[0], box[1])), *self.point((box[2], box[3])))

    def shape(self, shape: BaseGeometry) -> BaseGeometry:
        def moved(points: np.ndarray) -> np.ndarray:
            axes = enumerate((self.across, self.down))
            return np.column_stack([np.interp(points[:, n], each.before, each.after) for n, each in axes])

        return shapely.transform(shape.segmentize(0.5), moved).simplify(_TOLERANCE)

    def outline(self, points: Points) -> Points:
        """Stretches an outline evenly, so that its sides stay straight."""
        return fit_to_box(points, self.box(bounding_box(points)))


def stretch_board(board: Board, stretch: Stretch, clear_of: Sequence[Point] = ()) -> Board:
    """Moves a board's terrain apart on a larger table, and shrinks it on a smaller one.

    A structure keeps its size, unless it would then be in water, or touch anything built or in `clear_of`.
    """
    pieces = dict(_moved_pieces(board.terrain, stretch))
    for index, piece in enumerate(board.terrain):
        if piece.kind in _STRETCHY and (points := _stretched_points(piece, stretch)):
            pieces[index] = piece.model_copy(update={"points": points, "smooth": False})
    terrain = tuple(pieces[index] for index in sorted(pieces))
    bridges = tuple(
        bridge.model_copy(update={"points": tuple(map(stretch.point, bridge.points))})
        for bridge in board.bridges
    )
    obstacles = [piece_shape(piece) for piece in terrain if piece.kind in ("water", "road", "rail")]
    obstacles += [*(shapely.LineString(bridge.points) for bridge in bridges), *map(shapely.Point, clear_of)]
    return Board(
        width=stretch.bounds.width,
        height=stretch.bounds.height,
        terrain=terrain,
        bridges=bridges,
        structures=tuple(_moved_structures(board.structures, stretch, obstacles)),
    )


def _stretched_points(piece: TerrainPiece, stretch: Stretch) -> Points:
    shape = stretch.shape(piece_shape(piece))
    if piece.is_line:
        return tuple(stretch.bounds.clamp(rounded(at)) for at in shapely.get_coordinates(shape).tolist())
    areas = outlines_of(shapely.make_valid(shape, method="structure", keep_collapsed=False), stretch.bounds)
    return next(iter(areas), ())


def _moved_pieces(terrain: Sequence[TerrainPiece], stretch: Stretch) -> Iterator[tuple[int, TerrainPiece]]:
    """Moves the pieces that keep their shape. Those that overlap, such as a hill's levels, go together."""
    shapes = {index: piece_shape(each) for index, each in enumerate(terrain) if each.kind not in _STRETCHY}
    heaps = shapely.get_parts(shapely.union_all([shape.buffer(_TOLERANCE) for shape in shapes.values()]))
    for heap in heaps:
        together = [index for index, shape in shapes.items() if heap.intersects(shape)]
        corners = [at for index in together for at in terrain[index].points]
        moved = iter(_moved_together(corners, stretch))
        for index in together:
            points = tuple(next(moved) for _ in terrain[index].points)
            if terrain[index].is_line or shapely.Polygon(points).is_valid:
                yield index, terrain[index].model_copy(update={"points": points})


def _moved_together(points: Sequence[Point], stretch: Stretch, may_shrink: bool = True) -> Points:
    """Moves points to the middle of the room that the stretch gives them, shrinking them if that is less."""
    box = bounding_box(points)
    room = stretch.box(box)
    size, space = np.subtract(box[2:], box[:2]), np.subtract(room[2:], room[:2])
    scale = min([1, *(new / old for new, old in zip(space, size, strict=True) if old and may_shrink)])
    (x, y), (across, down) = (np.add(room[:2], room[2:]) / 2).tolist(), (size * scale / 2).tolist()
    placed = fit_to_box(points, clamp_box(stretch.bounds, (x - across, y - down, x + across, y + down)))
    return tuple(map(stretch.bounds.clamp, placed))


def _moved_structures(
    structures: Sequence[Structure], stretch: Stretch, obstacles: Sequence[BaseGeometry]
) -> Iterator[Structure]:
    shrunk = [_moved_together(structure.outline, stretch) for structure in structures]
    shapes = [shapely.Polygon(outline) for outline in shrunk]
    for index, structure in enumerate(structures):
        whole = _moved_together(structure.outline, stretch, may_shrink=False)
        shape, others = shapely.Polygon(whole), [*obstacles, *shapes[:index], *shapes[index + 1 :]]
        has_room = not any(shape.intersects(each) and not shapes[index].intersects(each) for each in others)
        if has_room:
            shapes[index] = shape
        yield structure.model_copy(update={"outline": whole if has_room else shrunk[index]})
