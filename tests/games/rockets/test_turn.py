"""Tests the turn, the victories, corrections and storage."""

import json
from dataclasses import replace

import pytest
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from tests.games.rockets.table import GAME, Table, field, objects, refuses, roster


def test_rr_21_the_sides_alternate_rebels_first():
    assert [GAME.describe(roster().next_phase(times).state) for times in range(5)] == [
        "Turn 1 · Rebels · Move",
        "Turn 1 · Rebels · Attack",
        "Turn 1 · Imperials · Move",
        "Turn 1 · Imperials · Attack",
        "Turn 2 · Rebels · Move",
    ]
    assert GAME.describe(Table().state) == "Turn 1 · Rebels · Move"
    with objects("wrong_side", "RR-21"):
        roster().move("PG1")
    with objects("wrong_phase", "RR-21"):
        roster().attack("RT1", "PG1")


def test_rr_24_the_rebels_win_by_killing_ming():
    table = roster(phase="attack").attack("Flash", "Ming", 1, 6)
    assert (table.winner, table.lines[-1].rule) == ("rebels", "RR-24")


def test_rr_25_the_imperials_win_by_killing_every_rebel_leader():
    table = roster("imperials", "attack")
    for number, leader in enumerate(("Flash", "Dale", "Zarkov", "Baron", "Voltan"), 1):
        assert table.winner is None
        table.attack(f"EG{number}", leader, 1, 6)
    assert (table.winner, table.lines[-1].rule) == ("imperials", "RR-25")


def test_rr_25_the_last_leader_may_drown():
    table = roster().do("correct", units=["Flash", "Zarkov", "Baron", "Voltan"], status="destroyed")
    assert table.board("Dale", "FY1").next_phase(3).attack("RC1", "FY1", 1, 6).winner == "imperials"


def test_rr_r19_the_game_ends_at_once_or_by_conceding():
    table = roster(phase="attack").attack("Flash HB1", "Ming", 1, 6)
    with objects("game_over", "RR-R19"):
        table.attack("HB1", "Aura")
    with refuses("game_over"):
        table.do("concede", side="rebels")
    assert roster().do("concede", side="rebels").winner == "imperials"
    assert roster().do("concede", side="imperials").winner == "rebels"
    assert roster().do("correct_turn", turn=1000).next_phase(4).winner is None


def test_a_correction_can_take_back_a_victory():
    table = roster(phase="attack").attack("Flash", "Ming", 1, 6)
    assert table.do("correct", units=["Ming"], status="active").winner is None
    assert table.do("concede", side="rebels").do("correct_turn").winner is None


def test_corrections_set_what_they_name():
    table = field(A1="HK1 Dale RT1", B1="PG1").board("Dale", "HK1").move("RT1", "A2")
    assert table.do("correct", units=["HK1"], at="L9")["Dale"].at == "L9"
    assert table.do("correct", units=["HK1"], status="destroyed")["Dale"].rides is None
    assert table.do("correct", units=["RT1"], has_moved=False).move("RT1", "D2")["RT1"].spent == 3
    with objects("enemy_hex", "RR-20"):
        table.do("correct", units=["RT1"], at="B1")
    with refuses("no_change"):
        table.do("correct", units=["RT1"])
    with refuses("has_position"):
        table.do("correct", units=["RT1"], terrain="forest")
    assert roster().do("correct", units=["RT1"], terrain="forest").save("RT1") == 2


def test_the_house_rules_can_change_during_a_game():
    table = field(A1="Flash").do("set_rules", changes={"leader_bonus": "self_too"})
    assert (table.damage("Flash"), table.lines[0].rule) == (6, "RR-R4")
    with pytest.raises(ValidationError):
        table.do("set_rules", changes={"leader_bonus": "lots"})


def test_an_unknown_unit_is_named_with_the_nearest():
    with pytest.raises(Refusal, match="no unit “ming”; did you mean “Ming”"):
        roster().move("ming")


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["units"].pop("RT1"),
        lambda state: state["units"]["RT1"].update(id="RT99"),
        lambda state: state["units"]["RT1"].update(at="A1"),
        lambda state: state["units"]["RT1"].update(rides="RT1"),
        lambda state: state["units"]["RT1"].update(aim="nobody"),
        lambda state: state.update(moving=["nobody"]),
        lambda state: state.update(phase="lunch"),
    ],
)
def test_a_damaged_state_is_refused(damage):
    packed = GAME.pack(Table().state)
    state = json.loads(packed.state)
    damage(state)
    with refuses("damaged_state"):
        GAME.unpack(replace(packed, state=json.dumps(state).encode()))


def test_a_newer_state_is_refused():
    with refuses("newer_version"):
        GAME.unpack(replace(GAME.pack(Table().state), version=2))
