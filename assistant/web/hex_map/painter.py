"""Paints a map, and changes its size and shape without losing what is on it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from assistant.engine.map_scenario import GAP
from assistant.geometry.grid_map import BlockMap
from assistant.geometry.grids import HEX, Cell


@dataclass(frozen=True)
class MapCanvas:
    """A map as `rows` of letters, with one terrain letter for each hex."""

    rows: tuple[str, ...]

    @cached_property
    def places(self) -> BlockMap:
        """Returns the whole rectangular grid, gaps included, with each hex's letter as its terrain."""
        return BlockMap(self.rows)

    @property
    def radius(self) -> int | None:
        """Returns the map's radius, or None unless it is a whole hexagon."""
        radius = self.places.height // 2
        return radius if radius and self.hexagon(radius) == self else None

    def painted(self, blocks: Iterable[str], letter: str) -> Self:
        rows = [list(row) for row in self.rows]
        for block in blocks:
            column, row = self.places.places[block]
            rows[row][column] = letter
        return type(self)(tuple(map("".join, rows)))

    def connected_blocks(self, block: str) -> tuple[str, ...]:
        """Returns the block and all blocks of the same terrain that are joined to it."""
        alike = self.places.of(self.places.terrain[block])
        return next(cluster for cluster in self.places.clusters(alike) if block in cluster)

    def resized(self, width: int, height: int) -> Self:
        """Cuts or extends the map on the east and south, by repeating the last column or row."""
        rows = [*self.rows, *[self.rows[-1]] * height][:height]
        return type(self)(tuple(row.ljust(width, row[-1])[:width] for row in rows))

    def rectangle(self) -> Self:
        return self._laid_out(self.places.width, self.places.height, lambda cell: cell)

    def hexagon(self, radius: int) -> Self:
        """Reshapes the map as a hexagon around the same middle."""
        old, new = HEX.cell_at(self.places.width // 2, self.places.height // 2), HEX.cell_at(radius, radius)

        def source(cell: Cell) -> Cell | None:
            is_inside = HEX.distance(cell, new) <= radius
            return (cell[0] - new[0] + old[0], cell[1] - new[1] + old[1]) if is_inside else None

        return self._laid_out(2 * radius + 1, 2 * radius + 1, source)

    def _laid_out(self, width: int, height: int, source: Callable[[Cell], Cell | None]) -> Self:
        """Builds a map in which each new hex copies the nearest old one, so rivers still reach the edge."""
        sources = [[source(HEX.cell_at(column, row)) for column in range(width)] for row in range(height)]
        places = self.places
        known = {places.cells[block]: letter for block, letter in places.terrain.items() if letter != GAP}
        wanted, latest = {cell for row in sources for cell in row if cell}, dict(known)
        while not wanted <= known.keys():
            latest = {
                onward: letter
                for cell, letter in latest.items()
                for onward in HEX.neighbours(cell)
                if onward not in known
            }
            known |= latest
        return type(self)(tuple("".join(known[cell] if cell else GAP for cell in row) for row in sources))
