"""Tests moving on the map, the contact that a move makes, and leaving the board."""

import pytest

from assistant.games.ogre.rules.movement.movement import move_left
from tests.games.ogre.table import (
    Table,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    objected,
    plain_board,
    refused,
    start_state,
)


def sides(table):
    overrun = table.state.overrun
    return overrun and (set(overrun.movers), set(overrun.holders))


def test_og_13_a_unit_makes_several_moves_up_to_its_move(table):
    table.given(heavy_tank("H1", at=(20, 20)), during="defenders move").move("H1", (23, 24))
    assert move_left(table.state, table["H1"]) == 1
    with objected("too_far"):
        table.move("H1", (23, 25.3))
    table.move("H1", (23, 25)).play_until("defenders move")
    assert move_left(table.state, table["H1"]) == 6


def test_og_13_a_howitzer_goes_nowhere_even_with_no_positions(table):
    table.given(howitzer("HW1"), during="defenders move")
    with objected("too_far"):
        table.leave("HW1")
    with objected("too_far"):
        table.charge("HW1", into="godzilla")


def test_a_group_moves_in_one_step(table):
    table.given(heavy_tank("H1", at=(20, 20)), gev("G1", at=(22, 20)), during="defenders move")
    table.do("move", to={"H1": (20, 26), "G1": (22, 28)})
    assert [(table[label].at, table[label].moved) for label in ("H1", "G1")] == [((20, 26), 6), ((22, 28), 8)]


def test_og_19_an_overrun_starts_within_an_inch_and_draws_in_those_as_close(table):
    enemies = [
        heavy_tank(f"E{n}", side="godzilla", at=at) for n, at in enumerate([(24, 20), (25, 20), (26, 20)])
    ]
    table.given(
        heavy_tank("H1", at=(20, 20)), infantry("I1", at=(23, 20.9)), *enemies, during="defenders move"
    )
    table.move("H1", (26, 20))
    assert table["H1"].at == pytest.approx((23, 20), abs=0.06)
    assert sides(table) == ({"H1", "I1"}, {"E0", "E1"})


def test_og_19_passing_more_than_an_inch_away_starts_nothing(table):
    table.given(heavy_tank("H1", at=(20, 20)), heavy_tank("E1", side="godzilla", at=(23, 21.1)))
    table.during("defenders move").move("H1", (26, 20))
    assert (table["H1"].at, sides(table)) == ((26, 20), None)


def test_og_19_overruns_belong_to_the_movement_phase(table):
    with objected("wrong_phase"):
        table.given(heavy_tank("H1")).charge("H1", into="godzilla")
    with refused("bad_target"):
        table.given(heavy_tank("H2")).charge("H1", into="H2")


def test_og_19_a_move_halts_at_first_contact_and_may_then_go_on(table):
    table.given(godzilla(at=(20, 30)), infantry("I1", at=(20, 27)), infantry("I2", at=(20, 24.5)))
    table.during("godzilla move").move("godzilla", (20, 26))
    assert table.godzilla.at == pytest.approx((20, 27 + 0.375 + 0.75), abs=0.06)
    assert (sides(table), table.state.halted) == (({"godzilla"}, {"I1"}), {"godzilla": ((20, 26),)})
    with objected("overrun_unfinished"):
        table.move("godzilla", (20, 26))
    table.fight("I1", at="godzilla", roll=1).fight("godzilla", at="I1", roll=1).move("godzilla", (20, 26))
    assert (table.godzilla.moved, table.state.halted, sides(table)) == (pytest.approx(4), {}, None)


def test_og_19_the_players_correct_the_contact_until_the_first_shot(table):
    table.given(godzilla(at=(20, 30)), infantry("I1", at=(20, 27)), heavy_tank("H1"), during="godzilla move")
    table.move("godzilla", (20, 26))
    assert sides(Table(table.state).do("end_overrun")) is None
    assert sides(table.charge("godzilla", into=["I1", "H1"])) == ({"godzilla"}, {"I1", "H1"})
    table.fight("I1", at="godzilla", roll=1)
    with objected("overrun_unfinished"):
        table.do("end_overrun")
    with objected("overrun_unfinished"):
        table.charge("godzilla", into="I1")


