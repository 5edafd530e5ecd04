"""Tests the forecast, by touch."""

import re

import pytest

from tests.browser.chromium import SHORT_PHONE
from tests.browser.forecast_steps import ask, await_page, forecast_pages
from tests.browser.inspection import faults_of
from tests.games.ogre.forecast.matches import write_skirmish


@pytest.mark.long
def test_a_forecast_survives_a_reload_and_its_games_can_be_stepped_through(new_player):
    player = new_player()
    for _ in forecast_pages(player):
        player.page.reload()
    assert "2 games" in player.reads("main")
    player.tap("Open a game")
    await_page(player, "button:has-text('Step through it')")
    assert faults_of(player, "forecast-game") == []
    player.tap("Step through it")
    assert "Simulated game" in player.reads(".told")
    player.tap("Redo")
    assert "Simulated game" not in player.reads(".told")


@pytest.mark.long
def test_the_running_result_is_in_view_on_a_phone_and_keeps_still_as_it_sharpens(new_player):
    player = new_player(SHORT_PHONE)
    player.page.goto("/forecast?scenario=duel-redux")
    ask(player, 10_000)
    cells = "(cells) => cells.map((cell) => cell.getBoundingClientRect()).map(({ x, bottom }) => [x, bottom])"
    await_page(player, ".wins")
    early = player.page.locator(".wins .range").evaluate_all(cells)
    await_page(player, ".wins b:has-text('%')")
    assert player.page.locator(".wins .range").evaluate_all(cells) == early
    assert max(bottom for _, bottom in early) < SHORT_PHONE[1]
    assert faults_of(player, "forecast-so-far") == []
    player.tap("Cancel")
    await_page(player, ".warning:has-text('Stopped after')")


@pytest.mark.long
def test_a_fair_budget_goes_from_the_builder_and_back(new_player, own_server, tmp_path):
    write_skirmish(tmp_path)
    server = own_server(tmp_path)
    player = new_player(server=server)
    player.page.goto("/new/skirmish")
    player.tap("Less: Heavy tank")
    player.tap("Forecast this fight")
    assert "3 units for 18 points" in player.reads(".lineup")
    ask(player, 20, "Find a fair budget")
    await_page(player, ".fair")
    assert faults_of(player, "forecast-fair") == []
    budget = re.search(r"are at (\d+) points", player.reads(".fair"))[1]
    player.tap("Set up a game with this force")
    assert f"of {budget} points" in player.reads("#bill")
