"""Tests the screen for Megazilla's Scientist, which the tour reaches only by chance."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from assistant.engine.steps import Step
from assistant.games import GAMES
from assistant.session import GameService, SeatChange
from tests.browser.inspection import faults_of
from tests.random_game import RandomGame


@pytest.mark.long
def test_what_he_saw_fits_and_axe_finds_nothing_serious(new_player, own_server, tmp_path, monkeypatch):
    def scientist_first(_step, _name, items):
        return tuple(sorted(items, key=lambda item: (item != "scientist", item)))

    monkeypatch.setattr(Step, "shuffled", scientist_first)
    with closing(GameService(tmp_path, GAMES)) as service:
        random_game = RandomGame(service, "megazilla")
        games = (random_game.change()[2] for _ in range(500))
        next(game for game in games if game.seat == game.seats.awaited == "jdf" and game.state.look)
        for seat, token in random_game.tokens.items():
            service.change_seats(random_game.id, [SeatChange(action="leave", seat=seat)], token)
    player = new_player(server=own_server(tmp_path))
    player.page.goto(f"/games/{random_game.id}/seats")
    player.touch(player.page.locator("form:has([name=seat][value=jdf]) button").first)
    expect(player.page.locator("#action")).to_contain_text("The Scientist saw")
    assert faults_of(player, "scientist") == []
    player.tap("Cards")
    expect(player.page.locator("dialog[open]")).to_contain_text("The Scientist saw")
    assert faults_of(player, "scientist-in-the-cards") == []