@pytest.mark.parametrize(("contact", "fought"), [([], None), (["H1"], ({"godzilla"}, {"H1"}))])
def test_og_19_stated_contact_wins_over_the_map(table, contact, fought):
    table.given(godzilla(at=(20, 30)), infantry("I1", at=(20, 27)), heavy_tank("H1"), during="godzilla move")
    table.move("godzilla", (20, 26), contact=contact)
    assert (table.godzilla.at, sides(table)) == ((20, 26), fought)


def test_gz_2_his_outline_is_about_his_head(table):
    assert table.state.species(table.godzilla).shape.bounds == (-0.75, -0.75, 0.75, 3.25)


def test_gz_2_a_model_that_touches_his_tail_is_in_overrun(table):
    table.given(godzilla(at=(20, 20)), heavy_tank("H1", at=(23, 23)), during="defenders move")
    assert sides(table.move("H1", (18, 23))) == ({"H1"}, {"godzilla"})


def test_gz_2_only_models_that_touch_him_take_part(table):
    table.given(godzilla(at=(20, 30)), infantry("I1", at=(20, 27)), infantry("I2", at=(20, 26.2)))
    assert sides(table.during("godzilla move").move("godzilla", (20, 25))) == ({"godzilla"}, {"I1"})


@pytest.mark.parametrize(("to", "fought"), [((20, 24), None), ((20, 28.2), ({"godzilla"}, {"I1"}))])
def test_gz_2_on_the_way_only_his_front_touches_and_where_he_stops_all_of_him(table, to, fought):
    table.given(godzilla(at=(20, 30)), infantry("I1", at=(21, 29)), during="godzilla move")
    table.move("godzilla", to)
    assert (table.godzilla.at, sides(table)) == (to, fought)


def test_gz_2_he_faces_the_way_he_moved_and_turning_him_starts_nothing(table):
    table.given(godzilla(at=(20, 30)), infantry("I1", at=(22, 32)), during="godzilla move")
    assert table.move("godzilla", (22, 30)).godzilla.facing == 90
    table.do("face", model="godzilla", facing=-360)
    assert (table.godzilla.facing, table.godzilla.moved, sides(table)) == (0, 2, None)


def test_placing_a_model_costs_no_move_and_starts_nothing(table):
    table.given(godzilla(at=(20, 30)), heavy_tank("H1", at=(5, 20))).do("place", to={"H1": (20, 30)})
    assert (table["H1"].at, table["H1"].moved, sides(table)) == ((20, 30), 0, None)
    assert table.do("place", to={"H1": None})["H1"].at is None
    with refused("off_board"):
        table.do("place", to={"H1": (49, 1)})


def test_gz_31_he_enters_anywhere_on_his_edge():
    table = Table(start_state(plain_board(), force={})).move("godzilla", (3, 42))
    assert (table.godzilla.at, table.godzilla.moved) == ((3, 42), 6)
    with objected("too_far"):
        table.move("godzilla", (40, 47))


def test_gz_31_after_his_first_turn_he_starts_from_where_he_stands():
    table = Table(start_state(plain_board(), force={})).play_until("godzilla move")
    with objected("too_far"):
        table.move("godzilla", (3, 42))


def test_gz_31_he_leaves_only_by_his_own_edge(table):
    table.given(godzilla(at=(2, 46)), during="godzilla move")
    with objected("wrong_edge"):
        table.move("godzilla", (-1, 46))
    with objected("wrong_edge"):
        table.leave("godzilla", edge="west")
    table.move("godzilla", (2, 60))
    assert (table.godzilla.has_left, table.state.ending) == (True, "left")


def test_gz_31_the_edge_must_be_within_the_move(table):
    table.given(godzilla(at=(2, 40)), during="godzilla move")
    with objected("too_far"):
        table.leave("godzilla")


@pytest.mark.parametrize("to", [(-1, 24), (49, 24), (24, -1), (24, 49)])
def test_gz_31_defenders_leave_by_any_edge_and_cannot_return(table, to):
    near = tuple(min(max(figure, 2), 46) for figure in to)
    table.given(heavy_tank("H1", at=near), during="defenders move").move("H1", to)
    assert (table["H1"].status, table.said("chore")) == ("left", ["Remove H1."])
    with refused("not_on_board"):
        table.move("H1", near)


def test_gz_31_leaving_needs_no_position(table):
    table.given(heavy_tank("H1"), gev("G1"), during="defenders move").leave("H1", "G1")
    assert (table["H1"].status, table["G1"].status, table.state.ending) == ("left", "left", None)
