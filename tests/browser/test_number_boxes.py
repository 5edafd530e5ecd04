"""Tests number boxes by touch: a typed value is kept, and − and + step from it."""

from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.ogre_steps import open_sheet
from tests.browser.player import DOUBLE_TAP_SECONDS


def test_the_buttons_step_on_from_whatever_was_typed(new_player):
    page = new_player(PHONE).page
    page.goto("/monsters/new")
    for label, typed, taps, shown in (
        ("Range against a missile", "7,5", ["More"], "8"),
        ("Range against a missile", "7½", ["Less", "Less"], "6.5"),
        ("Range against a missile", "25.4 cm", ["More"], "10.5"),
        ("Stomp strength", "7,5", ["Less"], "7"),
        ("Stomp strength", "1,000", ["Less"], "999"),
    ):
        box = page.get_by_label(label, exact=True)
        box.fill(typed)
        for tap in taps:
            page.get_by_label(f"{tap}: {label}").tap()
        expect(box).to_have_value(shown)


def test_the_odds_follow_each_key_in_centimetres(new_player):
    page = new_player(PHONE).page
    page.goto("/unit/cm")
    page.goto("/odds/missile?friends=howitzer@3,gev@6&pick=friends:1")
    page.get_by_role("button", name="Nearby").tap()
    box = page.get_by_label("Distance from the aim point", exact=True)
    expect(box).to_have_value("15.24")
    box.fill("")
    expect(page.locator("#unread")).to_contain_text("Type a length")
    box.press_sequentially("12,7", delay=50)
    page.wait_for_url(lambda url: "friends=howitzer@3,gev@5" in url)
    expect(box).to_have_value("12,7")
    expect(box).to_be_focused()
    expect(page.locator("#unread")).to_be_hidden()


def test_a_dialog_keeps_what_was_typed_when_a_box_is_refused(player):
    page = player.page
    open_sheet(player)
    player.tap("Correct by hand")
    page.get_by_label("Body", exact=True).fill("7,5")
    page.get_by_label("Energy", exact=True).fill("1,000")
    player.tap("Save")
    expect(page.locator("dialog[open]")).to_contain_text("Body: 7,5 is not a whole number")
    page.get_by_label("More: Body").tap()
    expect(page.get_by_label("Body", exact=True)).to_have_value("8")
    # The message has moved the button, so `Player.touch` cannot tell that this would be a double tap.
    page.wait_for_timeout(1000 * DOUBLE_TAP_SECONDS)
    player.tap("Save")
    monster = player.game["state"]["monsters"][0]
    assert (monster["body"], monster["energy"]) == (8, 1000)
