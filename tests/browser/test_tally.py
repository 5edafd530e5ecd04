"""Tests the Tally view by touch: its pace, a whole game of Tokyo, and changing views in mid-game."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SHORT_PHONE, WIDE_TABLET
from tests.browser.tally_steps import aim, before_reference_turn, breathe, card, count, hits, reference_turn


def in_view(player, selector):
    """Whether an element lies wholly on the screen, with nothing over its middle."""
    return player.page.locator(selector).first.evaluate(
        """(element) => {
          const { left, top, right, bottom } = element.getBoundingClientRect();
          const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
          const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
          return isInside && element.contains(over);
        }"""
    )


def change_view(player, view):
    if not player.page.locator("#turn .ways").is_visible():
        player.tap("Menu")
    player.tap(view)
    expect(player.page.locator("#turn")).to_have_attribute("data-view", view.lower())


@pytest.mark.long
def test_the_reference_turn_keeps_to_its_budget(new_player):
    player = new_player(WIDE_TABLET)
    before_reference_turn(player)
    with player.within(22):
        reference_turn(player)


def test_a_count_the_menu_and_typing_show_with_no_reply_from_the_server(new_player):
    player = new_player(WIDE_TABLET)
    player.open_new_game("tokyo", tracking="tally")
    page, held = player.page, []
    page.route("**/screen", lambda route: held.append(route))
    page.get_by_role("button", name="Menu").tap()
    expect(page.get_by_role("link", name="Scoreboard")).to_be_visible()
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Type a total").tap()
    page.keyboard.type("26")
    expect(page.locator("#number-pad output")).to_have_text("26")
    page.keyboard.press("Escape")
    assert held == []
    for number in "23":
        card(player, "gev").get_by_role("button", name=number, exact=True).tap()
    expect(card(player, "gev").locator(".numbers [aria-pressed=true]")).to_have_text("3")
    page.unroute("**/screen")
    player.settle()
    assert player.reads(".odds .strength") == "6"


def test_a_die_tapped_before_the_preview_comes_is_for_the_new_selection(new_player):
    player = new_player(WIDE_TABLET)
    player.open_new_game("tokyo", tracking="tally")
    count(player, heavy_tank=1)
    page, held = player.page, []
    page.route("**/screen", lambda route: held.append(route))
    card(player, "howitzer").get_by_role("button", name="2", exact=True).tap()
    page.locator(".faces").get_by_role("button", name="5").tap()
    page.unroute("**/screen")
    expect(page.locator(".vitals .body b")).to_have_text("44")


@pytest.mark.long
@pytest.mark.parametrize(("size", "theme"), [(WIDE_TABLET, "dark"), (SHORT_PHONE, "light")])
def test_tokyo_is_played_to_its_verdict(new_player, size, theme):
    player = new_player(size, theme)
    player.page.context.clear_cookies(name="kaiju_tracking")
    player.page.reload()
    player.tap("Play: Oh, No, There Goes Tokyo")
    player.tap("Count the armies")
    assert player.page.evaluate("isSecureContext") is False
    for chapter in (long_range, missile, close_in, other_views, town_and_reactor, last_volley):
        chapter(player)
    assert player.reads(".verdict-name") == player.game["state"]["verdict"]["name"]
    assert in_view(player, ".verdict-name")


def long_range(player):
    player.next_phase(2)
    with player.within(2):
        count(player, howitzer=1)
        assert all(in_view(player, part) for part in (".odds", ".faces", ".vitals .body", ".objectives"))
        player.roll(5)
    with player.within(1):
        player.tap("Heal to 60")
    player.next_phase()
    with player.within(2):
        player.tap("Same as last turn")
        player.roll(2)
    assert (player.reads("#turn h1"), player.vitals) == ("Turn 3 · Defenders Fire", (60, 57))


def missile(player):
    player.tap("Launch: Cruise missile")
    player.tap("Launch", "#action")
    player.roll(4)
    player.tap("3", ".rings")
    count(player, light_gev=1)
    player.tap("Enter")
    player.roll(24)
    player.roll(30)
    assert player.vitals == (36, 86)
    player.tap("Heal to 60")


def close_in(player):
    with player.within(4):
        aim(player, "heavy-tank")
        player.tap("Overrun")
        player.roll(5)
        player.roll(6)
    assert "Remove a heavy tank." in player.reads(".told")
    with player.within(3):
        breathe(player, "gev", 4)
        assert all(in_view(player, part) for part in (".strengths", ".faces", "#action-title"))
        player.roll(4)
    with player.within(1):
        player.roll(6)
    with player.within(5):
        count(player, heavy_tank=3, infantry=5)
        player.tap("Roll separately")
        hits(player, heavy_tank=1, infantry=2)
    assert player.vitals == (50, 58)


def other_views(player):
    change_view(player, "Sheets")
    player.touch(player.page.locator("#sheets [data-act*=take_hit]").get_by_text("12", exact=True))
    change_view(player, "Map")
    player.tap("Put them where they last stood")
    assert player.page.locator("#pieces [data-piece^=gev-]").count() == 3
    change_view(player, "Tally")
    assert player.vitals == (38, 64)


def town_and_reactor(player):
    aim(player, "block")
    player.tap("3", ".stomps")
    for die in (3, 1, 6):
        player.roll(die)
    aim(player, "reactor")
    player.tap("Stomp")
    assert player.reads(".objectives") == "Reactor 44 Town 97% Force 90% Score 33–0"


def last_volley(player):
    player.tap("Type a total")
    for key in ("4", "0", "OK"):
        player.tap(key)
    assert player.reads(".outcomes") == "A hit kills him."
    player.roll(4)
