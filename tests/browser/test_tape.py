"""Tests placing a model and settling a range on the keypad."""

import pytest

from tests.browser.chromium import PHONE


def press(player, keys):
    for key in keys:
        player.touch(player.page.locator(".keypad").get_by_role("button", name=key, exact=True))


@pytest.mark.long
def test_models_are_placed_by_touch_and_by_keyboard(player):
    with player.within(9):
        player.tap_map("heavy-tank-1")
        player.tap("By tape")
        press(player, ["1", "0", "½", "Next", "3", "0", "Place"])
    assert player.place_of("heavy-tank-1") == (10.5, 30)
    player.tap_map("godzilla")
    player.type("16.5\n30\n")
    player.tap_map("heavy-tank-2")
    player.tap("From models")
    player.tap_map("heavy-tank-1", "godzilla")
    player.type("5\n5")
    assert player.page.locator("#pieces .spot").all_text_contents() == ["A", "B"]
    player.tap_map((13.5, 34))
    assert player.place_of("heavy-tank-2") == (13.5, 34)
    player.tap("Done")
    player.tap_map("heavy-tank-2")
    assert player.reads(".trust") == "Heavy 2 · Placed by tape, ±0.2″."


def test_a_typed_range_brings_a_doubtful_gun_into_the_volley(player):
    player.arrange(
        {"type": "place", "to": {"godzilla": [24, 14.5]}},
        {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"},
    )
    player.tap("All in range")
    player.tap("Measure H2")
    press(player, ["3", "¾", "Set"])
    assert "Missile 1 to Godzilla" in player.reads("#action")
    player.tap("Done")
    assert "strength 20" in player.reads("#action")


@pytest.mark.long
def test_on_a_phone_the_keypad_comes_into_view(new_player):
    player = new_player(PHONE)
    player.tap("Play: Oh, No, There Goes Tokyo")
    player.tap("Roster")
    player.tap_card("heavy-tank-1")
    player.tap("Map")
    player.tap("By tape")
    entry, keypad, bar = (
        player.page.locator(part).first.bounding_box() for part in (".entry", ".keypad", ".told")
    )
    assert entry["y"] > 0
    assert keypad["y"] + keypad["height"] <= bar["y"]
