"""Tests merging two sets of changes to one library item."""

import random
from copy import deepcopy

import pytest

from assistant.storage.library.match_list_items import translate_path
from assistant.storage.library.merge import ThreeWayMerge, differences


def piece(kind, number):
    return {"kind": kind, "points": [[number, 0], [0, number]], "level": 1}


@pytest.mark.parametrize("seed", range(5))
def test_changes_to_different_members_of_a_list_all_survive(seed):
    rng = random.Random(seed)
    for _ in range(100):
        base = [piece(f"kind {number}", number) for number in range(rng.randint(0, 7))]
        sides, expected = [deepcopy(base), deepcopy(base)], []
        for member in base:
            side, action = rng.choice(sides), rng.choice(("keep", "change", "remove"))
            if action == "remove":
                side.remove(member)
            else:
                side[side.index(member)]["level"] += action == "change"
                expected.append(member | {"level": 1 + (action == "change")})
        for number in range(rng.randint(0, 3)):
            side = rng.choice(sides)
            side.insert(rng.randint(0, len(side)), piece("new", number))
        merge = ThreeWayMerge({"all": base}, {"all": sides[0]}, {"all": sides[1]})
        added = [member for side in sides for member in side if member["kind"] == "new"]
        assert merge.clashes == []
        assert [member for member in merge.result["all"] if member not in added] == expected
        assert len(merge.result["all"]) == len(expected) + len(added)


def test_one_side_reorders_and_the_other_changes():
    north, south = {"id": "north", "budget": 1}, {"id": "south", "budget": 1}
    merge = ThreeWayMerge(
        {"sides": [north, south]}, {"sides": [north | {"budget": 2}, south]}, {"sides": [south, north]}
    )
    assert (merge.result, merge.clashes) == ({"sides": [south, north | {"budget": 2}]}, [])


def test_two_outlines_are_never_mixed():
    base, first, second = ({"outline": [[a, 0], [0, b], [1, 1]]} for a, b in ((2, 2), (3, 2), (2, 3)))
    merge = ThreeWayMerge(base, first, second)
    assert (merge.result, [clash.place for clash in merge.clashes]) == (first, [("outline",)])


def test_a_change_of_order_is_a_difference():
    members = [piece("woods", 1), piece("hill", 2)]
    assert [each.place for each in differences({"all": members}, {"all": members[::-1]})] == [("all",)]


def test_a_place_is_followed_by_what_is_there():
    old = {"all": [piece("woods", 1), piece("hill", 2), piece("hill", 3)]}
    new = {"all": [piece("hill", 2), piece("hill", 9)]}
    assert [translate_path(("all", index, "level"), old, new) for index in range(3)] == [
        None,
        ("all", 0, "level"),
        ("all", 1, "level"),
    ]
