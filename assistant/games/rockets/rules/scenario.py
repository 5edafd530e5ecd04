"""RR-18, RR-19: the map of Rockets & Rayguns, the set-up zones, and the checks that it is playable."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import cast

from assistant.engine.map_scenario import MapFinding, MapScenario, Terrain
from assistant.games.rockets.rules import stats
from assistant.games.rockets.rules.stats import Gait, Ground, Side
from assistant.geometry.grid_map import BlockMap

FROM_THE_PALACE = 2


def _note(ground: Ground) -> str:
    terrain = stats.TERRAIN_STATS[ground]
    cover = f", Save +{terrain.cover}" if terrain.cover else ""
    return f"{terrain.cost} MP{cover}" if terrain.cost else "Ferries and fliers only"


TERRAINS = (
    Terrain("clear", "C", "Clear", "clear", _note("clear")),
    Terrain("desert", "D", "Desert", "desert", _note("desert")),
    Terrain("forest", "F", "Forest", "forest", _note("forest")),
    Terrain("structure", "B", "Structure", "structure", _note("structure")),
    Terrain("ravine", "R", "Ravine", "ravine", _note("ravine")),
    Terrain("swamp", "S", "Swamp", "swamp", _note("swamp")),
    Terrain("mountain", "M", "Mountain", "mountain", _note("mountain")),
    Terrain("water", "W", "Water", "water", _note("water")),
    Terrain("palace", "P", "Palace", "palace", f"A Structure: {_note('structure')}"),
)


def ground_at(board: BlockMap, block: str) -> Ground:
    terrain = board.terrain[block]
    return "structure" if terrain == "palace" else cast(Ground, terrain)


@lru_cache(maxsize=32)
def costs_on(board: BlockMap, gait: Gait) -> dict[str, int]:
    """Returns the MP to enter each hex that is not barred."""
    return {block: cost for block in board if (cost := stats.cost_of(ground_at(board, block), gait))}


@lru_cache(maxsize=32)
def zone_of(board: BlockMap, side: Side) -> tuple[str, ...]:
    if side == "rebels":
        return board.rim
    near = {block for palace in board.of("palace") for block in board.within(palace, FROM_THE_PALACE)}
    return tuple(block for block in board if block in near)


def has_harbour(board: BlockMap) -> bool:
    """RR-R17: says whether an edge hex is water. If none is, the Ferries are left out."""
    return any(board.terrain[block] == "water" for block in board.rim)


def _hexes_needed(side: Side) -> int:
    ashore = sum(kind.count for kind in stats.KINDS.values() if kind.side == side and kind.gait != "boat")
    return ceil(ashore / stats.MAX_IN_A_HEX)


class RocketsScenario(MapScenario):
    terrains = TERRAINS

    @classmethod
    def findings(cls, board: BlockMap) -> Iterator[MapFinding]:
        palace = board.of("palace")
        if not palace:
            yield MapFinding("fault", "There is no palace for the Imperials to start by (RR-18).")
            return
        if len(pieces := board.clusters(palace)) > 1:
            yield MapFinding("warning", f"The palace is in {len(pieces)} pieces, not one (RR-18).", palace)
        land, inner = costs_on(board, "foot"), zone_of(board, "imperials")
        starts: dict[Side, tuple[str, list[str]]] = {
            "imperials": ("Land hexes by the palace, for the Imperials", [b for b in inner if b in land]),
            "rebels": (
                "Land hexes on the edge and away from the palace, for the Rebels",
                [block for block in board.rim if block in land and block not in inner],
            ),
        }
        for side, (words, blocks) in starts.items():
            if len(blocks) < (needed := _hexes_needed(side)):
                text = f"{words}: {len(blocks)}. They need {needed} (RR-19)."
                yield MapFinding("fault", text, tuple(blocks))
            else:
                yield MapFinding("fine", f"{words}: {len(blocks)}.")
        if not has_harbour(board):
            yield MapFinding("warning", "No edge hex is water, so the Ferries are left out (RR-R17).")
        if board.reach(palace[0], 3 * len(board), land.get).keys().isdisjoint(board.rim):
            yield MapFinding("warning", "Nobody can walk from the edge to the palace.", palace)
