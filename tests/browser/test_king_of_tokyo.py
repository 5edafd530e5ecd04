"""Tests whole games of King of Tokyo, by touch."""

import pytest

from tests.browser.chromium import PHONE, TABLET, UPRIGHT_TABLET
from tests.browser.king_of_tokyo_steps import correct, give, start, tap_in


@pytest.mark.long
def test_a_win_on_points_with_real_dice_and_cards(new_player):
    player = new_player()
    start(player, 2)
    player.tap("Gnasher", "#action")
    with player.within(7):
        tap_in(player, "33333E")
        player.tap("Done")
    assert player.reads(".chores") == "On the table Gnasher enters Tokyo City."
    with player.within(8):
        tap_in(player, "AAAAA1")
        player.tap("Done")
        assert player.reads(".risks .figure >> nth=0") == "5%"
        player.tap("Stay")
    assert "Gnasher +2 points (starting in Tokyo)" in player.reads("#action")
    player.arrange(correct(0, points=15))
    tap_in(player, "333EEE")
    player.tap("Shop")
    with player.within(2):
        player.tap("C", ".initials")
        player.tap("Commuter Train")
    assert player.reads(".verdict-name") == "Gnasher is King of Tokyo!"
    assert player.game["state"]["monsters"][0]["points"] == 20


@pytest.mark.long
def test_the_last_one_standing_on_a_phone_with_the_tablet_rolling_and_dealing(new_player):
    player = new_player(PHONE)
    start(player, 2, "The tablet deals")
    player.tap("Rumble", "#action")
    player.tap("Roll for me")
    player.touch(player.page.locator(".tray button").first)
    kept = player.game["state"]["faces"][0]
    player.tap("Roll 5 again")
    assert (player.game["state"]["rolls_left"], kept in player.game["state"]["faces"]) == (1, True)
    player.tap("Done")

    player.tap("Rumble", "#stage")
    player.page.get_by_label("Health", exact=True).fill("3")
    player.tap("Close")
    assert player.reads("dialog[open] .notice").startswith("Not applied yet. Tap “Correct”")
    player.tap("Correct")
    tap_in(player, "AAA123")
    player.tap("Done")
    assert player.reads(".verdict-name") == "Gnasher is King of Tokyo!"
    assert "last monster standing" in player.reads("#action")


def test_the_dice_stay_in_reach_below_six_monsters_on_a_short_phone(new_player):
    player = new_player((PHONE[0], 664))
    start(player, 6)
    player.arrange({"type": "begin", "monster": 0}, give(0, "Extra Head"), give(0, "Smoke Cloud"))
    dice, foot = (player.page.locator(part).bounding_box() for part in (".dice", ".last"))
    assert (player.page.evaluate("scrollY"), dice["y"] + dice["height"] <= foot["y"]) == (0, True)


@pytest.mark.parametrize("count", [3, 6])
@pytest.mark.long
def test_a_tablet_shows_every_monster_beside_the_market_and_the_tips(new_player, count):
    player = new_player()
    start(player, count, "The tablet deals")
    player.arrange({"type": "begin", "monster": 0}, give(0, "Jets"), give(2, "Gourmet"))
    for width, height in (UPRIGHT_TABLET, TABLET):
        player.page.set_viewport_size({"width": width, "height": height})
        assert player.page.locator(".monsters").evaluate("(all) => all.scrollHeight - all.clientHeight") == 0
