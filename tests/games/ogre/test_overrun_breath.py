"""Tests GZ-17: the breath keeps its range bands in an overrun, in the rules, the odds and the bots."""

import pytest

from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.overrun import OverrunQuestion, overrun_advice
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.bots.helpers import obey
from tests.games.ogre.table import Table, godzilla, heavy_tank, objected, superheavy


def his_round(tank, energy=60, at=(20, 20)):
    table = Table().given(godzilla(60, energy, at=at), tank, during="godzilla move")
    return table.charge("godzilla", into=tank.id).fight(tank.id, at="godzilla", roll=1)


@pytest.mark.parametrize(("inches", "cost"), [(1, 4), (3, 4), (3.1, 8), (3.4, 8), (4, 8), (4.6, 8)])
def test_the_map_gives_the_band_from_his_head(inches, cost):
    table = his_round(heavy_tank("H1", at=(20, 20 + inches)))
    table.fight("godzilla", at="H1", breath=4, roll=1)
    assert (table.sheet, table.odds) == ((60, 60 - cost), ["1-1"])


def test_at_his_tail_strength_5_is_too_strong_and_4_needs_8_energy():
    with objected("too_strong"):
        his_round(heavy_tank("H1", at=(20, 23.4))).fight("godzilla", at="H1", breath=5, roll=1)
    with objected("no_energy"):
        his_round(heavy_tank("H1", at=(20, 23.4)), energy=7).fight("godzilla", at="H1", breath=4, roll=1)


def test_models_placed_by_eye_keep_the_maps_band():
    table = his_round(heavy_tank("H1")).do("place", to={"godzilla": (20, 20), "H1": (20, 23.4)})
    assert table.fight("godzilla", at="H1", breath=4, roll=1).sheet == (60, 52)


def test_a_stated_range_wins_over_the_map_and_holds_for_the_rest_of_the_overrun():
    table = his_round(heavy_tank("H1", at=(20, 23.4)))
    assert table.fight("godzilla", at="H1", breath=4, ranges={"H1": 2.9}, roll=1).sheet == (60, 56)
    table = his_round(heavy_tank("H1"), at=None)
    assert table.fight("godzilla", at="H1", breath=4, roll=1).sheet == (60, 56)
    table.fight("H1", at="godzilla", roll=1)
    assert table.fight("godzilla", at="H1", breath=4, ranges={"H1": 3.4}, roll=1).sheet == (60, 48)
    table.fight("H1", at="godzilla", roll=1)
    assert table.fight("godzilla", at="H1", breath=4, roll=1).sheet == (60, 40)


def sheltered(inches):
    """Makes a superheavy in hard cover, which no stomp can harm and which takes a breath of 5."""
    return superheavy("S1", at=(20, 20 + inches), has_hard_cover=True)


@pytest.mark.parametrize("mind", ["smart", "dumb"])
def test_bots_breathe_only_what_the_band_allows(mind):
    assert obey(his_round(sheltered(2)), mind, roll=1).breath == 5
    assert obey(his_round(sheltered(3.4)), mind, roll=1).firers == ("S1",)


def test_the_odds_keep_the_bands_with_and_without_positions():
    def wins(table, **ranges):
        return overrun_advice(table.state, ["godzilla"], ["S1"], StatedFacts(ranges=ranges)).data[
            "movers_win"
        ]

    assert wins(his_round(sheltered(2))) == wins(his_round(sheltered(2), at=None)) > 0
    assert wins(his_round(sheltered(3.4))) == wins(his_round(sheltered(2), at=None), S1=3.4) == 0


def test_the_calculator_takes_the_distance():
    def spent(**fields):
        question = OverrunQuestion(holders=["truck"], **fields)
        return 60 - question.advice(standard_rulebook()).data["mean_energy"]

    assert (spent(breath=4), spent(breath=4, distance=3.4)) == (4, 8)
    with pytest.raises(Refusal, match="at most 4 beyond 3″"):
        spent(breath=5, distance=3.4)
