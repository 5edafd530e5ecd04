"""Reads and checks a scenario whose map is typed as rows of terrain letters."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from pydantic import StringConstraints, field_validator

from assistant.engine.formatting import counted
from assistant.engine.game import Scenario
from assistant.engine.models import raise_if_faults
from assistant.engine.objections import RefusalCode
from assistant.geometry.grid_map import BlockMap, label_at
from assistant.geometry.grids import GRIDS, GridName

UNKNOWN_BLOCK = RefusalCode("unknown_block", "The map has no such block or hex.")
GAP = "."
MAX_MAP_SIZE = 40
MAX_MAP_TEXT = 20_000

# A block is one hex or square of a map. This is its label in a command, where "c7" means C7.
Block = Annotated[str, StringConstraints(strip_whitespace=True, to_upper=True, min_length=1, max_length=16)]
TerrainStyle = Literal[
    "clear",
    "fields",
    "desert",
    "forest",
    "swamp",
    "ravine",
    "mountain",
    "water",
    "city",
    "structure",
    "palace",
]


@dataclass(frozen=True, slots=True)
class Terrain:
    """A kind of terrain. `look` is how the map draws it, and `note` says briefly what it does."""

    id: str
    letter: str
    name: str
    look: TerrainStyle
    note: str = ""


@dataclass(frozen=True, slots=True)
class MapFinding:
    """The result of one check of a map. `blocks` labels the hexes concerned. A fault makes it unplayable."""

    severity: Literal["fine", "warning", "fault"]
    text: str
    blocks: tuple[str, ...] = ()


class MapScenario(Scenario):
    """A scenario with a map. Each game supplies `findings` and `terrains`. A new map is all `terrains[0]`."""

    terrains: ClassVar[tuple[Terrain, ...]]

    map: str

    @classmethod
    def findings(cls, board: BlockMap) -> Iterable[MapFinding]:
        """Checks whether a map can be played. The editor also passes in unfinished maps."""
        raise NotImplementedError

    def board(self, grid: GridName = "hex") -> BlockMap:
        return parse_board(self.map, self.terrains, grid)

    @field_validator("map", mode="before")
    @classmethod
    def _join_a_list_of_rows(cls, given: Any) -> Any:
        is_rows = isinstance(given, list) and all(isinstance(row, str) for row in given)
        return "\n".join(given) if is_rows else given

    @field_validator("map")
    @classmethod
    def _can_be_played(cls, text: str) -> str:
        tidy = map_text(read_rows(text, cls.terrains))
        findings = cls.findings(parse_board(tidy, cls.terrains))
        raise_if_faults(((), finding.text) for finding in findings if finding.severity == "fault")
        return tidy


@lru_cache(maxsize=32)
def parse_board(text: str, terrains: tuple[Terrain, ...], grid: GridName = "hex") -> BlockMap:
    """Parses a map, and returns the same object for the same text. Raises ValidationError."""
    kinds = {terrain.letter: terrain.id for terrain in terrains}
    return BlockMap([[kinds.get(letter) for letter in row] for row in read_rows(text, terrains)], GRIDS[grid])


def require_block(board: BlockMap, block: str) -> str:
    if block not in board:
        first, *_ = board
        raise UNKNOWN_BLOCK(f"The map has no “{block}”. Give a column and a row, such as {first}.")
    return block


def map_text(rows: Sequence[str]) -> str:
    return "".join(f"{' ' * (number % 2)}{' '.join(row)}\n" for number, row in enumerate(rows))


def read_rows(text: str, terrains: Sequence[Terrain]) -> list[str]:
    """Returns each row of a typed map as a string with one letter per hex. Raises ValidationError."""
    if len(text) > MAX_MAP_TEXT:
        raise_if_faults([((), f"is too large: a map has at most {MAX_MAP_SIZE} rows of {MAX_MAP_SIZE}")])
    lines = [line.expandtabs(4) for line in text.splitlines() if line.strip()]
    rows = ["".join(line.split()).upper() for line in lines]
    raise_if_faults(((), cause) for cause in _size_faults(rows))
    causes = [*_letter_faults(rows, terrains), *_length_faults(rows)] or _indent_faults(lines)
    raise_if_faults(((), cause) for cause in causes)
    return rows


def _size_faults(rows: Sequence[str]) -> Iterator[str]:
    if not any(row.strip(GAP) for row in rows):
        yield "is empty: type a row of terrain letters on each line"
    elif len(rows) > MAX_MAP_SIZE:
        yield f"has {len(rows):,} rows, and the limit is {MAX_MAP_SIZE}"
    elif (width := max(map(len, rows))) > MAX_MAP_SIZE:
        yield f"has a row of {width:,} places, and the limit is {MAX_MAP_SIZE}"


def _letter_faults(rows: Sequence[str], terrains: Sequence[Terrain]) -> Iterator[str]:
    """Reports each unknown letter once, at the place where it first appears."""
    key = ", ".join(f"{terrain.letter} ({terrain.name})" for terrain in terrains)
    seen = {GAP, *(terrain.letter for terrain in terrains)}
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            if letter not in seen:
                seen.add(letter)
                place = f"row {row + 1}, place {column + 1} ({label_at(column, row)})"
                yield f"{place} cannot be “{letter}”; choose from: {key}, or “{GAP}” for a gap"


def _length_faults(rows: Sequence[str]) -> Iterator[str]:
    lengths = [len(row) for row in rows]
    usual = max(lengths, key=lengths.count)
    for number, length in enumerate(lengths, start=1):
        if length != usual:
            model = f"row {lengths.index(usual) + 1} has {usual}"
            yield f"row {number} has {counted(length, 'place')}, but {model}; type “{GAP}” for each gap"


def _indent_faults(lines: Sequence[str]) -> list[str]:
    """Reports rows that were shifted with spaces. Spaces are ignored, so they would be misread."""
    indents = [len(line) - len(line.lstrip()) for line in lines]
    if len(lines) > 1 and min(indents[::2]) > max(indents[1::2]):
        return ["row 1 is shifted right, but it is rows 2, 4, 6 and so on that lie half a hex to the right"]
    return [
        f"row {row + 1} is not in line with row {row - 1}; type “{GAP}” for each gap, as spaces do not count"
        for row in range(2, len(lines))
        if abs(indents[row] - indents[row - 2]) > 1
    ][:1]
