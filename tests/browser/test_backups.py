"""Tests restoring a backup, moving everything to another computer and deleting for good, on a phone."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from assistant.games import GAMES
from assistant.session import GameService
from tests.browser.chromium import PHONE
from tests.browser.inspection import faults_of
from tests.random_game import RandomGame
from tests.storage.test_backups import FORCE, put


@pytest.mark.long
def test_a_player_goes_back_deletes_for_good_and_brings_the_game_in_again(new_player, own_server, tmp_path):
    with closing(GameService(tmp_path / "data", GAMES)) as service:
        random_games = [RandomGame(service, scenario) for scenario in ("megazilla", "king-of-tokyo")]
        for tanks in (1, 2):
            put(service, "forces/hammer.toml", FORCE.format(tanks))
            for random_game in random_games:
                random_game.play(5)
            service.backups.back_up()
    player = new_player(PHONE, server=own_server(service.data_dir))
    page = player.page
    player.tap("Backups")
    assert faults_of(player, "backups") == []
    player.touch(page.locator(".moments a").last)
    assert faults_of(player, "going-back") == []
    for box in page.locator(".going-back input:enabled").all():
        box.check()
    player.tap("Go back")
    expect(page.get_by_text("You have gone back")).to_be_visible()
    assert (service.data_dir / "forces/hammer.toml").read_text() == FORCE.format(1)
    with page.expect_download() as download:
        player.button("Download the rest").tap()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    player.tap("Kaiju Table")
    player.touch(page.get_by_label("Rename, export or delete King of Tokyo"))
    player.tap("Delete")
    player.touch(page.get_by_text("Deleted games (1)"))
    assert faults_of(player, "deleted-games") == []
    player.tap("Delete for good")
    assert faults_of(player, "delete-for-good") == []
    player.tap("Delete for good")
    expect(page.get_by_text("Deleted games")).to_have_count(0)

    page.locator("form[data-whole-limit]").evaluate("(form) => { form.dataset.wholeLimit = 100; }")
    page.get_by_label("Import a save file").set_input_files(file)
    expect(page.get_by_text("1 game and 0 library files have been brought in")).to_be_visible()
    player.settle()  # The notice can show before the script that sends a chosen file has loaded.
    page.get_by_label("Bring a file in").set_input_files(file)
    expect(page.get_by_text("Everything in that file was here already")).to_be_visible()
