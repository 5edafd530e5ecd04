"""Tests a cruise missile's launch and flight."""

import pytest

from assistant.engine.preview import chance_of_effect
from tests.games.ogre.table import (
    crawler,
    cruise_missile,
    godzilla,
    heavy_tank,
    infantry,
    objected,
    refused,
    rolls_asked,
    unit,
)


def least_hit(table, by="godzilla", **fields):
    """Returns the lowest total on two dice that hits the missile."""
    roll = rolls_asked(table.intercept, by, **fields)[0]
    return min(total for total, face in zip(roll.totals, roll.faces, strict=True) if face.takes_effect)


def in_flight(table, *models):
    return table.given(cruise_missile("CM1"), *models).launch("CM1")


def test_og_26_a_crawler_launches_once_by_the_route_drawn(table):
    table.given(crawler("C1", at=(5, 10))).launch("C1", via=[(5, 30)], at=(40, 30))
    assert table.state.flight.route == ((5, 10), (5, 30), (40, 30))
    assert table.do("blast").fate("C1") == "fine"
    with refused("no_missile"):
        table.launch("C1")


@pytest.mark.parametrize(("enter_at", "start"), [(None, (40, 0)), ((3, 2), (3, 0))])
def test_og_26_an_off_board_missile_enters_anywhere_on_its_sides_edge(table, enter_at, start):
    table.given(cruise_missile("CM1")).launch("CM1", at=(40, 30), enter_at=enter_at)
    assert (table.state.flight.route, table["CM1"].status) == ((start, (40, 30)), "spent")


def test_og_26_it_is_launched_in_the_fire_phase_by_a_crawler_that_is_not_disabled(table):
    with objected("wrong_phase", "disabled"):
        table.given(crawler("C1", disabled_until="next_turn"), during="defenders move").launch("C1")


def test_og_26_one_missile_flies_at_a_time_and_only_over_the_board(table):
    with refused("off_board"):
        table.given(cruise_missile("CM2")).launch("CM2", at=(50, 20))
    with refused("no_missile"):
        table.do("blast")
    with refused("missile_in_flight"):
        in_flight(table).launch("CM2")


def test_og_26_none_flies_within_12_inches_of_a_blast_in_the_same_turn(table):
    table.given(cruise_missile("CM1"), cruise_missile("CM2")).blast(at=(20, 24))
    with objected("near_blast"):
        table.launch("CM1", at=(31, 47))
    assert table.launch("CM1", at=(33, 47)).view["missile"]["at"] == (33, 47)
    assert table.do("blast").play_until("defenders fire").launch("CM2", at=(20, 24)).state.flight


@pytest.mark.parametrize(
    ("kind", "needs"),
    [("light-gev", 12), ("light-tank", 12), ("missile-tank", 11), ("howitzer", 11), ("infantry", 11)],
)
def test_og_27_what_each_interceptor_needs(table, kind, needs):
    assert least_hit(in_flight(table, unit(kind, "E1", side="godzilla")), "E1") == needs


@pytest.mark.parametrize(
    ("flown", "needs"), [(20, 9), (20.1, 8), (30, 8), (30.1, 7), (40, 7), (40.1, 6), (99, 6)]
)
def test_og_27_a_long_flight_adds_to_the_roll(table, flown, needs):
    assert least_hit(in_flight(table), flown=flown) == needs


def test_og_27_each_squad_rolls_and_keeps_its_ordinary_shot(table):
    in_flight(table, infantry("E1", side="godzilla", squads=3)).intercept("E1", roll=[2, 11, 10, 1])
    assert (table.state.flight, table["E1"].fired) == (None, 0)


def test_og_27_the_interceptors_are_the_able_enemies_in_range_of_the_route(table):
    near, far = heavy_tank("E1", "godzilla", at=(23, 20)), heavy_tank("E2", "godzilla", at=(25, 20))
    disabled = heavy_tank("E3", "godzilla", at=(21, 20), disabled_until="next_turn")
    table.given(
        godzilla(at=(29, 20)), near, far, disabled, heavy_tank("H1", at=(19, 20)), cruise_missile("CM1")
    )
    assert table.launch("CM1", at=(20, 40)).view["missile"]["interceptors"] == ["E1"]
    with objected("out_of_range"):
        table.intercept("godzilla")
    with objected("disabled"):
        table.intercept("E3")
    with refused("bad_target"):
        table.intercept("H1")


def flying_at_him(table, at=(20, 33)):
    return table.given(godzilla(at=at), cruise_missile("CM1")).launch("CM1", at=at)


@pytest.mark.parametrize(("south", "needs"), [(28, 9), (28.1, 8)])
def test_og_27_the_shot_is_taken_where_the_missile_first_comes_in_range(table, south, needs):
    assert least_hit(flying_at_him(table, (20, south))) == needs


def test_og_26_the_distance_flown_off_the_board_is_a_setting(table):
    assert least_hit(flying_at_him(table.with_house_rules(offboard_distance=10))) == 7


def test_og_27_a_missile_that_is_hit_is_gone_on_1_to_5(table):
    flying_at_him(table).intercept(roll=[8, 5])
    assert (table.state.flight, table.state.craters, table.godzilla.body) == (None, (), 60)


@pytest.mark.parametrize(("flown", "spot"), [(None, (20, 25)), (27, (20, 27))])
def test_og_27_and_explodes_on_the_spot_on_a_6(table, flown, spot):
    flying_at_him(table).intercept(flown=flown, roll=[8, 6]).do("blast")
    assert table.view["craters"] == [{"turn": 1, "at": spot}]


def test_og_27_shot_down_with_no_positions_what_was_said_of_the_target_is_forgotten(table):
    table.given(cruise_missile("CM1")).launch("CM1", ranges={"godzilla": 0}).intercept(roll=[9, 6]).do(
        "blast"
    )
    assert (table.godzilla.body, len(table.state.craters)) == (60, 1)


@pytest.mark.parametrize(("energy", "in_36"), [(3, 10), (4, 15), (7, 15), (8, 21)])
def test_gz_20_worked_example_of_his_chances(table, energy, in_36):
    (roll,) = rolls_asked(in_flight(table).intercept, energy=energy, flown=12)
    assert chance_of_effect(roll) == in_36 / 36


def test_gz_20_he_gets_one_breath_of_1_to_8_energy(table):
    with objected("too_strong"):
        flying_at_him(table).intercept(energy=9)
    with objected("interceptor_waiting"):
        table.do("blast")
    assert table.intercept(roll=7).godzilla.energy == 59
    with objected("already_fired"):
        table.intercept()


def test_gz_20_with_no_energy_he_has_no_attempt(table):
    assert in_flight(table, godzilla(energy=0)).view["missile"]["interceptors"] == []
    with objected("no_energy"):
        table.intercept()


def test_gz_20_his_player_may_let_it_through(table):
    assert flying_at_him(table).do("let_through").view["missile"]["interceptors"] == []
