"""Defines endless grids of hexes or squares. Rows run down the page, and cells in a row are 1 apart."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from assistant.geometry.plane import Point

GridName = Literal["hex", "square8", "square4"]
# A cell is axial (q, r) for a hex, and (column, row) for a square.
Cell = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Grid:
    name: GridName
    steps: tuple[Cell, ...]
    length: Callable[[int, int], int]
    corners: tuple[Point, ...]
    row_height: float = 1.0

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [(cell[0] + across, cell[1] + down) for across, down in self.steps]

    def distance(self, one: Cell, other: Cell) -> int:
        return self.length(one[0] - other[0], one[1] - other[1])

    def within(self, cell: Cell, distance: int) -> list[Cell]:
        """Lists the cells within that many steps, row by row, including `cell` itself."""
        span = range(-distance, distance + 1)
        return [(cell[0] + q, cell[1] + r) for r in span for q in span if self.length(q, r) <= distance]

    def cell_at(self, column: int, row: int) -> Cell:
        """Returns the cell at a column and row, from 0. Odd rows of hexes lie half a hex to the right."""
        return (column - row // 2 if self.name == "hex" else column, row)

    def centre(self, cell: Cell) -> Point:
        return (cell[0] + (cell[1] / 2 if self.name == "hex" else 0), cell[1] * self.row_height)

    def outline(self, cell: Cell) -> list[Point]:
        """Lists the cell's corners, clockwise on the page."""
        x, y = self.centre(cell)
        return [(x + across, y + down) for across, down in self.corners]


_SIDE = 1 / math.sqrt(3)
_SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))

HEX = Grid(
    "hex",
    steps=((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)),
    length=lambda q, r: max(abs(q), abs(r), abs(q + r)),
    corners=(
        (0, -_SIDE),
        (0.5, -_SIDE / 2),
        (0.5, _SIDE / 2),
        (0, _SIDE),
        (-0.5, _SIDE / 2),
        (-0.5, -_SIDE / 2),
    ),
    row_height=1.5 * _SIDE,
)
GRIDS: dict[GridName, Grid] = {
    "hex": HEX,
    "square8": Grid(
        "square8", (*_STRAIGHT, (1, 1), (-1, 1), (-1, -1), (1, -1)), lambda x, y: max(abs(x), abs(y)), _SQUARE
    ),
    "square4": Grid("square4", _STRAIGHT, lambda x, y: abs(x) + abs(y), _SQUARE),
}
