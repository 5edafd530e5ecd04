"""Tests that a scenario's texts follow its monster, and that the builder offers his latest figures."""

import json
import re

import pytest

from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.session import Submission
from tests.games.ogre.printing.pdf_reader import text_of
from tests.games.ogre.printing.test_requests import downloaded
from tests.games.ogre.table import scenario_data, start_state
from tests.games.ogre.ui.test_builder import start, text_at
from tests.games.ogre.ui.test_table_editor import Editor


def monster(**figures):
    return standard_rulebook().monsters["godzilla"].model_copy(update=figures)


def verdicts(editor):
    return [verdict["name"] for verdict in editor.table["victory"]["verdicts"]]


@pytest.mark.parametrize("route", [[], ["umibozu"], [None], ["junior"], ["junior", None]])
@pytest.mark.parametrize("table", ["tokyo-dumb", "monster-hunt"])
def test_the_editor_leaves_no_word_of_a_monster_that_is_replaced(client, service, table, route):
    service.library.save(MONSTERS, monster(name="Godzilla Jr"), "junior")
    editor = Editor(client, table)
    for kind in (*route, "karakuri"):
        assert not editor.edit("set", path="sides.0.monster", value=kind)
    saved = service.scenario(editor.save()["id"])
    assert "Godzilla" not in json.dumps(editor.table)
    assert "Jr" not in json.dumps(editor.table)
    assert goals_of(saved).winners["Karakuri victory"] == ("godzilla",)


def test_twins_keep_their_own_verdicts(client):
    editor = Editor(client, "monster-fight")
    editor.edit("set", path="sides.1.monster", value="karakuri")
    assert verdicts(editor)[1:3] == ["Karakuri victory", "Karakuri 2 victory"]
    editor.edit("set", path="sides.0.monster", value="godzilla")
    assert verdicts(editor)[1:3] == ["Godzilla victory", "Karakuri 2 victory"]
    editor.edit("set", path="sides.1.monster", value="umibozu")
    assert verdicts(editor)[1:3] == ["Godzilla victory", "Umibozu victory"]


def test_tokyos_conditions_take_the_name_of_the_tables_monster(client):
    editor = Editor(client)
    editor.tap("reactor", 20, 20)
    editor.edit("set", path="sides.0.monster", value="umibozu")
    assert not editor.edit("preset", name="tokyo")
    assert "Umibozu victory" in verdicts(editor)
    assert "Godzilla" not in json.dumps(editor.table)


def test_an_armys_verdicts_follow_its_name(client):
    editor = Editor(client, "party-crasher")
    editor.edit("set", path="sides.0.name", value="Red Army")
    assert "Red Army victory" in verdicts(editor)
    assert editor.save()["id"]


def test_a_file_whose_monster_was_changed_is_played_under_the_new_name():
    data = scenario_data()
    data["sides"][0]["monster"] = "karakuri"
    assert "Godzilla" not in start_state(data, deployment="none").scenario.packed.decode()


@pytest.mark.parametrize("name", ["Town", "Defenders", "Draw", "X" * 80, r"\1 {a}"])
def test_an_awkward_name_still_replaces_his(name):
    setup = {"monsters": {"own": monster(name=name).model_dump()}, "sides": {"godzilla": {"monster": "own"}}}
    scenario = start_state(scenario_data(), deployment="none", **setup).scenario
    won = [verdict for verdict, sides in goals_of(scenario).winners.items() if sides == ("godzilla",)]
    assert [name[:20] in verdict for verdict in won] == [True, True]


def test_the_builder_and_the_forecast_tell_of_the_monster_that_is_chosen(client):
    page = text_at(client, "/new/tokyo?1.monster=umibozu")
    assert "Umibozu moves first" in page
    assert "Godzilla victory" not in page
    assert "Umibozu: bot" in text_at(client, "/forecast?scenario=tokyo&1.monster=umibozu")


@pytest.fixture
def table(client, service):
    """A copy of Tokyo with Rex at body 60, who has since become Regina at body 90 in the library."""
    service.library.save(MONSTERS, monster(name="Rex"), "rex")
    editor = Editor(client, "tokyo")
    editor.edit("set", path="sides.0.monster", value="rex")
    saved = editor.save()["id"]
    assert "differs" not in text_at(client, f"/new/{saved}")
    service.library.save(MONSTERS, monster(name="Regina", body=90), "Regina", "rex")
    return saved


@pytest.mark.parametrize(
    ("form", "name", "body"), [({}, "Regina", 90), ({"figures:rex": "table"}, "Rex", 60)]
)
def test_the_builder_plays_the_librarys_figures_unless_the_tables_are_chosen(
    client, service, table, form, name, body
):
    state = start(client, service, table, form).state
    assert state.monsters["godzilla"].body == state.scenario.monsters["rex"].body == body
    assert f"{name} victory" in state.scenario.victory.names
    assert f"{name}: body {body}" in client.get("/forecast", query_string={"scenario": table, **form}).text


