"""Tests the unit editor, the Ogre designer, the collection, and own kinds on the house rules page."""

import io
import re

import pytest

from assistant.games.ogre.file_kinds import RuleSet
from assistant.games.ogre.rules.rulebook.stats import UnitKind, standard_rulebook
from assistant.games.ogre.ui.library.lookups import collection, library_kinds, library_units
from tests.storage.test_own_unit_files import COLLECTION, FORCE, RULES, UNIT
from tests.web.screen import Controls, Device, Form

STANDARD = standard_rulebook().units


def filled(client, path, changes=()):
    reply = client.get(path)
    assert reply.status_code == 200
    return Form(reply.text).fields | dict(changes)


def own(**figures):
    return {f"units.own.{key.replace('__', '.')}": str(value) for key, value in figures.items()}


def copy_unit(client, source, **figures):
    return client.post("/units/new", data=filled(client, f"/units/new?from={source}", own(**figures)))


def imported(client, **files):
    uploads = [(io.BytesIO(text.encode()), f"{name}.toml") for name, text in files.items()]
    assert client.post("/library/import", data={"file": uploads}).status_code == 303


@pytest.fixture
def look_up(app):
    def look_up(function):
        with app.test_request_context():
            return function()

    return look_up


def test_every_kind_can_be_copied_and_an_untouched_copy_keeps_its_figures(client, look_up):
    assert re.findall(r'href="/units/new\?from=([^"]+)', client.get("/units").text).count("howitzer") == 1
    for key in STANDARD:
        assert copy_unit(client, key).status_code == 303
    names = {"name", "word", "prefix", "like"}
    copies = {kind.like: kind.model_dump(exclude=names) for kind in look_up(library_kinds).values()}
    assert copies == {key: kind.model_dump(exclude=names) for key, kind in STANDARD.items()}


def test_a_copy_takes_its_labels_from_its_name_and_keeps_its_id_when_renamed(client, look_up):
    copy_unit(client, "howitzer", name="Rail gun", attack=8, picture="laser-turret")
    kind = look_up(library_kinds)["rail-gun"]
    assert (kind.word, kind.prefix, kind.picture, kind.attack) == ("Rail gun", "RG", "laser-turret", 8)
    client.post("/units/rail-gun", data=filled(client, "/units/rail-gun", own(name="Coil gun")))
    assert look_up(library_kinds) == {
        "rail-gun": kind.model_copy(update={"name": "Coil gun", "word": "Coil gun", "prefix": "CG"})
    }
    assert "Attack 8 at 16″, defence 1, 12 points" in Controls(client.get("/library").text).text
    assert "Letters of its label" in client.get("/library/units/rail-gun/versions").text


def test_the_designer_makes_a_ninja_from_a_mark_v_and_prices_it_as_it_goes(client, look_up):
    weapons = {
        "weapons__main": 1,
        "weapons__secondary": 2,
        "weapons__missile": 2,
        "weapons__rack": 1,
        "weapons__ap": 8,
    }
    design = own(name="Shade", stored=4, treads=40, move=8, size=7, **weapons) | {"stealth": "true"}
    fields = filled(client, "/units/new?from=mark-5", design)
    assert 'data-fill="units.own.points" value="140"' in client.post("/units/new/sheet", data=fields).text
    client.post("/units/new", data=fields)
    names = {"name": "Shade", "word": "Shade", "like": "mark-5", "detects_mines": False}
    assert look_up(library_kinds) == {"shade": STANDARD["ninja"].model_copy(update=names)}


@pytest.mark.parametrize(
    ("source", "figures", "fault"),
    [
        ("howitzer", {"attack": "lots"}, "Attack: "),
        ("howitzer", {"move": "4"}, "Moves as: is needed"),
        ("howitzer", {"name": ""}, "Name: should not be empty"),
        ("howitzer", {"name": "mark 5"}, "another kind of unit has this name"),
        ("howitzer", {"picture": "<b>"}, "there is no “&lt;b&gt;”"),
        ("mark-3", {"treads": "0"}, "an Ogre needs at least one"),
        ("mark-3", {"size": "big"}, "Size: "),
    ],
)
def test_a_bad_figure_is_named_and_the_rest_of_the_form_kept(client, look_up, source, figures, fault):
    reply = copy_unit(client, source, points=33, **figures)
    assert (reply.status_code, look_up(library_units), Form(reply.text).fields["units.own.points"]) == (
        422,
        {},
        "33",
    )
    assert fault in reply.text


def test_two_devices_changes_to_a_unit_are_merged_or_shown(client, look_up):
    copy_unit(client, "howitzer", name="Rail gun")
    forms = [
        filled(client, "/units/rail-gun", each) for each in (own(attack=8), own(range=20), own(attack=9))
    ]
    assert [client.post("/units/rail-gun", data=form).status_code for form in forms] == [303, 303, 422]
    assert (
        look_up(library_units)["rail-gun"].items() >= {"like": "howitzer", "attack": 8, "range": 20}.items()
    )


