"""Tests restoring the database when damage is found in the middle of a game."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.session import GameService
from tests.browser.inspection import faults_of
from tests.random_game import RandomGame


@pytest.mark.long
def test_one_device_restores_the_backup_and_the_other_plays_on(new_player, own_server, tmp_path):
    with closing(GameService(tmp_path, GAMES)) as service:
        random_game = RandomGame(service, "tokyo")
        random_game.send({"type": "note", "text": "Fine. " * 330})
        service.backups.back_up()
        random_game.send({"type": "note", "text": "After the backup."})
    server = own_server(tmp_path)
    playing, restoring = new_player(server=server), new_player(server=server)
    playing.page.goto(f"/games/{random_game.id}")
    with service.database.path.open("r+b") as file:
        damaged = file.read().replace(b"Fine", b"Fire")
        file.seek(0)
        file.write(damaged)
    playing.button("Undo").first.tap()
    expect(playing.page.locator(".last .notice", has_text="damaged")).to_be_visible()

    restoring.page.reload()
    assert faults_of(restoring, "damaged") == []
    restoring.tap("Restore the backup")
    expect(restoring.page.get_by_text("Every step that the damaged file held is there")).to_be_visible()
    assert faults_of(restoring, "restored") == []

    expect(playing.button("Redo").first).to_be_enabled()
    playing.faults[:] = [fault for fault in playing.faults if "status of 503" not in fault]
