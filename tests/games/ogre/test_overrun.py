"""Tests overruns, round by round."""

import pytest

from tests.games.ogre.table import (
    IN_TOWN,
    godzilla,
    heavy_tank,
    infantry,
    missile_tank,
    objected,
    refused,
    superheavy,
    truck,
    unit,
)


def he_walks_into(table, *units):
    return table.given(*units, during="godzilla move").charge("godzilla", into=[unit.id for unit in units])


def he_is_charged_by(table, *units):
    return table.given(*units, during="defenders move").charge(*(unit.id for unit in units), into="godzilla")


def whose_round(table):
    fight = table.view["overrun"]
    return fight and (fight["round"], *fight["firing"])


def test_og_20_worked_example_when_infantry_charge_him_he_fires_first(table):
    assert whose_round(he_is_charged_by(table, infantry("I1"))) == (1, "godzilla")
    with objected("wrong_round"):
        table.fight("I1", at="godzilla")


def test_og_20_worked_example_when_he_walks_into_infantry_they_fire_first(table):
    assert whose_round(he_walks_into(table, infantry("I1"))) == (1, "I1")


def test_og_20_worked_example_of_three_squads_at_double_strength(table):
    assert he_walks_into(table, infantry("I1", squads=3)).fight("I1", at="godzilla", roll=5).sheet == (54, 63)


def test_og_20_sides_alternate_until_one_is_gone(table):
    he_walks_into(table, heavy_tank("H1"), heavy_tank("H2"))
    assert whose_round(table.fight("H1", at="godzilla", roll=1)) == (1, "H1", "H2")
    with objected("already_fired"):
        table.fight("H1", at="godzilla")
    assert whose_round(table.fight("H2", at="godzilla", roll=1)) == (1, "godzilla")
    assert whose_round(table.fight("godzilla", at="H1", roll=6)) == (2, "H2")
    assert whose_round(table.do("overrun_pass")) == (2, "godzilla")
    assert whose_round(table.fight("godzilla", at="H2", roll=6)) is None


def test_og_20_a_d_counts_as_an_x_but_not_against_him(table):
    he_walks_into(table, heavy_tank("H1")).fight("H1", at="godzilla", roll=4).fight(
        "godzilla", at="H1", roll=3
    )
    assert (table.sheet, table.fate("H1")) == ((60, 60), "hulk")


def test_og_20_disabled_units_fire_at_half_strength_rounded_once_added_up(table):
    tanks = [missile_tank(f"M{number}", disabled_until="next_turn") for number in "123"]
    assert he_walks_into(table, *tanks).fight("M1", "M2", "M3", at="godzilla", roll=5).sheet == (56, 62)


def test_gz_5_doubled_infantry_reach_20(table):
    groups = [infantry(f"I{number}", squads=squads) for number, squads in enumerate([3, 3, 3, 1])]
    he_walks_into(table, *groups).fight("I0", "I1", "I2", "I3", at="godzilla", roll=4)
    assert table.sheet == (40, 70)


def test_og_20_units_target_infantry_as_single_squads(table):
    table.given(heavy_tank("H1"), infantry("E1", side="godzilla", squads=3), during="godzilla move")
    table.charge("E1", into="H1").fight("H1", at="E1", roll=6)
    assert (table.odds, table.squads("E1")) == (["4-1"], 2)


def test_og_20_the_side_that_held_keeps_its_cover(table):
    he_walks_into(table, heavy_tank("H1", at=IN_TOWN)).do("overrun_pass")
    assert table.fight("godzilla", at="H1", roll=1).odds == ["1-2"]


def test_og_20_the_side_that_moved_in_has_no_cover(table):
    assert he_is_charged_by(table, heavy_tank("H1", at=IN_TOWN)).fight("godzilla", at="H1", roll=1).odds == [
        "1-1"
    ]


def test_og_9_an_overrun_causes_no_spillover(table):
    he_is_charged_by(table, heavy_tank("H1", at=(20, 20)), heavy_tank("H2", at=(20.5, 20)))
    assert table.fight("godzilla", at="H1", roll=6).odds == ["1-1"]


def test_og_13_a_command_post_has_attack_1_when_overrun(table):
    assert he_walks_into(table, unit("command-post", "CP1")).fight("CP1", at="godzilla", roll=5).sheet == (
        59,
        60,
    )


