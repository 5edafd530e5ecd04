"""Tests the Tally view's buttons for trains, mines, militia and bridges."""

import pytest

from tests.games.ogre.ui.tally_device import TallyDevice


@pytest.fixture
def start(client, service):
    return lambda scenario, **setup: TallyDevice.start(client, service, scenario, **setup)


def test_a_change_of_speed_moves_the_game_on_to_the_trains_turn(start):
    device = start("train")
    device.press("8″–10″")
    device.press("End turn")
    assert "Speed 8″–10″" in device.text
    device.press("12″–14″")
    front = device.state.units["train-1"]
    assert (device.moment, front.speed, front.next_speed) == ((2, "escort", "move"), 10, 14)


def test_the_enemies_on_the_line_are_counted_on_their_cards(start):
    device = start("train")
    device.press("Moving")
    device.count("units", "train-1", 1)
    tank = next(
        key for key, unit in device.state.units.items() if (unit.side, unit.kind) == ("raiders", "heavy-tank")
    )
    device.count("units", tank, 2)
    device.press("Runs into 2 heavy tanks")
    device.press("Crash the train")
    assert (
        device.left("train"),
        device.left("infantry", "escort"),
        device.left("heavy-tank", "raiders"),
    ) == (0, 0, 2)


def test_each_half_is_a_target_and_fires_its_own_guns(start):
    device = start("train")
    device.count("guns", "train-2/train-gun", 1)
    device.tap("light-tank")
    device.dice(6)
    assert (device.most("guns", "train-1/train-gun"), device.most("guns", "train-2/train-gun")) == (1, 0)
    device.send(clear=True)
    device.tap("train-1")
    device.tap("train-2")
    assert device.draft["target"] == "train-2"


def test_the_buttons_for_mines_show_only_in_a_game_that_has_them(start):
    device = start("raid")
    device.press("Moving")
    device.count("units", "gev-1", 1)
    assert "Off the road" not in device.text
    device.press("Play with mines")
    device.press("On West bridge")
    assert (device.left("gev", "raiders"), device.state.ruins) == (5, {"west-bridge": "rubble"})


def test_militia_are_attacked_one_squad_at_a_time(start):
    device = start("raid", sides={"defenders": {"force": {"militia": 3}}}, anyway=True)
    device.fire(heavy_tank=1)
    device.tap("militia")
    device.dice(6)
    assert device.left("militia") == 2


def test_a_unit_says_that_it_stands_on_the_bridge(start):
    device = start("raid")
    device.fire(gev=1)
    device.tap("west-bridge")
    device.press("Standing on it")
    device.press("Fire")
    assert (device.left("gev", "raiders"), device.state.ruins) == (5, {"west-bridge": "rubble"})


def test_units_that_leave_together_share_a_line_and_a_stuck_one_has_a_plain_note(start):
    device = start("raid")
    device.press("Moving")
    device.count("units", "gev-1", 1)
    device.press("Stuck")
    assert "<em>1 stuck</em>" in device.html
    device.send(do={"type": "leave", "models": ["gev-2", "gev-3"]})
    device.press("Leave the board")
    assert "2 GEVs leave the board." in device.part("last")
