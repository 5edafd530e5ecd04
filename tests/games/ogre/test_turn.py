"""Tests the order of play, disabling and recovery."""

import pytest

from tests.games.ogre.table import (
    Table,
    cruise_missile,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    objected,
    refused,
    scenario_data,
    start_state,
)


def moments(table, count):
    return [(table.next_phase().state.turn, table.moment) for _ in range(count)]


def test_og_1_sides_take_whole_turns_in_order():
    table = Table(start_state(scenario_data()))
    assert (table.state.turn, table.moment) == (1, "godzilla move")
    assert moments(table, 5) == [
        (1, "godzilla fire"),
        (1, "defenders move"),
        (1, "defenders fire"),
        (1, "defenders second_move"),
        (2, "godzilla move"),
    ]


@pytest.mark.parametrize(
    ("model", "phases"),
    [
        (heavy_tank("H1"), ["defenders move", "defenders fire"]),
        (howitzer("HW1"), ["defenders fire"]),
        (cruise_missile("CM1"), ["defenders fire"]),
        (gev("G1", disabled_until="turn_after_next"), []),
    ],
)
def test_og_1_a_phase_with_nothing_to_do_is_passed_over(table, model, phases):
    table.given(godzilla(energy=0), model, during="godzilla move")
    assert moments(table, len(phases) + 1) == [*((1, phase) for phase in phases), (2, "godzilla move")]


@pytest.mark.parametrize("moment", ["defenders move", "godzilla fire", "defenders setup"])
def test_og_1_units_fire_in_their_own_fire_phase(table, moment):
    with objected("wrong_phase"):
        table.given(heavy_tank("H1"), during=moment).fire("H1", at="godzilla")


def test_og_1_only_gevs_move_a_second_time(table):
    table.given(gev("G1", at=(20, 20)), heavy_tank("H1", at=(10, 20)), during="defenders move")
    table.move("G1", (28, 20)).play_until("defenders second_move")
    with objected("too_far"):
        table.move("H1", (11, 20))
    with objected("too_far"):
        table.move("G1", (35, 20))
    assert table.move("G1", (34, 20))["G1"].at == (34, 20)


def test_og_1_the_phase_can_be_advanced_past_unfinished_business(table):
    table.given(heavy_tank("H1"), cruise_missile("CM1"), during="defenders move").charge(
        "H1", into="godzilla"
    )
    with objected("overrun_unfinished"):
        table.next_phase()
    table.next_phase(anyway=["overrun_unfinished"]).launch("CM1")
    with objected("missile_in_flight"):
        table.next_phase()
    table.next_phase(anyway=["missile_in_flight"])
    assert (table.moment, table.state.overrun, table.state.flight) == ("godzilla move", None, None)


def test_og_5_a_disabled_unit_neither_moves_nor_fires(table):
    table.given(heavy_tank("H1", at=(20, 20), disabled_until="next_turn"))
    with objected("disabled"):
        table.fire("H1", at="godzilla")
    with objected("disabled"):
        table.during("defenders move").move("H1", (21, 20))


def test_og_5_disabled_in_the_enemys_turn_it_misses_its_next(table):
    table.given(heavy_tank("H1"), heavy_tank("H2"), during="godzilla fire").breathe(3, at="H1", roll=3)
    assert table.play_until("defenders move").fate("H1") == "disabled"
    assert table.play_until("godzilla fire").fate("H1") == "disabled"
    assert table.play_until("defenders move").fate("H1") == "fine"
    assert (table.state.turn, table.said("chore")) == (2, ["H1 recovers."])


def test_og_5_disabled_in_its_own_turn_it_recovers_in_its_next(table):
    table.given(heavy_tank("H1"), heavy_tank("H2")).fire("H2", at="H1", roll=3)
    assert table.play_until("godzilla fire").fate("H1") == "disabled"
    assert table.play_until("defenders move").fate("H1") == "fine"


def test_og_5_disabled_by_terrain_it_recovers_on_3_to_6(table):
    table.given(*(gev(label, disabled_until="on_a_roll") for label in ("G1", "G2")), during="godzilla fire")
    assert table.next_phase().moment == "defenders recovery"
    table.do("recover", roll=[2, 3])
    assert (table.fate("G1"), table.fate("G2"), table.moment) == ("disabled", "fine", "defenders move")
    with objected("wrong_phase"):
        table.do("recover")
    assert table.play_until("defenders recovery").do("recover", roll=6).fate("G1") == "fine"
    with refused("no_recovery"):
        table.do("recover")
