"""Tests turns, announcements and moves."""

import pytest

from tests.games.battle_kaiju.table import BLUE, DIGGER, FLIER, FOE, GUNNER, HIT, RED, Table


def test_bk_10_a_round_ends_when_every_kaiju_has_acted():
    table = Table()
    assert table.objections("pass", FOE) == ["wrong_team"]
    for kaiju in RED + BLUE:
        assert (table.state.round, table.waiting[0]) == (1, kaiju)
        table.do("pass", kaiju=kaiju)
    assert (table.state.round, table.waiting) == (2, RED)


def test_bk_10_the_turn_can_be_corrected():
    table = Table().do("next_phase").do("correct_turn", round=1, team="Red")
    assert table.waiting == RED
    table.do("pass", kaiju=GUNNER).do("correct", kaiju=GUNNER, has_acted=False)
    assert table.waiting == RED
    assert (table.do("correct_turn", round=5, team="Blue").waiting, table.state.round) == (BLUE, 5)


def test_bk_11_a_kaiju_that_passes_neither_moves_nor_fights():
    table = Table().do("pass", kaiju=GUNNER)
    assert table.objections("move") == table.objections("attack", target=FOE) == ["has_acted"]


def test_bk_12_the_action_is_announced_with_the_move():
    table = Table().do("move", 2, kaiju=GUNNER, then="range")
    assert (table.state.acting.announced, "announces a range attack" in table.told) == ("range", True)


def test_bk_13_one_die_gives_the_spaces():
    table = Table().do("move", 5, kaiju=GUNNER)
    assert ("walks up to 5 spaces" in table.told, table.waiting, table.state.acting) == (True, RED[1:], None)


def test_bk_14_a_move_goes_with_one_other_action():
    table = Table().do("pass", kaiju=GUNNER).do("pass", kaiju=DIGGER)
    table.do("move", 1, kaiju=FLIER, then="melee", gait="fly")
    assert (table.state.team, table.objections("move", FLIER)) == ("Red", ["has_moved"])
    assert table.attack(HIT, FLIER).state.team == "Blue"
    table.do("grab", 6, kaiju=FOE, thing="building")
    assert table.objections("attack", FOE, target=GUNNER) == ["has_acted"]


def test_bk_r4_dice_have_six_sides():
    assert Table().refusal("move", 7, kaiju=GUNNER) == "bad_die"
    assert Table().refusal("attack", kaiju=GUNNER, target=FOE, scores=[7, 1]) == "bad_die"


def test_bk_r7_a_team_acts_in_any_order_one_kaiju_at_a_time():
    table = Table().do("move", 3, kaiju=DIGGER, then="battle")
    assert table.objections("pass") == ["unfinished"]
    assert table.attack(HIT, DIGGER).waiting == (GUNNER, FLIER)


def test_bk_r7_alternate_activation_passes_over_a_team_with_nobody_left_to_act():
    table, teams = Table(activation="alternate").do("wound", figures=BLUE[1:], hits=3), []
    for _ in range(6):
        teams.append(f"{table.state.team} {table.state.round}")
        table.do("next_phase")
    assert teams == ["Red 1", "Blue 1", "Red 1", "Red 1", "Red 2", "Blue 2"]


def test_bk_r7_a_kaiju_knocked_out_in_mid_action_ends_it():
    table = Table(activation="alternate").do("move", 3, kaiju=GUNNER, then="battle")
    assert (table.do("wound", figures=[GUNNER], hits=3).state.team, table.state.acting) == ("Blue", None)


@pytest.mark.parametrize(
    ("then", "allowed"), [("battle", ["melee", "special"]), ("melee", ["melee"]), ("range", ["range"])]
)
def test_bk_r8_an_announcement_fixes_the_kind_of_action_but_not_the_target(then, allowed):
    table = Table().do("move", 1, kaiju=GUNNER, then=then)
    for target in BLUE:
        kinds = ("melee", "special", "range")
        free = [
            kind for kind in kinds if not table.objections("attack", target=target, kind=kind, distance=1)
        ]
        assert free == allowed
    assert table.objections("demolish", thing="bridge") == ["not_announced"]
    assert table.do("pass", kaiju=GUNNER).waiting == RED[1:]


@pytest.mark.parametrize("then", [None, "range"])
def test_bk_r8_an_announcement_need_not_bind(then):
    table = Table(binding_announcement=False).do("move", 1, kaiju=GUNNER, then=then)
    assert table.attack(HIT)[FOE].wounds == 1


def test_bk_r9_the_move_comes_before_the_action():
    assert "around kaiju and buildings" in Table().do("move", 2, kaiju=GUNNER).told
    assert Table().attack(HIT).objections("move") == ["has_acted"]
    assert Table().do("grab", 6, kaiju=GUNNER, thing="building").objections("move") == ["has_moved"]


def test_bk_r18_rampage_is_a_tally_with_no_effect():
    before = Table().state
    table = Table().do("rampage", team="Blue", count=2, note="Spent on a roar")
    assert [team.rampage for team in table.state.teams] == [3, 2]
    assert (table.state.figures, table.told.endswith("Spent on a roar")) == (before.figures, True)


def test_bk_r19_flying_and_burrowing_use_the_same_die_and_a_manual_counter():
    table = Table()
    assert (
        table.objections("move", FLIER, gait="burrow") == table.objections("move", gait="fly") == ["cannot"]
    )
    assert "burrows up to 4 spaces, past anything" in table.do("move", 4, kaiju=DIGGER, gait="burrow").told
    assert (table[DIGGER].counter, table.do("correct", kaiju=DIGGER, counter=2)[DIGGER].counter) == (0, 2)


def test_bk_r21_an_assist_card_is_shown_on_its_owners_turn_and_applied_by_hand():
    table = Table()
    assert table.refusal("reveal", team="Blue", name="Jets") == "wrong_team"
    assert len(table.do("reveal", team="Red", name="Jets").state.figures) == 6
    table.do("next_phase").do("reveal", team="Blue", name="Robot", hits_to_ko=2)
    assert (table["assist-1"].team, table.waiting) == ("Blue", BLUE)
    assert table.refusal("pass", kaiju="assist-1") == "not_a_kaiju"
