"""Tests the shared pages and play screen by touch, with a small game that has seats."""

import os
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browser.chromium import PHONE, TABLET
from tests.browser.inspection import LAYOUT_FAULTS, keep_pictures
from tests.conftest import KEY
from tests.race_setup import SeatedRace, race_app


@pytest.fixture
def race(data_dir):
    app, service = race_app(data_dir, SeatedRace())
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with closing(service):
        yield SimpleNamespace(port=server.port, key=KEY)
        server.shutdown()


def look(player, name):
    assert player.page.evaluate(LAYOUT_FAULTS, player.page.viewport_size["width"] != PHONE[0]) == [], name
    if folder := os.environ.get("KAIJU_SCREENSHOTS"):
        keep_pictures(player.page, folder, f"frame-{name}")


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=["1024", "390"])
@pytest.mark.long
def test_a_game_is_set_up_and_played_on_a_shared_tablet(race, new_player, size):
    player = new_player(size, server=race)
    look(player, "home")
    player.tap("Set up: The Race")
    player.touch(player.page.get_by_text("yes", exact=True))
    player.tap("More: Most dice in a throw")
    look(player, "set-up")
    for words in ("Start the game", "Take a seat", "Share this tablet", "I am Red", "Pick up a die"):
        player.tap(words)
    look(player, "dice")
    player.roll(3)
    expect(player.page.locator("h1")).to_have_text("Score 6")
    player.tap("Menu")
    player.tap("House rules")
    expect(player.page.get_by_label("Most dice in a throw", exact=True)).to_have_value("3")
    player.touch(player.page.get_by_text("no", exact=True))
    player.tap("Change the rules")
    expect(player.page.locator(".seating")).to_contain_text("Pass the tablet to Blue")
    look(player, "pass")
    player.tap("I am Blue")
    look(player, "request")
    player.tap("Agree")
    expect(player.page.locator(".told")).to_contain_text("A throw counts double: yes → no.")
    for name, path in (("home-with-a-game", "/"), ("library", "/library"), ("rules", "/rules/race")):
        player.page.goto(path)
        look(player, name)


@pytest.mark.long
def test_a_page_that_the_browser_keeps_for_back_holds_no_secret(race, new_player):
    player = new_player(TABLET, server=race)
    for words in ("Set up: The Race", "Start the game", "Take a seat", "Share this tablet", "I am Red"):
        player.tap(words)
    expect(player.page.locator(".screen")).to_have_attribute("aria-busy", "false")
    happen = "name => dispatchEvent(new PageTransitionEvent(name, {persisted: true}))"
    player.page.evaluate(happen, "pagehide")
    expect(player.page.locator("body")).to_be_empty()
    player.page.evaluate(happen, "pageshow")
    expect(player.page.locator("h1")).to_have_text("Score 0")
