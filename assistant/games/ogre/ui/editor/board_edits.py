"""The scenario editor's edits to the whole board: resizing, generating and clearing it."""

from typing import Literal

import shapely
from pydantic import JsonValue

from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.engine.text import inches, say
from assistant.games.ogre.rules.board import simplify_shapes
from assistant.games.ogre.rules.board.layout_styles import STYLES, generate_board
from assistant.games.ogre.ui.editor.map_edits import fit_on_board
from assistant.games.ogre.ui.editor.map_items import map_items
from assistant.games.ogre.ui.editor.working_copy import MAX_SEED, EditContext
from assistant.geometry.plane import Bounds, rounded_length
from assistant.web.number_box import parse_typed_numbers

MIN_BOARD, MAX_BOARD = 12, 240


class Resize(FrozenModel):
    """Resizes the board from its north-west corner. Terrain is clipped, and other items are moved inside."""

    type: Literal["resize"]
    path: Literal["width", "height"]
    value: JsonValue

    def apply(self, edit: EditContext) -> None:
        length = parse_typed_numbers(self.value)
        if not isinstance(length, int | float) or not MIN_BOARD <= length <= MAX_BOARD:
            message = say("A board is {} to {} each way.", inches(MIN_BOARD), inches(MAX_BOARD))
            raise Refusal("bad_length", message)
        board = edit.data["board"]
        board[self.path] = rounded_length(length)
        edit.bounds = bounds = Bounds(board["width"], board["height"])
        terrain, cut = [], 0
        for piece, data in zip(edit.work.scenario.board.terrain, board["terrain"], strict=True):
            if all(map(bounds.holds, piece.points)):
                parts = [piece.points]
            elif piece.is_line:
                parts = simplify_shapes.lines_of(shapely.LineString(piece.points), bounds)
            else:
                parts = simplify_shapes.outlines_of(shapely.Polygon(piece.points), bounds)
            cut += parts != [piece.points]
            terrain += [data | {"points": points} for points in parts]
        board["terrain"] = terrain
        for item in map_items(edit.work).values():
            if item.kind != "terrain" and not all(map(bounds.holds, item.points)):
                fit_on_board(edit, item, item.box)
        edit.show(selected=None)
        if cut:
            edit.notice = f"The new edge cuts {counted(cut, 'piece')} of terrain. Undo puts it back."


class LayOut(FrozenModel):
    """Generates a new board from the chosen style and seed. With `is_next`, the next seed is used."""

    type: Literal["lay_out"]
    is_next: bool = False

    def apply(self, edit: EditContext) -> None:
        view, bounds = edit.view, edit.bounds
        if view.style not in STYLES:
            raise Refusal("unknown_style", f"The styles are: {', '.join(STYLES)}.")
        seed = (view.seed + self.is_next) % (MAX_SEED + 1)
        board = generate_board(seed, bounds.width, bounds.height, view.style)
        edit.data["board"] = board.model_dump(mode="json")
        edit.show(seed=seed, selected=None, is_tokyo=view.style == "tokyo")
        if board.bounds != bounds:
            size = say("{} by {}", inches(board.width, 2), inches(board.height, 2))
            edit.notice = say("That style needs more room, so the board is now {}.", size)


class ClearBoard(FrozenModel):
    type: Literal["clear"]

    def apply(self, edit: EditContext) -> None:
        edit.data["board"] |= {"terrain": [], "bridges": [], "structures": []}
        edit.show(selected=None)
