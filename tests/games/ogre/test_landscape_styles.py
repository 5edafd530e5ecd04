"""Tests tables laid out from a seed, and the check of a Tokyo board."""

import pytest
import shapely

from assistant.games.ogre.rules.board.layout import Board
from assistant.games.ogre.rules.board.layout_styles import STYLES, generate_board
from assistant.games.ogre.rules.board.shapes import BoardGeometry
from assistant.games.ogre.rules.board.tokyo_checks import board_problems
from tests.games.ogre.table import scenario_data


def breaches_of(board):
    board = Board.model_validate(board)
    return {breach.code: breach.message for breach in board_problems(board, BoardGeometry(board, 2))}


def box(kind, west, north, east, south):
    return {"kind": kind, "points": [[west, north], [east, north], [east, south], [west, south]]}


@pytest.fixture
def tokyo():
    return scenario_data("tokyo")["board"]


@pytest.mark.parametrize("style", STYLES)
def test_a_layout_depends_on_its_seed_and_on_nothing_else(style):
    first, other, again = (generate_board(seed, 60, 48, style) for seed in (7, 8, 7))
    assert first == again != other
    assert (first.width, first.height) == (60, 48)


@pytest.mark.parametrize("style", ["farmland", "river"])
def test_a_road_that_is_laid_over_water_has_a_bridge(style):
    for seed in range(5):
        ground = BoardGeometry(board := generate_board(seed, 48, 48, style), 2)
        water = shapely.union_all([shape for kind, shape in ground.pieces if kind in ("stream", "water")])
        fords = shapely.union_all(ground.lines("road")).intersection(water)
        spans = shapely.union_all([ground.outlines[bridge.id] for bridge in board.bridges])
        assert spans.covers(fords)


@pytest.mark.parametrize(("size", "seeds"), [((48, 48), 25), ((12, 30), 1), ((72, 49.5), 5), ((48, 120), 2)])
def test_gz_30_every_tokyo_layout_meets_the_rule(size, seeds):
    assert [breaches_of(generate_board(seed, *size, "tokyo")) for seed in range(seeds)] == [{}] * seeds


def test_gz_30_the_shipped_board_passes_whichever_edge_its_town_is_on(tokyo):
    assert breaches_of(tokyo) == {}
    for part in (*tokyo["terrain"], *tokyo["structures"]):
        key = "points" if "points" in part else "outline"
        part[key] = [[48 - y, x] for x, y in part[key]]
    assert breaches_of(tokyo) == {}


def test_gz_30_a_small_bare_board_has_each_lack_named():
    found = breaches_of({"width": 48, "height": 47})
    assert list(found) == ["small_board", "no_town", "reactors", "scarce", "open_ground"]


@pytest.mark.parametrize(
    ("piece", "code", "words"),
    [
        (box("clear", 0, 0, 12, 6), "town_gap", "north edge from corner to corner, at least 6″ deep: 25%"),
        (box("town", 2, 10, 4, 12.5), "too_far_out", "The town reaches 12.5″ from the north edge"),
        (box("water", 0, 7, 20, 13), "other_terrain", "water"),
        (box("hill", 0, 24, 48, 48), "uneven", "hills"),
        (box("clear", 0, 6, 48, 48), "scarce", "Too few woods (0%)"),
    ],
)
def test_gz_30_terrain_that_breaks_the_rule_is_named(tokyo, piece, code, words):
    tokyo["terrain"].append(piece)
    assert words in breaches_of(tokyo)[code]


def test_gz_30_a_town_may_reach_exactly_12_inches(tokyo):
    tokyo["terrain"].append(box("town", 2, 10, 4, 12))
    assert breaches_of(tokyo) == {}


@pytest.mark.parametrize(
    ("change", "codes"),
    [
        ({"structure_points": 59}, ["reactor_points"]),
        ({"is_reactor": False}, ["reactors", "structure"]),
        ({"outline": [[22, 11], [26, 11], [26, 13], [22, 13]]}, ["too_far_out"]),
        ({"outline": [[22, 2], [26, 2], [26, 4], [22, 4]]}, []),
    ],
)
def test_gz_30_the_one_structure_is_a_reactor_of_60_sp_near_the_edge(tokyo, change, codes):
    tokyo["structures"][0] |= change
    assert list(breaches_of(tokyo)) == codes
