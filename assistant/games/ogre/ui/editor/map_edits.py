"""The scenario editor's edits on the map: drawing, selecting, and changing the selection."""

from copy import deepcopy
from dataclasses import replace
from typing import Annotated, Literal, get_args

import shapely
from pydantic import Field, JsonValue

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board import simplify_shapes, tokyo_checks
from assistant.games.ogre.rules.board.layout import TerrainPieceKind
from assistant.games.ogre.rules.board.simplify_shapes import MIN_SIDE, Box, Points
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.ui.editor.corner_edits import ChangeCorner, PlaceCorner, tap_corners
from assistant.games.ogre.ui.editor.kind_edits import keep_kind
from assistant.games.ogre.ui.editor.map_items import Coordinate, MapItem, items_at, map_items, selected_item
from assistant.games.ogre.ui.editor.snapping import snap_step, snapped, typed_length
from assistant.games.ogre.ui.editor.working_copy import EditContext
from assistant.geometry.plane import Point, rounded

LINE_TOOLS = ("stream", "road", "ridge", "rail", "bridge")
_TOOLS_WITH_NO_PEN = ("select", "corners", "start", "fixed")
# The size of what a tap places with each tool, in inches.
_TAP_SIZES = {"crater": (3, 3), "structure": (2, 2), "reactor": (4, 2), "town": (6, 6), "zone": (12, 8)}
_DEFAULT_TAP_SIZE = (8, 6)
_STRUCTURE_POINTS = 20
_FINGER_PX = 16
_JITTER_PX = 1.5

InchesPerPixel = Annotated[float, Field(gt=0, le=10)]


class MapTap(FrozenModel):
    """Selects what is at a point, or places something there with the current tool."""

    type: Literal["tap"]
    at: tuple[Coordinate, Coordinate]
    pixel: InchesPerPixel

    def apply(self, edit: EditContext) -> None:
        tool, at = edit.view.tool, rounded(self.at)
        if tool == "select":
            self._select(edit)
        elif tool == "corners":
            if not tap_corners(edit, self.at, _FINGER_PX * self.pixel):
                self._select(edit)
        elif not edit.bounds.holds(at):
            raise Refusal("off_board", "That is off the board.")
        elif tool in ("start", "fixed"):
            _place_model(edit, at)
        elif tool == "bridge":
            _add_points(edit, self._span(edit), smooth=False)
        elif tool in LINE_TOOLS:
            raise Refusal("nothing_drawn", f"Drag along the course of the {tool}.")
        else:
            (x, y), (width, height) = at, _TAP_SIZES.get(tool, _DEFAULT_TAP_SIZE)
            _add_shape(edit, (x - width / 2, y - height / 2), (x + width / 2, y + height / 2))

    def _select(self, edit: EditContext) -> None:
        """Selects the topmost item at the tap. Tapping again selects the next item down."""
        paths = [item.path for item in items_at(edit.work, self.at, _FINGER_PX * self.pixel)]
        if edit.view.selected in paths:
            paths = paths[paths.index(edit.view.selected) + 1 :] or paths
        edit.show(selected=paths[0] if paths else None, corner=1, tab="draw" if paths else edit.view.tab)

    def _span(self, edit: EditContext) -> Points:
        waters = [shape for kind, shape in edit.work.ground.pieces if kind in ("stream", "water")]
        water = shapely.union_all(waters)
        if not shapely.dwithin(water, shapely.Point(self.at), 2 * _FINGER_PX * self.pixel):
            raise Refusal("nothing_drawn", "Tap a stream or water to bridge it, or drag from bank to bank.")
        return simplify_shapes.bridge_span(water, self.at, edit.bounds)


class Stroke(FrozenModel):
    """Draws a line or an area with the current tool."""

    type: Literal["stroke"]
    points: tuple[tuple[Coordinate, Coordinate], ...] = Field(min_length=2, max_length=5000)
    pixel: InchesPerPixel

    def apply(self, edit: EditContext) -> None:
        tool, jitter = edit.view.tool, max(_JITTER_PX * self.pixel, 0.03)
        is_freehand = pen_of(edit.view.tool, edit.view.pen) == "freehand"
        smooth = is_freehand and tool not in ("town", "zone", "structure", "reactor")
        if tool in _TOOLS_WITH_NO_PEN:
            raise Refusal("nothing_drawn", "Choose something to draw first.")
        if tool in LINE_TOOLS:
            stroke = (
                self.points if is_freehand else [snapped(self.points[end], snap_step()) for end in (0, -1)]
            )
            shapes = simplify_shapes.drawn_lines(stroke, edit.bounds, jitter, smooth)
        elif is_freehand:
            shapes = simplify_shapes.drawn_areas(self.points, edit.bounds, jitter, smooth)
        else:
            _add_shape(edit, self.points[0], self.points[-1])
            return
        for points in shapes[:1] if tool == "zone" else shapes:
            _add_points(edit, points, smooth)


