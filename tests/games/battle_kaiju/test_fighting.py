"""Tests battles, wounds and range attacks."""

import pytest

from assistant.games.battle_kaiju.rules.rule_text import rule_texts
from tests.games.battle_kaiju.table import FLIER, FOE, GUNNER, HIT, MISS, TIE, Table

READINGS = ("highest", "total", "highest_then_second")


def shot(table, distance, dice=MISS):
    return table.attack(dice, kind="range", distance=distance)


def against_a_shot(table, **fields):
    return table.objections("attack", **{"target": FOE, "kind": "range", "distance": 3, **fields})


def test_bk_15_each_side_rolls_two_dice():
    assert Table().refusal("attack", 6, 6, 1, kaiju=GUNNER, target=FOE) == "needs_dice"
    assert [Table().attack(dice)[FOE].wounds for dice in ((1, 4, 3, 3), (3, 3, 1, 4))] == [1, 0]


@pytest.mark.parametrize("reading", READINGS)
def test_bk_16_a_tie_goes_to_the_defender(reading):
    table = Table(battle_dice=reading).attack(TIE)
    assert (table[FOE].wounds, "A tie" in table.told) == (0, True)


def test_bk_17_a_melee_is_against_another_players_kaiju():
    assert Table().objections("attack", target=FLIER) == ["own_team"]
    assert Table().refusal("attack", *HIT, kaiju=GUNNER, target=GUNNER) == "bad_target"


def test_bk_18_a_special_ability_is_an_attack():
    table = Table().attack(HIT, kind="special")
    assert (table[FOE].wounds, "apply that by hand" in table.told) == (1, True)


def test_bk_19_hits_are_recorded():
    assert Table().attack(HIT).attack(HIT, FLIER).told.endswith("Brinejaw is hit: 1 hit from a KO.")


def test_bk_20_a_knocked_out_kaiju_is_out_of_the_game():
    table = Table().do("wound", figures=[FOE], hits=2).attack(HIT)
    assert "Take Brinejaw off the board, and turn its card over." in table.told
    assert table.refusal("attack", *HIT, kaiju=FLIER, target=FOE) == "knocked_out"
    assert FOE not in table.do("next_phase").waiting


def test_bk_21_an_assist_card_is_knocked_out_in_the_same_way():
    table = Table().do("reveal", team="Red", name="Robot", hits_to_ko=1).do("next_phase")
    assert "Robot is knocked out! Take Robot off" in table.attack(HIT, FOE, "assist-1").told


def test_bk_27_only_some_kaiju_have_a_range_attack():
    assert (against_a_shot(Table()), against_a_shot(Table(), kaiju=FLIER)) == ([], ["cannot"])


def test_bk_28_a_shot_needs_line_of_sight():
    assert against_a_shot(Table(), in_sight=False) == ["out_of_sight"]


def test_bk_29_the_wait_depends_on_the_distance():
    assert [shot(Table(), distance)[GUNNER].ready_round for distance in (1, 5)] == [3, 7]
    assert Table().refusal("attack", *HIT, kaiju=GUNNER, target=FOE, kind="range") == "needs_distance"


def test_bk_r1_the_scores_can_stand_in_for_the_dice():
    assert [Table().attack((), scores=[5, theirs])[FOE].wounds for theirs in (4, 5)] == [1, 0]
    assert Table(battle_dice="total").attack((), scores=[12, 11])[FOE].wounds == 1
    table = Table(battle_dice="highest_then_second")
    assert table.refusal("attack", kaiju=GUNNER, target=FOE, scores=[6, 1]) == "bad_die"


@pytest.mark.parametrize(("option", "back"), [("never", [0, 0]), ("outright", [1, 0]), ("always", [1, 1])])
def test_bk_r2_a_winning_defender_may_hit_back(option, back):
    tables = [Table(defender_hits_back=option).attack(dice) for dice in (HIT, MISS, TIE)]
    assert [table[FOE].wounds for table in tables] == [1, 0, 0]
    assert [table[GUNNER].wounds for table in tables] == [0, *back]


