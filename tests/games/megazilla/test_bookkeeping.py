"""Tests play with no stored map, corrections, and stored states."""

import json
from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from tests.games.megazilla.table import GAME, Table


def revealed(*units, hand=("stomp",), **rules):
    table = Table(has_map=False, **rules).given(
        *units, hand=hand, reserve=["cruise-missile", "nuke"], at="PIER"
    )
    table.do("order", path=["dock", "tower"]).do("launch", kind="cruise-missile", at="Tower")
    return table.do("launch", kind="nuke", at="dock").do("reveal")


def test_mz_e4_with_no_map_the_players_enter_what_is_in_and_beside_the_block():
    table = revealed("tank", "tank", "soldiers", "jet", "police", "artillery", "artillery")
    table.do("survey", inside={"soldiers": 1}, beside={"tank": 2, "jet": 1}, shells=2, nukes_beside=1).next()
    assert (table.damage, "soldiers-1" in table.living) == (27, False)
    table.do("destroy", card="stomp", units=["tank-2"]).do("tally", rubble=7, lost={"police": 1})
    assert table.living == {"tank-1", "jet-1", "artillery-1", "artillery-2"}
    assert (table.state.rubble_count, {unit.at for unit in table.state.living}) == (7, {None})


@pytest.mark.parametrize(
    "fields", [{"inside": {"tank": 1}, "beside": {"tank": 1}}, {"shells": 1}, {"nukes_beside": 2}]
)
def test_a_survey_cannot_name_more_than_there_is(fields):
    assert revealed("tank").refuses("survey", **fields) == "bad_number"


def test_mz_r14_with_no_map_the_players_say_which_guns_fired():
    table = revealed("artillery", "artillery", hand=(), long_range_double=False)
    assert table.do("survey", beside={"artillery": 2}, fired={"artillery": 1}, shells=1).damage == 5 + 3 + 3


def test_with_no_map_the_tally_brings_the_look_and_the_victory():
    def at_the_tally():
        return revealed("scientist").until("destroy")

    assert at_the_tally().do("tally", scientist_is_near=True).view("jdf")["look"]["hand"] == ["stomp"]
    assert at_the_tally().do("tally", rubble=25).winner is None
    assert at_the_tally().do("tally", rubble=25, is_on_far_edge=True).winner == "monster"
    assert at_the_tally().refuses("tally", rubble=51) == "bad_number"


def test_with_no_map_the_order_is_still_held_to_the_speed():
    table = Table(has_map=False).next(2)
    assert table.refuses("order", path=["a", "b", "c"]) == "bad_order"
    assert table.next().refuses("move", to={"tank-1": "a"}) == "no_map"
    assert Table().refuses("survey") == "has_map"


def test_each_correction_is_logged():
    table = Table().given("tank H5", rubble=["C3"])
    assert "damage 0 → 60, block G5 → A1" in table.do("correct_monster", damage=60, at="A1").log()
    assert table.do("correct_unit", unit="tank-1", is_destroyed=True).living == set()
    assert table.do("correct_unit", unit="tank-1", is_destroyed=False, at="C1").state.living[0].began == "C1"
    assert table.do("correct_rubble", add=["D3"], remove=["C3"]).state.rubble == ("D3",)
    assert table.do("correct_turn", turn=9).view()["recruits_due"] == 4
    assert table.refuses("correct_turn", turn=9) == "no_change"
    assert table.refuses("correct_rubble", add=["A1"]) == "bad_target"


def test_nothing_pulls_the_ground_from_under_a_sealed_order():
    table = Table().given().do("order", path=["H5"])
    assert table.refuses("correct_monster", at="A1") == "wrong_phase"
    assert table.refuses("set_rules", changes={"grid": "square4"}) == "rules_do_not_fit"
    assert table.do("set_rules", changes={"damage_to_win": 100}).state.rules.damage_to_win == 100


@pytest.mark.parametrize(
    "damage", [{"deck": []}, {"pile": ["godzilla"]}, {"rubble": ["Z99"]}, {"phase": "move"}, {"turn": "x"}]
)
def test_a_damaged_state_is_refused(damage):
    packed = GAME.pack(Table().next(2).state)
    with pytest.raises(Refusal, match="damaged"):
        GAME.unpack(replace(packed, state=json.dumps(json.loads(packed.state) | damage).encode()))
