"""Tests forecasts of battles with reserves, armour units and scores."""

from dataclasses import replace

import pytest

from assistant.games.ogre.forecast import presentation
from assistant.games.ogre.forecast.fair_budget import BudgetSearch, BudgetTrial
from assistant.games.ogre.forecast.game_result import play_game
from assistant.games.ogre.forecast.losses import count_assets, losses_since
from assistant.games.ogre.forecast.match import new_match
from assistant.games.ogre.forecast.play_out import is_finished
from assistant.games.ogre.forecast.runner import Forecast, ForecastRequest
from assistant.games.ogre.forecast.summary import summarise
from assistant.games.ogre.rules.setup.choices import Setup
from tests.games.ogre.forecast.matches import BATTLES, match, origin
from tests.games.ogre.table import Table, scenario_data, start_state


@pytest.mark.parametrize("scenario", BATTLES)
def test_a_force_of_armour_units_is_scaled_legally_and_its_own_budget_buys_it_again(scenario):
    ready = origin(scenario)
    for side, army in ready.armies.items():
        assert ready.at(side, army.bill.budget).setup.sides[side].force == army.side.force
        for budget in (0, 21, 40, 99, 900):
            bill = ready.at(side, budget).armies.get(side, army).bill
            # Half a unit that buys none of the kinds that a side must have is left unspent.
            assert bill.short_by < 6
            assert not list(replace(bill, short_by=0).objections())
            assert bill is army.bill or bill.uses_armour_units == (
                army.bill.uses_armour_units and budget != 40
            )


def test_a_scaled_force_still_pays_for_its_minefields():
    ready = origin("mark-3-attack")
    mined = replace(
        ready, setup=Setup(sides={"defenders": {"armour_units": 12, "minefields": {"secret": 3}}})
    )
    assert mined.at("defenders", 60).armies["defenders"].bill.points == 60


def test_a_search_in_armour_units_tries_only_half_units():
    search = BudgetSearch(72, {}, 3)
    while (budget := search.next_budget) is not None:
        wins = 20 * (budget > 100)
        search = replace(search, trials={**search.trials, budget: BudgetTrial(20, wins, 20 - wins)})
    assert {budget % 3 for budget in search.trials} == {0}
    assert search.interval == (99, 102)
    table = presentation.trials_table(search)
    assert "16½" in [row[0] for row in table.rows]


def lost(start, table):
    return dict(zip(count_assets(start), losses_since(start, table.state), strict=True))


def test_a_force_in_reserve_is_in_play_and_is_lost_only_when_destroyed():
    data = scenario_data("breakthrough")
    del data["victory"]
    table = Table(start := start_state(data))
    assert not is_finished(start)
    assert count_assets(start)["Attackers", "GEV"] == 12
    assert not any(lost(start, table.do("reinforce")).values())
    losses = lost(start, table.do("correct_unit", unit="gev-1", status="destroyed"))
    assert (losses["Attackers", "GEV"], losses["Attackers", "Points"]) == (1, 6)


def test_a_reinforcement_by_roll_hides_no_loss():
    table = Table(start := start_state(scenario_data("raid")))
    table.during("defenders recovery").do("reinforce", roll=5)
    losses = lost(start, table.do("correct_unit", unit="light-tank-1", status="destroyed"))
    assert (losses["Defenders", "Light tank"], losses["Defenders", "Points"]) == (1, 3)


def forecast_of(battle, games):
    results = [play_game(battle.state, battle.bots, 1, number) for number in range(games)]
    return Forecast(ForecastRequest(battle, games, 1), battle, summarise(battle.state, results)), results


def test_a_game_won_by_score_shows_the_mean_scores():
    forecast, results = forecast_of(match("ogre-duel"), 2)
    north = presentation.as_json(forecast)["scores"]["north"]["mean"]
    assert north == sum(result.scores[1] for result in results) / 2 > 0
    assert next(presentation.losses_tables(forecast)).title == "Scores"
    assert "scores" not in presentation.as_json(forecast_of(match("monster-fight"), 1)[0])


def test_the_sides_are_described_with_their_reserves():
    attackers, defenders = presentation.describe_sides(match("breakthrough"))
    assert attackers == "Attackers: 18 units for 16 armour units (all yet to enter), smart bot"
    assert defenders.endswith("for 6 armour units, reinforcements, smart bot")


def test_a_small_table_with_own_kinds_and_mines_is_forecast():
    setup = Setup(
        table={"width": 24, "height": 30, "town_blocks": 3},
        units={"rail-gun": {"like": "mobile-howitzer", "name": "Rail gun", "range": 20}},
        sides={"defenders": {"force": {"rail-gun": 1, "infantry": 3}, "minefields": {"secret": 2}}},
    )
    forecast, _ = forecast_of(new_match(replace(origin("raid"), setup=setup), {}), 1)
    assert not forecast.summary.faults
    assert "Rail gun" in {loss.what for loss in forecast.summary.losses}
