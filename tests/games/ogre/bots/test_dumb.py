"""Tests that the dumb monster follows GZ-29, clause by clause."""

import math
from dataclasses import replace

import pytest

from tests.games.ogre.bots.helpers import obey, order_of
from tests.games.ogre.table import (
    IN_TOWN,
    cruise_missile,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    light_tank,
    missile_tank,
    objected,
)

OPEN = (24, 30)


def next_type(table):
    return order_of(table, "dumb").command.type


def with_only_the_force_left(table):
    town = dict.fromkeys(table.state.ground.town, "rubble")
    table.state = replace(table.state, structure_points={"reactor": 0}, ruins=town)


def test_he_heals_all_he_can_at_the_start_of_his_turn_and_at_no_other_time(table):
    table.given(godzilla(body=55, energy=3, at=OPEN), during="godzilla move")
    obey(table, "dumb")
    assert table.sheet == (58, 0)
    obey(table, "dumb")
    table.do("correct_monster", monster="godzilla", energy=9)
    assert [obey(table, "dumb").type for _ in range(2)] == ["next_phase"] * 2


def test_he_never_shoots_at_a_missile(table):
    table.given(godzilla(at=OPEN), cruise_missile("CM")).launch("CM", at=OPEN)
    assert next_type(table) == "let_through"


@pytest.fixture
def hurt(table):
    """Wounds Godzilla with one attack by two heavy tanks (strength 4 each) and a howitzer (strength 6)."""
    guns = heavy_tank("H1", at=(21, 30)), heavy_tank("H2", at=(24, 27)), howitzer("HW", at=(36, 30))
    table.given(godzilla(at=OPEN, order="never"), *guns).fire("H1", "H2", "HW", at="godzilla", roll=6)
    table.play_until("godzilla move")
    assert obey(table, "dumb").type == "heal"
    return table


@pytest.mark.parametrize(("die", "end"), [(3, (30, 30)), (4, None)])
def test_berserk_on_1_to_3_he_goes_straight_at_whoever_hurt_him_most(hurt, die, end):
    assert obey(hurt, "dumb", roll=die).type == "temper"
    assert hurt.godzilla.travel.is_berserk == bool(end)
    obey(hurt, "dumb")
    assert hurt.godzilla.at == end if end else hurt.godzilla.at[1] < 30


def test_with_no_one_to_blame_he_goes_at_the_nearest(hurt):
    hurt.given(light_tank("L1", at=(24, 44)), during="godzilla move")
    for unit in ("H1", "H2", "HW"):
        hurt.do("correct_unit", unit=unit, status="destroyed")
    obey(hurt, "dumb", roll=1)
    obey(hurt, "dumb")
    assert hurt.godzilla.at == (24, 36)


def test_the_roll_is_made_once_and_wounds_are_forgotten_after_his_turn(hurt):
    hurt.do("temper", monster="godzilla", roll=6)
    with objected("not_provoked"):
        hurt.do("temper", monster="godzilla", roll=1)
    hurt.play_until("godzilla move")
    assert (hurt.godzilla.wounds, next_type(hurt)) == ({}, "move")


@pytest.mark.parametrize(("setting", "kind"), [(10, "move"), (9, "temper")])
def test_nine_body_is_not_enough(table, setting, kind):
    table.with_house_rules(berserk_damage=setting)
    table.given(
        godzilla(at=OPEN, order="never"), howitzer("HW", at=(36, 30)), missile_tank("M1", at=(30, 30))
    )
    table.fire("HW", "M1", at="godzilla", roll=6).play_until("godzilla move").heal()
    assert next_type(table) == kind


def test_he_makes_for_the_reactor_stomps_it_and_stays(table):
    table.given(godzilla(at=(24, 14)), howitzer("HW", at=(40, 40)), during="godzilla move")
    kinds = [obey(table, "dumb").type]
    while kinds[-1] != "next_phase":
        kinds.append(obey(table, "dumb").type)
    assert (kinds.count("stomp"), table.reactor) == (1, 44)


def test_then_for_the_nearest_of_the_town(table):
    table.given(godzilla(at=(41, 11)), during="godzilla move", structure_points={"reactor": 0})
    obey(table, "dumb")
    assert math.dist(table.godzilla.at, (41, 6)) < 1.5


def test_he_chases_no_faster_unit_and_leaves_with_no_aim(table):
    table.given(
        godzilla(at=OPEN), gev("G1", at=(32, 30)), missile_tank("M1", at=(4, 30)), during="godzilla move"
    )
    with_only_the_force_left(table)
    assert order_of(table, "dumb").toward == {"godzilla": "toward Missile 1"}
    table.do("correct_unit", unit="M1", status="left")
    obey(table, "dumb")
    assert table.godzilla.at[1] == pytest.approx(36, abs=0.1)


def test_in_an_overrun_he_stomps_the_highest_attack(table):
    units = light_tank("L1", at=(2, 30)), howitzer("HW", at=(4, 30)), heavy_tank("H1", at=(6, 30))
    table.given(godzilla(at=OPEN), *units, during="defenders move").charge("L1", "HW", "H1", into="godzilla")
    command = order_of(table, "dumb").command
    assert (command.target, command.breath) == ("HW", None)


def test_he_breathes_once_at_each_enemy_within_3_inches_nearest_first(table):
    x, y = IN_TOWN
    units = (
        heavy_tank("H1", at=(x, y + 6.5)),
        infantry("I1", squads=3, at=(x, y + 2)),
        light_tank("L1", at=(x + 1.5, y + 4)),
        howitzer("HW", at=(x - 3.6, y + 4)),
    )
    table.given(godzilla(energy=17, at=(x, y + 4)), *units, during="godzilla fire")
    breaths = [obey(table, "dumb", roll=1) for _ in range(3)]
    assert [(each.target, each.strength) for each in breaths] == [("L1", 4), ("I1", 8), ("H1", 5)]
    table.do("correct_monster", monster="godzilla", energy=9)
    assert next_type(table) == "next_phase"
