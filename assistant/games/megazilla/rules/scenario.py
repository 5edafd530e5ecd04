"""MZ-3: Megazilla's map of water, city and rural blocks, and the checks that it is playable."""

from collections.abc import Iterator

from assistant.engine.formatting import counted
from assistant.engine.map_scenario import MapFinding, MapScenario, Terrain
from assistant.geometry.grid_map import OPPOSITE, BlockMap

TERRAINS = (
    Terrain("rural", "R", "Rural", "fields", "The army sets up here"),
    Terrain("city", "C", "City", "city", "Half must become rubble"),
    Terrain("water", "W", "Water", "water", "The monster starts at its edge"),
)


def rubble_target(city_blocks: int) -> int:
    """MZ-R5: the monster must ruin half of the city blocks, rounded up."""
    return (city_blocks + 1) // 2


def landings(board: BlockMap) -> tuple[str, ...]:
    """MZ-9: returns the water blocks on the edge of the map, where the monster may start."""
    return tuple(block for block in board.rim if board.terrain[block] == "water")


class MegazillaScenario(MapScenario):
    terrains = TERRAINS

    @classmethod
    def findings(cls, board: BlockMap) -> Iterator[MapFinding]:
        if cities := len(board.of("city")):
            text = f"{counted(cities, 'city block')}, so {rubble_target(cities)} must fall."
            yield MapFinding("fine", text)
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
        starts = {block: board.edges_of(block) for block in landings(board)}
        if both := tuple(b for b, edges in starts.items() if any(OPPOSITE[edge] in edges for edge in edges)):
            text = "A monster that starts here is on its far edge already (MZ-R4)."
            yield MapFinding("warning", text, both)
