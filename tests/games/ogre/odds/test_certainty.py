"""Tests that a chance is 1 or 0 only when the thing is certain or impossible, however long the sum."""

import json

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.engine.dice import chance_of_at_least
from assistant.engine.formatting import percent
from assistant.games.ogre.forecast.presentation import interval_in_words
from assistant.games.ogre.forecast.summary import Proportion
from assistant.games.ogre.odds.fire_plan import FirePlan
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.odds.volley import volley_outcome
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.rules.victory.conditions import Objective
from assistant.games.ogre.rules.victory.progress import ObjectiveStatus

RULES = standard_rulebook()


def victim(**figures):
    return TargetMonster(RULES, RULES.monsters["godzilla"].model_copy(update=figures))


def test_a_blast_of_many_dice():
    chances = [chance_of_at_least(total, 30) for total in (30, 31, 180, 181)]
    assert [*map(percent, chances)] == ["100%", ">99%", "<1%", "0%"]


@pytest.mark.parametrize("heal", ["always", "never"])
def test_a_volley_of_very_many_guns(heal):
    assert percent(volley_outcome(victim(), [60] * 2000, 5, 0, heal).kill) == ">99%"
    weak = victim(body=1000, absorbs=0)
    assert percent(volley_outcome(weak, [1] * 1000, 1000, 0, heal).kill) == "<1%"


def test_a_plan_with_attacks_that_cannot_miss():
    """A massed attack always hits here, but the guns can make only one."""
    massed = victim(odds="4-1", massed_odds="5-1", massed_strength=20, absorbs=0, body=40)
    assert massed.hit_chance(20) == 1 > massed.hit_chance(19)
    assert percent(FirePlan(massed, [1] * 39, [39]).best_kill(39)) == "100%"
    assert percent(FirePlan(massed, [1] * 39, [40]).best_kill(40)) == "0%"


def test_a_plan_whose_sure_attacks_are_too_weak_to_kill():
    sure_if_weak = victim(odds="5-1", massed_odds="4-1", massed_strength=20, absorbs=0, body=25)
    assert percent(FirePlan(sure_if_weak, [1, *[30] * 40], [25]).best_kill(25)) == ">99%"


def test_a_long_volley_of_rayguns():
    printed = CliRunner().invoke(main, ["odds", "raygun", *["6"] * 40, "--save", "1"]).output
    assert "kill >99%" in printed
    assert "100%" not in printed
    data = CliRunner().invoke(main, ["odds", "raygun", *["6"] * 40, "--save", "1", "--json"]).output
    assert json.loads(data)["kill"] < 1


@pytest.mark.parametrize("games", [20, 60, 200, 1000, 10_000])
def test_the_interval_of_a_forecast(games):
    assert "100" not in interval_in_words(Proportion(games - 1, games))
    assert not interval_in_words(Proportion(1, games)).startswith(("0–", "0.0–"))
    assert interval_in_words(Proportion(games, games)).endswith(("100%", "100.0%"))


@pytest.mark.parametrize(("left", "text"), [(0, "0%"), (1, "<1%"), (224, "74%"), (299, "99%"), (300, "100%")])
def test_what_is_left_of_a_town(left, text):
    tally = ObjectiveStatus(Objective(name="Town", measure="town", percent=75), left, 300, is_kept=True)
    assert (tally.in_brief, tally.percent_vs_needed) == (f"Town {text}", f"{text}, needs 75%")
