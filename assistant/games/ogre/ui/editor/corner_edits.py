"""The scenario editor's edits to single corners of the selected outline or line."""

import math
from typing import Literal

import shapely
from pydantic import JsonValue

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.simplify_shapes import MIN_SIDE
from assistant.games.ogre.ui.editor.map_items import Coordinate, MapItem, selected_item
from assistant.games.ogre.ui.editor.snapping import snap_step, snapped, typed_length
from assistant.games.ogre.ui.editor.working_copy import CornerNumber, EditContext
from assistant.geometry.plane import Point, rounded


class ChangeCorner(FrozenModel):
    """Moves or removes a corner, or adds one beside it. `of` is how many corners the player saw."""

    type: Literal["corner"]
    how: Literal["move", "add", "remove"]
    number: CornerNumber
    of: CornerNumber
    by: tuple[Coordinate, Coordinate] = (0, 0)

    def apply(self, edit: EditContext) -> None:
        item, index = _item_with_corners(edit), self.number - 1
        points = list(item.points)
        if self.of != len(points) or index >= len(points):
            raise Refusal("no_such_part", "The corners have changed meanwhile, so nothing was done.")
        if self.how == "move":
            to = (points[index][0] + self.by[0], points[index][1] + self.by[1])
            is_smooth = item.kind == "terrain" and item.part.smooth
            points[index] = edit.bounds.clamp(rounded(to if is_smooth else snapped(to, snap_step())))
            _put_corners(edit, item, points, index)
        elif self.how == "add":
            index = min(index, len(item.sides) - 1)
            _add_corner(edit, item, index, item.sides[index].centroid)
        elif not item.can_lose_a_corner:
            least = "An outline needs three corners" if item.is_closed else "A line needs both its ends"
            raise Refusal("too_few_corners", f"{least}. To be rid of all of it, tap Done and then Delete.")
        else:
            del points[index]
            _put_corners(edit, item, points, max(index - 1, 0))


class PlaceCorner(FrozenModel):
    """Sets the chosen corner's distance from the west or the north edge from a typed length."""

    type: Literal["place"]
    path: Literal["west", "north"]
    value: JsonValue

    def apply(self, edit: EditContext) -> None:
        item = _item_with_corners(edit)
        points, index = list(item.points), min(edit.view.corner, len(item.points)) - 1
        x, y = points[index]
        if self.path == "west":
            x = typed_length(self.value, 0, edit.bounds.width)
        else:
            y = typed_length(self.value, 0, edit.bounds.height)
        points[index] = edit.bounds.clamp(rounded((x, y)))
        _put_corners(edit, item, points, index)


def tap_corners(edit: EditContext, at: Point, reach: float) -> bool:
    """Chooses the corner at a tap, or adds one if a side was tapped. Tells whether it was either."""
    item, finger = _item_with_corners(edit), shapely.Point(at)
    gap, index = min((math.dist(point, at), index) for index, point in enumerate(item.points))
    if gap <= 1.5 * reach:
        edit.show(corner=index + 1)
        return True
    sides = item.sides
    gap, index = min((side.distance(finger), index) for index, side in enumerate(sides))
    if gap <= reach:
        _add_corner(edit, item, index, sides[index].interpolate(sides[index].project(finger)))
    return bool(gap <= reach)


def _item_with_corners(edit: EditContext) -> MapItem:
    item = selected_item(edit)
    if item.is_point:
        raise Refusal("no_corners", f"{item.name} is a single point, with no corners.")
    return item


def _add_corner(edit: EditContext, item: MapItem, after: int, at: shapely.Point) -> None:
    if item.kind == "bridge":
        raise Refusal("straight_bridge", "A bridge is straight, so it has only its two ends.")
    points = list(item.points)
    points.insert(after + 1, edit.bounds.clamp(rounded((at.x, at.y))))
    _put_corners(edit, item, points, after + 1)


def _put_corners(edit: EditContext, item: MapItem, points: list[Point], chosen: int) -> None:
    shape = shapely.Polygon(points) if item.is_closed else shapely.LineString(points)
    if item.is_closed and not shape.is_valid:
        raise Refusal("crossed_outline", f"{item.name}: that would make its outline cross itself.")
    if (math.sqrt(shape.area) if item.is_closed else shape.length) < MIN_SIDE:
        raise Refusal("too_small", f"{item.name}: that would leave almost nothing of it.")
    edit.put(item.points_path, points)
    edit.show(corner=chosen + 1)
