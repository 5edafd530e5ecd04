import pytest

from tests.games.ogre.table import (
    SUBMERGED,
    gev,
    heavy_tank,
    infantry,
    mark_3,
    mark_5,
    objected,
    refused,
    rolls_asked,
    superheavy,
    truck,
    unit,
)

FOE = {"side": "godzilla"}


def closing(table, rammer, target):
    """Starts an overrun in which the rammer has moved in, and the other side has held its fire."""
    table.given(rammer, *[target] * (target != "godzilla"), during="defenders move")
    table.charge(rammer.id, into=getattr(target, "id", target))
    return table if table.state.overrun.movers_fire else table.do("overrun_pass")


@pytest.mark.parametrize(
    ("rammer", "target", "pays", "dice"), [(mark_5, mark_3, 3, 4), (mark_3, mark_5, 5, 2)]
)
def test_og_21_ogre_rams_ogre(table, rammer, target, pays, dice):
    closing(table, rammer("A"), target("B", **FOE))
    assert [roll.count for roll in rolls_asked(table.ram, "A", "B")] == [dice]
    table.ram("A", "B", roll=11)
    assert (table["A"].treads, table["B"].treads) == (rammer("A").treads - pays, target("B").treads - 11)
    assert table["A"].travel.is_stopped
    with objected("already_rammed"):
        table.ram("A", "B")


@pytest.mark.parametrize(
    ("kind", "lost"), [("light-tank", 1), ("gev", 1), ("gev-pc", 1), ("heavy-tank", 2), ("truck", 1)]
)
def test_og_21_a_vehicle_that_rams_an_ogre_is_destroyed(table, kind, lost):
    closing(table, unit(kind, "A"), mark_5("B", **FOE)).ram("A", "B")
    assert (table.fate("A"), table["B"].treads) == ("hulk", 60 - lost)


def test_og_21_a_superheavy_rams_as_a_mark_1_and_takes_a_1_1_attack(table):
    closing(table, superheavy("A"), mark_5("B", **FOE)).ram("A", "B", roll=[4, 3])
    assert (table["B"].treads, table.odds, table.fate("A")) == (56, ["1-1"], "disabled")


@pytest.mark.parametrize(
    ("kind", "roll", "fate", "cost"),
    [
        ("light-tank", [3], "disabled", 1),
        ("light-tank", [4], "hulk", 1),
        ("heavy-tank", [4], "hulk", 2),
        ("mobile-howitzer", [1], "disabled", 2),
        ("howitzer", [], "hulk", 1),
        ("superheavy", [2], "fine", 3),
    ],
)
def test_og_21_an_ogre_rams_a_vehicle(table, kind, roll, fate, cost):
    closing(table, mark_5("A"), unit(kind, "B", **FOE)).ram("A", "B", roll=roll)
    assert (table.fate("B"), table["A"].treads) == (fate, 60 - cost)


def test_og_21_an_ogre_rams_twice_a_turn(table):
    table.given(mark_5("A"), *(unit("howitzer", name, **FOE) for name in "BCD"), during="defenders move")
    table.charge("A", into=[*"BCD"]).do("overrun_pass").ram("A", "B").ram("A", "C")
    with objected("already_rammed"):
        table.ram("A", "D")


def test_og_21_a_gev_dies_and_attacks_at_twice_its_strength(table):
    closing(table, gev("A"), gev("B", **FOE)).ram("A", "B", roll=2)
    assert (table.odds, table.fate("A"), table.fate("B")) == (["2-1"], "hulk", "hulk")


def test_og_21_a_ram_comes_at_the_end_of_the_first_round_and_no_later(table):
    table.given(heavy_tank("A"), heavy_tank("C"), during="defenders move").charge("A", "C", into="godzilla")
    with objected("wrong_round"):
        table.ram("A", "godzilla")
    table.do("overrun_pass").fight("A", "C", at="godzilla", roll=1).ram("A", "godzilla")
    with objected("wrong_round"):
        table.fight("godzilla", at="C", roll=1).ram("C", "godzilla")


def test_og_21_an_overrun_that_only_a_ram_can_settle_waits_for_it(table):
    bare = mark_3("A", parts={"main": 0, "secondary": 0, "missile": 0, "ap": 0})
    table.given(bare, truck("B", **FOE), during="defenders move").charge("A", into="B")
    assert table.ram("A", "B", roll=4).fate("B") == "hulk"


@pytest.mark.parametrize(
    ("kind", "dice", "fate"), [("heavy-tank", 1, "hulk"), ("mark-3", 3, "fine"), ("mark-6", 7, "fine")]
)
def test_og_21_ramming_a_structure(table, kind, dice, fate):
    table.given(unit(kind, "A"), during="defenders move").ram("A", "reactor", roll=2 * dice)
    assert (table.reactor, table.fate("A")) == (60 - 2 * dice, fate)
    assert table["A"].treads == max(0, unit(kind, "A").treads - 5)


def test_og_21_some_rams_are_nonsense(table):
    table.given(infantry("I"), unit("light-tank", "L"), heavy_tank("H", **FOE), during="defenders move")
    for rammer, target in (("I", "godzilla"), ("L", "reactor"), ("L", "H")):
        with refused("cannot_ram"):
            table.ram(rammer, target)


def test_gz_18_he_is_rammed_as_a_size_9_ogre_and_absorbs_nothing(table):
    closing(table, mark_5("A"), "godzilla").ram("A", "godzilla", roll=14)
    assert (table.sheet, table["A"].treads) == ((46, 60), 55)
    with refused("cannot_ram"):
        table.ram("godzilla", "A")


def test_og_12_only_a_submerged_ogre_rams_a_submerged_one(table):
    table.given(
        mark_5("A", travel=SUBMERGED), gev("G"), mark_3("B", travel=SUBMERGED, **FOE), during="defenders move"
    )
    table.charge("A", "G", into="B").do("overrun_pass")
    with objected("cannot_harm"):
        table.ram("G", "B")
    assert table.ram("A", "B", roll=4)["B"].treads == 41


def test_og_21_the_ram_stays_on_offer_where_the_enemy_has_no_shot(table):
    closing(
        table, heavy_tank("H"), mark_3("O", parts={"main": 0, "secondary": 0, "missile": 0, "ap": 8}, **FOE)
    )
    assert table.fight("H", at="O/treads", roll=1).ram("H", "O")["O"].treads == 43


def test_og_21_an_ogre_that_rams_early_gives_up_its_shots_and_never_rams_a_friend(table):
    closing(table, mark_5("A"), "godzilla").ram("A", "godzilla", roll=4)
    assert table.state.overrun.firing == ("godzilla",)
    with refused("bad_target"):
        table.given(heavy_tank("H")).ram("A", "H")
