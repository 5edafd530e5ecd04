"""The shipped boards, and what a scenario file may say."""

import pytest
import shapely
from pydantic import ValidationError

from tests.games.ogre.table import GAME, scenario_data, started


@pytest.fixture(params=["tokyo", "tokyo-dumb"])
def game(request):
    return started(scenario_data(request.param))


def area_of(game, kind):
    return shapely.union_all([shape for piece, shape in game.ground.pieces if piece == kind])


def test_gz_30_a_town_6_inches_deep_runs_along_a_48_inch_board(game):
    board = game.scenario.board
    assert min(board.width, board.height) >= 48
    assert area_of(game, "town").covers(shapely.box(0, 0, board.width, 6))
    assert [side.edge for side in game.scenario.sides] == ["south", "north"]


def test_gz_30_the_one_structure_is_a_reactor_and_no_building_is_over_12_inches_out(game):
    assert [(each.is_reactor, each.structure_points) for each in game.scenario.board.structures] == [
        (True, 60)
    ]
    assert max(shape.bounds[3] for shape in game.ground.outlines.values()) <= 12


def test_gz_30_the_rest_is_a_mix_of_streams_woods_hills_and_open_ground(game):
    """A stream is counted with the 2″ on each of its banks."""
    rest = shapely.box(0, 6, 48, 48)
    features = [area_of(game, "woods"), area_of(game, "hill"), area_of(game, "stream").buffer(2)]
    shares = [area.intersection(rest).area / rest.area for area in features]
    assert min(shares) > 0.1
    assert max(shares) < 1.5 * min(shares)
    assert 0.2 < rest.difference(shapely.union_all(features)).area / rest.area < 0.6


def test_only_the_140_point_game_shows_the_dumb_orders():
    assert [scenario_data(name).get("reminder_rule") for name in ("tokyo", "tokyo-dumb")] == [None, "GZ-29"]


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("board", "width"), 40, "off the board"),
        (("board", "terrain", 0, "points"), [[0, 0], [4, 4], [4, 0], [0, 4]], "must not cross itself"),
        (("board", "terrain", 0, "points"), [[0, 0], [4, 4]], "three or more points"),
        (("sides", 0, "monster"), "mothra", "no monster “mothra”"),
        (("sides", 0, "id"), "reactor", "the same id"),
        (("sides", 0, "id"), "gev-1", "kept for a unit"),
        (("sides", 1, "force"), {"mark-99": 1}, "no kind of unit “mark-99”"),
        (("victory", "figures", 2, "of"), "army", "no side “army”"),
        (("victory", "figures", 0, "of"), "tower", "no structure “tower”"),
        (("victory", "verdicts", 0, "name"), "Rout", "no rung of the ladder"),
        (("reminder_rule",), "GZ-99", "no rule “GZ-99”"),
    ],
)
def test_a_fault_in_a_scenario_is_named(place, value, cause):
    data = part = scenario_data()
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    with pytest.raises(ValidationError, match=cause):
        GAME.read_scenario(data)
