from contextlib import closing

import pytest

from tests.conftest import KEY
from tests.race_setup import race_service


@pytest.fixture
def service(data_dir):
    with closing(race_service(data_dir)) as service:
        yield service


@pytest.fixture
def api(app):
    api = app.test_client()
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    return api


@pytest.fixture
def url(api):
    return api.post("/api/games", json={"scenario": "race"}).location


def post(api, url, kind="throw", **fields):
    body = {"request_id": "one", "revision": 0, "command": {"type": kind}, **fields}
    return api.post(f"{url}/commands", json=body)


def test_a_new_game_is_listed_and_can_be_fetched(api):
    made = api.post("/api/games", json={"scenario": "race", "name": "Friday", "setup": {"score": 2}})
    assert made.status_code == 201
    assert made.json == {
        "id": made.json["id"],
        "name": "Friday",
        "game": "race",
        "revision": 0,
        "can_undo": False,
        "can_redo": False,
        "state": {"score": 2},
        "log": [{"text": "The race begins.", "rule": None, "kind": "action", "step": 0}],
    }
    assert api.get(made.location).json == made.json
    assert api.get("/api/games").json == {
        "games": [{"id": made.json["id"], "name": "Friday", "game": "race"}]
    }


def test_a_command_is_applied_once(api, url):
    first, again = post(api, url, dice=[5]), post(api, url, dice=[5])
    assert (first.status_code, again.status_code) == (200, 200)
    assert first.json == again.json == api.get(url).json
    assert first.json["log"][-2] == {"text": "A go.", "rule": "T-1", "kind": "action", "step": 1}


def test_a_stale_command_gets_409_and_the_current_game(api, url):
    current = post(api, url, roll=True).json
    stale = post(api, url, request_id="two", dice=[1])
    assert (stale.status_code, stale.json["code"]) == (409, "stale")
    assert {key: stale.json[key] for key in current} == current


def test_a_question_lists_its_rolls(api, url):
    response = post(api, url, command={"type": "throw", "dice": 2}, dice=[3])
    assert (response.status_code, response.json["code"]) == (422, "needs_dice")
    assert response.json["rolls"] == [{"label": "die 2", "count": 1}]


def test_an_objection_names_its_rule_and_can_be_overridden(api, url):
    response = post(api, url, "cheat")
    assert (response.status_code, response.json["code"]) == (422, "objection")
    assert response.json["objections"] == [{"code": "cheating", "rule": "T-2", "message": "No cheating."}]
    assert post(api, url, "cheat", anyway=["cheating"]).json["state"] == {"score": 100}


@pytest.mark.parametrize(
    "fields",
    [
        {"dice": [None]},
        {"dice": [True]},
        {"dice": ["5"]},
        {"dice": [5.0]},
        {"dice": [1] * 10_001},
        {"revision": "0"},
        {"request_id": ""},
        {"roll": "yes"},
        {"command": "undo"},
        {"anyway": "all"},
        {"surprise": 1},
    ],
)
def test_a_wrong_field_is_named(api, url, fields):
    response = post(api, url, **fields)
    assert (response.status_code, response.json["code"]) == (422, "bad_request")
    assert response.json["message"].startswith(next(iter(fields)))


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        pytest.param(b"", 400, "bad_request", id="empty"),
        pytest.param(b"\xff{", 400, "bad_request", id="not text"),
        pytest.param(b'{"scenario": NaN}', 400, "bad_request", id="nan"),
        pytest.param(b'{"scenario": "\\ud800"}', 400, "bad_request", id="surrogate"),
        pytest.param(b"[" * 100_000 + b"]" * 100_000, 400, "bad_request", id="deep"),
        pytest.param(b"9" * 100_000, 400, "bad_request", id="long number"),
        pytest.param(b"[]", 422, "bad_request", id="not an object"),
        pytest.param(b" " * 2**21, 413, "too_large", id="large"),
    ],
)
def test_a_body_that_is_no_request_changes_nothing(api, url, body, status, code):
    for target in ("/api/games", f"{url}/commands"):
        response = api.post(target, data=body, content_type="application/json")
        assert (response.status_code, response.json["code"]) == (status, code)
    assert (len(api.get("/api/games").json["games"]), api.get(url).json["revision"]) == (1, 0)


def test_every_other_failure_has_a_code_too(api, url):
    responses = [
        api.get("/api/games/nothing"),
        api.post("/api/games/nothing/commands"),
        api.get("/api/nothing", headers={"Accept": "text/html"}),
        api.delete(url),
        api.post("/api/games", json={"scenario": "nothing"}),
    ]
    assert [(response.status_code, response.json["code"]) for response in responses] == [
        (404, "unknown_game"),
        (404, "unknown_game"),
        (404, "not_found"),
        (405, "wrong_method"),
        (422, "unknown_scenario"),
    ]


def test_a_step_that_cannot_be_saved_says_so(api, url, service):
    service.database._connection.execute("PRAGMA query_only = ON")
    response = post(api, url, dice=[1])
    assert (response.status_code, response.json["code"], api.get(url).json["revision"]) == (
        503,
        "not_saved",
        0,
    )
