"""Tests OG-20 (house): an overrun that neither side can ever finish is a stalemate."""

from dataclasses import replace
from itertools import islice

import pytest

from assistant.engine.steps import Step
from assistant.games.ogre.advice.overrun import OverrunQuestion
from assistant.games.ogre.bots import BOTS
from assistant.games.ogre.forecast.play_out import dice_for, play_out
from assistant.games.ogre.odds.overrun import overrun_odds
from assistant.games.ogre.rules.combat import overrun
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.games.ogre.rules.state import LedgerRow, Monster
from tests.games.ogre.bots.helpers import order_of
from tests.games.ogre.table import SUBMERGED, Table, godzilla, heavy_tank, scenario_data, start_state


def absorbing(absorbs=1, cap=None, **figures):
    data = standard_rulebook().model_dump(by_alias=True)
    sponge = data["monsters"]["godzilla"] | {"absorbs": absorbs, **figures}
    data["monsters"] = {kind: sponge | {"name": kind.title()} for kind in data["monsters"]}
    data["house"]["energy_cap"] = cap
    return Rulebook.model_validate(data)


def rival(body=60, energy=60, **fields):
    return Monster("rival", "karakuri", "defenders", body, energy, (LedgerRow(1, energy),), **fields)


def meeting(*holders, him=None, **rules):
    table = Table().given(him or godzilla(), *holders, during="godzilla move", rules=absorbing(**rules))
    return table.charge("godzilla", into=[model.id for model in holders])


def is_stalemate(table):
    return table.state.overrun is None and any("Stalemate" in note for note in table.said("note"))


@pytest.mark.parametrize("order", [{}, {"order": "fully"}, {"order": "keep", "keep_body": 9}], ids=str)
@pytest.mark.parametrize("rules", [{}, {"absorbs": 1.5}, {"cap": 8}], ids=str)
def test_two_who_absorb_all_that_they_lose_part_at_once(order, rules):
    assert is_stalemate(meeting(rival(**order), him=godzilla(**order), **rules))


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({"order": "never"}, {}),
        ({"order": "keep", "keep_body": 8}, {}),
        ({"body": 8}, {}),
        ({}, {"absorbs": 0.9}),
        ({}, {"cap": 3}),
    ],
    ids=str,
)
def test_the_fight_goes_on_while_one_of_them_could_die(fields, rules):
    assert meeting(rival(**fields), **rules).state.overrun


def test_healing_out_of_danger_brings_the_stalemate():
    assert is_stalemate(meeting(rival(body=4)).do("heal", monster="rival"))


def test_one_monster_is_enough_where_he_cannot_harm_his_enemy():
    tank = heavy_tank("H1", has_hard_cover=True)
    table = meeting(tank, him=godzilla(order="fully"), stomp=1, breath_energy=0)
    assert table.state.overrun, "The tank may yet ram."
    assert is_stalemate(table.fight("H1", at="godzilla", roll=6).fight("H1", at="godzilla", roll=6))


def test_a_monster_who_cannot_breathe_under_water_cannot_finish_one_whom_only_a_breath_would():
    assert is_stalemate(meeting(rival(body=8), him=godzilla(travel=SUBMERGED)))


@pytest.mark.parametrize("mind", ["smart", "dumb"])
def test_what_can_be_destroyed_is_attacked_first(mind):
    table = meeting(rival(), heavy_tank("H1")).do("overrun_pass")
    assert order_of(table, mind).command.target == "H1"
    odds = overrun_odds(table.state, {})
    assert odds.survives["H1"] < 0.01
    assert is_stalemate(table.do("fight_out", roll=6))


def test_a_breath_is_used_where_only_that_could_kill_and_the_odds_follow_it():
    table = meeting(rival(8, 0, order="fully"), him=godzilla(9, 8, order="fully"), body=9, stomp=0)
    assert order_of(table).command.breath == 8
    ends = overrun_odds(table.state, {}).ends
    assert ends == pytest.approx({"movers_win": 1 / 3, "holders_win": 0, "neither": 2 / 3, "unfinished": 0})
    assert table.do("fight_out", roll=1).state.overrun is None


def test_the_odds_call_it_a_certain_stalemate():
    advice = OverrunQuestion(holders=["umibozu"]).advice(absorbing())
    assert (advice.data["neither"], advice.data["unfinished"]) == (1, 0)
    assert any("stalemate" in note for note in advice.notes)


@pytest.mark.parametrize("figures", [{}, {"absorbs": 2}, {"body": 8}], ids=str)
def test_bots_play_on_to_the_end_of_the_game(figures):
    state = start_state(scenario_data("monster-fight"), rules=absorbing(**figures))
    state = overrun.begin(replace(state, turn=2), *([each] for each in state.monsters), Step())
    bots = dict.fromkeys(state.scenario.teams, BOTS["smart"])
    *_, last = islice(play_out(state, bots, dice_for(1, 1)), 600)
    assert last.state.ending