def test_bk_r3_the_cards_figure_wins_over_the_house_value():
    table = Table(hits_to_ko=2).card(FOE, hits_to_ko=5).do("wound", figures=[FOE, FLIER], hits=4)
    assert [table.state.is_out(table[each]) for each in (FOE, FLIER)] == [False, True]
    assert table.next_round()[FOE].wounds == 4
    assert table.do("wound", figures=[FOE], hits=-1, note="A card")[FOE].wounds == 3
    assert "knocked out" in table.card(FOE, hits_to_ko=2).told
    assert table.refusal("set_rules", changes={"hits_to_ko": 9}) == "fixed_rule"


def test_bk_r10_melee_grabbing_and_demolition_need_an_adjacent_target():
    table = Table()
    assert table.objections("attack", target=FOE, distance=2) == ["too_far"]
    for action in ("grab", "demolish"):
        assert table.objections(action, thing="building", distance=2) == ["too_far"]


def test_bk_r15_reach_comes_from_the_card_and_nobody_hits_back_at_range():
    assert against_a_shot(Table(), distance=99) == []
    assert against_a_shot(Table().card(GUNNER, range_reach=2)) == ["too_far"]
    assert Table().objections("attack", FLIER, target=FOE, kind="special", distance=3) == ["too_far"]
    assert shot(Table(), 4, HIT)[FOE].wounds == 1
    assert shot(Table(defender_hits_back="always"), 1)[GUNNER].wounds == 0
    for distance, back in ((1, 1), (2, 0)):
        table = Table(defender_hits_back="always").attack(MISS, FLIER, kind="special", distance=distance)
        assert table[FLIER].wounds == back


@pytest.mark.parametrize(("option", "ready"), [("card", [2, 4, 4]), ("distance", [3, 4, 11])])
def test_bk_r16_the_wait_is_the_distance_or_from_the_cards_table(option, ready):
    tables = [shot(Table(range_wait=option).card(GUNNER, range_wait=[0, 2]), far, HIT) for far in (1, 2, 9)]
    assert [table[GUNNER].ready_round for table in tables] == ready


def test_bk_r16_by_default_a_typed_table_is_not_ignored():
    tables = (Table(), Table().card(GUNNER, range_wait=[1]))
    assert [shot(table, 3)[GUNNER].ready_round for table in tables] == [5, 3]


def test_the_log_does_not_pass_off_a_ruling_as_published():
    lines = shot(Table(), 3).step.events + Table().do("grab", 6, kaiju=GUNNER, thing="building").step.events
    ours = ("is unharmed", "fire again in round", "Put a chip")
    assert [line.rule for words in ours for line in lines if words in line.text] == [
        "BK-R2",
        "BK-R16",
        "BK-R12",
    ]


def test_bk_r17_the_players_judge_sight_and_can_overrule_it():
    table = Table().attack(HIT, kind="range", distance=2, in_sight=False, anyway=["out_of_sight"])
    assert table.told.endswith("Done anyway: A kaiju or a building is in the way.")
    assert "friends included" in rule_texts()["BK-R17"].clauses[0].text


@pytest.mark.parametrize(
    ("dice", "hits"), [((6, 1, 5, 5), [1, 0, 1]), ((5, 4, 5, 1), [0, 1, 1]), ((3, 2, 2, 3), [0, 0, 0])]
)
def test_bk_e2_given_dice(dice, hits):
    assert [Table(battle_dice=reading).attack(dice)[FOE].wounds for reading in READINGS] == hits


def test_bk_e9_a_miss_at_three_spaces_in_round_two_is_ready_in_round_six():
    table = shot(Table().next_round(), 3)
    assert [against_a_shot(table.next_round()) for _ in (3, 4, 5, 6)] == [["waiting"]] * 3 + [[]]
    assert table.told.endswith("Round 6 begins. Cinderback can fire again.")
