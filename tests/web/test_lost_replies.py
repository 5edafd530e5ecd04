"""Tests that any request that changes something is applied once if it is resent, even after a restart."""

import io
import random
from contextlib import closing

import pytest

from assistant.games import GAMES
from assistant.games.ogre.ui.play import auto_steps
from assistant.session import GameService
from assistant.session.repeated_requests import RecentReplies
from assistant.storage import Journal, StorageFailure
from assistant.web import forms
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, joined_client
from tests.random_game import SCENARIOS
from tests.web.random_tapper import any_gesture
from tests.web.screen import Controls, Device

STEPS = 8


def sent(client, path, request_id="one", **fields):
    return client.post(path, data=fields, headers={forms.HEADER: request_id})


def full_disk(*_arguments):
    raise StorageFailure("not_saved", "The disk is full.")


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.long
def test_a_tap_that_is_sent_again_gets_the_same_screen(app, service, scenario, monkeypatch):
    rng = random.Random(1)
    monkeypatch.setattr("secrets.token_bytes", rng.randbytes)
    game = service.create(scenario)
    clients = {seat: joined_client(app) for seat in (game.seats.all if game.seats else [None])}
    for seat in filter(None, clients):
        clients[seat].post(f"/games/{game.id}/seats", data={"action": "take", "seat": seat})
    devices = {seat: Device(client, game.id) for seat, client in clients.items()}
    steps = 0
    for number in range(400):
        now = service.open(game.id)
        device = devices[now.seats and (now.seats.awaited or "jdf")]
        if device.revision != now.revision:
            device.send()
        gesture = any_gesture(device.html, rng)
        first = device.post(gesture, f"tap {number}").json
        if first["revision"] != device.revision:
            steps += 1
            assert device.post(gesture, f"tap {number}").json | {"was_behind": False} == first
            service.replies = RecentReplies()
            after_a_restart = device.post(gesture, f"tap {number}").json
            assert after_a_restart["revision"] == first["revision"]
            assert after_a_restart["draft"].get("pending") == first["draft"].get("pending")
        device.take(first)
        if steps == STEPS:
            break
    assert steps == STEPS


def test_the_tablet_still_plays_on_after_a_lost_reply(client, service, monkeypatch):
    monkeypatch.setattr(auto_steps, "SECONDS_PER_REQUEST", -1)
    device = Device.at_new_game(client, service, bots={"godzilla": "smart", "defenders": "smart"})
    play_on = next(gesture for gesture in device.controls.gestures if gesture.get("play_on"))
    first, again = (device.post(play_on, "one").json for _ in range(2))
    assert "data-carry-on" in again["html"]
    assert again["revision"] == first["revision"] == 1


def test_the_tablet_says_why_it_stops_when_the_disk_fills(client, service, monkeypatch):
    device = Device.at_new_game(client, service, bots={"godzilla": "smart", "defenders": "smart"})
    add_step = Journal.add_step
    monkeypatch.setattr(
        Journal,
        "add_step",
        lambda own, game, *rest: (full_disk if game.head > 1 else add_step)(own, game, *rest),
    )
    assert "The disk is full." in device.send(**next(g for g in device.controls.gestures if g.get("play_on")))
    assert device.revision == 1


def test_forms_are_done_once_across_a_restart(data_dir):
    """The second time, each device is new to the server, like one that never received its cookies."""
    answers, save = [], io.BytesIO()
    for _ in range(2):
        with closing(GameService(data_dir, GAMES)) as service:
            client = joined_client(create_app(service, AccessKey(data_dir, KEY)))
            tokyo = sent(client, "/games", "start", scenario="tokyo").json["location"]
            secret = sent(client, "/new/megazilla", "set up").json["location"]
            rockets = sent(client, "/new/rockets-and-rayguns", "rockets").json["location"]
            if not answers:
                service.export_game(tokyo.rpartition("/")[2], save)
            forms = [
                ("/new/tokyo", {"heavy-tank": 1}),
                ("/solo/tokyo", {"side": "defenders"}),
                ("/import", {"file": (io.BytesIO(save.getvalue()), "tokyo.kaiju")}),
                (f"{secret}/seats", {"action": "take", "seat": ["monster", "jdf"]}),
                (f"{secret}/seats", {"action": "show", "seat": "jdf"}),
                (f"{secret}/seats", {"action": "leave", "seat": "monster"}),
                (f"{rockets}/rules", {"rules.leader_bonus": "self_too"}),
                (f"{tokyo}/catch-up", {"revision": 0, "godzilla/body": 30}),
                (f"{tokyo}/rules", {"units.gev.attack": 3}),
                ("/house-rules/new", {"name": "Ours"}),
            ]
            places = [
                sent(client, path, str(n), **fields).json["location"]
                for n, (path, fields) in enumerate(forms)
            ]
            seat = service.open(
                secret.rpartition("/")[2], client.get_cookie("kaiju_seat", path=secret).value
            ).seat
            answers.append((places, seat, {game.id: game.revision for game in service.games()}))
    assert answers[0] == answers[1]
    assert (answers[0][1], len(answers[0][2])) == ("jdf", 6)


def test_a_device_that_replaced_the_key_and_heard_nothing_is_not_locked_out(app, client):
    key = app.extensions["kaiju_table"].key
    old = key.cookie
    sent(client, "/devices/key")
    new = key.text
    client.set_cookie(key.cookie_name, old)
    assert sent(client, "/devices/key", "another").status_code == 401
    assert sent(app.test_client(), "/devices/key").status_code == 401
    sent(client, "/devices/key")
    assert (client.get("/").status_code, key.text) == (200, new)


def test_a_form_that_was_not_taken_can_be_sent_again(client, service, monkeypatch):
    assert sent(client, "/games", scenario="nowhere").json == {}
    with monkeypatch.context() as disk:
        disk.setattr(Journal, "add_game", full_disk)
        assert sent(client, "/games", scenario="tokyo").json["message"] == "The disk is full."
    assert (
        "Oh, No" in Controls(client.get(sent(client, "/games", scenario="tokyo").json["location"]).text).text
    )
