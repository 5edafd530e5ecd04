"""Tests the builder's rule sets, monsters and force lists, and the campaign."""

import pytest

from assistant.games.ogre.file_kinds import MONSTERS, RULE_SETS, RuleSet
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.test_new_game import rules_with
from tests.games.ogre.test_scenarios import OURS, TOKYOS
from tests.web.screen import Controls, Device

MARKUP = "<b>Crab</b>"


def text_at(client, path):
    return Controls(client.get(path).text).text


def start(client, service, scenario, form):
    response = client.post(f"/new/{scenario}", data=form)
    assert response.status_code == 303, Controls(response.text).text
    return service.open(response.location.rsplit("/", 1)[1])


@pytest.fixture
def crab(service):
    figures = {"name": MARKUP, "body": 25, "energy": 7, "hourly_energy": 3}
    return service.library.save(
        MONSTERS, standard_rulebook().monsters["godzilla"].model_copy(update=figures), "crab"
    )


@pytest.fixture
def dear_tanks(service):
    return service.library.save(
        RULE_SETS, RuleSet(name="Dear", rulebook=rules_with("units.heavy-tank", points=9)), "dear"
    )


@pytest.mark.parametrize("name", TOKYOS + OURS)
def test_each_scenario_is_on_the_home_page_and_starts_from_its_builder(client, service, name):
    assert f'href="/new/{name}"' in client.get("/").text
    assert "Start the game" in text_at(client, f"/new/{name}")
    assert start(client, service, name, {}).state.units.keys() == service.create(name).state.units.keys()


def test_each_side_has_its_own_boxes_and_presets(client, service):
    assert "Combine: 6 of 48 points Paneurope: 0 of 70 points" in text_at(
        client, "/new/party-crasher?gev=1&2.gev=3&2.budget=70&2.preset=empty"
    )
    state = start(client, service, "party-crasher", {"gev": 1, "2.light-gev": 3}).state
    assert state.fielded == {"combine": 6, "paneurope": 9, "godzilla": 0}


def test_a_rule_set_prices_the_force_and_goes_into_the_game(client, service, dear_tanks):
    assert "18 of 200 points" in text_at(client, f"/new/tokyo/bill?heavy-tank=2&rules={dear_tanks}")
    state = start(client, service, "tokyo", {"heavy-tank": 2, "rules": dear_tanks}).state
    assert state.rules.units["heavy-tank"].points == 9


def test_a_monster_from_the_library_takes_a_side_and_outlives_his_file(client, service, crab):
    assert MARKUP not in client.get(f"/new/open-table?2.monster={crab}").text
    game = start(client, service, "open-table", {"2.monster": crab})
    service.library.delete(MONSTERS, crab)
    state = game.game.unpack(game.game.pack(game.state))
    assert (state.name("east"), state.monsters["east"].body) == (MARKUP, 25)


def test_a_force_list_is_saved_and_loaded_for_another_side(client):
    form = {"gev": 2, "mark-1": 1, "list": "Raiders", "budget": 77}
    saved = client.post("/new/tokyo-ogre/sides/2/list", data=form, follow_redirects=True)
    assert all(words in Controls(saved.text).text for words in ("“Raiders” is saved", "37 of 77 points"))
    assert "East: 37 of 120 points" in text_at(client, "/new/open-table?2.load=raiders")


@pytest.mark.parametrize(
    ("path", "form", "words"),
    [
        ("", {"rules": "gone"}, "no rule set “gone”"),
        ("", {"1.monster": "gone"}, "no monster “gone”"),
        ("", {"budget": "7²"}, "Points to spend: That is not a whole number"),
        ("", {"tracking": "map", "deployment": "scatter"}, "deployment"),
        ("", {"tracking": "guess"}, "tracking"),
        ("", {"truck": 2000, "anyway": "yes"}, "at most 2,000 models"),
        ("/sides/2/list", {"list": " "}, "give it a name"),
        ("/sides/2/list", {"list": "x" * 81}, "80"),
    ],
)
def test_bad_input_is_explained_and_the_rest_of_the_form_is_kept(client, service, path, form, words):
    response = client.post(f"/new/tokyo{path}", data={"gev": 17, "name": "Friday", **form})
    assert (response.status_code, service.games()) == (422, [])
    assert words in Controls(response.text).text
    assert all(kept in response.text for kept in ('name="gev" value="17"', 'value="Friday"'))


def test_gz_13_a_survivor_goes_on_with_his_figures_and_the_last_battles_rules(
    client, service, crab, dear_tanks
):
    first = start(client, service, "tokyo", {"1.monster": crab, "rules": dear_tanks, "gev": 1})
    service.library.delete(MONSTERS, crab)
    device = Device(client, first.id)
    device.do("correct_monster", monster="godzilla", body=11, energy=4)
    assert "Next battle" in device.do("end_game")
    offered = client.get(f"/games/{first.id}/next/godzilla").text
    assert ("/new/duel-redux?" in offered, "/new/ogre-attack?" in offered) == (True, False)
    state = start(
        client, service, "duel-redux", {"after": first.id, "veteran": "godzilla", "hours": 10}
    ).state
    monster = state.monsters["godzilla"]
    assert (state.name("godzilla"), monster.body, monster.energy) == (MARKUP, 11, 4 + 3 * 10)
    assert state.rules.units["heavy-tank"].points == 9


def test_gz_13_the_dead_fight_no_more_and_a_survivor_takes_one_side(client, service):
    device = Device.at_new_game(client, service)
    both = {"after": device.game_id, "veteran": "godzilla", "2.monster": "/earlier"}
    assert "only one side" in client.post("/new/monster-fight", data=both).text
    assert "Next battle" not in device.do("correct_monster", monster="godzilla", body=0)
    assert "fights no more" in client.get(f"/games/{device.game_id}/next/godzilla").text


def test_the_header_and_the_verdict_show_the_scenarios_own_figures(client, service):
    device = Device.at_new_game(client, service, "monster-hunt")
    text = device.send(set={"dialog": "verdict"})
    assert "Hunters 100% Escaped ✕" in text
    assert "Hunters 114 of 114 points 100%, needs 50% ✓ kept" in text
    assert "after turn 14" in text
