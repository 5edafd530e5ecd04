"""Tests how riding on vehicles interacts with the other rules."""

from tests.games.ogre.table import (
    SUBMERGED,
    heavy_tank,
    infantry,
    mark_3,
    objected,
    superheavy,
    unit,
)

FOE = {"side": "godzilla"}


def test_og_8_ap_guns_at_riders_leave_the_tank_unharmed(table):
    table.given(mark_3("O"), heavy_tank("H", **FOE), infantry("I", rides="H", **FOE)).fire("O/ap", at="I")
    assert (table.fate("H"), table.fate("I")) == ("fine", "gone")


def test_og_12_riders_are_submerged_with_their_vehicle(table):
    table.given(heavy_tank("H", **FOE), superheavy("S", travel=SUBMERGED), infantry("I", rides="S"))
    with objected("in_water"):
        table.fire("I", at="H")
    with objected("cannot_harm"):
        table.during("godzilla fire").fire("H", at="I")


def test_og_28_riders_are_in_their_vehicles_ring_with_its_cover(table):
    table.given(heavy_tank("H"), infantry("I", rides="H"), heavy_tank("J"), infantry("K", rides="J"))
    table.blast(ranges={"H": 0.5, "J": 3}, terrain={"J": "rubble"}, roll=1)
    assert (table.fate("I"), table.fate("K")) == ("gone", "gone")


def test_og_24_riders_fall_with_their_vehicle(table):
    assert (
        table.given(heavy_tank("H"), infantry("I", rides="H")).do("bridge_falls", models=["H"]).fate("I")
        == "gone"
    )


def test_og_11_riders_get_down_in_their_vehicles_terrain_even_in_a_roll_out(table):
    table.given(
        unit("gev-pc", "P", stated_terrain="woods"),
        infantry("I", squads=3, rides="P"),
        during="godzilla move",
    )
    table.charge("godzilla", into="P").fight("I", "P", at="godzilla", roll=1).fight(
        "godzilla", at="P", roll=2
    )
    assert table.do("fight_out", roll=[1, 6]).odds == ["1-1", "1-2"]


def test_og_10_infantry_do_not_relay_between_vehicles(table):
    table.given(heavy_tank("H"), heavy_tank("J"), infantry("I", rides="H"), during="defenders move")
    with objected("already_moved"):
        table.do("dismount", unit="I").do("mount", unit="I", vehicle="J")


def test_og_9_riders_that_fire_are_immune_to_their_own_spillover(table):
    table.given(superheavy("S"), infantry("I", squads=2, rides="S"), heavy_tank("H", **FOE))
    assert table.fire("I", at="H", near=["S"], roll=1).squads("I") == 2


def test_og_20_riders_are_hit_as_single_squads_in_an_overrun(table):
    table.given(unit("gev-pc", "P"), infantry("I", squads=3, rides="P"), heavy_tank("H", **FOE))
    table.charge("P", into="H", anyway=["wrong_phase"]).fight("H", at="P", roll=3)
    assert table.squads("I") == 2
