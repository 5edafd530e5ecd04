"""Plays by kind and count through the HTTP API."""

import pytest

from tests.conftest import KEY

FORCE = {"heavy-tank": 3, "infantry": 5}
FIRE = {"type": "fire", "kinds": FORCE, "target": "godzilla"}


@pytest.fixture
def post(app):
    """Starts Tokyo in Tally, and gives a function that posts to that game at its present revision."""
    api = app.test_client()
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    url = api.post("/api/games", json={"scenario": "tokyo", "setup": {"tracking": "tally"}}).location

    def post(what, **fields):
        revision = api.get(url).json["revision"]
        return api.post(f"{url}/{what}", json={"request_id": f"r{revision}", "revision": revision, **fields})

    return post


def defenders_fire(then=None):
    return {"type": "move_on", "side": "defenders", "phase": "fire", "then": then}


def test_one_undo_takes_back_the_move_on_the_regrouping_and_the_action(post):
    before = post("commands", command={"type": "track", "way": "map"}).json["state"]
    command = defenders_fire(FIRE) | {"in_tally": True, "groups": {"infantry-1": [1]}}
    after = post("commands", command=command, dice=[5]).json["state"]
    assert (after["phase"], after["monsters"][0]["body"]) == ("fire", 43)
    assert post("commands", command={"type": "undo"}).json["state"] == before


def test_hits_are_stored_and_logged_without_dice(post):
    command = FIRE | {"one_by_one": True, "hits": {"heavy-tank": 1}}
    game = post("commands", command=defenders_fire(command)).json
    assert game["state"]["monsters"][0]["body"] == 56
    assert "3 heavy tanks fire separately at Godzilla: 1 hit." in [line["text"] for line in game["log"]]


@pytest.mark.parametrize(
    ("fields", "status", "code"),
    [
        ({}, 422, "needs_dice"),
        ({"kinds": {"infantry": 25}}, 422, "not_ready"),
        ({"kinds": {"tanks": 1}}, 422, "unknown_id"),
        ({"one_by_one": True, "hits": {"infantry": 6}}, 422, "bad_number"),
        ({"one_by_one": True, "hits": {}, "near": ["gev-1"]}, 422, "order_matters"),
        ({"firers": ["gev-1"]}, 422, "bad_command"),
        ({"kinds": None}, 422, "bad_command"),
    ],
)
def test_what_cannot_be_done_is_refused(post, fields, status, code):
    post("commands", command=defenders_fire())
    reply = post("commands", command=FIRE | fields)
    assert (reply.status_code, reply.json["code"]) == (status, code)
