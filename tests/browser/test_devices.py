"""Tests two devices, a double tap and an unreliable connection. `benchmarks.outages` tests more."""

import json
import re
import sys
from contextlib import ExitStack, closing

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.faulty_relay import Relay
from tests.cli.idle_connections import asleep

DEFENDERS_FIRE = {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"}
IN_RANGE = {"type": "place", "to": {"godzilla": [24, 14]}}


def test_a_second_device_shows_the_same_game_live_while_ten_others_sleep(player, new_player, server):
    other = new_player((390, 844))
    other.page.goto(f"/games/{player.game_id}")
    with ExitStack() as sleepers:
        for _ in range(10):
            sleepers.enter_context(asleep(server, player.game_id))
        player.next_phase()
        expect(other.page.locator("#turn .phase")).to_have_text("Fire")
        other.tap("Undo")
        expect(player.page.locator("#turn .phase")).to_have_text("Move")


def test_a_half_built_attack_survives_another_devices_heal(player):
    player.arrange(DEFENDERS_FIRE, IN_RANGE, {"type": "correct_monster", "monster": "godzilla", "body": 50})
    player.tap_map("heavy-tank-1")
    player.arrange({"type": "heal", "monster": "godzilla"})
    assert "56 body" in player.reads(".outcomes")


def test_a_double_tap_is_one_step(player):
    player.page.locator(".next").evaluate("(button) => { button.click(); button.click(); }")
    player.settle()
    assert player.game["revision"] == 1


def says(player, word, notice=""):
    expect(player.page.locator("#link")).to_have_text(word, timeout=30_000)
    expect(player.page.locator(".last .notice")).to_contain_text(notice)


def face(player, total):
    return player.page.locator(".faces").first.get_by_role("button", name=re.compile(rf"^{total}\b"))


@pytest.mark.long
def test_a_half_built_attack_outlasts_every_kind_of_trouble(new_player, own_server, data_dir):
    server = own_server(data_dir)
    with closing(Relay(server)) as relay:
        player = new_player(server=relay)
        start_through_a_lost_reply(player, relay)
        player.arrange(DEFENDERS_FIRE, IN_RANGE)
        player.tap_map("heavy-tank-1")
        be_cut_off_and_shut_out(player, server, data_dir)
        if sys.platform == "linux":
            fill_the_disk(player, server)
        player.roll(5)
        says(player, "Saved")
        assert player.vitals == (56, 62)
        player.tap("Undo")
        be_discarded_with_a_tap_on_its_way(player, relay)
        restart_in_an_overrun(player, relay, server, lambda: own_server(data_dir, server.port))
        player.page.goto("about:blank")
    assert [fault for fault in player.faults if "Failed to load resource" not in fault] == []
    player.faults.clear()


def start_through_a_lost_reply(player, relay):
    relay.lose_the_next_reply(goes_dark=True)
    player.button("Play: Oh, No, There Goes Tokyo").tap()
    expect(player.page.locator(".sending")).to_contain_text("No connection", timeout=30_000)
    player.button("Play: Oh, No, There Goes Tokyo").tap()
    relay.is_dark = False
    relay.hang_up()
    player.settle()
    assert [game["id"] for game in json.loads(relay.ask("/api/games")[1])["games"]] == [player.game_id]


def be_cut_off_and_shut_out(player, server, data_dir):
    player.page.context.set_offline(True)
    says(player, "No connection")
    player.roll(6)
    says(player, "No connection", "not taken")
    player.page.context.set_offline(False)
    server.ask(f"/games/{player.game_id}/delete", {})
    says(player, "Game deleted", "restored")
    server.ask(f"/games/{player.game_id}/restore", {})
    says(player, "Saved")
    expect(player.page.locator(".last .notice")).to_be_empty()
    server.ask("/devices/key", {})
    server.key = (data_dir / "table-key.txt").read_text().strip()
    says(player, "Not joined", "key has been changed")
    player.tap("Join again")
    player.page.locator("[name=key]").fill(server.key)
    player.tap("Join")
    assert player.vitals == (60, 60)


def fill_the_disk(player, server):
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    player.roll(5)
    says(player, "Not saved", "nothing has changed: the disk is full")
    assert (player.vitals, player.game["revision"]) == ((60, 60), 2)
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


def be_discarded_with_a_tap_on_its_way(player, relay):
    """Discards the tab while a tap is in flight, and checks that the entered dice survive too."""
    player.tap("All in range")
    player.tap("Roll separately")
    relay.lose_the_next_reply()
    face(player, 5).tap()
    assert relay.has_lost.wait(30)
    player.page.reload()
    player.settle()
    player.tap("Stop here")
    assert player.vitals == (56, 62)


def restart_in_an_overrun(player, relay, server, start_again):
    his_move = {"type": "correct_turn", "turn": 3, "side": "godzilla", "phase": "move"}
    player.arrange(his_move, {"type": "place", "to": {"godzilla": [10, 30], "heavy-tank-1": [10, 27]}})
    player.drag("godzilla", (10, 27))
    assert player.reads("#action h2") == "Overrun, round 1: Heavy 1 fires"
    before = player.game["revision"]
    relay.lose_the_next_reply(goes_dark=True)
    face(player, 1).tap()
    assert relay.has_lost.wait(30)
    server.process.kill()
    server.process.wait()
    relay.is_dark = False
    says(player, "No connection", "will count, once")
    face(player, 1).tap()
    start_again()
    says(player, "Saved")
    player.settle()
    assert player.game["revision"] == before + 1
    assert player.reads("#action h2").startswith("Overrun, round 1: Godzilla")
    player.roll(6)
    assert player.game["state"]["overrun"] is None
