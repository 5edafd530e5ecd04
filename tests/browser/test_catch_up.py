"""Tests catching up from paper, centimetres, and putting the models back, by touch."""

import pytest

from tests.browser.ogre_steps import from_menu


@pytest.mark.long
def test_a_paper_game_is_taken_over_and_put_back(new_player):
    player = new_player()
    player.tap("Play Tokyo, even fight")
    from_menu(player, "Fix or add something", "Catch up from paper")
    player.tap("More: Turn")
    player.tap("Less: Godzilla: Body")
    player.touch(
        player.page.get_by_role("radiogroup", name="GEV 1: it is", exact=True).get_by_text("Destroyed")
    )
    player.touch(player.page.locator("[data-cycle]").first)
    player.page.get_by_label("Godzilla: Energy", exact=True).press("Enter")
    player.page.reload()
    assert player.page.locator("[data-cycle]").first.get_attribute("data-cycle") == "rubble"
    player.tap("Catch up")
    assert (player.reads("#turn h1"), player.vitals[0]) == ("Turn 2 · Godzilla Move", 59)
    assert player.chores == "Remove G1. Mark town block 1a as rubble."
    player.tap("Undo")
    from_menu(player, "Settings", "Show centimetres")
    player.tap("Put back")
    rebuild, gev = player.page.get_by_role("listitem").all_inner_texts()
    assert (rebuild[:14], gev[:5], gev.count("cm")) == ("Rebuild: Block", "GEV 1", 2)
    player.touch(player.page.get_by_role("checkbox").last)
    player.page.reload()
    assert [box.is_checked() for box in player.page.get_by_role("checkbox").all()] == [False, True]
