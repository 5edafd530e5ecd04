"""Converts a stroke drawn in the editor, or any shapely shape, into valid points for a board."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from assistant.engine.objections import Refusal
from assistant.geometry.outlines import disc, place_shape
from assistant.geometry.plane import Bounds, Point, rounded

Points = tuple[Point, ...]
Box = tuple[float, float, float, float]
DrawingTool = Literal["freehand", "box", "oval"]

MIN_SIDE = 0.25
# Smoothing cuts a quarter off each side, so a long one is divided to keep its corners where they were drawn.
_LONGEST_SMOOTH_SIDE = 3.0


def outlines_of(shape: BaseGeometry, bounds: Bounds) -> list[Points]:
    """Lists the outline of each part of an area that lies on the board, largest first, without holes."""
    on_board = shapely.intersection(shape, _board_box(bounds), grid_size=0.01)
    patches = [part for part in shapely.get_parts(on_board) if part.area >= MIN_SIDE**2]
    patches.sort(key=lambda patch: -patch.area)
    return [_points(patch.exterior, bounds)[:-1] for patch in patches]


def lines_of(shape: BaseGeometry, bounds: Bounds) -> list[Points]:
    """Lists each stretch of a line that lies on the board. Where it crosses itself it stays one line."""
    # A plain intersection would cut it at each crossing, and this clip drops what runs along the very edge.
    on_board = shapely.clip_by_rect(shape, -1e-3, -1e-3, bounds.width + 1e-3, bounds.height + 1e-3)
    return [_points(part, bounds) for part in shapely.get_parts(on_board) if part.length >= MIN_SIDE]


def drawn_areas(stroke: Sequence[Point], bounds: Bounds, wobble: float, smooth: bool) -> list[Points]:
    """Lists the outlines that a stroke encloses. A figure of eight gives two, and a small curl is dropped."""
    ring = shapely.Polygon(stroke) if len(stroke) > 3 else shapely.MultiPoint(stroke).convex_hull
    parts = shapely.get_parts(shapely.make_valid(ring, method="structure", keep_collapsed=False))
    loops = [shapely.Polygon(loop.exterior).simplify(wobble) for loop in parts if loop.area > wobble**2]
    loops = [loop for loop in loops if loop.area >= max(other.area for other in loops) / 10]
    outlines = [
        outline for loop in loops for outline in outlines_of(loop.intersection(_board_box(bounds)), bounds)
    ]
    if not outlines:
        raise Refusal("nothing_drawn", "That encloses no ground on the board. Draw right round the area.")
    return [_with_long_sides_split(outline, bounds) for outline in outlines] if smooth else outlines


def drawn_lines(stroke: Sequence[Point], bounds: Bounds, wobble: float, smooth: bool) -> list[Points]:
    line = shapely.LineString([stroke[0], *stroke]).simplify(wobble, preserve_topology=False)
    lines = lines_of(line.segmentize(_LONGEST_SMOOTH_SIDE) if smooth and line.length else line, bounds)
    if not lines:
        raise Refusal("nothing_drawn", "That line is too short, or off the board. Drag along its course.")
    return lines


def shape_in_box(box: Box, pen: DrawingTool) -> Points:
    west, north, east, south = box
    corners = ((west, north), (east, north), (east, south), (west, south))
    return fit_to_box(disc(10), box) if pen == "oval" else corners


def bounding_box(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return (min(xs), min(ys), max(xs), max(ys))


def clamp_box(bounds: Bounds, box: Box) -> Box:
    """Slides a box onto the board, and shrinks it only if it is larger than the board."""
    width, height = min(box[2] - box[0], bounds.width), min(box[3] - box[1], bounds.height)
    west, north = Bounds(bounds.width - width, bounds.height - height).clamp((box[0], box[1]))
    return (west, north, *bounds.clamp((west + width, north + height)))


def fit_to_box(points: Sequence[Point], box: Box) -> Points:
    """Moves and stretches points to fill a box. A line with no breadth lies along its middle."""
    corners = np.array(points, dtype=float)
    spans = np.ptp(corners, axis=0)
    shares = np.divide(corners - corners.min(axis=0), spans, out=np.full_like(corners, 0.5), where=spans > 0)
    return tuple(rounded(point) for point in (box[:2] + shares * np.subtract(box[2:], box[:2])).tolist())


def rotate_points(points: Sequence[Point], degrees: float, bounds: Bounds) -> Points:
    """Turns points clockwise about their middle, and keeps them on the board."""
    turned = affinity.rotate(shapely.MultiPoint(points), degrees, "centroid")
    corners = shapely.get_coordinates(turned).tolist()
    return fit_to_box(corners, clamp_box(bounds, bounding_box(corners)))


def bridge_span(water: BaseGeometry, near: Point, bounds: Bounds) -> tuple[Point, Point]:
    """Gives the ends of the shortest bridge over a stream or a river, at the place nearest to a point."""
    middle = shapely.shortest_line(water, shapely.Point(near)).coords[0]
    wet = water.buffer(1)
    reach = math.hypot(bounds.width, bounds.height)
    line = shapely.LineString([(0, -reach), (0, reach)])
    cuts = (wet.intersection(place_shape(line, (middle[0], middle[1]), angle)) for angle in range(0, 180, 5))
    parts = (part for cut in cuts for part in shapely.get_parts(cut))
    crossings = [part for part in parts if shapely.dwithin(part, shapely.Point(middle), 0.01)]
    ends = _points(min(crossings, key=lambda crossing: crossing.length), bounds)
    return (ends[0], ends[-1])


def _with_long_sides_split(outline: Points, bounds: Bounds) -> Points:
    divided = _points(shapely.LinearRing(outline).segmentize(_LONGEST_SMOOTH_SIDE), bounds)[:-1]
    return divided if shapely.Polygon(divided).is_valid else outline


def _board_box(bounds: Bounds) -> BaseGeometry:
    return shapely.box(0, 0, bounds.width, bounds.height)


def _points(line: BaseGeometry, bounds: Bounds) -> Points:
    return tuple(bounds.clamp(rounded(point)) for point in shapely.get_coordinates(line).tolist())
