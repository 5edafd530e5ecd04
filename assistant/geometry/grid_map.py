"""Models a map of hexes or squares, called blocks. Each has a label: C7 is the third column of row 7."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from string import ascii_uppercase

from assistant.geometry.grids import HEX, Cell, Grid
from assistant.geometry.plane import Edge, Point

OPPOSITE: dict[Edge, Edge] = {"north": "south", "east": "west", "south": "north", "west": "east"}


def column_name(column: int) -> str:
    """Names a column, counted from 0, as A to Z and then AA."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + ascii_uppercase[letter]


def label_at(column: int, row: int) -> str:
    return f"{column_name(column)}{row + 1}"


class BlockMap:
    """An unchanging map, made from `rows` of each place's terrain, or None where there is no block.

    Blocks are listed row by row, so nothing that a rule does with them depends on hashing.
    """

    def __init__(self, rows: Sequence[Sequence[str | None]], grid: Grid = HEX) -> None:
        self.grid = grid
        self.width, self.height = max(map(len, rows), default=0), len(rows)
        self.terrain: dict[str, str] = {}
        self.places: dict[str, tuple[int, int]] = {}
        for row, kinds in enumerate(rows):
            for column, kind in enumerate(kinds):
                if kind is not None:
                    self.terrain[label_at(column, row)] = kind
                    self.places[label_at(column, row)] = (column, row)
        self.cells = {block: grid.cell_at(*place) for block, place in self.places.items()}
        self._blocks = {cell: block for block, cell in self.cells.items()}
        self._neighbours = {block: self._at(grid.neighbours(cell)) for block, cell in self.cells.items()}

    def __contains__(self, block: object) -> bool:
        return block in self.terrain

    def __iter__(self) -> Iterator[str]:
        return iter(self.terrain)

    def __len__(self) -> int:
        return len(self.terrain)

    def of(self, *kinds: str) -> tuple[str, ...]:
        return tuple(block for block, kind in self.terrain.items() if kind in kinds)

    def neighbours(self, block: str) -> tuple[str, ...]:
        return self._neighbours[block]

    def distance(self, one: str, other: str) -> int:
        """Counts the steps between two blocks as the crow flies, over any gap in the map."""
        return self.grid.distance(self.cells[one], self.cells[other])

    def within(self, block: str, distance: int) -> tuple[str, ...]:
        """Lists the blocks within that many steps, including `block` itself."""
        return self._at(self.grid.within(self.cells[block], min(distance, self.width + self.height)))

    def centre(self, block: str) -> Point:
        return self.grid.centre(self.cells[block])

    def outline(self, block: str) -> list[Point]:
        return self.grid.outline(self.cells[block])

    def reach(
        self, start: str, allowance: int, cost: Callable[[str], int | None] = lambda _: 1
    ) -> dict[str, int]:
        """Finds the least cost of each block in reach. `cost` is that of entering one, or None if barred."""
        costs = {start: 0}
        waiting = [(0, 0, start)]
        while waiting:
            spent, _, block = heapq.heappop(waiting)
            for onward in self._neighbours[block]:
                # A block costs the same from any side, so the first way found to it is the cheapest.
                if onward not in costs and (price := cost(onward)) is not None and spent + price <= allowance:
                    costs[onward] = spent + price
                    heapq.heappush(waiting, (spent + price, len(costs), onward))
        return costs

    def clusters(self, blocks: Iterable[str]) -> list[tuple[str, ...]]:
        """Splits the blocks into groups that touch each other."""
        left, found = dict.fromkeys(blocks, 1), []
        while left:
            found.append(tuple(self.reach(next(iter(left)), len(left), left.get)))
            for block in found[-1]:
                del left[block]
        return found

    @cached_property
    def rim(self) -> tuple[str, ...]:
        """Lists the blocks on the outside of the map. A hole in the map is not the outside."""
        columns, rows = range(-1, self.width + 1), range(-1, self.height + 1)
        unseen = {self.grid.cell_at(column, row) for column in columns for row in rows}
        waiting, found = [self.grid.cell_at(-1, -1)], set()
        while waiting:
            for cell in unseen.intersection(self.grid.neighbours(waiting.pop())):
                unseen.remove(cell)
                if cell in self._blocks:
                    found.add(self._blocks[cell])
                else:
                    waiting.append(cell)
        return tuple(block for block in self if block in found)

    @cached_property
    def edges(self) -> dict[Edge, tuple[str, ...]]:
        """Lists each edge's blocks: the first and last row, and the first and last block of each row.

        Any other block of the rim belongs to the edge that it is nearest to.
        """
        rows: dict[int, list[str]] = {}
        for block, (_, row) in self.places.items():
            rows.setdefault(row, []).append(block)
        found: dict[Edge, list[str]] = {edge: [] for edge in OPPOSITE}
        for block in self.rim:
            column, row = self.places[block]
            gaps: dict[Edge, int] = {
                "north": row - min(rows),
                "east": self.places[rows[row][-1]][0] - column,
                "south": max(rows) - row,
                "west": column - self.places[rows[row][0]][0],
            }
            for edge, gap in gaps.items():
                if gap == min(gaps.values()):
                    found[edge].append(block)
        return {edge: tuple(blocks) for edge, blocks in found.items()}

    def edges_of(self, block: str) -> tuple[Edge, ...]:
        """Lists the edges that a block lies on: none inland, and two at a corner."""
        return tuple(edge for edge, blocks in self.edges.items() if block in blocks)

    def _at(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        return tuple(self._blocks[cell] for cell in cells if cell in self._blocks)
