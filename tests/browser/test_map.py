import math

import pytest
from playwright.sync_api import expect

DEFENDERS_MOVE = {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "move"}


def pixels_per_inch(player):
    return math.dist(player.on_screen((0, 0)), player.on_screen((1, 0)))


def test_a_pinch_zooms_about_the_fingers_and_fit_undoes_it(player):
    whole, (x, y) = pixels_per_inch(player), player.on_screen((20, 20))
    player.fingers("touchStart", (x - 30, y), (x + 30, y))
    for spread in (50, 70, 90):
        player.fingers("touchMove", (x - spread, y), (x + spread, y))
    player.fingers("touchEnd")
    assert pixels_per_inch(player) == pytest.approx(3 * whole, rel=0.02)
    assert player.on_screen((20, 20)) == pytest.approx((x, y), abs=2)
    player.tap("Fit")
    assert pixels_per_inch(player) == pytest.approx(whole)
    assert player.game["revision"] == 0


def test_a_drag_on_open_ground_pans(player):
    goal = player.on_screen((15, 25))
    player.drag((10, 30), (15, 25))
    assert player.on_screen((10, 30)) == pytest.approx(goal, abs=2)
    assert player.game["revision"] == 0


def test_the_map_turns_and_drags_still_land_true(player):
    player.tap("Turn the map")
    north, south = player.on_screen((24, 0)), player.on_screen((24, 48))
    assert north[0] > south[0]
    assert north[1] == pytest.approx(south[1])
    with player.dragging("godzilla", (5, 44)):
        expect(player.page.locator(".reading")).to_have_text("4″ of 6″")
    assert player.place_of("godzilla") == pytest.approx((5, 44), abs=0.1)


def test_the_ruler_measures_and_moves_nothing(player):
    player.tap("Ruler")
    player.drag("godzilla", (30, 40))
    assert player.reads(".reading") == "10″"
    assert player.game["revision"] == 0


def test_a_move_too_far_warns_and_can_be_made_anyway(player):
    with player.dragging("godzilla", (24, 38)):
        expect(player.page.locator(".reading")).to_have_text("10″ of 6″, too far")
    assert "GZ-4" in player.reads(".objection")
    assert player.place_of("godzilla") == (24, 48)
    player.tap("Do it anyway")
    assert player.place_of("godzilla") == pytest.approx((24, 38), abs=0.1)
    assert "Done anyway" in player.reads(".told")


def test_godzilla_turns_by_his_tail(player):
    player.drag("godzilla", (24, 42))
    player.drag((24, 46.25), (19, 42))
    facing = player.page.locator("[data-piece=godzilla]").get_attribute("data-facing")
    assert float(facing) == pytest.approx(90, abs=2)


def test_a_tap_takes_the_nearest_model_and_offers_a_choice_between_close_ones(player):
    player.arrange(DEFENDERS_MOVE, {"type": "place", "to": {"gev-1": [10, 30], "gev-2": [13.5, 30]}})
    player.tap_map((8.4, 30))
    assert player.page.locator(".piece.picked").get_attribute("data-piece") == "gev-1"
    player.tap_map((11.75, 30))
    assert sorted(player.page.locator(".chooser button").all_inner_texts()) == ["GEV 1", "GEV 2"]
    player.tap("GEV 2", ".chooser")
    assert player.page.locator(".piece.picked").count() == 2


def test_a_unit_dragged_off_the_board_leaves(player):
    player.arrange(DEFENDERS_MOVE)
    player.drag("hovertruck-1", (21.75, -2.5))
    player.tap("Leave the board")
    assert "Hovertruck 1 leaves the board" in player.reads(".told")


def test_a_squad_is_split_off_and_dragged_away(player):
    player.arrange(DEFENDERS_MOVE)
    home = player.place_of("infantry-7")
    player.tap_map("infantry-7")
    player.tap("Split off a squad")
    player.drag("infantry-7", (home[0] - 3, home[1]))
    assert player.place_of("infantry-7") == home
    assert player.place_of("infantry-9") == pytest.approx((home[0] - 3, home[1]), abs=0.1)


def test_a_missile_route_bends_at_a_dragged_dot(player):
    player.arrange({**DEFENDERS_MOVE, "phase": "fire"}, {"type": "place", "to": {"godzilla": [24, 40]}})
    player.tap("Launch CM1")
    assert "route 40″" in player.reads("#action h2")
    player.drag((24, 20), (39, 20))
    assert "route 45″" in player.reads("#action h2")


def test_units_are_deployed_by_dragging_and_renamed(new_player):
    player = new_player()
    player.page.goto("/new/tokyo?heavy-tank=1")
    player.touch(player.page.get_by_label("Deploy by hand"))
    player.tap("Start the game")
    assert "Still outside the zone: 1 unit" in player.reads("#action")
    player.drag("heavy-tank-1", (10, 9))
    assert player.place_of("heavy-tank-1") == pytest.approx((10, 9), abs=0.1)
    player.tap("Labels")
    player.page.get_by_label("Heavy tank").fill("Red")
    player.tap("Save the labels")
    player.next_phase()
    assert player.reads("#turn h1") == "Turn 1 · Godzilla"
    assert player.page.locator("[data-piece=heavy-tank-1]").text_content().strip() == "Red"


def test_a_drag_shows_its_terrain_and_its_roll_and_then_asks_for_it(player):
    player.arrange(DEFENDERS_MOVE, {"type": "place", "to": {"gev-1": [19, 12]}})
    with player.dragging("gev-1", (19, 19)):
        expect(player.page.locator(".reading")).to_contain_text("1″ woods ×2")
        assert "Roll for woods: disabled on 2 or less" in player.reads(".reading")
    player.roll(2)
    assert "GEV 1 is disabled" in player.reads(".told")


def test_a_path_is_plotted_by_waypoints(player):
    player.arrange(DEFENDERS_MOVE, {"type": "place", "to": {"gev-1": [24, 13]}})
    player.tap("Waypoints")
    player.drag("gev-1", (24, 16))
    player.drag((24, 16), (26, 16))
    player.tap_map((26, 21))
    assert "too far" in player.reads("[data-plot]")
    player.tap("Back a point")
    assert player.place_of("gev-1") == (24, 13)
    player.tap("Go", "#action")
    assert player.place_of("gev-1") == pytest.approx((26, 16), abs=0.1)
    assert "GEV 1 moves 5″" in player.reads(".told")


def test_a_group_placed_past_a_corner_keeps_its_shape(player):
    player.arrange({"type": "place", "to": {"gev-1": [40, 40], "gev-2": [44, 42]}})
    player.tap("Adjust")
    player.tap_map("gev-1", "gev-2")
    player.drag("gev-1", (48.3, 48.3))
    assert (player.place_of("gev-1"), player.place_of("gev-2")) == ((44, 46), (48, 48))
