"""Tests who wins each verdict, and what each side's goals are."""

import pytest
from pydantic import ValidationError

from assistant.games.ogre.rules.victory.side_goals import goals_of, winner_warnings
from tests.games.ogre.table import GAME, scenario_data, start_state


def names(figures):
    return [figure.name for figure in figures]


def test_tokyo():
    stakes = goals_of(GAME.read_scenario(scenario_data()))
    assert [*stakes.winners.values()] == [("godzilla",)] * 2 + [()] + [("defenders",)] * 3
    assert names(stakes.aims["godzilla"]) == names(stakes.wards["defenders"]) == ["Reactor", "Town", "Force"]
    assert names(stakes.aims["defenders"]) == ["Godzilla"]


def test_a_monster_against_his_twin():
    state = start_state(scenario_data("monster-fight"), sides={"umibozu": {"monster": "karakuri"}})
    winners = goals_of(state.scenario).winners
    assert (winners["Karakuri victory"], winners["Karakuri 2 victory"]) == (("karakuri",), ("umibozu",))


def test_a_verdict_may_name_its_winner_who_wins_with_his_allies():
    data = scenario_data("party-crasher")
    data["sides"][0]["team"] = data["sides"][1]["team"] = "people"
    data["victory"]["verdicts"][-1] = {"name": "Dawn comes", "winner": "people"}
    winners = goals_of(GAME.read_scenario(data)).winners
    assert winners["Dawn comes"] == winners["Combine victory"] == ("combine", "paneurope")
    assert winners["Nobody wins"] == ()
    data["victory"]["verdicts"][-1]["winner"] = "peeple"
    with pytest.raises(ValidationError, match="the nearest is “people”"):
        GAME.read_scenario(data)


@pytest.mark.parametrize("name", ["Godzilla slain", "Godzilla victory!", "Hunters routed", "Stalemate"])
def test_no_winner_is_guessed_from_a_verdicts_name(name):
    data = scenario_data("monster-hunt")
    data["victory"]["verdicts"][1] = {"name": name, "lost": ["Godzilla"]}
    stakes = goals_of(GAME.read_scenario(data))
    assert (stakes.winners[name], stakes.unstated) == ((), (name,))


def test_verdicts_of_one_name_with_different_winners_credit_neither():
    data = scenario_data("monster-hunt")
    data["victory"]["verdicts"][1]["name"] = data["victory"]["verdicts"][3]["name"] = "Victory"
    scenario = GAME.read_scenario(data)
    assert goals_of(scenario).winners["Victory"] == ()
    assert "have different winners" in winner_warnings(scenario, scenario.victory)[0]


def test_with_no_winners_stated_a_side_is_after_its_enemies():
    data = scenario_data()
    for verdict in data["victory"]["verdicts"]:
        del verdict["winner"]
    aims = goals_of(GAME.read_scenario(data)).aims
    assert (names(aims["godzilla"]), names(aims["defenders"])) == (["Force"], ["Godzilla"])
