"""Tests record sheets and added models through the API, and on the pages beside the play screen."""

import io

import pytest
from click.testing import CliRunner

from assistant.cli import main
from tests.conftest import KEY
from tests.games.ogre.report.stored_game import StoredGame
from tests.games.ogre.ui.test_report import page_of


@pytest.fixture
def api(app):
    api = app.test_client()
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    return api


def send(api, url, status=200, **command):
    revision = api.get(url).json["revision"]
    body = {"request_id": f"r{revision}-{status}", "revision": revision, "command": command}
    reply = api.post(f"{url}/commands", json=body)
    assert reply.status_code == status
    return reply.json.get("state")


def test_record_sheets_are_kept_undone_saved_and_imported(api, client):
    made = api.post("/api/games", json={"scenario": "record-sheets"})
    url, state = made.location, made.json["state"]
    assert (state["monsters"], state["units"], state["verdict"], state["tracking"]) == (
        [],
        [],
        None,
        "sheets",
    )
    send(api, url, type="add_models", kind="mark-5")
    send(api, url, type="add_models", kind="godzilla", side="monsters", count=1)
    send(api, url, type="take_hit", target="godzilla", strength=12)
    state = send(api, url, type="take_hit", target="mark-5-1/treads", strength=13)
    (monster,), (ogre,) = state["monsters"], state["units"]
    assert (monster["body"], monster["energy"], monster["move"], ogre["treads"]) == (48, 66, 5, 47)
    send(api, url, 422, type="add_models", kind="mothra")
    send(api, url, 422, type="take_hit", target="mark-5-1", strength=1)
    assert send(api, url, type="undo")["units"][0]["treads"] == 60
    save = client.get(f"/games/{made.json['id']}/export").data
    client.post("/import", data={"file": (io.BytesIO(save), "sheets.kaiju")})
    (copy,) = {f"/api/games/{game['id']}" for game in api.get("/api/games").json["games"]} - {url}
    assert send(api, copy, type="redo") == state


def test_openapi_has_the_commands(api):
    text = api.get("/api/openapi.json").text
    assert all(f'"{name}"' in text for name in ("add_models", "take_hit", "attack", "move_on", "track"))


def test_the_other_pages_show_added_monsters(client, service):
    game = StoredGame(service).do("add_models", kind="godzilla").do("next_turn")
    game.do("add_models", kind="umibozu", side="defenders").do("remove_models", models=["godzilla", "gev-1"])
    game.do("rename", labels={"godzilla-2": "<Rex>"}).do(
        "place", to={"godzilla-2": [9, 40], "umibozu": [9, 9]}
    )
    pages = [page_of(client, game), page_of(client, game, "?turn=2")]
    for address in ("/games/{}/put-back?since=0", "/games/{}/catch-up", "/forecast?game={}"):
        pages.append(client.get(address.format(game.id)).text)
    assert all("&lt;Rex&gt;" in page and "Umibozu" in page for page in pages)
    assert 'name="mind:defenders"' in pages[-1]
    form = {"revision": service.revision(game.id), "umibozu/body": "7"}
    assert client.post(f"/games/{game.id}/catch-up", data=form).status_code == 303
    assert game.state.monsters["umibozu"].body == 7


def test_blank_sheets_have_every_page(client, service):
    game = StoredGame(service, "record-sheets")
    assert "Battle report" in page_of(client, game)
    addresses = [f"/games/{game.id}/{page}" for page in ("put-back", "catch-up", "print")]
    addresses += [f"/forecast?game={game.id}", "/tables/record-sheets", "/new/record-sheets", "/library"]
    assert {address: client.get(address).status_code for address in addresses} == dict.fromkeys(
        addresses, 200
    )


def test_blank_sheets_are_no_battle_for_the_bots(client, data_dir):
    for address in ("/forecast", "/solo", "/print"):
        page = client.get(address).text
        assert ("open-table" in page, 'value="record-sheets"' in page) == (True, False)
    assert client.post("/solo/record-sheets", data={"side": "army"}).status_code == 422
    result = CliRunner().invoke(main, ["simulate", "record-sheets", "--data-dir", str(data_dir)])
    assert (result.exit_code, "no battle to play" in result.output) == (1, True)
