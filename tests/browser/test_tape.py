"""Tests placing a model and settling a range on the keypad."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SHORT_PHONE


def press(player, keys):
    for key in keys:
        player.touch(player.page.locator(".keypad").get_by_role("button", name=key, exact=True))


@pytest.mark.long
def test_models_are_placed_by_touch_and_by_keyboard(player):
    with player.within(10):
        player.tap_map("heavy-tank-1")
        player.tap_more("Place by tape")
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
    player.tap("More", "#action")
    assert player.reads(".trust") == "Placed by tape, ±0.2″."


def test_a_typed_range_brings_a_doubtful_gun_into_the_volley(player):
    player.arrange(
        {"type": "place", "to": {"godzilla": [24, 14.5]}},
        {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"},
    )
    player.tap("All in range")
    player.tap_more("Measure Heavy 2")
    press(player, ["3", "¾", "Set"])
    assert "Missile 1 to Godzilla" in player.reads("#action")
    player.tap("Done")
    assert "20 strength" in player.reads("#action")


@pytest.mark.long
def test_typing_shows_before_the_server_answers(player):
    player.tap("Adjust")
    player.tap("Place by tape")
    entries = player.page.locator(".entry bdi")
    with player.unanswered():
        player.page.locator("[data-press='4']").tap()
        player.page.keyboard.type("09")
        player.page.keyboard.press("Backspace")
        player.page.locator("[data-press=' cm']").tap()
        expect(entries).to_have_text(["40 cm", ""])
        for key in ("Backspace", "ArrowDown", "7", "Delete", *"9" * 30):
            player.page.keyboard.press(key)
        expect(entries).to_have_text(["40", "9" * 24])
    expect(entries).to_have_text(["40", "9" * 24])
    player.page.keyboard.press("Delete")
    player.type("47\n12")
    assert player.place_of("godzilla") == (40, 1)
    expect(entries).to_have_text(["12", ""])


@pytest.mark.long
def test_on_a_phone_the_keypad_and_the_map_are_both_in_view(new_player):
    player = new_player(SHORT_PHONE)
    player.open_new_game("tokyo")
    player.tap("Tools")
    player.tap("Adjust")
    player.tap("Place by tape")
    for part in player.page.locator(".entry, .keypad, .tape-says, .stage").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    keypad, bar = (player.page.locator(part).bounding_box() for part in (".keypad", ".told"))
    assert keypad["y"] + keypad["height"] <= bar["y"]
