import re

import pytest
from werkzeug.exceptions import TooManyRequests

from assistant.web import rate_limit
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, every_route

BROWSER = {"Accept": "text/html,*/*;q=0.8"}


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def test_only_the_join_page_and_static_files_answer_without_the_key(app, service):
    """Tries every route with a real game's id and every method, both as a program and as a browser."""
    game, answering = service.create("tokyo"), set()
    for rule in every_route(app):
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule).replace("<game_id>", game.id)
        path = re.sub("<.*?>", "1", path.replace("<path:filename>", "base.css"))
        assert rule.map.bind("").test(path, min(rule.methods - {"OPTIONS"})), path
        for method in ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"):
            for headers in ({}, BROWSER) if method in ("GET", "POST") else ({},):
                with app.test_client().open(path, method=method, headers=headers) as response:
                    if response.status_code != 401 and not (response.location or "").startswith("/join"):
                        answering.add(rule.endpoint)
    assert answering == {"static", "access.join"}
    assert [(each.id, each.revision) for each in service.games()] == [(game.id, 0)]


def test_a_script_is_told_that_the_key_is_missing(app):
    for response in (
        app.test_client().get("/games/x/revision"),
        app.test_client().get("/api/games", headers=BROWSER),
    ):
        assert (response.status_code, response.json["code"]) == (401, "unauthorized")
        assert response.headers["WWW-Authenticate"] == "Bearer"


def test_a_browser_joins_and_goes_where_it_was_heading(app):
    browser = app.test_client()
    assert (
        'name="next" value="/devices"' in browser.get("/devices", headers=BROWSER, follow_redirects=True).text
    )
    joined = browser.post("/join", data={"key": f" {KEY.upper()} ", "next": "/devices"})
    assert joined.location == "/devices"
    assert all(part in joined.headers["Set-Cookie"] for part in ("HttpOnly", "SameSite=Lax", "Max-Age"))
    assert KEY not in joined.headers["Set-Cookie"]
    assert browser.get("/devices").status_code == 200


def test_a_shared_question_outlasts_joining(app):
    browser, link = app.test_client(), "/odds/breath?energy=12&targets=mark-3/main,infantry:3"
    asked = browser.get(link, headers=BROWSER, follow_redirects=True)
    assert f'name="next" value="{link.replace("&", "&amp;")}"' in asked.text
    assert browser.post("/join", data={"key": KEY, "next": link}).location == link


@pytest.mark.parametrize("elsewhere", ["//other.test", "http://other.test", "/\\other.test", "/a\nb"])
def test_joining_never_leads_off_the_site(app, elsewhere):
    assert app.test_client().get("/join", query_string={"key": KEY, "next": elsewhere}).location == "/"


def test_a_wrong_key_lets_nobody_in(app):
    browser = app.test_client()
    response = browser.post("/join", data={"key": "ゴジラ"})
    assert (response.status_code, "not the table key" in response.text) == (401, True)
    assert browser.get("/api/games").status_code == 401
    assert browser.get("/api/games", headers=bearer("")).status_code == 401


@pytest.mark.parametrize("origin", [None, "null", "http://other.test", "http://localhost:81"])
def test_a_change_by_cookie_needs_our_own_origin(client, origin):
    del client.environ_base["HTTP_ORIGIN"]
    response = client.post("/devices/key", headers={"Origin": origin} if origin else {})
    assert (response.status_code, response.json["code"]) == (403, "wrong_origin")
    assert KEY in client.get("/devices").text


def test_repeated_wrong_keys_get_429_and_joined_devices_play_on(app, client):
    def guess(key, address):
        return app.test_client().get("/api/games", headers=bearer(key), environ_base={"REMOTE_ADDR": address})

    for address in ("192.0.2.7", "127.0.0.1"):
        assert [guess("wrong", address).status_code for _ in range(12)] == [401] * 10 + [429] * 2
    refused = guess(KEY, "192.0.2.7")
    assert (refused.json["code"], int(refused.headers["Retry-After"]) <= 60) == ("too_many_keys", True)
    assert "Too many wrong keys" in app.test_client().post("/join", data={"key": "wrong"}).text
    assert guess(KEY, "192.0.2.8").status_code == 200
    assert guess(KEY, "127.0.0.1").status_code == 200
    assert client.get("/api/games").status_code == 200


def test_wrong_keys_are_forgiven_after_a_minute():
    now = 0.0
    limit = rate_limit.RateLimiter(lambda: now)
    for _ in range(rate_limit.ALLOWED):
        limit.count("tablet", is_right=False)
    now = 59.0
    with pytest.raises(TooManyRequests, match="in 1 s"):
        limit.count("tablet", is_right=True)
    now = 60.0
    limit.count("tablet", is_right=True)


def test_replacing_the_key_shuts_out_every_other_device(app, client, data_dir):
    other = app.test_client()
    other.get(f"/join?key={KEY}")
    page = client.post("/devices/key", follow_redirects=True)
    assert AccessKey(data_dir).text in page.text
    assert other.get("/api/games").status_code == 401
    assert other.get("/api/games", headers=bearer(KEY)).status_code == 401
    assert other.get("/api/games", headers=bearer(AccessKey(data_dir).text)).status_code == 200


def test_the_key_and_joined_devices_survive_a_restart(service, data_dir):
    key = AccessKey(data_dir)
    assert re.fullmatch("[a-z]{8}", key.text)
    assert AccessKey(data_dir, "chosen").text == "chosen"
    assert AccessKey(data_dir).text == key.text
    browser = create_app(service, AccessKey(data_dir)).test_client()
    browser.set_cookie(key.cookie_name, key.cookie)
    assert browser.get("/api/games").status_code == 200


@pytest.mark.parametrize("path", ["/", "/join", "/nowhere", "/api/games", "/static/home.js"])
def test_every_response_has_the_content_security_policy(app, client, path):
    for browser in (client, app.test_client()):
        with browser.get(path, headers=BROWSER) as response:
            assert response.headers["Content-Security-Policy"] == "default-src 'self'"
