"""Tests Tokyo from the roster, with no position ever entered, from the home page to a verdict."""

import pytest

from tests.browser.chromium import UPRIGHT_TABLET


@pytest.mark.long
def test_tokyo_is_played_from_the_roster(new_player):
    player = new_player(UPRIGHT_TABLET, "light")
    assert player.page.evaluate("isSecureContext") is False
    player.tap("Set up: Oh, No, There Goes Tokyo")
    player.touch(player.page.get_by_text("Count the armies"))
    player.tap("Start the game")
    for chapter in (volleys, breathe_twice, missile, overrun, town_and_reactor, leave):
        chapter(player)
    state = player.game["state"]
    assert {model["at"] for model in (*state["units"], *state["monsters"])} == {None}
    assert player.taps <= 90


def volleys(player):
    player.next_phase(3)
    with player.within(2):
        player.tap_card("howitzer-1")
        player.roll(5)
    assert player.vitals == (54, 63)
    with player.within(1):
        player.tap("Heal 6")
    player.tap_card("howitzer-2", "mobile-howitzer-1", "heavy-tank-1", "heavy-tank-2")
    assert player.reads(".odds") == "2–1 strength 20 50%"
    player.roll(4)
    assert player.vitals == (40, 67)
    with player.within(3):
        player.tap_card("light-tank-1", "block-A1")
        player.roll(1)
    player.next_phase(3)


def breathe_twice(player):
    with player.within(3):
        player.tap_card("heavy-tank-1")
        player.tap("3", ".strengths")
        player.roll(3)
    assert "Mark as disabled: H1" in player.reads(".chores")
    with player.within(1):
        player.roll(4)
    assert "Leave as a hulk: H1" in player.reads(".chores")
    player.tap_card("infantry-1")
    player.choose("Terrain of Infantry 1", "in town")
    assert player.page.locator(".faces").count() == 0
    player.next_phase(2)
    assert player.vitals == (40, 61)


def missile(player):
    with player.within(2):
        player.tap("Last turn’s firers")
        player.roll(1)
    player.tap_card("cruise-missile-1")
    with player.within(1):
        player.tap_card("block-X1")
    assert "Town, lost" in player.reads("#action")
    player.tap_card("godzilla", "gev-1")
    player.tap("Launch")
    player.tap("Let it through")
    player.tap("Enter")
    player.roll(18)
    player.tap("Roll the rest for me")
    assert player.vitals[0] == 22
    assert "Remove: G1" in player.reads(".chores")
    assert "rubble" in player.reads("#roster [data-tap=block-X1]")
    player.tap("Heal 38")
    player.next_phase(2)


def overrun(player):
    player.tap_card("heavy-tank-3", "heavy-tank-4")
    player.tap("Overrun H3, H4")
    for face in (6, 6, 1, 6):
        with player.within(1):
            player.roll(face)
        if player.vitals[0] == 52:
            player.tap("Heal 8")
    assert player.vitals[0] == 60
    assert "Remove: H4" in player.reads(".chores")


def town_and_reactor(player):
    player.tap_card("block-B3")
    player.roll(6)
    assert "Turn to rubble, town blocks: B3" in player.reads(".chores")
    energy = player.vitals[1]
    for points in (44, 28, 12, 0):
        player.tap_card("reactor")
        player.tap("Stomp the reactor")
        assert f"Reactor {points}" in player.reads(".standing-verdict")
        player.next_phase(5)
    assert player.vitals[1] >= energy + 60


def leave(player):
    player.tap("Leave the board")
    player.tap("Leave the board", "dialog")
    # The tablet rolled for the edge of the blast, which decides the town.
    is_town_kept = list(player.game["state"]["ruins"].values()).count("rubble") <= 72 - 54
    assert player.reads(".verdict-name") == (
        "Marginal defence victory" if is_town_kept else "Godzilla victory"
    )
    assert "0 of 60 SP" in player.reads("#action")
