"""The map editor's work, which the page holds, and the edits that it sends."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, JsonValue

from assistant.engine.map_scenario import (
    GAP,
    MOST_ACROSS,
    Block,
    Finding,
    MapScenario,
    board_of,
    map_text,
    read_rows,
    require_block,
)
from assistant.engine.models import Name, Value
from assistant.engine.objections import Refusal
from assistant.storage.library.library import SCENARIOS
from assistant.web.context import tables
from assistant.web.hex_map.painter import Canvas
from assistant.web.hex_map.view import MapView
from assistant.web.number_box import with_numbers

LIMITS = {"columns": (2, MOST_ACROSS), "rows": (2, MOST_ACROSS), "radius": (1, (MOST_ACROSS - 1) // 2)}


class Draft(Value):
    """A scenario that may not be playable yet. The keys that are its game's own pass through."""

    model_config = ConfigDict(extra="allow")

    title: Name
    summary: str = ""
    map: str


class View(Value):
    """`letter` is the terrain in hand."""

    letter: str = Field(max_length=1)
    tool: Literal["brush", "wide", "fill", "move"] = "brush"
    tab: Literal["paint", "map"] = "paint"


@dataclass(frozen=True)
class Work:
    """Its properties raise ValidationError if the page sent what is not a map."""

    model: type[MapScenario]
    draft: Draft
    view: View

    @cached_property
    def canvas(self) -> Canvas:
        return Canvas(tuple(read_rows(self.draft.map, self.model.terrains)))

    @cached_property
    def findings(self) -> list[Finding]:
        """The worst first."""
        found = self.model.findings(board_of(self.draft.map, self.model.terrains))
        return sorted(found, key=lambda finding: ("fault", "warning", "fine").index(finding.standing))

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.standing == "fault"]

    @property
    def map(self) -> MapView:
        doubted = [block for found in self.findings if found.standing != "fine" for block in found.blocks]
        return MapView(board_of(self.draft.map, self.model.terrains), self.model.terrains, reach=doubted)

    def with_key(self, key: str, value: Any) -> "Work":
        return Work(self.model, Draft.model_validate({**self.draft.model_dump(), key: value}), self.view)

    def with_canvas(self, canvas: Canvas) -> "Work":
        if not any(row.strip(GAP) for row in canvas.rows):
            raise Refusal("empty_map", "That would leave no hex at all.")
        return self.with_key("map", map_text(canvas.rows))

    def cleared(self) -> "Work":
        return self.with_canvas(self.canvas.painted(self.map.board, self.model.terrains[0].letter))


class Look(Value):
    type: Literal["look"]
    path: Literal["letter", "tool", "tab"]
    value: str

    def applied(self, work: Work) -> Work:
        """To pick a terrain is to want to paint with it."""
        tool = {"tool": "brush"} if self.path == "letter" and work.view.tool == "move" else {}
        view = View.model_validate({**work.view.model_dump(), **tool, self.path: self.value})
        return Work(work.model, work.draft, view)


class Paint(Value):
    type: Literal["paint"]
    blocks: tuple[Block, ...] = Field(min_length=1, max_length=MOST_ACROSS**2)

    def applied(self, work: Work) -> Work:
        canvas, tool, letter = work.canvas, work.view.tool, work.view.letter
        blocks = [require_block(canvas.places, block) for block in self.blocks]
        if letter not in (GAP, *(terrain.letter for terrain in work.model.terrains)):
            raise Refusal("bad_edit", "Pick a terrain first.")
        if tool == "fill":
            blocks = list(canvas.patch_at(blocks[0]))
        elif tool == "wide":
            # Its fringe keeps to the map, so painting along the rim does not spoil the shape.
            board = work.map.board
            blocks += [near for block in blocks for near in canvas.places.neighbours(block) if near in board]
        return work if tool == "move" else work.with_canvas(canvas.painted(blocks, letter))


class Set(Value):
    type: Literal["set"]
    path: Literal["title", "summary"]
    value: str

    def applied(self, work: Work) -> Work:
        if self.path == "title" and not self.value.strip():
            raise Refusal("bad_edit", "The map needs a title.")
        return work.with_key(self.path, self.value)


class Resize(Value):
    type: Literal["resize"]
    path: Literal["columns", "rows", "radius"]
    value: JsonValue

    def applied(self, work: Work) -> Work:
        (least, most), canvas = LIMITS[self.path], work.canvas
        count = with_numbers(self.value)
        if not isinstance(count, int) or not least <= count <= most:
            raise Refusal("bad_edit", f"The {self.path} should be a whole number from {least} to {most}.")
        if self.path == "radius":
            return work.with_canvas(canvas.hexagon(count))
        size = {"columns": canvas.places.width, "rows": canvas.places.height, self.path: count}
        return work.with_canvas(canvas.resized(size["columns"], size["rows"]))


class Shape(Value):
    type: Literal["rectangle", "hexagon", "clear"]

    def applied(self, work: Work) -> Work:
        canvas = work.canvas
        if self.type == "clear":
            return work.cleared()
        radius = min(max(canvas.places.width, canvas.places.height, 2) // 2, LIMITS["radius"][1])
        return work.with_canvas(canvas.hexagon(radius) if self.type == "hexagon" else canvas.rectangle())


class StartFrom(Value):
    type: Literal["start_from"]
    path: Literal["map"]
    value: str

    def applied(self, work: Work) -> Work:
        other = tables().library.get(SCENARIOS, self.value, work.model)
        if other is None:
            raise Refusal("bad_edit", "That map is no longer in the library.")
        return work.with_key("map", other.map)


Edit = Annotated[Look | Paint | Set | Resize | Shape | StartFrom, Field(discriminator="type")]
