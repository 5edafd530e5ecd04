"""Tests adding models to a game, and taking them out of it."""

import pytest
from pydantic import ValidationError

from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.table import SCENARIOS, Table, refused, scenario_data, start_state

CRAB = standard_rulebook().monsters["umibozu"].model_dump(mode="json") | {"name": "Crab", "body": 50}


def game(name="tokyo", **setup):
    return Table(start_state(scenario_data(name), **setup))


@pytest.mark.parametrize("kinds", [("Godzilla", "Mark III", "mark 5"), ("mark-3", "Mark V", "godzilla")])
def test_on_blank_sheets_monsters_and_ogres_are_enemies_in_any_order(kinds):
    table = game("record-sheets")
    for kind in (*kinds, "godzilla"):
        table.do("add_models", kind=kind)
    sides = {key: model.side for key, model in table.state.models.items()}
    assert sides == {"godzilla": "monsters", "godzilla-2": "monsters", "mark-3-1": "army", "mark-5-1": "army"}
    assert [each["name"] for each in table.view["monsters"]] == ["Godzilla", "Godzilla 2"]


def test_gz32_added_units_count_as_fielded():
    table = game()
    whole = table.verdict.force.whole
    table.do("add_models", kind="mark-5").do("add_models", kind="infantry", count=7)
    assert [unit.squads for unit in table.state.units.values()][-3:] == [3, 3, 1]
    assert (table["mark-5-1"].side, table["mark-5-1"].at) == ("defenders", None)
    assert table.verdict.force.left == table.verdict.force.whole == whole + 150 + 14


@pytest.mark.parametrize("name", SCENARIOS)
def test_adding_and_then_removing_changes_nothing(name):
    table = game(name, deployment="none")
    before = table.state
    for kind in ("godzilla", "marines", "infantry", "ninja", "cruise-missile"):
        table.do("add_models", kind=kind, count=2)
    added = [key for key in table.state.models if key not in before.models]
    assert table.do("remove_models", models=added).state == before


def test_models_can_be_added_in_set_up_in_an_overrun_and_after_the_end():
    table = game(deployment="auto").do("add_models", kind="gev").next_phase()
    overrun = table.charge("godzilla", into="heavy-tank-1").state.overrun
    assert table.do("add_models", kind="howitzer").state.overrun == overrun
    assert table.do("take_hit", target="godzilla", strength=60).state.ending == "killed"
    assert table.do("add_models", kind="gev").state.ending == "killed"
    assert table.do("add_models", kind="karakuri").state.ending is None


def test_gz32_the_game_ends_with_the_last_monster_of_the_monsters_side():
    table = game().do("add_models", kind="godzilla").do("add_models", kind="umibozu", side="Defenders")
    assert table.do("take_hit", target="godzilla", strength=60).state.ending is None
    assert table.do("take_hit", target="godzilla-2", strength=60).state.ending == "killed"


def test_an_added_monster_starts_his_ledger_now_and_is_as_dumb_as_his_side():
    table = game("tokyo-dumb").do("next_turn").do("add_models", kind="karakuri")
    assert (table["karakuri"].ledger[0].turn, table["karakuri"].order) == (2, "never")
    table.do("hand_over", side="godzilla", bot="smart")
    assert {monster.order for monster in table.state.monsters.values()} == {"offer"}


@pytest.mark.parametrize(
    ("kind", "key"), [("crab", "crab"), ("gev", "monster-gev"), ("a/b", "a-b"), ("defenders", "defenders-2")]
)
def test_a_monster_can_bring_his_own_figures(kind, key):
    table = game().do("add_models", kind=kind, figures=CRAB)
    assert (table.state.name(key), table[key].body) == ("Crab", 50)


def test_new_figures_do_not_change_a_monster_who_is_in_play():
    table = game().do("add_models", kind="godzilla", figures=CRAB)
    assert [table.state.species(monster).body for monster in table.state.monsters.values()] == [60, 50]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"kind": "mothra"}, "unknown_id"),
        ({"kind": "gev", "side": "navy"}, "unknown_id"),
        ({"kind": "gev", "count": 10**30}, "too_many_models"),
        ({"kind": "gev", "count": 2000}, "too_many_models"),
        ({"kind": "godzilla", "count": 100}, "too_many_models"),
        ({"kind": "crab", "figures": CRAB | {"odds": "9-1"}}, "bad_command"),
    ],
)
def test_what_cannot_be_added_is_refused(table, fields, code):
    with refused(code):
        table.do("add_models", **fields)


@pytest.mark.parametrize("count", [0, -1, 1.5, True, "2"])
def test_a_count_is_a_whole_number_above_0(table, count):
    with pytest.raises(ValidationError):
        table.do("add_models", kind="gev", count=count)


def test_a_removed_model_is_not_a_loss():
    table = game().do("take_hit", target="heavy-tank-1", strength=4)
    table.do("remove_models", models=["heavy-tank-1", "infantry-1", "godzilla"])
    assert all(objective.is_kept for objective in table.verdict.objectives)
    assert (table.verdict.force.left, table.state.ending) == (table.verdict.force.whole, None)


def test_removing_a_model_tidies_the_overrun_its_riders_and_the_wounds_that_it_did():
    table = game(force={"heavy-tank": 2, "infantry": 1}, deployment="none").during("defenders move")
    table.do("mount", unit="infantry-1", vehicle="heavy-tank-1")
    table.charge("heavy-tank-1", "heavy-tank-2", into="godzilla").do("overrun_pass")
    table.fight("heavy-tank-1", at="godzilla", roll=6).do("remove_models", models=["heavy-tank-1"])
    assert (table["infantry-1"].rides, table.godzilla.wounds, table.state.overrun.fired) == (
        None,
        {"": 4},
        {},
    )
    assert table.do("remove_models", models=["godzilla"]).state.overrun is None


def test_removing_a_launcher_takes_its_missile_out_of_the_air():
    table = game(force={"cruise-missile": 1}, deployment="none").during("defenders fire")
    table.launch("cruise-missile-1")
    assert table.do("remove_models", models=["cruise-missile-1"]).state.flight is None


def test_an_own_unit_never_takes_a_structures_id():
    data = scenario_data("open-table")
    outline = [[1, 1], [2, 1], [2, 2]]
    data["board"]["structures"] = [
        {"id": "guard-2", "name": "Hut", "outline": outline, "structure_points": 5}
    ]
    kinds = {"guard": {"like": "infantry"}}
    with refused("id_taken"):
        start_state(data, units=kinds, force={"guard": 6})
    with refused("id_taken"):
        Table(start_state(data, units=kinds, force={"guard": 3})).do("split", unit="guard-1")
