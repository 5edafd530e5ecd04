"""Tests a solo game, from the home page to its verdict."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE


@pytest.mark.long
def test_a_solo_game_is_played_to_its_verdict(new_player):
    player = new_player(PHONE)
    page = player.page
    with player.within(2):
        player.tap("Play solo")
        player.tap("As Godzilla", "[aria-label='The Duel Redux']")
    assert "from the" in player.reads(".order-words")
    assert page.locator(".ordered .arrival").count() == 1
    expect(player.button("Moved")).to_be_in_viewport(ratio=1)
    before = player.place_of("mark-3-1")
    with player.within(1):
        player.tap("Moved")
    assert player.place_of("mark-3-1") != before
    player.tap("Undo")
    assert player.place_of("mark-3-1") == before

    for _ in range(100):
        page.locator("[data-carry-on]").wait_for(state="detached")
        player.settle()
        task = page.locator("#action").get_attribute("data-task")
        if task == "ended":
            break
        if task == "orders":
            player.tap("Play to my turn")
        elif task == "overrun":
            player.tap("Fight it out for me")
        else:
            player.next_phase()
            if page.locator("dialog[open]").count():
                player.tap("End the game")
    assert player.reads("#action-title") == "The verdict"
    assert player.reads("#action .verdict-name") == player.game["state"]["verdict"]["name"]
