"""A device that shows centimetres."""

import pytest

from assistant.engine.words import in_unit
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
    assert in_unit(text, "cm").replace("\N{NO-BREAK SPACE}", " ") == metric
    assert in_unit(text, "in") == text


def test_the_choice_holds_on_every_page_of_one_device(client, tables):
    device = Device.at_new_game(client, tables)
    assert client.get(f"/unit/cm?game={device.game_id}").location == f"/games/{device.game_id}"
    for path in (f"/games/{device.game_id}", "/rules", "/odds", f"/games/{device.game_id}/put-back"):
        assert "″" not in Controls(client.get(path).text).text, path
    assert "4/10.2 cm D3" in device.send(set={"view": "roster"})
    sketch = client.post(f"/games/{device.game_id}/path", json={"to": {"light-tank-1": [1, 3]}}).json
    assert "″" not in sketch["words"] + "".join(sketch["notes"])
    assert client.get("/unit/in?game=//elsewhere").location == "/"
    assert "4/4″ D3" in device.send()


def test_what_people_typed_is_left_alone(client, tables):
    device = Device(client, tables.create("tokyo", "The 48″ table").id)
    client.get("/unit/cm")
    assert client.get("/").text.count("The 48″ table") == 3
    device.do("note", text="Our tape is 1″ short.")
    assert device.send(set={"dialog": "log"}).count("Our tape is 1″ short.") == 2


def test_a_length_typed_in_centimetres_comes_back_as_typed(client, tables):
    device = Device.at_new_game(client, tables)
    client.get("/unit/cm")
    device.send(tape="godzilla")
    for key in ("40", "Enter", "10.3", "Enter"):
        device.send(key=key)
    listed = " ".join(Controls(client.get(f"/games/{device.game_id}/put-back").text).text.split())
    assert "40 cm from west 10.3 cm from south" in listed
