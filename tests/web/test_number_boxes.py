"""Tests that every box reads numbers and lengths as people type them, in the unit that it shows."""

import json
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.engine.objections import Refusal
from assistant.engine.schema_lookup import schemas_at
from assistant.engine.shipped_folders import shipped_folder
from assistant.engine.text import in_unit, inches
from assistant.games.battle_kaiju.rules.cards import Card
from assistant.games.ogre.file_kinds import RuleSet
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict
from assistant.games.ogre.rules.rulebook.settings import rulebook_settings
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook, standard_rulebook
from assistant.web.number_box import NumberBox
from tests.web.screen import Controls, Device, Form

RANGE, STOMP = "monsters.own.intercept_range", "monsters.own.stomp"


class NumberBoxes(HTMLParser):
    """Collects the number boxes of a page by name."""

    def __init__(self, html):
        super().__init__()
        self.found = {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag == "input" and "data-box" in (box := dict(attrs)):
            self.found[box["name"]] = box

    def typed(self, name, text=None):
        """Returns what steppers.js sends for a box."""
        box = self.found[name]
        text = box["value"] if text is None else text
        return {"typed": text, "label": box["aria-label"], "box": json.loads(box["data-box"])}


def post(client, path, changes, shown=None):
    return client.post(path, data=Form(shown or client.get(path).text).fields | changes)


def saved_monster(client, service, changes, shown=None):
    assert post(client, "/monsters/new", changes, shown).status_code == 303
    return service.library.get("monsters", "my-godzilla", MonsterKind)


def test_one_macro_draws_every_box_and_none_is_the_browsers_own():
    folder = shipped_folder("templates")
    pages = {str(path.relative_to(folder)): path.read_text("utf-8") for path in folder.rglob("*.html")}
    assert [name for name, html in pages.items() if re.search(r"""type\W{1,5}number\b""", html)] == []
    assert [name for name, html in pages.items() if re.search(r'data-step="-|for_scripts', html)] == [
        "controls.html"
    ]


@pytest.mark.parametrize(
    ("unit", "typed", "inches"),
    [
        ("in", "7,5", 7.5),
        ("in", "1 1/2", 1.5),
        ("in", "7½", 7.5),
        ("in", "19 cm", 19 / 2.54),
        ("cm", "19", 19 / 2.54),
        ("cm", '7½"', 7.5),
    ],
)
def test_a_monsters_length_is_saved_as_it_was_meant(client, service, unit, typed, inches):
    client.get(f"/unit/{unit}")
    monster = saved_monster(client, service, {RANGE: typed, "monsters.own.absorbs": "3/4"})
    assert (monster.intercept_range, monster.absorbs) == (pytest.approx(inches), 0.75)


def test_a_form_is_read_in_the_unit_that_it_was_shown_in(client, service):
    client.get("/unit/cm")
    shown = client.get("/monsters/new").text
    assert Form(shown).fields["monsters.own.breath_far_range"] == "10.16"
    client.get("/unit/in")
    refused = post(client, "/monsters/new", {RANGE: "700"}, shown).text
    assert "Type a length from 0 cm to 609.6 cm." in Controls(refused).text
    assert saved_monster(client, service, {RANGE: "25,4"}, refused).intercept_range == 10


@pytest.mark.parametrize("unit", ["in", "cm"])
@pytest.mark.long
def test_a_form_saved_untouched_changes_no_figure(client, service, unit):
    figures = rules_as_dict(standard_rulebook())
    figures["house"] |= {"spillover_radius": 4 / 3, "vehicle_footprint": [0.123456789, 19 / 2.54]}
    figures["monsters"]["godzilla"] |= {"absorbs": 1 / 3, "extra_move": 3}
    kept = RuleSet(name="Club", rulebook=Rulebook.model_validate(figures))
    set_id = service.library.save("rules", kept, kept.name, None)
    client.get(f"/unit/{unit}")
    assert post(client, f"/house-rules/{set_id}", {}).status_code == 303
    assert service.library.get("rules", set_id, RuleSet) == kept


def test_each_figure_with_the_limits_of_a_distance_is_marked_as_a_length():
    figures = rules_as_dict(standard_rulebook())
    distances = [
        setting
        for setting in rulebook_settings(figures, figures)
        for schema in schemas_at(Rulebook, setting.place)
        if (schema.get("type"), schema.get("minimum"), schema.get("maximum")) == ("number", 0, 240)
    ]
    assert {setting.is_length for setting in distances} == {True}


@pytest.mark.long
def test_a_change_of_a_length_is_logged_in_the_devices_unit(client, service):
    game = service.create("tokyo")
    client.get("/unit/cm")
    reply = post(client, f"/games/{game.id}/rules", {"units.gev.range": "19"})
    assert reply.status_code == 303
    assert "GEV: Range: 10.2 cm → 19 cm" in Device(client, game.id).send(set={"dialog": "log"})


def test_whole_inches_can_be_typed_in_centimetres():
    box = NumberBox(least=0, most=60, kind="whole_inches", unit="cm")
    assert [box.read(typed) for typed in ("7,6", "7.62", '3"')] == [3, 3, 3]
    with pytest.raises(Refusal, match=r"whole inches. Type 5.08.cm or 7.62.cm"):
        box.read("7")


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 60_960))
def test_other_centimetres_than_a_half_inchs_are_shown_again_as_they_were_typed(hundredths):
    box, typed = NumberBox(least=0, most=240, kind="length", unit="cm"), f"{hundredths / 100:g}"
    length = box.read(typed)
    is_a_half_inch = length * 2 % 1 == 0 and in_unit(inches(length), "cm") == f"{typed}\xa0cm"
    assert box.text(length) == typed or is_a_half_inch


