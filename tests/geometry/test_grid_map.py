"""Checks grids and maps of blocks against plain step counting and shape measuring."""

import math
import random

import pytest
import shapely

from assistant.geometry.grid_map import OPPOSITE, BlockMap, label_at
from assistant.geometry.grids import GRIDS, HEX

each_grid = pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)


def board_of(*rows, grid=HEX):
    return BlockMap([[None if letter == "." else letter for letter in row] for row in rows], grid)


def test_labels_run_as_in_a_spreadsheet():
    assert [label_at(column, 6) for column in (0, 2, 25, 26, 39)] == ["A7", "C7", "Z7", "AA7", "AN7"]


def test_every_second_row_lies_half_a_hex_to_the_right():
    board = board_of(*["xxxx"] * 4)
    assert set(board.neighbours("B2")) == {"A2", "C2", "B1", "C1", "B3", "C3"}
    assert set(board.neighbours("B3")) == {"A3", "C3", "A2", "B2", "A4", "B4"}


@pytest.mark.parametrize(
    ("name", "near", "nearish"), [("hex", 7, 19), ("square8", 9, 25), ("square4", 5, 13)]
)
def test_how_many_blocks_are_near(name, near, nearish):
    board = board_of(*["x" * 7] * 7, grid=GRIDS[name])
    assert [len(board.within("D4", distance)) for distance in (0, 1, 2, 10**9)] == [1, near, nearish, 49]


@each_grid
def test_distance_is_the_fewest_steps(grid):
    board = board_of(*["x" * 6] * 7, grid=grid)
    for start in board:
        assert board.reach(start, 99) == {block: board.distance(start, block) for block in board}


@each_grid
def test_outlines_tile_the_map_and_neighbours_touch(grid):
    board = board_of(*["xxxx"] * 4, grid=grid)
    shapes = {block: shapely.Polygon(board.outline(block)) for block in board}
    assert shapely.union_all(list(shapes.values())).area == pytest.approx(16 * grid.row_height)
    for block, shape in shapes.items():
        assert shape.centroid.coords[0] == pytest.approx(board.centre(block))
        assert all(shape.distance(shapes[other]) < 1e-9 for other in board.neighbours(block))


@each_grid
@pytest.mark.parametrize("seed", range(5))
def test_reach_agrees_with_trying_every_step_again_and_again(grid, seed):
    chance = random.Random(seed)
    board = board_of(*["x" * 8] * 8, grid=grid)
    prices = {block: chance.choice([1, 1, 2, 3, None]) for block in board}
    least = {"D4": 0}
    for _ in board:
        for block, spent in list(least.items()):
            for onward in filter(prices.get, board.neighbours(block)):
                least[onward] = min(least.get(onward, math.inf), spent + prices[onward])
    assert board.reach("D4", 6, prices.get) == {block: cost for block, cost in least.items() if cost <= 6}


@each_grid
def test_the_edges_of_a_rectangle(grid):
    board = board_of(*["xxx"] * 4, grid=grid)
    assert board.edges["west"] == ("A1", "A2", "A3", "A4")
    assert board.edges[OPPOSITE["north"]] == ("A4", "B4", "C4")
    assert [board.edges_of(block) for block in ("C1", "B2")] == [("north", "east"), ()]


def test_a_hole_has_no_rim_and_every_block_of_the_rim_has_an_edge():
    holed = board_of("xxxxx", "xxxxx", "xx.xx", "xxxxx", "xxxxx")
    assert len(holed.rim) == 16
    bay = board_of("xxx.xxx", *["xxxxxxx"] * 4)
    assert bay.edges_of("D2") == ("north",)
    assert {block for blocks in bay.edges.values() for block in blocks} == set(bay.rim)


def test_clusters():
    board = board_of("ppxp", "xxxp")
    assert board.clusters(board.of("p")) == [("A1", "B1"), ("D1", "D2")]