def pen_of(tool: str, pen: str) -> str | None:
    """Gives the drawing mode (freehand, line, box or oval) of a tool, or None if the tool does not draw."""
    if tool in _TOOLS_WITH_NO_PEN:
        return None
    return "line" if tool == "bridge" or (tool in LINE_TOOLS and pen != "freehand") else pen


def _add_shape(edit: EditContext, *corners: Point) -> None:
    """Adds a box or an oval between two corners. A town's box snaps to whole blocks."""
    tool, pen = edit.view.tool, edit.view.pen
    if pen == "freehand":
        pen = "box" if tool in ("town", "zone", "structure", "reactor") else "oval"
    step = standard_rulebook().house.town_block if (tool, pen) == ("town", "box") else snap_step()
    box = simplify_shapes.bounding_box([edit.bounds.clamp(snapped(corner, step)) for corner in corners])
    if min(box[2] - box[0], box[3] - box[1]) < MIN_SIDE:
        raise Refusal(
            "nothing_drawn", "That is too thin, or off the board. Drag from corner to opposite corner."
        )
    _add_points(edit, simplify_shapes.shape_in_box(box, pen), smooth=False)


def _add_points(edit: EditContext, points: Points, smooth: bool) -> None:
    """Adds the points to the scenario as whatever the current tool draws, and selects the result."""
    tool = edit.view.tool
    if tool in get_args(TerrainPieceKind):
        level = _level_under(edit, points) + 1 if tool == "hill" else 1
        path = edit.add("board.terrain", {"kind": tool, "points": points, "smooth": smooth, "level": level})
    elif tool == "bridge":
        span = shapely.LineString(points)
        is_river = any(kind == "water" and shape.intersects(span) for kind, shape in edit.work.ground.pieces)
        bridge = {"points": (points[0], points[-1]), "over": "river" if is_river else "stream"}
        path = edit.add("board.bridges", edit.new_identity("Bridge") | bridge)
    elif tool == "zone":
        edit.put(path := f"sides.{edit.view.side}.zone", points)
    else:
        strength = tokyo_checks.REACTOR_POINTS if tool == "reactor" else _STRUCTURE_POINTS
        structure = {"outline": points, "structure_points": strength, "is_reactor": tool == "reactor"}
        path = edit.add("board.structures", edit.new_identity(tool.capitalize()) | structure)
    edit.show(selected=path)


def _level_under(edit: EditContext, points: Points) -> int:
    """OG-18: finds the level of the hill under an outline, since a hill drawn on it is one level higher."""
    top = shapely.Polygon(points)
    pieces = [item for item in map_items(edit.work).values() if item.kind == "terrain"]
    hills = [piece for piece in pieces if piece.part.kind == "hill"]
    levels = [hill.part.level for hill in hills if hill.shape.intersection(top).area > 0.8 * top.area]
    return max(levels, default=0)


def _place_model(edit: EditContext, at: Point) -> None:
    side = f"sides.{edit.view.side}"
    if edit.view.tool == "start":
        edit.put(f"{side}.starts_at", at)
        edit.show(selected=f"{side}.starts_at", tool="select")
    else:
        keep_kind(edit, edit.view.kind)
        model = {"kind": edit.view.kind, "at": _resting_place(edit, edit.view.kind, at)}
        edit.show(selected=edit.add(f"{side}.fixed", model))


def _resting_place(edit: EditContext, kind: str, at: Point) -> Point:
    """Gives where a model that is put down at a point stands. A train goes onto the nearest rails."""
    stats, rails = edit.work.scenario.kinds.get(kind), edit.work.ground.lines("rail")
    if not (stats and stats.is_train):
        return at
    if not rails:
        edit.notice = "A train needs rails. Draw some, and then drag it onto them."
        return at
    x, y = shapely.shortest_line(shapely.union_all(rails), shapely.Point(at)).coords[0]
    return edit.bounds.clamp(rounded((x, y)))


