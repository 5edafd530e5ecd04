"""Lists the items that can be selected on the editor's map."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.simplify_shapes import Box, Points, bounding_box
from assistant.games.ogre.ui.editor.working_copy import EditContext, WorkingCopy
from assistant.geometry.plane import Point

# A finger can be far off the board when the map is zoomed out.
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
ItemKind = Literal["terrain", "bridge", "structure", "zone", "start", "fixed"]
_POINTS_KEY = {"terrain": ".points", "bridge": ".points", "structure": ".outline", "fixed": ".at"}


@dataclass(frozen=True, slots=True)
class MapItem:
    """A selectable item on the map. `part` is its model in the scenario, or the side that it belongs to."""

    kind: ItemKind
    path: str
    name: str
    points: Points
    shape: BaseGeometry
    part: Any

    @property
    def box(self) -> Box:
        return bounding_box(self.points)

    @property
    def is_point(self) -> bool:
        return len(self.points) == 1

    @property
    def is_closed(self) -> bool:
        """Whether its points are an outline, and not a line."""
        return self.kind in ("structure", "zone") or (self.kind == "terrain" and not self.part.is_line)

    @property
    def sides(self) -> list[shapely.LineString]:
        """The straight stretches from each corner to the next."""
        corners = (*self.points, self.points[0]) if self.is_closed else self.points
        return list(map(shapely.LineString, pairwise(corners)))

    @property
    def can_lose_a_corner(self) -> bool:
        return len(self.points) > (3 if self.is_closed else 2)

    @property
    def is_listed(self) -> bool:
        """Whether the item is an element of a list in the scenario, and so can be copied."""
        return self.kind in _POINTS_KEY

    @property
    def points_path(self) -> str:
        return self.path + _POINTS_KEY.get(self.kind, "")


def map_items(work: WorkingCopy) -> dict[str, MapItem]:
    """Lists the selectable items by path, from the bottom layer to the top."""
    return {item.path: item for item in _items(work)}


def selected_item(edit: EditContext) -> MapItem:
    item = map_items(edit.work).get(edit.view.selected or "")
    if item is None:
        raise Refusal("nothing_selected", "Nothing is selected. Tap something on the map first.")
    return item


def _items(work: WorkingCopy) -> Iterator[MapItem]:
    board, ground = work.scenario.board, work.ground
    sides = [(f"sides.{index}", side) for index, side in enumerate(work.scenario.sides)]
    for path, side in sides:
        if isinstance(zone := side.zone, tuple):
            yield MapItem("zone", f"{path}.zone", f"Zone of {side.name}", zone, shapely.Polygon(zone), side)
    for index, (piece, (_, shape)) in enumerate(zip(board.terrain, ground.pieces, strict=True)):
        name = f"Hill, level {piece.level}" if piece.kind == "hill" else piece.kind.capitalize()
        yield MapItem("terrain", f"board.terrain.{index}", name, piece.points, shape, piece)
    for index, bridge in enumerate(board.bridges):
        shape = ground.outlines[bridge.id]
        yield MapItem("bridge", f"board.bridges.{index}", bridge.name, bridge.points, shape, bridge)
    for index, each in enumerate(board.structures):
        shape = ground.outlines[each.id]
        yield MapItem("structure", f"board.structures.{index}", each.name, each.outline, shape, each)
    for path, side in sides:
        if at := side.starts_at:
            yield MapItem(
                "start", f"{path}.starts_at", f"Start of {side.name}", (at,), shapely.Point(at), side
            )
        for index, model in enumerate(side.fixed):
            name = f"{work.scenario.kinds[model.kind].name} of {side.name}"
            yield MapItem("fixed", f"{path}.fixed.{index}", name, (model.at,), shapely.Point(model.at), side)


def items_at(work: WorkingCopy, at: Point, reach: float) -> list[MapItem]:
    """Finds the items at a point, topmost first. Lines, models and small items are found within `reach`."""
    finger = shapely.Point(at)
    return [
        item
        for item in reversed(map_items(work).values())
        if item.shape.distance(finger) <= (reach if item.shape.area < (2 * reach) ** 2 else 0)
    ]
