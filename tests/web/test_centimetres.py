"""Tests a device that shows centimetres."""

import io
import json
import random
import re
from zipfile import ZipFile

import pytest

from assistant.engine.text import in_unit, mark_lengths
from tests.games.ogre.ui.test_calculator import text_at
from tests.web.random_tapper import any_gesture
from tests.web.screen import Controls, Device


@pytest.mark.parametrize(
    ("text", "metric"),
    [
        ("7.5″ of 10″", "19.1 cm of 25.4 cm"),
        ("in the 3–4″ band", "in the 7.6–10.2 cm band"),
        ("4/4″ D3, odds 2-1", "4/10.2 cm D3, odds 2-1"),
        ("a lone ″", "a lone ″"),
    ],
)
def test_lengths_in_a_text_are_rewritten(text, metric):
    assert in_unit(mark_lengths(text), "cm").replace("\N{NO-BREAK SPACE}", " ") == metric
    assert in_unit(mark_lengths(text), "in") == text


def test_the_choice_holds_on_every_page_of_one_device(client, service):
    device = Device.at_new_game(client, service)
    assert client.get(f"/unit/cm?game={device.game_id}").location == f"/games/{device.game_id}"
    for path in (f"/games/{device.game_id}", "/rules", "/odds", f"/games/{device.game_id}/put-back"):
        assert "″" not in Controls(client.get(path).text).text, path
    assert "4 at 10.2 cm" in device.send(set={"view": "tally"})
    sketch = client.post(f"/games/{device.game_id}/path", json={"to": {"light-tank-1": [1, 3]}}).json
    assert "″" not in sketch["words"] + "".join(sketch["notes"])
    assert client.get("/unit/in?game=//elsewhere").location == "/"
    assert "4 at 4″" in device.send()


def inches_shown(html):
    return re.findall(r"[^<>]{0,80}(?:″|\\u2033)[^<>]{0,20}", html)


@pytest.mark.parametrize(
    ("scenario", "setup"),
    [
        ("tokyo", {}),
        ("tokyo-ogre", {"deployment": "none"}),
        ("party-crasher", {}),
        ("duel-redux", {"bots": {"ogre": "smart", "godzilla": "dumb"}}),
    ],
)
@pytest.mark.long
def test_a_game_played_at_random_in_centimetres_shows_no_inches(
    client, service, monkeypatch, scenario, setup
):
    monkeypatch.setattr("secrets.token_bytes", random.Random(scenario).randbytes)
    client.get("/unit/cm")
    device, rng = Device.at_new_game(client, service, scenario, **setup), random.Random(scenario)
    shown = inches_shown(client.get(f"/new/{scenario}").text)
    for _ in range(120):
        device.send(**any_gesture(device.html, rng))
        shown += inches_shown(device.html)
    for dialog in ("log", "briefing", "verdict"):
        device.send(set={"dialog": dialog})
        shown += inches_shown(device.html)
    for page in ("", "/put-back", "/catch-up"):
        shown += inches_shown(client.get(f"/games/{device.game_id}{page}").text)
    assert device.revision > 5
    assert set(shown) == set()


@pytest.mark.parametrize(
    "tab", ["attack", "volley", "plan", "breath", "missile?friends=gev@6", "overrun", "ogre"]
)
def test_the_calculator_shows_no_inches_in_centimetres(client, tab):
    client.get("/unit/cm")
    assert inches_shown(text_at(client, f"/odds/{tab}")) == []


def test_the_advice_and_a_dragged_path_show_no_inches_in_centimetres(mover, client):
    client.get("/unit/cm")
    path = client.post(f"/games/{mover.game_id}/path", json={"to": {"heavy-tank-1": [26, 40]}}).json
    assert "cm" in path["words"]
    assert inches_shown(json.dumps(path)) == []
    mover.do("place", to={"godzilla": [26, 29]})
    mover.do("correct_turn", turn=1, side="godzilla", phase="fire")
    mover.send(set={"dialog": "advice"})
    advice = mover.advice().text
    assert "Energy to keep" in advice
    assert inches_shown(advice) == []


def test_what_people_typed_is_left_alone(client, service):
    device = Device(client, service.create("tokyo", "The 48″ table").id)
    client.get("/unit/cm")
    assert client.get("/").text.count("The 48″ table") == 3
    device.do("note", text="Our tape is 1″ short.")
    assert device.send(set={"dialog": "log"}).count("Our tape is 1″ short.") == 2


def test_a_length_typed_in_centimetres_comes_back_as_typed(client, service):
    device = Device.at_new_game(client, service)
    client.get("/unit/cm")
    device.send(tape="godzilla")
    device.send(set={"keypad": device.draft["keypad"] | {"typed": ["40", "10.3"]}})
    device.send(key="Enter")
    listed = " ".join(Controls(client.get(f"/games/{device.game_id}/put-back").text).text.split())
    assert "40 cm from west 10.3 cm from south" in listed


def moved_by(device, centimetres):
    """Moves a heavy tank south, and returns the screen's text."""
    units = device.client.get(f"/api/games/{device.game_id}").json["state"]["units"]
    x, y = next(unit["at"] for unit in units if unit["id"] == "heavy-tank-1")
    return device.do("move", to={"heavy-tank-1": [x, y + centimetres / 2.54]})


@pytest.fixture
def mover(client, service):
    device = Device.at_new_game(client, service)
    device.do("place", to={"heavy-tank-1": [26, 26]})
    device.do("correct_turn", turn=1, side="defenders", phase="move")
    return device


def test_a_move_is_logged_in_each_unit_with_one_rounding(mover, client, service):
    assert "Heavy 1 moves 2.4″." in moved_by(mover, 6)
    assert "\U000e002e" not in mover.html
    assert client.get(f"/api/games/{mover.game_id}").json["log"][-1]["text"] == "Heavy 1 moves 2.4″."
    save = io.BytesIO(client.get(f"/games/{mover.game_id}/export").data)
    last_step = json.loads(ZipFile(save).read("steps.jsonl").splitlines()[-1])
    assert last_step["lines"][0]["text"] == "Heavy 1 moves 2.4″."
    save.seek(0)
    copy = service.import_game(save, "copy.kaiju")
    client.get("/unit/cm")
    for game in (mover.game_id, copy.id):
        assert "Heavy 1 moves 6 cm." in Controls(client.get(f"/games/{game}").text).text
        assert "Heavy 1 moves 6 cm." in Device(client, game).send(set={"dialog": "log"})


def test_short_moves_add_up_as_they_were_measured(mover, client):
    client.get("/unit/cm")
    for _ in range(10):
        assert "Heavy 1 moves 0.7 cm." in moved_by(mover, 0.7)
    assert "would go 11 cm, and has 8.2 cm of Move left" in moved_by(mover, 11)


def test_a_correction_and_a_chart_of_move_follow_the_unit(mover, client):
    client.get("/unit/cm")
    assert "moved 0 cm → 6 cm" in mover.do("correct_unit", unit="heavy-tank-1", moved=6 / 2.54)
    assert "Move afterwards 15.2 cm 100%" in text_at(client, "/odds/volley?guns=4")
