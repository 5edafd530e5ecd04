"""Tests that the report and the verdict count losses correctly when prices change or a force is corrected."""

import pytest

from assistant.games.ogre.rules.victory.verdict import verdict_of
from tests.games.ogre.report.stored_game import StoredGame

FORCE = {"heavy-tank": 4, "missile-tank": 3, "gev": 3, "infantry": 9}


@pytest.fixture
def game(service):
    return StoredGame(service, force=FORCE)


def row(game, name, side=1):
    return next(cells[1:] for cells in game.report.losses[side].table.rows if cells[0] == name)


def force(game):
    tally = verdict_of(game.state).force
    return tally.left, tally.whole


@pytest.mark.parametrize(("price", "points"), [(8, ("86", "8", "78")), (2, ("62", "2", "60"))])
@pytest.mark.parametrize("order", [1, -1])
def test_a_tank_is_lost_at_its_new_price(game, price, points, order):
    steps = [
        ("set_rules", {"changes": {"units": {"heavy-tank": {"points": price}}}}),
        ("correct_unit", {"unit": "heavy-tank-1", "status": "destroyed"}),
    ]
    for command, fields in steps[::order]:
        game.do(command, **fields)
    began, left = int(points[0]), int(points[2])
    assert (row(game, "Points"), force(game)) == (points, (left, began))
    assert "At the start the same force cost 78." in game.report.losses[1].remarks[-1]
    (graph,) = [graph for graph in game.report.graphs if graph.title == "Points left"]
    assert graph.series[0].values == (began, left)


def test_squads_that_were_lost_split_or_merged_are_priced_once(game):
    game.do("correct_unit", unit="infantry-1", squads=1).do("split", unit="infantry-2", squads=1)
    game.do("merge", units=["infantry-1", "infantry-2"])
    game.do("set_rules", changes={"units": {"infantry": {"points": 5}}})
    assert (row(game, "Points"), force(game)) == (("105", "10", "95"), (95, 105))
    game.do("set_rules", from_standard=True)
    assert (row(game, "Points"), force(game)) == (("78", "4", "74"), (74, 78))


def test_an_ogre_that_the_rules_make_smaller_has_lost_nothing(service):
    game = StoredGame(service, "ogre-attack").do("set_rules", changes={"units": {"mark-3": {"treads": 30}}})
    assert row(game, "Points", side=0) == ("100", "0", "100")
    assert (game.report.losses[0].remarks, game.report.turns[-1].events) == ((), ())


def test_a_squad_added_by_hand_does_not_hide_a_loss(service):
    game = StoredGame(service, force={"heavy-tank": 2, "infantry": 1})
    game.do("correct_unit", unit="infantry-1", squads=3)
    game.do("correct_unit", unit="heavy-tank-1", status="destroyed")
    assert game.report.losses[1].table.head == ("Unit", "Began", "Added", "Lost", "Remain")
    assert row(game, "Points") == ("14", "4", "6", "12")


def test_a_unit_that_is_restored_or_leaves_is_not_lost(game):
    game.do("correct_unit", unit="heavy-tank-1", status="destroyed").play_to(2)
    game.do("correct_unit", unit="heavy-tank-1", status="active").do(
        "correct_unit", unit="gev-1", status="left"
    )
    assert row(game, "Points") == ("78", "0", "78")
    assert [turn.events for turn in game.report.turns[1:]] == [
        ("Defenders lost H1.",),
        ("Left the board: G1.", "Defenders got back H1."),
    ]