@pytest.mark.long
def test_a_rule_sets_own_kind_is_shown_kept_copied_and_removed(client, service):
    imported(client, club=RULES)

    def saved(changes):
        assert client.post("/house-rules/club", data=fields | changes).status_code == 303
        return service.library.get("rules", "club", RuleSet).rulebook.units

    before, fields = service.library.get("rules", "club", RuleSet), filled(client, "/house-rules/club")
    assert saved({}) == before.rulebook.units
    assert saved({"units.rail-gun.range": "20"})["rail-gun"].range == 20
    assert saved({"units.rail-gun.size": "2"})["rail-gun"].range == 20
    link = re.search(
        r'href="([^"]+)" aria-label="Copy this unit: Rail gun"', client.get("/house-rules/club").text
    )[1]
    client.post("/units/new", data=filled(client, link.replace("&amp;", "&")))
    assert service.library.get("units", "my-rail-gun", UnitKind).range == 20
    fields = filled(client, "/house-rules/club")
    assert saved({"remove.rail-gun": "on"}) == STANDARD


def test_a_games_own_kinds_outlast_a_merge_a_switch_and_saving_as_a_set(client, service):
    imported(client, club=RULES)
    device = Device.at_new_game(client, service, "mark-3-attack")
    path = f"/games/{device.game_id}/rules"
    stale = filled(client, path, {"units.gev.attack": "3"})
    device.do("set_rules", changes={"units": {"hover-gun": {"like": "gev", "range": 8}}})
    for form in (stale, {"adopt": "club", "request_id": "club"}, {"adopt": "", "request_id": "standard"}):
        assert client.post(path, data=form).status_code == (422 if form.get("adopt") == "" else 303)
    rules = service.open(device.game_id).state.rules
    assert (rules.units["hover-gun"].range, rules.units["rail-gun"].attack, rules.units["gev"].attack) == (
        8,
        8,
        2,
    )
    assert client.post(path, data=filled(client, path, {"keep": "", "name": "Ours"})).status_code == 303
    assert service.library.get("rules", "ours", RuleSet).rulebook == rules


def test_a_librarys_ogre_is_added_to_blank_sheets(client, service):
    copy_unit(client, "mark-3", name="Shade", treads=33)
    device = Device.at_new_game(client, service, "record-sheets")
    device.send(
        **next(each for each in device.controls.gestures if each.get("do", {}).get("kind") == "shade")
    )
    assert service.open(device.game_id).state.units["shade-1"].treads == 33


def test_a_force_is_imported_with_the_unit_that_it_names_in_either_order(client):
    imported(client, guns=FORCE, rail_gun=UNIT)
    assert "2 × Rail gun" in client.get("/library").text


def test_the_collection_is_entered_once_and_merged_between_devices(client, look_up):
    copy_unit(client, "howitzer", name="Budget")
    assert look_up(collection) is None
    counts = (
        {"miniatures.gev": "6", "miniatures.budget": "2"},
        {"miniatures.infantry": "20"},
        {"miniatures.gev": "7"},
    )
    forms = [filled(client, "/collection", each) for each in counts]
    assert [client.post("/collection", data=form).status_code for form in forms] == [303, 303, 422]
    assert look_up(collection) == {"gev": 6, "budget": 2, "infantry": 20}


def test_the_collection_keeps_a_deleted_kinds_count_and_names_a_bad_one(client, service, look_up):
    copy_unit(client, "howitzer", name="Rail gun")
    client.post("/collection", data=filled(client, "/collection", {"miniatures.rail-gun": "2"}))
    service.library.delete("units", "rail-gun")
    reply = client.post(
        "/collection", data=filled(client, "/collection", {"miniatures.gev": "-1", "miniatures.truck": "3"})
    )
    assert "GEV: Type a whole number from 0 to 2,000." in reply.text
    client.post("/collection", data=Form(reply.text).fields | {"miniatures.gev": ""})
    assert look_up(collection) == {"rail-gun": 2, "truck": 3}


def test_an_imported_collection_is_used_only_once_it_is_taken_over(client, look_up):
    client.post("/collection", data=filled(client, "/collection", {"miniatures.gev": "6"}))
    imported(client, anna=COLLECTION)
    assert look_up(collection) == {"gev": 6}
    assert "Not in use. 6 × Heavy tank" in client.get("/library").text
    client.post("/collection", data=filled(client, "/collection?from=anna"))
    assert look_up(collection) == {"heavy-tank": 6, "mark-5": 1}
