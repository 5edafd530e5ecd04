"""A new game or a change of seats that is sent twice happens once."""

from contextlib import closing

import pytest

from assistant.games import GAMES
from assistant.session import GameService
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, joined_client
from tests.random_game import SCENARIOS

TAKE = {"action": "take", "seat": "monster", "request_id": "1"}


def seats_of_a_new_game(client):
    return f"{client.post('/api/games', json={'scenario': 'megazilla'}).location}/seats"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_new_game_is_made_once(client, service, scenario):
    body = {"scenario": scenario, "request_id": "a"}
    first, again = (client.post("/api/games", json=body) for _ in range(2))
    assert (again.status_code, again.location, again.json) == (201, first.location, first.json)
    assert client.post("/api/games", json=body | {"request_id": "b"}).location != first.location
    assert len(service.games()) == 2


def test_a_refused_game_does_not_use_up_its_id_and_a_deleted_one_is_not_made_again(client, service):
    body = {"scenario": "tokyo", "request_id": "a"}
    assert client.post("/api/games", json=body | {"setup": {"no": 1}}).status_code == 422
    service.delete(client.post("/api/games", json=body).json["id"])
    assert client.post("/api/games", json=body).json["code"] == "unknown_game"


def test_a_seat_is_taken_once_and_gives_the_same_token_after_a_restart(client, service, data_dir):
    seats = seats_of_a_new_game(client)
    first = client.post(seats, json=TAKE).json
    service.close()
    with closing(GameService(data_dir, GAMES)) as again:
        assert joined_client(create_app(again, AccessKey(data_dir, KEY))).post(seats, json=TAKE).json == first
    assert first["seat"] == "monster"


def test_an_id_that_is_used_for_something_else_gives_nobody_anothers_token(client):
    seats = seats_of_a_new_game(client)
    monster = client.post(seats, json=TAKE).json
    other = next(seat["id"] for seat in monster["seats"] if not seat["is_taken"])
    replies = [
        client.post(seats, json=TAKE | {"seat": other}),
        client.post(seats_of_a_new_game(client), json=TAKE),
    ]
    assert len({monster["token"], *(reply.json["token"] for reply in replies)}) == 3
    note = {"request_id": "1", "revision": 2, "command": {"type": "note", "text": "Hello."}}
    assert client.post(seats.replace("seats", "commands"), json=note).json["revision"] == 3


def test_a_wrong_pin_is_refused_and_counts_once(client):
    seats = seats_of_a_new_game(client)
    token = {"Kaiju-Seat": client.post(seats, json=TAKE).json["token"]}
    revision = client.post(seats, json={"action": "set_pin", "pin": "2076"}, headers=token).json["revision"]
    for _ in range(2):
        assert client.post(seats, json=TAKE | {"pin": "1111"}).json["code"] == "wrong_pin"
    taken = client.post(seats, json=TAKE | {"pin": "2076"}).json
    assert (taken["seat"], taken["revision"]) == ("monster", revision + 2)