class DragSelection(FrozenModel):
    """Moves the selection, or one corner of its box: (0, 0) is the north-west and (1, 1) the south-east."""

    type: Literal["drag"]
    by: tuple[Coordinate, Coordinate]
    corner: tuple[Literal[0, 1], Literal[0, 1]] | None = None

    def apply(self, edit: EditContext) -> None:
        item = selected_item(edit)
        box = list(item.box)
        if self.corner is None:
            to = (box[0] + self.by[0], box[1] + self.by[1])
            if item.kind == "fixed":
                to = _resting_place(edit, edit.get(f"{item.path}.kind"), to)
            _move(edit, item, to if item.is_point else snapped(to, snap_step()))
            return
        sides = (2 * self.corner[0], 2 * self.corner[1] + 1)
        to = edit.bounds.clamp(snapped((box[sides[0]] + self.by[0], box[sides[1]] + self.by[1]), snap_step()))
        for side, place in zip(sides, to, strict=True):
            opposite = box[(side + 2) % 4]
            box[side] = min(place, opposite - snap_step()) if side < 2 else max(place, opposite + snap_step())
        fit_on_board(edit, item, (box[0], box[1], box[2], box[3]))


class SetBoundingBox(FrozenModel):
    """Sets the position or the size of the selection's bounding box from a typed length."""

    type: Literal["measure"]
    path: Literal["west", "north", "width", "height"]
    value: JsonValue

    def apply(self, edit: EditContext) -> None:
        item = selected_item(edit)
        least = MIN_SIDE if self.path in ("width", "height") else 0
        most = edit.bounds.width if self.path in ("west", "width") else edit.bounds.height
        length = typed_length(self.value, least, most)
        measures = box_measures(item.box) | {self.path: length}
        west, north = measures["west"], measures["north"]
        fit_on_board(edit, item, (west, north, west + measures["width"], north + measures["height"]))


def box_measures(box: Box) -> dict[str, float]:
    return {"west": box[0], "north": box[1], "width": box[2] - box[0], "height": box[3] - box[1]}


class Arrange(FrozenModel):
    """Rotates, raises, lowers, copies or deletes the selection."""

    type: Literal["arrange"]
    how: Literal["left", "right", "raise", "lower", "copy", "delete"]

    def apply(self, edit: EditContext) -> None:
        item = selected_item(edit)
        container, key = edit.container(item.path)
        if self.how in ("left", "right"):
            degrees = 15 if self.how == "right" else -15
            _put_points(edit, item, simplify_shapes.rotate_points(item.points, degrees, edit.bounds))
        elif self.how == "delete":
            del container[key]
            edit.show(selected=None)
        elif not item.is_listed:
            raise Refusal("only_one", "A side has only one of those.")
        elif self.how == "copy":
            path = edit.add(item.path.rpartition(".")[0], deepcopy(container[key]))
            if item.kind in ("structure", "bridge"):
                container[-1] |= edit.new_identity(item.kind.capitalize())
            _move(edit, replace(item, path=path), (item.box[0] + 2, item.box[1] + 2))
            edit.show(selected=path)
        else:
            place = _new_place(edit, item, self.how, key, len(container))
            container.insert(place, container.pop(key))
            edit.show(selected=f"{item.path.rpartition('.')[0]}.{place}")


SelectionEdit = DragSelection | SetBoundingBox | Arrange | ChangeCorner | PlaceCorner


def _new_place(edit: EditContext, item: MapItem, how: str, place: int, length: int) -> int:
    """Finds the list index just past the next overlapping item, so that each raise or lower is visible."""
    siblings = item.path.rpartition(".")[0]
    items = map_items(edit.work)
    touching = [at for at in range(length) if items[f"{siblings}.{at}"].shape.intersects(item.shape)]
    if how == "raise":
        return min((other for other in touching if other > place), default=length - 1)
    return max((other for other in touching if other < place), default=0)


def _move(edit: EditContext, item: MapItem, to: Point) -> None:
    west, north, east, south = item.box
    fit_on_board(edit, item, (*to, to[0] + east - west, to[1] + south - north))


def fit_on_board(edit: EditContext, item: MapItem, box: Box) -> None:
    """Stretches an item to fill a box, after sliding the box onto the board."""
    box = simplify_shapes.clamp_box(edit.bounds, box)
    _put_points(edit, item, simplify_shapes.fit_to_box(item.points, box))


def _put_points(edit: EditContext, item: MapItem, points: Points) -> None:
    """Stores an item's new points, and repairs an outline that rounding has made touch itself."""
    is_area = item.shape.area > 0 and len(points) > 2
    if is_area and not shapely.Polygon(points).is_valid:
        points = simplify_shapes.drawn_areas(points, edit.bounds, 0.01, smooth=False)[0]
    value = points[0] if item.is_point else [edit.bounds.clamp(point) for point in points]
    edit.put(item.points_path, value)
