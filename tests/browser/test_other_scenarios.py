"""Tests the Duel Redux on the map and Party Crasher with almost no positions, by touch to a verdict."""

import pytest

from tests.browser.chromium import UPRIGHT_TABLET

OGRE = "mark-3-1"


def parts_left(player):
    rows = player.page.locator(f"#sheet [data-sheet={OGRE}] .weapons > div").all()
    return {row.get_attribute("data-key").split("/")[1]: row.locator("i.on").count() for row in rows}


def tap_unplaced(player, *models):
    for model in models:
        player.tap("More", "#action")
        player.touch(player.page.locator(f"#more [data-tap='{model}']").last)


@pytest.mark.long
def test_the_duel_redux_is_played_to_its_verdict(new_player):
    player = new_player()
    player.tap("Play: The Duel Redux")
    for chapter in (ogre_fires_its_missiles, ogre_rams, godzilla_takes_it_apart):
        chapter(player)
    assert player.reads(".verdict-name") == "Decisive Godzilla victory"


def ogre_fires_its_missiles(player):
    player.drag(OGRE, (29, 15))
    player.play_until("Turn 2 · Rogue Ogre", "Move")
    player.drag(OGRE, (23, 15))
    player.next_phase()
    with player.within(3):
        player.tap_part(f"{OGRE}/missile")
        player.tap("2", "[aria-label=Shots]")
        player.roll(5)
    assert player.vitals == (48, 18)
    assert parts_left(player)["missile"] == 0
    player.play_until("Turn 3 · Rogue Ogre", "Move")


def ogre_rams(player):
    player.drag(OGRE, (19, 15))
    player.play_until("Turn 4 · Rogue Ogre", "Move")
    player.drag(OGRE, (16, 13))
    assert player.reads("#action h2") == "Overrun, round 1: Godzilla attacks"
    player.roll(5)
    assert parts_left(player)["main"] == 0
    assert player.reads(".odds").startswith("24 strength 2–1")
    player.roll(4)
    player.tap("Mark III (O1) rams Godzilla")
    player.roll(7)
    assert player.vitals == (17, 30)
    assert "40 treads" in player.reads(f"[data-sheet={OGRE}]")


def godzilla_takes_it_apart(player):
    player.tap_part(f"{OGRE}/secondary")
    for face in (6, 1, 6, 1, 6, 5, 6):
        player.roll(face)
    assert parts_left(player)["secondary"] == 0
    for _ in range(8):
        player.roll(6)
    assert parts_left(player)["ap"] == 0
    for _ in range(2):
        player.roll(5)
    assert "drives out of the overrun" in player.reads(".told")
    player.play_until("Turn 4 · Godzilla", "Fire")
    player.tap_map(OGRE)
    player.tap("8", ".strengths")
    for _ in range(4):
        player.roll(6)


@pytest.mark.long
def test_party_crasher_is_played_to_its_verdict(new_player):
    player = new_player(UPRIGHT_TABLET, "light")
    player.open_new_game("party-crasher", deployment="none")
    player.arrange({"type": "place", "to": {"infantry-4": [5, 5]}})
    player.tap("Map")
    for chapter in (combine_rides_and_fires, paneurope_overruns, godzilla_mauls_both):
        chapter(player)
    assert player.reads(".verdict-name") == "Godzilla victory"


def combine_rides_and_fires(player):
    assert "Arrives on turn 2" in player.reads("#sheet")
    tap_unplaced(player, "infantry-1")
    player.tap_more("Split off a squad")
    tap_unplaced(player, "heavy-tank-1")
    player.tap("Infantry 3 mounts Heavy 1")
    player.next_phase()
    with player.within(5):
        tap_unplaced(player, "heavy-tank-2", "superheavy-1")
        player.roll(6)
    assert "Leave S1 as a hulk" in player.chores


def paneurope_overruns(player):
    player.play_until("Turn 1 · Paneurope", "Move")
    tap_unplaced(player, "gev-1", "light-tank-1")
    player.tap("Overrun Light 1")
    player.roll(1)
    player.roll(3)
    assert "L1" in player.chores
    player.next_phase()
    tap_unplaced(player, "heavy-tank-4", "heavy-tank-1")
    player.roll(5)
    assert "Destroyed: Infantry 3" in player.reads(".told")


def godzilla_mauls_both(player):
    player.play_until("Turn 2 · Godzilla", "Fire")
    combine = ["heavy-tank-2", "heavy-tank-3", "missile-tank-1", "missile-tank-2"]
    paneurope = ["heavy-tank-4", "missile-tank-5", "missile-tank-6"]
    for number, unit in enumerate(paneurope + combine):
        tap_unplaced(player, unit)
        if not number:
            player.tap("3", ".strengths")
        player.roll(6)
