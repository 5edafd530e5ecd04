"""Tests Godzilla's own attacks, outside an overrun."""

import pytest

from tests.games.ogre.table import (
    Table,
    godzilla,
    heavy_tank,
    infantry,
    objected,
    plain_board,
    refused,
    start_state,
)


def facing_a_tank(table, distance):
    return table.given(
        godzilla(at=(20, 20)), heavy_tank("H1", at=(20 + distance, 20)), during="godzilla fire"
    )


def test_gz_14_worked_example_of_8_energy_at_3_inches(table):
    facing_a_tank(table, 3).breathe(8, at="H1", roll=1)
    assert (table.odds, table.godzilla.energy) == (["2-1"], 52)


def test_gz_14_he_breathes_again_and_again_at_the_same_target(table):
    facing_a_tank(table, 2).breathe(3, at="H1", roll=1).breathe(3, at="H1", roll=3).breathe(
        2, at="H1", roll=5
    )
    assert (table.fate("H1"), table.godzilla.energy) == ("hulk", 52)


def test_gz_14_the_breath_causes_no_spillover(table):
    facing_a_tank(table, 2).given(infantry("I1", at=(22.5, 20)), during="godzilla fire")
    assert table.breathe(8, at="H1", roll=6).odds == ["2-1"]
    assert table.fate("I1") == "fine"


def test_gz_14_strength_is_at_most_8_and_for_his_fire_phase(table):
    with objected("too_strong"):
        facing_a_tank(table, 2).breathe(9, at="H1")
    with objected("wrong_phase"):
        table.during("godzilla move").breathe(8, at="H1")
    with refused("bad_target"):
        table.breathe(1, at="godzilla")


def test_gz_15_worked_example_of_8_energy_at_3_and_a_half_inches(table):
    with objected("too_strong"):
        facing_a_tank(table, 3.5).breathe(5, at="H1")
    table.breathe(4, at="H1", roll=1)
    assert (table.odds, table.godzilla.energy) == (["1-1"], 52)


@pytest.mark.parametrize(
    ("mapped", "ranges", "cost"),
    [(3.2, {}, 3), (3.3, {}, 6), (4.2, {}, 6), (2, {"H1": 3.01}, 6), (9, {"H1": 4}, 6), (9, {"H1": 3}, 3)],
)
def test_gz_15_beyond_3_inches_a_point_costs_2(table, mapped, ranges, cost):
    assert (
        facing_a_tank(table, mapped).breathe(3, at="H1", ranges=ranges, roll=1).godzilla.energy == 60 - cost
    )


@pytest.mark.parametrize(("mapped", "ranges"), [(4.3, {}), (2, {"H1": 4.01})])
def test_gz_15_the_breath_ends_at_4_inches(table, mapped, ranges):
    with objected("out_of_range"):
        facing_a_tank(table, mapped).breathe(1, at="H1", ranges=ranges)


def test_gz_9_worked_example_of_breath_at_the_reactor(table):
    table.given(godzilla(at=(24, 12)), during="godzilla fire")
    for strength in (8, 8, 8, 6):
        table.breathe(strength, at="reactor")
    assert (table.reactor, table.godzilla.energy) == (0, 30)


@pytest.mark.parametrize("stomps", [1, 2])
def test_gz_9_worked_example_of_the_last_4_points(table, stomps):
    table.given(structure_points={"reactor": 4}, during="godzilla move").stomp(*["reactor"] * stomps)
    assert (table.reactor, table.godzilla.energy) == (0, 64)


def test_gz_9_a_whole_reactor_gives_60(table):
    left = [table.stomp("reactor", "reactor").play_until("godzilla move").reactor for _ in range(4)]
    assert (left, table.godzilla.energy) == ([44, 28, 12, 0], 120)


def with_a_depot():
    data = plain_board()
    depot = {"id": "depot", "name": "Depot", "outline": [[1, 20], [3, 20], [3, 22]], "structure_points": 20}
    data["board"]["structures"].append(depot)
    return Table(start_state(data, force={}, deployment="none"))


def test_gz_9_other_structures_give_nothing():
    table = with_a_depot().stomp("depot")
    assert (table.state.structure_points["depot"], table.godzilla.energy) == (12, 60)


def test_gz_17_he_stomps_one_structure_twice_in_a_turn():
    with objected("already_stomped"):
        with_a_depot().stomp("reactor").stomp("reactor").stomp("reactor")
    with objected("already_stomped"):
        with_a_depot().stomp("reactor").stomp("depot")
    with objected("already_stomped"):
        with_a_depot().stomp("reactor", "depot")


def test_gz_17_he_stomps_each_block_once_and_a_d_counts_as_an_x(table):
    table.stomp("block-A1", "block-B1", roll=[2, 3])
    assert (table.odds, table.state.ruins, table.sheet) == (["1-1", "1-1"], {"block-B1": "rubble"}, (60, 60))
    assert table.said("chore") == ["Mark town block 2a as rubble."]
    with objected("already_stomped"):
        table.stomp("block-A1")
    assert "block-A1" in table.play_until("godzilla move").stomp("block-A1", roll=4).state.ruins


def test_gz_17_he_stomps_the_blocks_that_he_touched_in_this_move_for_no_move(table):
    table.given(godzilla(at=(1, 3)), during="godzilla move").move("godzilla", (7, 3), anyway=["too_far"])
    with objected("not_touching"):
        table.stomp("block-F2")
    table.stomp("block-A2", "block-D2", roll=[1, 1])
    assert table.godzilla.moved == 2 * 6
    with objected("not_touching"):
        table.play_until("godzilla move").stomp("block-A2")


def test_gz_17_a_structure_must_be_touching_him_now(table):
    table.given(godzilla(at=(24, 12)), during="godzilla move")
    with objected("not_touching"):
        table.stomp("reactor")
    assert table.move("godzilla", (24, 9.5)).stomp("reactor").reactor == 52


def test_gz_17_not_with_an_enemy_in_contact_nor_out_of_his_move(table):
    table.given(heavy_tank("H1"), during="godzilla fire")
    with objected("wrong_phase"):
        table.stomp("reactor")
    with refused("bad_target"):
        table.during("godzilla move").stomp("H1")
    with objected("overrun_unfinished"):
        table.charge("godzilla", into="H1").stomp("reactor")
