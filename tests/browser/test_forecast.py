"""Tests the forecast, by touch."""

import re

import pytest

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
