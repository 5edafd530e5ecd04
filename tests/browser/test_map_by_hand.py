"""Tests the Map view with no photos: its pace, drawing round, group drags, and models in the tally."""

import pytest
from playwright.sync_api import expect

from tests.browser import map_steps
from tests.browser.chromium import WIDE_TABLET
from tests.browser.map_steps import picked
from tests.browser.ogre_steps import turn

DEFENDERS_MOVE = turn(2, "defenders", "move")


@pytest.mark.long
def test_the_reference_turn_keeps_to_its_budget(new_player):
    player = new_player(WIDE_TABLET)
    map_steps.before_reference_turn(player)
    map_steps.reference_turn(player)
    assert player.taps <= 24
    assert player.drags <= 10


def test_a_dragged_group_shows_where_each_stops_and_goes_there(player):
    spots = {"gev-1": [22.5, 13], "infantry-1": [26, 13], "howitzer-1": [30, 12]}
    player.arrange(DEFENDERS_MOVE, {"type": "place", "to": spots})
    player.tap_map(*spots)
    with player.dragging("gev-1", (25, 19)):
        assert player.reads(".reading") == "6.5″ of 8″ 1 stops short 1 cannot move"
        assert not player.page.locator(".reading.over, .leg.beyond").count()
    assert player.place_of("gev-1") == pytest.approx((25, 19), abs=0.1)
    assert 13 < player.place_of("infantry-1")[1] < 17
    assert player.place_of("howitzer-1") == (30, 12)


def test_the_keyboard_draws_a_box_and_the_map_pans_again_afterwards(player):
    spots = {"gev-1": [10, 30], "gev-2": [14, 32], "gev-3": [24, 30]}
    player.arrange(DEFENDERS_MOVE, {"type": "place", "to": spots})
    player.tap("Whole table")
    player.tap("Draw round")
    keys = player.page.keyboard
    keys.press("Tab")
    player.page.locator(".map").focus()
    while "GEV 1." not in player.page.locator(".map-keys .under").text_content():
        keys.press("n")
    for key in ("ArrowLeft", "ArrowUp") * 3 + ("Space",) + ("ArrowRight", "ArrowDown") * 9 + ("Space",):
        keys.press(key)
    player.settle()
    assert picked(player) == {"gev-1", "gev-2"}
    player.tap("Draw round")
    goal = player.on_screen((35, 35))
    player.drag((30, 35), (35, 35))
    assert player.on_screen((30, 35)) == pytest.approx(goal, abs=2)


def test_units_join_the_map_from_the_tally_by_a_tap_or_a_drag_and_go_back(new_player):
    player = new_player()
    player.open_new_game("tokyo", deployment="monsters")
    player.arrange(DEFENDERS_MOVE)
    tally = "[aria-label='In the tally']"
    player.tap("Heavy tank 6", tally)
    player.tap_map((24, 42))
    player.drag((20, 42), (22, 43))
    assert player.place_of("heavy-tank-1") == pytest.approx((24, 42), abs=0.1)
    assert player.place_of("heavy-tank-2") == pytest.approx((22, 43), abs=0.1)
    player.tap("Heavy tank 4", tally)
    player.tap_map("heavy-tank-1")
    player.tap("Send to the tally", "#action")
    player.tap("Send to the tally")
    expect(player.button("Heavy tank 5", tally)).to_be_visible()
