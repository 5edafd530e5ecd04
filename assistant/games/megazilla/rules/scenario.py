"""MZ-3: a map of water, city and rural blocks."""

from collections.abc import Iterator

from assistant.engine.formatting import counted
from assistant.engine.map_scenario import MapFinding, MapScenario, Terrain
from assistant.geometry.blocks import OPPOSITE, BlockMap

TERRAINS = (
    Terrain("rural", "R", "Rural", "fields", "The army sets up here"),
    Terrain("city", "C", "City", "city", "Half must become rubble"),
    Terrain("water", "W", "Water", "water", "The monster starts at its edge"),
)


def rubble_target(city_blocks: int) -> int:
    """MZ-R5."""
    return (city_blocks + 1) // 2


def landings(board: BlockMap) -> tuple[str, ...]:
    """MZ-9."""
    return tuple(block for block in board.rim if board.terrain[block] == "water")


class MegazillaScenario(MapScenario):
    terrains = TERRAINS

    @classmethod
    def findings(cls, board: BlockMap) -> Iterator[MapFinding]:
        if cities := len(board.of("city")):
            yield MapFinding(
                "fine", f"{counted(cities, 'city block')}, so {rubble_target(cities)} must fall."
            )
        else:
            yield MapFinding("fault", "There is no city block for the monster to destroy (MZ-2).")
        if not board.of("rural"):
            yield MapFinding("fault", "There is no rural block for the army to set up on (MZ-8).")
        if not landings(board):
            yield MapFinding("fault", "No water block lies on an edge, so the monster cannot start (MZ-9).")
        if all(board.terrain[block] == "water" for block in board.rim):
            yield MapFinding("warning", "No land lies on an edge, so ground recruits cannot deploy (MZ-32).")
        if len(parts := board.clusters(board)) > 1:
            text = "The map is in pieces, and the monster cannot cross a gap (MZ-R10)."
            yield MapFinding("fault", text, min(parts, key=len))
        if both := tuple(
            b for b in landings(board) if any(OPPOSITE[e] in board.edges_of(b) for e in board.edges_of(b))
        ):
            yield MapFinding(
                "warning", "A monster that starts here is on its far edge already (MZ-R4).", both
            )