@pytest.mark.parametrize(
    ("path", "field", "other"),
    [
        ("/monsters/new", STOMP, RANGE),
        ("/house-rules/new", "units.gev.attack", "units.gev.range"),
        ("/new/tokyo", "budget", "gev"),
        ("/new/tokyo", "superheavy", "budget"),
        ("/games/{}/catch-up", "godzilla/body", "godzilla/energy"),
        ("/kaiju/new", "hits_to_ko", "special_reach"),
    ],
)
@pytest.mark.long
def test_a_fraction_in_a_whole_number_box_is_explained_and_nothing_is_lost(
    client, service, path, field, other
):
    typed = {field: "7,5", other: "3"}
    reply = post(client, path.format(service.create("tokyo").id), typed)
    assert "7,5 is not a whole number. Type 7 or 8." in Controls(reply.text).text
    assert Form(reply.text).fields.items() >= typed.items()


def test_a_forecast_keeps_a_number_that_it_refuses(client):
    reply = client.post("/forecast", data={"games": "1.000", "seed": "1,000"})
    assert "Games: The point in 1.000 could mean two things" in Controls(reply.text).text
    assert Form(reply.text).fields.items() >= {"games": "1.000", "seed": "1,000"}.items()


def test_a_kaijus_card_is_read_by_the_same_reader():
    assert Card.model_validate({"name": "Moth", "hits_to_ko": " \uff13,0"}).hits_to_ko == 3


def test_a_dialog_is_read_on_the_server(client, service):
    client.get("/unit/cm")
    device = Device.at_new_game(client, service)
    device.do("correct_monster", monster="godzilla", moved=1.2345)
    device.send(set={"dialog": "correct", "focus": "godzilla"})
    boxes = NumberBoxes(device.html)

    def correct(**typed):
        fields = {name: boxes.typed(name, typed.get(name)) for name in boxes.found}
        text = device.do("correct_monster", monster="godzilla", **fields)
        monster = service.open(device.game_id).state.monsters["godzilla"]
        return text, (monster.body, monster.energy, monster.moved)

    assert "Body: 7,5 is not a whole number" in correct(body="7,5")[0]
    assert device.draft["dialog"] == "correct"
    assert correct(energy="1,000")[1] == (60, 1000, 1.2345)
    assert correct(energy="2", moved="12,7")[1] == (60, 2, 5)


