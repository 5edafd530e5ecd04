"""Tests the calculator, by touch alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE


def settle(player):
    player.page.locator(".calculator[aria-busy=false]").wait_for()


def tap(player, *words, inside="main"):
    for each in words:
        player.button(each, inside).first.tap()
        settle(player)


def test_one_attack_is_answered_as_it_is_tapped(new_player):
    player = new_player()
    player.tap("Ogre odds")
    tap(player, "Infantry", "in town", "Less: Squads")
    assert player.reads("#answer h2") == "1–2: 4 against defence 6"
    player.page.reload()
    assert player.reads("#answer h2") == "1–2: 4 against defence 6"


@pytest.mark.long
def test_a_volley_is_entered_on_a_phone_with_the_answer_in_view(new_player):
    player = new_player(PHONE)
    page = player.page
    page.goto("/odds/volley")
    tap(player, "Clear")
    for strength in (1, 4, 4, 6, 2):
        player.button(f"Add a gun of {strength}").tap()
    settle(player)
    tap(player, "More: Strength", "Fire it earlier")
    tap(player, "1", inside=".entries")
    tap(player, "Remove")
    page.get_by_label("Slide: Energy").tap(position={"x": 1, "y": 24})
    settle(player)
    page.get_by_label("Body", exact=True).fill("1")
    settle(player)
    page.keyboard.type("0")
    settle(player)
    tap(player, "never")
    assert page.url.endswith("/odds/volley?body=10&energy=0&guns=4,4,3,6&heal=never")
    assert player.reads(".share a") == page.url
    page.locator(".share").scroll_into_view_if_needed()
    expect(page.locator("#answer dd").first).to_have_text("21%")
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)

    tap(player, "Plan")
    page.wait_for_url("**/odds/plan?*")
    tap(player, "It missed")
    expect(page.locator(".entries button")).not_to_have_count(4)


@pytest.mark.long
def test_models_are_added_and_changed(new_player):
    player = new_player()
    page = player.page
    page.goto("/odds/breath?targets=")
    tap(player, "Add Infantry", "2", "Beyond")
    page.get_by_label("Standing").select_option(label="in woods")
    settle(player)
    page.get_by_label("Add another kind").select_option(label="Mark III")
    settle(player)
    page.get_by_label("Part", exact=True).select_option(label="treads")
    settle(player)
    assert "targets=infantry:2:woods:far,mark-3/treads&" in page.url

    page.goto("/odds/missile")
    tap(player, "Add GEV", "Less: Distance from the aim point", "Add Infantry", "1")
    assert page.url.endswith("?friends=gev@5,infantry@6")


def test_a_tap_made_out_of_reach_of_the_laptop_is_answered_later(new_player):
    player = new_player()
    player.page.goto("/odds")
    player.page.context.set_offline(True)
    player.button("More: Attack strength").tap()
    expect(player.page.locator("#offline")).to_be_visible()
    player.page.context.set_offline(False)
    expect(player.page.locator("#answer h2")).to_contain_text("5 against Godzilla")
    player.faults[:] = [fault for fault in player.faults if "INTERNET_DISCONNECTED" not in fault]
