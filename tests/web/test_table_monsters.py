"""A table's texts follow its monster, and the builder offers the figures that the library has for him now."""

import json

import pytest

from assistant.games.ogre.file_kinds import MONSTERS
from assistant.games.ogre.rulebook import standard_rulebook
from assistant.games.ogre.stakes import stakes_of
from tests.games.ogre.table import scenario_data, started
from tests.web.test_builder import start, text_at
from tests.web.test_table_editor import Editor


def monster(**figures):
    return standard_rulebook().monsters["godzilla"].model_copy(update=figures)


def verdicts(editor):
    return [verdict["name"] for verdict in editor.table["victory"]["verdicts"]]


@pytest.mark.parametrize("route", [[], ["umibozu"], [None], ["junior"], ["junior", None]])
@pytest.mark.parametrize("table", ["tokyo-dumb", "monster-hunt"])
def test_the_editor_leaves_no_word_of_a_monster_that_is_replaced(client, tables, table, route):
    tables.library.save(MONSTERS, monster(name="Godzilla Jr"), "junior")
    editor = Editor(client, table)
    for kind in (*route, "karakuri"):
        assert not editor.edit("set", path="sides.0.monster", value=kind)
    saved = tables.scenario(editor.save()["id"])
    assert "Godzilla" not in json.dumps(editor.table)
    assert "Jr" not in json.dumps(editor.table)
    assert stakes_of(saved).winners["Karakuri victory"] == ("godzilla",)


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
    assert "Godzilla" not in started(data, deployment="none").scenario.packed.decode()


@pytest.mark.parametrize("name", ["Town", "Defenders", "Draw", "X" * 80, r"\1 {a}"])
def test_an_awkward_name_still_replaces_his(name):
    setup = {"monsters": {"own": monster(name=name).model_dump()}, "sides": {"godzilla": {"monster": "own"}}}
    scenario = started(scenario_data(), deployment="none", **setup).scenario
    won = [verdict for verdict, sides in stakes_of(scenario).winners.items() if sides == ("godzilla",)]
    assert [name[:20] in verdict for verdict in won] == [True, True]


def test_the_builder_and_the_forecast_tell_of_the_monster_that_is_chosen(client):
    page = text_at(client, "/new/tokyo?1.monster=umibozu")
    assert "Umibozu moves first" in page
    assert "Godzilla victory" not in page
    assert "Umibozu: bot" in text_at(client, "/forecast?scenario=tokyo&1.monster=umibozu")


@pytest.fixture
def table(client, tables, data_dir):
    """Tokyo with Rex at body 60, who has since become Regina at 90 in the library."""
    tables.library.save(MONSTERS, monster(name="Rex"), "rex")
    editor = Editor(client, "tokyo")
    editor.edit("set", path="sides.0.monster", value="rex")
    saved = editor.save()["id"]
    assert "differs" not in text_at(client, f"/new/{saved}")
    path = data_dir / MONSTERS / "rex.toml"
    path.write_text(
        path.read_text("utf-8").replace("body = 60", "body = 90").replace("Rex", "Regina"), "utf-8"
    )
    return saved


@pytest.mark.parametrize(
    ("form", "name", "body"), [({}, "Regina", 90), ({"figures:rex": "table"}, "Rex", 60)]
)
def test_the_builder_plays_the_librarys_figures_unless_the_tables_are_chosen(
    client, tables, table, form, name, body
):
    state = start(client, tables, table, form).state
    assert state.monsters["godzilla"].body == state.scenario.monsters["rex"].body == body
    assert f"{name} victory" in state.scenario.victory.names
    assert f"{name}: body {body}" in client.get("/forecast", query_string={"scenario": table, **form}).text


def test_the_builder_says_what_differs_and_play_leads_there(client, table):
    page = text_at(client, f"/new/{table}")
    assert "Name: Rex → Regina" in page
    assert "60 → 90" in page
    assert "uses the library’s figures" in text_at(client, f"/forecast?scenario={table}")
    assert client.post("/games", data={"scenario": table}).location == f"/new/{table}"
    solo = client.post(f"/solo/{table}", data={"side": "defenders"})
    assert solo.location == f"/new/{table}?1.bot=smart&bot="


def test_a_scenarios_own_figures_for_a_shipped_monster_are_kept(client, tables):
    scenario = tables.scenario("tokyo").model_copy(update={"monsters": {"godzilla": monster(body=33)}})
    saved = tables.library.save("scenarios", scenario, "weak")
    assert start(client, tables, saved, {}).state.monsters["godzilla"].body == 33