def test_the_table_editor_follows_the_devices_unit(client):
    client.get("/unit/cm")
    table = json.loads(re.search("data-opened='(.*?)'", client.get("/tables/new").text)[1])["table"]

    def edit(view, **edit):
        return client.post("/tables/edit", json={"table": table, "view": view, "edit": edit or None}).json

    def typing(view, name, text):
        *kind, path = name.split(":")
        value = NumberBoxes(edit(view)["html"]).typed(name, text)
        return edit(view, type=kind[0] if kind else "set", path=path, value=value)

    resized = typing({"tab": "board"}, "resize:width", "1,5 m")
    assert resized["table"]["board"]["width"] == pytest.approx(150 / 2.54, abs=0.001)
    assert NumberBoxes(resized["html"]).found["resize:width"]["value"] == "150"
    assert "from 30.5\xa0cm to 609.6\xa0cm" in typing({"tab": "board"}, "resize:width", "20")["fault"]
    selected = {"selected": "board.terrain.0"}
    table["board"]["terrain"] = [{"kind": "woods", "points": [[1, 1], [5, 1], [5, 5], [1, 5]]}]
    assert (
        NumberBoxes(typing(selected, "measure:width", "20")["html"]).found["measure:width"]["value"] == "20"
    )
    assert "to 121.9\xa0cm" in typing(selected, "measure:width", "200")["fault"]
    assert typing({"tab": "board"}, "look:seed", "12,345")["view"]["seed"] == 12_345
    assert typing({"tab": "sides", "side": 1}, "sides.1.zone", "25,4")["table"]["sides"][1]["zone"] == 10


def test_an_odds_address_is_in_inches_and_its_boxes_in_the_devices_unit(client):
    client.get("/unit/cm")
    page = client.get("/odds/missile?flown=7,5&miss_by=19cm&friends=gev@1 1/2&pick=friends:0").text
    shown = {name: box["value"] for name, box in NumberBoxes(page).found.items()}
    assert shown.items() >= {"flown": "19.05", "miss_by": "19", "friends": "3.81"}.items()
    assert "7.5 strength" in Controls(client.get("/odds?strength=7½&target=any").text).text


@pytest.mark.parametrize(
    ("box", "typed", "reply"),
    [
        ({"kind": "length", "unit": "cm"}, '2½"', {"figure": 2.5, "text": "6.35", "shown": 6.35}),
        ({}, "7,5", {"fault": "N: 7,5 is not a whole number. Type 7 or 8.", "shown": 7.5}),
        ({}, "1,000", {"fault": "N: Type a whole number from 0 to 99.", "shown": 1000}),
        ({}, "", {"fault": "N: Type a number first."}),
    ],
)
def test_a_script_is_told_what_is_in_a_box(client, box, typed, reply):
    asked = {"typed": typed, "label": "N", "box": {"least": 0, "most": 99, **box}}
    assert client.post("/number", json=asked).json == reply


def test_a_phone_gets_a_number_pad_only_where_it_has_every_key_needed():
    boxes = [
        NumberBox(least=0, most=9),
        NumberBox(least=-5, most=5),
        NumberBox(least=0, most=9, kind="length"),
    ]
    assert [box.keyboard for box in boxes] == ["numeric", "text", "text"]


def test_centimetres_that_are_how_a_whole_or_half_inch_is_shown_mean_that_length():
    box = NumberBox(least=0, most=100, kind="length", unit="cm")
    for halves in range(201):
        assert box.read(in_unit(inches(halves / 2), "cm")) == halves / 2
    assert box.read("17,8") == 7
    assert box.read("17.9") > box.read("17.81") > 7


def test_the_library_rounds_a_length_that_was_typed_in_centimetres(client, service):
    saved_monster(client, service, {"monsters.own.breath_range": "8 cm"})
    assert "at 3.15″" in client.get("/library").text


def test_the_maps_scale_is_marked_at_round_centimetres(client):
    client.get("/unit/cm")
    marks = re.findall(r'class="scale">(.*?)<', client.get("/new/tokyo?tracking=map").text)
    assert marks[:3] == ["30\xa0cm", "60\xa0cm", "90\xa0cm"]


def test_a_length_in_a_monsters_fault_is_in_the_devices_unit(client):
    client.get("/unit/cm")
    page = client.post("/monsters/new", data={"monsters.own.outline": "0,-99 99,99 -99,99"}).text
    assert "Should reach no further than 30.5\N{NO-BREAK SPACE}cm" in page
    assert "Outline: should reach no further than 30.5\N{NO-BREAK SPACE}cm" in page
