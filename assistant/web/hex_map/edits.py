"""The state of the map editor, which the page keeps, and the edits that the page sends."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, JsonValue

from assistant.engine.map_scenario import (
    GAP,
    MAX_MAP_SIZE,
    Block,
    MapFinding,
    MapScenario,
    map_text,
    parse_board,
    read_rows,
    require_block,
)
from assistant.engine.models import FrozenModel, Name
from assistant.engine.objections import Refusal
from assistant.storage.library.library import SCENARIOS
from assistant.web.context import service
from assistant.web.hex_map.painter import MapCanvas
from assistant.web.hex_map.view import MapView
from assistant.web.number_box import parse_typed_numbers

LIMITS = {"columns": (2, MAX_MAP_SIZE), "rows": (2, MAX_MAP_SIZE), "radius": (1, (MAX_MAP_SIZE - 1) // 2)}


class MapDraft(FrozenModel):
    """A scenario being edited, which may not be playable yet. A game's own fields are kept unchanged."""

    model_config = ConfigDict(extra="allow")

    title: Name
    summary: str = ""
    map: str


class MapEditorView(FrozenModel):
    """The editor's current tool and tab. `letter` is the terrain being painted."""

    letter: str = Field(max_length=1)
    tool: Literal["brush", "wide", "fill", "move"] = "brush"
    tab: Literal["paint", "map"] = "paint"


@dataclass(frozen=True)
class MapEditorState:
    """A map being edited. Its properties raise ValidationError if the page sent an invalid map."""

    model: type[MapScenario]
    draft: MapDraft
    view: MapEditorView

    @cached_property
    def canvas(self) -> MapCanvas:
        return MapCanvas(tuple(read_rows(self.draft.map, self.model.terrains)))

    @cached_property
    def findings(self) -> list[MapFinding]:
        """Returns the results of the game's checks, worst first."""
        found = self.model.findings(parse_board(self.draft.map, self.model.terrains))
        return sorted(found, key=lambda finding: ("fault", "warning", "fine").index(finding.severity))

    @property
    def faults(self) -> list[MapFinding]:
        return [finding for finding in self.findings if finding.severity == "fault"]

    @property
    def map(self) -> MapView:
        flagged = [block for found in self.findings if found.severity != "fine" for block in found.blocks]
        return MapView(parse_board(self.draft.map, self.model.terrains), self.model.terrains, reach=flagged)

    def with_field(self, key: str, value: Any) -> "MapEditorState":
        return replace(self, draft=MapDraft.model_validate({**self.draft.model_dump(), key: value}))

    def with_canvas(self, canvas: MapCanvas) -> "MapEditorState":
        if not any(row.strip(GAP) for row in canvas.rows):
            raise Refusal("empty_map", "That would leave no hex at all.")
        return self.with_field("map", map_text(canvas.rows))

    def cleared(self) -> "MapEditorState":
        return self.with_canvas(self.canvas.painted(self.map.board, self.model.terrains[0].letter))


class SetMapView(FrozenModel):
    type: Literal["look"]
    path: Literal["letter", "tool", "tab"]
    value: str

    def apply_to(self, editor: MapEditorState) -> MapEditorState:
        """Changes the view. Picking a terrain also switches from the move tool to the brush."""
        tool = {"tool": "brush"} if self.path == "letter" and editor.view.tool == "move" else {}
        view = MapEditorView.model_validate({**editor.view.model_dump(), **tool, self.path: self.value})
        return MapEditorState(editor.model, editor.draft, view)


class PaintMap(FrozenModel):
    type: Literal["paint"]
    blocks: tuple[Block, ...] = Field(min_length=1, max_length=MAX_MAP_SIZE**2)

    def apply_to(self, editor: MapEditorState) -> MapEditorState:
        canvas, tool, letter = editor.canvas, editor.view.tool, editor.view.letter
        blocks = [require_block(canvas.places, block) for block in self.blocks]
        if letter not in (GAP, *(terrain.letter for terrain in editor.model.terrains)):
            raise Refusal("bad_edit", "Pick a terrain first.")
        if tool == "fill":
            blocks = list(canvas.connected_blocks(blocks[0]))
        elif tool == "wide":
            # The wide brush spreads only over the map, so painting along the rim does not spoil the shape.
            board = editor.map.board
            blocks += [near for block in blocks for near in canvas.places.neighbours(block) if near in board]
        return editor if tool == "move" else editor.with_canvas(canvas.painted(blocks, letter))


class SetMapField(FrozenModel):
    type: Literal["set"]
    path: Literal["title", "summary"]
    value: str

    def apply_to(self, editor: MapEditorState) -> MapEditorState:
        if self.path == "title" and not self.value.strip():
            raise Refusal("bad_edit", "The map needs a title.")
        return editor.with_field(self.path, self.value)


class ResizeMap(FrozenModel):
    type: Literal["resize"]
    path: Literal["columns", "rows", "radius"]
    value: JsonValue

    def apply_to(self, editor: MapEditorState) -> MapEditorState:
        (least, most), canvas = LIMITS[self.path], editor.canvas
        count = parse_typed_numbers(self.value)
        if not isinstance(count, int) or not least <= count <= most:
            raise Refusal("bad_edit", f"The {self.path} should be a whole number from {least} to {most}.")
        if self.path == "radius":
            return editor.with_canvas(canvas.hexagon(count))
        size = {"columns": canvas.places.width, "rows": canvas.places.height, self.path: count}
        return editor.with_canvas(canvas.resized(size["columns"], size["rows"]))


class ReshapeMap(FrozenModel):
    type: Literal["rectangle", "hexagon", "clear"]

    def apply_to(self, editor: MapEditorState) -> MapEditorState:
        canvas = editor.canvas
        if self.type == "clear":
            return editor.cleared()
        radius = min(max(canvas.places.width, canvas.places.height, 2) // 2, LIMITS["radius"][1])
        return editor.with_canvas(canvas.hexagon(radius) if self.type == "hexagon" else canvas.rectangle())


class StartFromMap(FrozenModel):
    type: Literal["start_from"]
    path: Literal["map"]
    value: str

    def apply_to(self, editor: MapEditorState) -> MapEditorState:
        other = service().library.get(SCENARIOS, self.value, editor.model)
        if other is None:
            raise Refusal("bad_edit", "That map is no longer in the library.")
        return editor.with_field("map", other.map)


MapEdit = Annotated[
    SetMapView | PaintMap | SetMapField | ResizeMap | ReshapeMap | StartFromMap, Field(discriminator="type")
]