@pytest.mark.parametrize("harmless", [truck("V"), unit("light-gev", "V", disabled_until="next_turn")])
def test_og_20_a_side_that_cannot_harm_is_passed_over(table, harmless):
    assert whose_round(he_walks_into(table, harmless)) == (1, "godzilla")


def test_og_20_when_neither_side_can_harm_the_overrun_ends(table):
    table.given(truck("T1"), truck("E1", side="godzilla"), during="defenders move").charge("T1", into="E1")
    assert (whose_round(table), table.fate("T1"), table.fate("E1")) == (None, "fine", "fine")


def test_og_20_an_overrun_is_rolled_out_in_one_step_best_armed_first(table):
    he_walks_into(table, missile_tank("M1"), heavy_tank("H1")).do("fight_out", roll=[5, 6, 6, 2])
    assert (table.sheet, table.fate("H1"), table.fate("M1"), whose_round(table)) == (
        (50, 64),
        "gone",
        "hulk",
        None,
    )


def test_og_20_rolled_out_he_keeps_to_the_kind_that_he_chose(table):
    he_is_charged_by(table, heavy_tank("H1"), truck("T1"), truck("T2")).fight("godzilla", at="T1")
    table.do("fight_out", roll=[1, 1, 6])
    assert table.said("effect") == ["Truck 2 is destroyed.", "Heavy 1 is destroyed."]


def test_og_20_rolled_out_he_breathes_only_where_a_stomp_is_useless(table):
    he_walks_into(table, superheavy("S1", at=IN_TOWN)).do("fight_out", roll=[1, 5])
    assert (table.odds, table.godzilla.energy, table.fate("S1")) == (["1-1", "1-2"], 55, "hulk")


def test_gz_7_a_rolled_out_overrun_pauses_before_a_lethal_hit(table):
    he_walks_into(table.given(godzilla(body=8)), heavy_tank("H1")).do("fight_out", roll=[5, 1])
    assert (table.godzilla.body, whose_round(table)) == (4, (2, "H1"))


def test_gz_3_his_death_ends_the_overrun_and_the_game(table):
    he_walks_into(table.given(godzilla(body=4)), heavy_tank("H1")).do("fight_out", roll=5)
    assert (whose_round(table), table.state.ending) == (None, "killed")


def test_gz_17_the_stomp_has_strength_4_and_is_free(table):
    he_is_charged_by(table, missile_tank("M1")).fight("godzilla", at="M1", roll=1)
    assert (table.odds, table.sheet, whose_round(table)) == (["2-1"], (60, 60), (1, "M1"))


def test_gz_17_or_he_breathes_once_and_that_is_not_doubled(table):
    with objected("too_strong"):
        he_is_charged_by(table, missile_tank("M1"), heavy_tank("H1")).fight("godzilla", at="H1", breath=9)
    table.fight("godzilla", at="H1", breath=6, roll=1)
    assert (table.odds, table.sheet, whose_round(table)) == (["2-1"], (60, 54), (1, "M1", "H1"))


@pytest.mark.parametrize(("one_squad", "odds", "left"), [(False, "1-1", 0), (True, "4-1", 2)])
def test_gz_17_he_aims_at_a_whole_group_or_one_squad(table, one_squad, odds, left):
    he_is_charged_by(table, infantry("I1", squads=3)).fight("godzilla", at="I1", one_squad=one_squad, roll=3)
    assert (table.odds, table.squads("I1")) == ([odds], left)


def test_gz_17_the_house_rule_can_keep_him_to_single_squads(table):
    he_is_charged_by(table.with_house_rules(monster_hits_groups=False), infantry("I1", squads=3))
    assert table.fight("godzilla", at="I1", roll=3).squads("I1") == 2


def test_gz_22_he_stomps_while_he_is_down(table):
    he_is_charged_by(table.given(godzilla(is_down=True)), heavy_tank("H1")).fight("godzilla", at="H1", roll=6)
    assert table.fate("H1") == "gone"


def test_og_20_nonsense_is_refused(table):
    with refused("no_overrun"):
        table.do("fight_out")
    he_walks_into(table.given(heavy_tank("H2")), heavy_tank("H1"))
    with refused("not_in_overrun"):
        table.fight("H2", at="godzilla")
    with refused("bad_command"):
        table.fight("H1", at="godzilla", breath=3)
