"""Tests Tokyo on the map, by touch alone, from the home page to a verdict."""

import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_tokyo_is_played_on_the_map(new_player):
    player = new_player()
    assert player.page.evaluate("isSecureContext") is False
    with player.within(2):
        player.tap("Play: Oh, No, There Goes Tokyo")
    for chapter in (wade_in, missile, close_in, breathe_twice, volleys, overrun, reactor, kill):
        chapter(player)
    assert player.game["state"]["ending"] == "killed"
    assert player.taps + player.drags <= 100


def stride(player, to):
    with player.within(1):
        player.drag("godzilla", to)


def wade_in(player):
    with player.dragging("godzilla", (24, 41.5)):
        expect(player.page.locator(".reading")).to_contain_text("6″ of 6″")
    assert player.place_of("godzilla") == pytest.approx((24, 42), abs=0.1)
    for y in (36, 30):
        player.next_phase(5)
        stride(player, (24, y))
    player.next_phase(3)
    assert player.reads("#turn h1") == "Turn 3 · Defenders Fire"


def missile(player):
    player.tap("Launch Cruise missile 1")
    player.drag((24, 30), (28.5, 30))
    assert "Godzilla" in player.reads(".victims")
    assert "8 dice" not in player.reads(".victims")
    player.tap_map("godzilla")
    assert "8 dice" in player.reads(".victims")
    player.tap("Launch")
    player.tap("4 energy")
    player.roll(3)
    player.tap("Enter 1 roll")
    player.roll(20)
    player.roll(25)
    assert player.vitals == (40, 60 - 4 + 25)
    assert "Lay Godzilla down" in player.chores
    assert "crater · 10 turns" in player.page.locator("#pieces").text_content()
    with player.within(1):
        player.tap("Heal to 60")
    assert player.vitals == (60, 61)
    player.next_phase(2)
    assert "Stand Godzilla up" in player.chores
    assert "crater · 9 turns" in player.page.locator("#pieces").text_content()


def close_in(player):
    with player.dragging("godzilla", (24, 27)):
        player.page.locator(".reading").filter(has_text="crater").wait_for()
        assert player.reads(".reading") == "4″ of 4″ 1″ crater ×2 + 2″ clear"
    player.next_phase(5)
    stride(player, (24, 21))
    player.next_phase(2)
    player.tap_map("heavy-tank-1", "heavy-tank-2")
    with player.within(1):
        player.drag("heavy-tank-1", (23.25, 14))
    assert player.place_of("heavy-tank-2") == pytest.approx((26.25, 14), abs=0.1)
    player.next_phase(2)
    assert "In range, but did not fire: HW2" in player.reads(".told")
    player.next_phase()


def breathe_twice(player):
    stride(player, (24, 16.2))
    player.next_phase()
    with player.within(3):
        player.tap_map("heavy-tank-1")
        player.tap("6", ".strengths")
        player.roll(1)
    with player.within(1):
        player.roll(6)
    assert player.vitals == (60, 61 - 12)
    assert "Remove H1" in player.chores
    player.next_phase(2)


def volleys(player):
    with player.within(2):
        player.tap_map("heavy-tank-2")
        assert "56 body" in player.reads(".outcomes")
        player.roll(5)
    with player.within(1):
        player.tap("Heal to 60")
    with player.within(2):
        player.tap("All in range")
        assert player.reads(".odds") == "12 strength 1–1 33%"
        player.roll(6)
    assert player.vitals == (48, 49 + 2 - 4 + 6)
    with player.within(1):
        player.tap("Undo")
    assert player.vitals == (60, 47)
    player.tap("Redo")
    player.tap("Heal to 60")
    player.next_phase(2)


def overrun(player):
    stride(player, (27, 13.2))
    assert player.reads("#action h2") == "Overrun, round 1: Heavy 2 fires"
    for face in (5, 1, 2, 6):
        with player.within(1):
            player.roll(face)
    assert player.vitals == (56, 43)
    assert "Remove H2" in player.chores
    player.tap("Go on")
    player.next_phase(5)


def reactor(player):
    stride(player, (25.4, 9.2))
    player.tap("Stomp the reactor ×2")
    assert "Reactor 44" in player.reads(".objectives")
    assert player.vitals == (56, 43 + 16)
    player.next_phase(3)


def kill(player):
    for body in (30, 4):
        player.tap("All in range")
        player.roll(4)
        assert player.vitals[0] == body
        player.next_phase(5)
    with player.within(2):
        player.tap("All in range")
        assert "kills him" in player.reads(".outcomes")
        player.roll(4)
    assert player.reads(".verdict-name") == "Overwhelming defence victory"
    assert "44 of 60 SP" in player.reads("#action")
    assert "72 of 72 blocks" in player.reads("#action")