def test_the_builder_says_what_differs_and_play_leads_there(client, table):
    page = text_at(client, f"/new/{table}")
    assert "Name: Rex → Regina" in page
    assert "60 → 90" in page
    assert "uses the library’s stats" in text_at(client, f"/forecast?scenario={table}")
    assert client.post("/games", data={"scenario": table}).location == f"/new/{table}"
    solo = client.post(f"/solo/{table}", data={"side": "defenders"})
    assert solo.location == f"/new/{table}?1.bot=smart&bot="


def test_a_scenarios_own_figures_for_a_shipped_monster_are_kept(client, service):
    scenario = service.scenario("tokyo").model_copy(update={"monsters": {"godzilla": monster(body=33)}})
    saved = service.library.save("scenarios", scenario, "weak")
    assert start(client, service, saved, {}).state.monsters["godzilla"].body == 33


@pytest.mark.long
def test_paper_has_the_monster_that_the_builder_would_play(client, table):
    text = text_of(downloaded(client, f"/print/sheets.pdf?scenario={table}").data)
    assert "Regina" in text
    assert "Rex" not in text


@pytest.mark.parametrize(("form", "body"), [({}, 200), ({"figures:rex": "library"}, 60)])
def test_an_unrelated_monster_with_the_same_id_plays_only_if_chosen(client, service, form, body):
    service.library.save(MONSTERS, monster(name="Rex"), "rex")
    data = scenario_data() | {"monsters": {"rex": monster(name="Rex", body=200)}}
    data["sides"][0]["monster"] = "rex"
    saved = service.library.save("scenarios", OgreScenario.model_validate(data), "friend")
    assert "200 → 60" in text_at(client, f"/new/{saved}")
    assert start(client, service, saved, form).state.monsters["godzilla"].body == body


def test_a_deleted_monsters_id_is_not_given_to_another(service):
    library = service.library
    first = library.save(MONSTERS, monster(name="ゴジラ"), "ゴジラ")
    deleted = library.delete(MONSTERS, first)
    assert library.save(MONSTERS, monster(name="ガメラ"), "ガメラ") != first
    assert library.restore(MONSTERS, deleted) == first


def test_a_second_side_given_the_tables_monster_does_not_bring_in_an_unrelated_one(client, service):
    service.library.save(MONSTERS, monster(name="Rex"), "rex")
    data = scenario_data() | {"monsters": {"rex": monster(name="Rex", body=200)}}
    data["sides"][0]["monster"] = "rex"
    editor = Editor(client, service.library.save("scenarios", OgreScenario.model_validate(data), "friend"))
    assert not editor.edit("set", path="sides.1.monster", value="rex")
    assert editor.table["monsters"]["rex"]["body"] == 200


@pytest.mark.parametrize("name", ["Town", "Defenders", "Reactor", "Defender victory"])
def test_a_monster_named_like_something_else_takes_only_his_own_name_away(client, service, name):
    service.library.save(MONSTERS, monster(name=name), "odd")
    direct, roundabout = Editor(client, "tokyo"), Editor(client, "tokyo")
    for editor, kind in ((direct, "karakuri"), (roundabout, "odd"), (roundabout, "karakuri")):
        assert not editor.edit("set", path="sides.0.monster", value=kind)
    assert roundabout.table == direct.table


def test_rules_that_rename_a_monster_in_play_rename_his_side_and_verdicts(service):
    game = service.create("tokyo")
    written = game.state.scenario
    for name in ("Kong", "Town", "Godzilla"):
        command = {"type": "set_rules", "changes": {"monsters": {"godzilla": {"name": name}}}}
        service.submit(game.id, Submission(request_id=name, revision=game.revision, command=command))
        game = service.open(game.id)
        if name == "Kong":
            assert "Kong victory" in game.state.scenario.victory.names
            assert "Godzilla" not in game.state.scenario.packed.decode()
    assert game.state.scenario == written


def test_only_a_right_to_left_name_is_isolated_in_the_texts_that_take_it(client, service):
    name = "גודזילה"
    service.library.save(MONSTERS, monster(name=name), "rex")
    page = client.get("/new/tokyo?1.monster=rex").text
    assert f"\u2068{name}\u2069 victory" in page
    assert set(re.findall("\u2068(.*?)\u2069", page)) == {name}


def test_a_shipped_briefing_follows_the_devices_unit_with_another_monster(client):
    client.get("/unit/cm")
    assert "″" not in text_at(client, "/new/duel-redux?1.monster=umibozu&2.monster=umibozu")
