"""Tests a new game's armour units, free units, reserves, minefields, added monsters and own kinds."""

import pytest

from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.table import GAME, scenario_data, start_state
from tests.games.ogre.test_own_miniatures import lineup_of

ARMOUR_UNITS = {
    "½": ["light-tank", "light-gev"],
    "1": ["heavy-tank", "missile-tank", "gev", "gev-pc", "artillery-drone"],
    "2": ["superheavy", "howitzer", "mobile-howitzer"],
    "3": ["missile-crawler"],
    "17": ["mark-3"],
    "25": ["mark-5"],
}


def start(name, **setup):
    return start_state(scenario_data(name), **{"tracking": "tally", **setup})


def kinds_of(state, side):
    return {unit.kind for unit in state.units.values() if unit.side == side}


def codes(name, **sides):
    return [each.code for each in lineup_of(name, **sides).objections()]


@pytest.mark.parametrize(
    ("force", "units"),
    [
        ({"infantry": 3}, "1"),
        *(({kind: 1}, units) for units, kinds in ARMOUR_UNITS.items() for kind in kinds),
    ],
)
def test_ob_1_prices_in_armour_units(force, units):
    bill = lineup_of("open-table", west={"force": force, "armour_units": 60}).side("west").bill
    assert bill.figure(bill.points) == units


def test_ob_1_an_ogre_is_rounded_only_in_armour_units():
    force = {"mark-3": 1}
    assert codes("open-table", west={"force": force, "budget": 100}) == []
    assert codes("open-table", west={"force": force, "armour_units": 16.5}) == ["over_budget"]
    with pytest.raises(ObjectionsRaised, match="costs 17 armour units, of 16½"):
        start("open-table", force=force, armour_units=16.5)
    with pytest.raises(Refusal, match="not both"):
        start("open-table", budget=60, armour_units=10)


def test_a_changed_budget_is_kept_in_the_game_in_its_own_unit():
    scenario = start("raid", armour_units=12.5, sides={"defenders": {"budget": 30}}).scenario
    assert [(side.budget, side.armour_units) for side in scenario.sides] == [(0, 12.5), (30, None)]
    assert scenario.briefing[0] == "Raiders: this game’s budget is 12½ armour units, not 10."


def test_ob_9_the_post_is_chosen_free_and_has_the_scenarios_figures():
    assert "hardened-command-post" in kinds_of(start("gev-escort"), "defenders")
    state = start("gev-escort", sides={"defenders": {"one_of": "Mobile command post", "force": {}}})
    assert kinds_of(state, "defenders") == {"mobile-command-post"}
    assert state.rules.units["mobile-command-post"].defence == 1
    for side, words in (("defenders", "no unit “gev”"), ("ogre", "no list of units")):
        with pytest.raises(Refusal, match=words):
            start("gev-escort", sides={side: {"one_of": "gev"}})


def test_ob_11_part_of_the_budget_must_go_on_gevs():
    assert codes("mini-breakthrough", defenders={"force": {"gev": 5, "light-gev": 1}}) == [
        "too_few_of_a_kind"
    ]
    assert codes("mini-breakthrough", defenders={"force": {"gev": 5, "light-gev": 2}}) == []


def test_ob_12_a_force_that_enters_on_any_turn_waits_in_reserve():
    state = start("breakthrough", force={"gev": 3})
    assert kinds_of(state, "attackers") == set()
    assert [(each.side, each.waiting) for each in state.reserves] == [
        ("attackers", {"gev": 3}),
        ("defenders", {"militia": 3}),
    ]


def test_ob_18_minefields_are_priced_and_sold_only_where_the_scenario_says():
    mines = {"secret": 2, "shown": 1, "hostile": 1}
    assert lineup_of("open-table", west={"force": {}, "minefields": mines}).side("west").bill.points == 12
    state = start("open-table", sides={"east": {"force": {"gev": 1}, "minefields": mines}})
    assert state.scenario.briefing[0].startswith("East: 4 minefields")
    assert codes("raid", defenders={"force": {}, "minefields": mines}) == ["not_for_sale"]


def test_a_side_has_several_monsters_and_an_army():
    choice = {"more_monsters": ["Godzilla", "karakuri"], "force": {"gev": 2}, "budget": 12}
    state = start("tokyo", sides={"godzilla": choice}, tracking="map")
    assert [each.kind for each in state.monsters.values()] == ["godzilla", "godzilla", "karakuri"]
    assert len({each.at for each in state.monsters.values()}) == 3
    assert (kinds_of(state, "godzilla"), state.scenario.side("godzilla").has_army) == ({"gev"}, True)
    assert GAME.unpack(GAME.pack(state)).monsters == state.monsters


def test_own_kinds_join_the_rules_of_that_game_alone():
    units = {"rail-gun": {"like": "howitzer", "range": 30, "points": 20}}
    state = start("open-table", units=units, force={"Rail gun": 2})
    assert (state.fielded["west"], state.rules.units["rail-gun"].range) == (40, 30)
    assert "rail-gun" not in standard_rulebook().units


def test_free_units_and_reinforcements_count_toward_the_limit_on_models():
    with pytest.raises(Refusal, match="not 2,001"):
        lineup_of("gev-escort", defenders={"force": {"truck": 1995}})
