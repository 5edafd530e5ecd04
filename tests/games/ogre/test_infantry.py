"""Tests infantry groups."""

import pytest

from tests.games.ogre.table import heavy_tank, howitzer, infantry, objected, refused


@pytest.mark.parametrize(("squads", "odds"), [(1, "5-1"), (2, "3-1"), (3, "2-1")])
def test_og_10_a_groups_attack_and_defence_are_its_squads(table, squads, odds):
    table.given(infantry("I1", squads=squads), howitzer("HW1")).fire("I1", at="godzilla", roll=5)
    assert table.godzilla.body == 60 - squads
    assert table.fire("HW1", at="I1", roll=[1] * (squads > 1)).odds == [odds]


def test_og_10_a_group_that_splits_off_has_moved_as_far_as_its_parent(table):
    table.given(infantry("I1", squads=3, at=(20, 20)), during="defenders move").move("I1", (23, 20))
    parted = table.do("split", unit="I1", squads=2)["infantry-2"]
    assert (table.squads("I1"), parted.squads, parted.label, parted.at) == (1, 2, "I2", (23, 20))
    with objected("too_far"):
        table.move(parted.id, (25, 20))


def test_og_10_groups_merge_within_an_inch(table):
    groups = infantry("I1", at=(20, 20)), infantry("I2", at=(21, 20), moved=3), infantry("I3", at=(21.5, 20))
    table.given(*groups, during="defenders move")
    with objected("too_far"):
        table.do("merge", units=["I1", "I3"])
    table.do("merge", units=["I1", "I2"])
    assert (table.squads("I1"), table.squads("I2"), table["I1"].moved) == (2, 0, 3)


def test_og_10_regrouping_neither_makes_nor_loses_points(table):
    table.given(infantry("I1", squads=3), during="defenders setup").do("split", unit="I1")
    assert table.verdict.force.left == 6
    assert table.do("merge", units=["infantry-2", "I1"]).verdict.force.left == 6


def test_og_10_regrouping_belongs_to_the_movement_phase_and_gives_no_second_shot(table):
    table.given(infantry("I1", squads=3)).fire("I1", at="godzilla", roll=1)
    with objected("wrong_phase"):
        table.do("split", unit="I1")
    table.do("split", unit="I1", anyway=["wrong_phase"])
    with objected("already_fired"):
        table.fire("infantry-2", at="godzilla")


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("split", {"unit": "I1", "squads": 2}, "bad_number"),
        ("split", {"unit": "H1"}, "not_infantry"),
        ("merge", {"units": ["I1", "I2"]}, "bad_number"),
        ("merge", {"units": ["I1", "H1"]}, "not_infantry"),
    ],
)
def test_og_10_a_group_is_one_to_three_squads_of_infantry(table, kind, fields, code):
    table.given(infantry("I1", squads=2), infantry("I2", squads=2), heavy_tank("H1"), during="defenders move")
    with refused(code):
        table.do(kind, **fields)
