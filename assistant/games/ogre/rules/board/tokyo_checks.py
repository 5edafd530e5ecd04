"""Checks a board against the layout that the published Tokyo scenario requires (GZ-30)."""

from collections.abc import Iterator
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from assistant.engine.formatting import counted, listed, percent
from assistant.engine.text import inches, say
from assistant.games.ogre.rules.board.layout import Board
from assistant.games.ogre.rules.board.shapes import BoardGeometry, visible_parts
from assistant.geometry.outlines import edge_strip
from assistant.geometry.plane import EDGES, Edge

MIN_SIDE = 48
TOWN_DEPTH = 6
BUILDING_DEPTH = 12
REACTOR_POINTS = 60
# These limits define "an even mix" of terrain. A stream counts with BANK inches of each bank.
BANK = 2
MIN_SHARE = 0.1
MAX_UNEVEN = 2
OPEN_SHARE = (0.2, 0.6)
MAX_OTHER = 0.05

_SLIVER = 0.01
_OTHER_KINDS = ("swamp", "water", "rubble", "crater")


@dataclass(frozen=True, slots=True)
class BoardProblem:
    """One way in which a board falls short. `where` is the ground at fault, if any in particular is."""

    code: str
    message: str
    where: BaseGeometry | None = None


def board_problems(board: Board, ground: BoardGeometry) -> list[BoardProblem]:
    """Checks a board. The town's edge is taken to be the one that is most nearly built up."""
    town = shapely.union_all([block.shape for block in ground.town.values()])
    built = shapely.union_all([town, *(ground.outlines[structure.id] for structure in board.structures)])
    strips = {edge: edge_strip(board.bounds, edge, TOWN_DEPTH) for edge in EDGES}
    edge = max(EDGES, key=lambda edge: built.intersection(strips[edge]).area / strips[edge].area)
    return [
        *_size_problems(board),
        *_town_problems(strips[edge], edge, town, built),
        *_reactor_problems(board, ground),
        *(() if town.is_empty else _depth_problems(board, ground, edge, town)),
        *_terrain_problems(board, ground, built),
    ]


def _size_problems(board: Board) -> Iterator[BoardProblem]:
    if min(board.width, board.height) < MIN_SIDE:
        sizes = (inches(board.width, 2), inches(board.height, 2), inches(MIN_SIDE))
        message = say("The board is {} by {}. It should be at least {} square.", *sizes)
        yield BoardProblem("small_board", message)


def _town_problems(
    needed: BaseGeometry, edge: Edge, town: BaseGeometry, built: BaseGeometry
) -> Iterator[BoardProblem]:
    wanted = say("from corner to corner, at least {} deep", inches(TOWN_DEPTH))
    if town.is_empty:
        yield BoardProblem("no_town", say("There is no town. One should run along an edge {}.", wanted))
    elif (gaps := needed.difference(built)).area > _SLIVER:
        missing = percent(gaps.area / needed.area)
        message = say("The town should run along the {} edge {}: {} is missing.", edge, wanted, missing)
        yield BoardProblem("town_gap", message, gaps)


def _reactor_problems(board: Board, ground: BoardGeometry) -> Iterator[BoardProblem]:
    reactors = [structure for structure in board.structures if structure.is_reactor]
    if len(reactors) != 1:
        found = counted(len(reactors), "reactor") if reactors else "no reactor"
        yield BoardProblem("reactors", f"The board has {found}. It should have one, of {REACTOR_POINTS} SP.")
    for structure in board.structures:
        name, outline = structure.name, ground.outlines[structure.id]
        if not structure.is_reactor:
            message = f"{name} is a structure. Every building but the reactor should be town."
            yield BoardProblem("structure", message, outline)
        elif (points := structure.structure_points) != REACTOR_POINTS:
            message = f"{name} has {points} SP. It should have {REACTOR_POINTS}."
            yield BoardProblem("reactor_points", message, outline)


def _depth_problems(
    board: Board, ground: BoardGeometry, edge: Edge, town: BaseGeometry
) -> Iterator[BoardProblem]:
    allowed = edge_strip(board.bounds, edge, BUILDING_DEPTH)
    buildings = [("The town", town), *((each.name, ground.outlines[each.id]) for each in board.structures)]
    for name, shape in buildings:
        if (beyond := shape.difference(allowed)).area > _SLIVER:
            depth = max(board.bounds.depth(edge, point) for point in shapely.get_coordinates(beyond).tolist())
            reach, limit = inches(depth), inches(BUILDING_DEPTH)
            message = say("{} reaches {} from the {} edge. The limit is {}.", name, reach, edge, limit)
            yield BoardProblem("too_far_out", message, beyond)


def _terrain_problems(board: Board, ground: BoardGeometry, built: BaseGeometry) -> Iterator[BoardProblem]:
    rest = shapely.box(0, 0, board.width, board.height).difference(built)
    if rest.area <= _SLIVER:
        return
    areas = {name: area.intersection(rest) for name, area in _terrain_areas(ground).items()}
    open_share = rest.difference(shapely.union_all(list(areas.values()))).area / rest.area
    other = areas.pop("other")
    shares = {name: area.area / rest.area for name, area in areas.items()}
    labels = {name: f"{name} ({percent(share)})" for name, share in shares.items()}
    least, most = min(shares, key=shares.__getitem__), max(shares, key=shares.__getitem__)
    if scarce := [labels[name] for name, share in shares.items() if share < MIN_SHARE]:
        message = f"Too few {listed(scarce)}. Each should cover {percent(MIN_SHARE)} of the country or more."
        yield BoardProblem("scarce", message)
    elif shares[most] > MAX_UNEVEN * shares[least]:
        message = f"The mix is uneven: {labels[most]} cover over twice as much as {labels[least]}."
        yield BoardProblem("uneven", message)
    if not OPEN_SHARE[0] <= open_share <= OPEN_SHARE[1]:
        wanted = " to ".join(map(percent, OPEN_SHARE))
        message = f"Open ground is {percent(open_share)} of the country. It should be {wanted}."
        yield BoardProblem("open_ground", message)
    if (share := other.area / rest.area) > MAX_OTHER:
        message = f"Swamp, water, rubble and craters cover {percent(share)} of the country. The mix has none."
        yield BoardProblem("other_terrain", message, other)


def _terrain_areas(ground: BoardGeometry) -> dict[str, BaseGeometry]:
    """Gives the ground that each feature covers. Later pieces hide woods, but never a hill."""

    def laid(*kinds: str) -> BaseGeometry:
        return shapely.union_all([shape for kind, shape in ground.pieces if kind in kinds])

    def showing(*kinds: str) -> BaseGeometry:
        pieces = zip(ground.areas, visible_parts([shape for _, shape in ground.areas]), strict=True)
        return shapely.union_all([left for (kind, _), left in pieces if kind in kinds])

    return {
        "streams": laid("stream").buffer(BANK),
        "woods": showing("woods"),
        "hills": laid("hill"),
        "other": showing(*_OTHER_KINDS),
    }
