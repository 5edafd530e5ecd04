"""Tests the rules for Ogres. The enemy's units here are on Godzilla's side."""

import pytest

from assistant.games.ogre.rules.common_objections import phase_move
from assistant.games.ogre.rules.ogre_status import point_value
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.table import (
    IN_TOWN,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    mark_3,
    mark_5,
    missile_tank,
    objected,
    refused,
    rolls_asked,
    superheavy,
    truck,
    unit,
)

FOE = {"side": "godzilla"}
BARE = {"main": 0, "secondary": 0, "missile": 0, "ap": 0}


@pytest.mark.parametrize(
    ("kind", "figures"),
    {
        "mark-1": (1, 0, 4, 0, 0, 0, 18, 6, 5, 25),
        "mark-2": (1, 2, 6, 0, 0, 0, 30, 6, 6, 50),
        "mark-3": (1, 4, 8, 2, 0, 0, 45, 6, 7, 100),
        "mark-3b": (2, 4, 8, 4, 0, 0, 48, 6, 7, 120),
        "mark-4": (1, 2, 8, 0, 3, 15, 56, 8, 8, 150),
        "mark-5": (2, 6, 12, 6, 0, 0, 60, 6, 8, 150),
        "mark-6": (3, 6, 16, 6, 3, 12, 72, 6, 9, 240),
        "fencer": (0, 2, 8, 0, 4, 20, 48, 6, 8, 130),
        "fencer-b": (2, 0, 8, 0, 4, 20, 48, 6, 8, 140),
        "doppelsoldner": (2, 8, 12, 0, 6, 20, 60, 6, 9, 240),
        "ninja": (1, 2, 8, 2, 1, 4, 40, 8, 7, 150),
    }.items(),
)
def test_og_15_the_eleven_ogres(kind, figures):
    ogre, known = unit(kind, "O"), standard_rulebook().units[kind]
    parts = [ogre.parts.get(part, 0) for part in ("main", "secondary", "ap", "missile", "rack")]
    assert (*parts, ogre.stored, ogre.treads, known.move, known.size, known.points) == figures


@pytest.mark.parametrize(
    ("kind", "treads", "step", "move"),
    [
        ("mark-5", 41, 2, 6),
        ("mark-5", 40, 2, 4),
        ("mark-5", 1, 2, 2),
        ("mark-5", 0, 2, 0),
        ("mark-5", 50, 1, 5),
        ("mark-3", 30, 2, 4),
        ("mark-4", 43, 2, 8),
        ("mark-4", 42, 2, 6),
    ],
)
def test_og_15_move_falls_with_the_treads(table, kind, treads, step, move):
    table.given(unit(kind, "O", treads=treads), during="defenders move").with_house_rules(tread_step=step)
    assert phase_move(table.state, table["O"]) == move


def test_og_15_a_ninja_is_harder_to_hit_and_fires_alone(table):
    table.given(unit("ninja", "N", **FOE), heavy_tank("H1"), heavy_tank("H2"), unit("ninja", "O"))
    assert table.fire("H1", at="N/main", roll=5)["N"].parts["main"] == 1
    with objected("cannot_combine"):
        table.fire("H2", "O/main", at="N/main")
    assert table.fire("H2", at="N/main", roll=6)["N"].parts["main"] == 0


@pytest.mark.parametrize(
    ("part", "odds"), [("ap", "3-1"), ("main", "1-2"), ("secondary", "1-1"), ("missile", "1-1")]
)
def test_og_14_a_missile_tank_at_each_part(table, part, odds):
    assert table.given(mark_5("O", **FOE), missile_tank("M1")).fire("M1", at=f"O/{part}", roll=1).odds == [
        odds
    ]


def test_og_14_each_weapon_has_its_own_strength_and_range(table):
    table.given(mark_5("O", at=(20, 20)), godzilla(at=(20, 25)))
    with objected("out_of_range"):
        table.fire("O/secondary", at="godzilla")
    table.fire("O/main", "O/missile", at="godzilla", shots={"O/missile": 2}, roll=4)
    assert (table.odds, table.sheet) == (["2-1"], (40, 70))


def test_og_4_a_d_does_nothing_to_a_weapon(table):
    table.given(mark_5("O", **FOE), heavy_tank("H1"), heavy_tank("H2"))
    assert table.fire("H1", at="O/main", roll=4)["O"].parts["main"] == 2
    assert table.fire("H2", at="O/main", roll=5)["O"].parts["main"] == 1


def test_an_ogre_is_attacked_part_by_part_and_nothing_else_is(table):
    table.given(mark_5("O", **FOE), superheavy("S", **FOE), heavy_tank("H1"))
    for target, code in (("O", "bad_target"), ("S/ap", "bad_target"), ("O/rack", "unknown_id")):
        with refused(code):
            table.fire("H1", at=target)


def test_og_7_treads_are_attacked_at_1_1_by_one_attacker_at_a_time(table):
    table.given(mark_5("O", **FOE), howitzer("W"), infantry("I", squads=3))
    with objected("cannot_combine"):
        table.fire("W", "I", at="O/treads")
    table.fire("W", "I", at="O/treads", one_by_one=True, roll=[5, 6])
    assert (table.odds, table["O"].treads) == (["1-1", "1-1"], 60 - 6 - 3)


def test_og_7_in_a_town_only_a_six_hits_treads(table):
    table.given(mark_5("O", at=IN_TOWN, **FOE), howitzer("W1"), howitzer("W2"))
    assert table.fire("W1", at="O/treads", roll=5)["O"].treads == 60
    assert table.fire("W2", at="O/treads", roll=6)["O"].treads == 54


def test_og_7_an_ogre_dies_with_its_last_tread_and_usable_weapon(table):
    fencer = unit("fencer", "O", treads=4, stored=0, parts={"secondary": 0, "ap": 0, "rack": 4}, **FOE)
    assert table.given(fencer, heavy_tank("H1")).fire("H1", at="O/treads", roll=5).fate("O") == "hulk"
    table.given(mark_3("P", treads=0, parts=BARE | {"missile": 1}))
    assert table.fire("P/missile", at="godzilla", roll=1).fate("P") == "hulk"


def test_og_8_ap_guns_harm_only_infantry_and_defence_0_once_a_phase(table):
    table.given(mark_5("O"), heavy_tank("H", **FOE), infantry("I", squads=3, **FOE), truck("T", **FOE))
    for target in ("H", "godzilla", "reactor"):
        with objected("cannot_harm"):
            table.fire("O/ap", at=target)
    assert table.fire("O/ap", at="I", shots={"O/ap": 3}, roll=3).squads("I") == 2
    with objected("already_fired"):
        table.fire("O/ap", at="I")
    assert table.fire("O/ap", at="T", shots={"O/ap": 1}).fate("T") == "gone"


def test_gz_5_ap_guns_add_nothing_to_the_twenty(table):
    table.given(mark_5("O")).fire("O/secondary", "O/ap", at="godzilla", anyway=["cannot_harm"], roll=5)
    assert (table.odds, table.godzilla.body) == (["1-1"], 42)


def test_og_8_a_missile_fires_once_and_a_rack_once_a_turn(table):
    table.given(unit("ninja", "O")).fire("O/missile", "O/rack", at="godzilla", roll=1)
    assert (table["O"].parts["missile"], table["O"].stored) == (0, 3)
    with objected("already_fired"):
        table.fire("O/rack", at="godzilla")
    assert table.play_until("defenders fire").fire("O/rack", at="godzilla", roll=1)["O"].stored == 2


def test_og_8_a_destroyed_rack_takes_a_stored_missile(table):
    table.given(unit("mark-4", "O", **FOE), heavy_tank("H1")).fire("H1", at="O/rack", roll=6)
    assert (table["O"].parts["rack"], table["O"].stored) == (2, 14)


def test_og_6_an_ogres_guns_fire_one_by_one_with_a_die_each(table):
    table.given(mark_3("O")).fire("O/secondary", at="godzilla", one_by_one=True, roll=[5, 1, 6, 2])
    assert table.godzilla.body == 54


def test_og_6_a_rack_fired_in_the_enemys_turn_is_not_ready_in_its_own(table):
    table.given(unit("ninja", "O"), during="godzilla move").charge("godzilla", into="O")
    table.fight("O/rack", at="godzilla", roll=1).do("end_overrun", anyway=["overrun_unfinished"])
    with objected("already_fired"):
        table.play_until("defenders fire").fire("O/rack", at="godzilla")


def test_og_9_an_ogre_is_immune_to_spillover(table):
    table.given(mark_5("O", at=(9, 20), **FOE), truck("T", at=(9.5, 20), **FOE), howitzer("W"))
    assert table.fire("W", at="T").said("action") == [
        "Target destroyed: Howitzer W fires 6 at Truck T (5-1, no roll)."
    ]


def test_og_11_a_town_doubles_the_defence_of_an_ogres_weapons(table):
    table.given(mark_5("O", at=IN_TOWN, **FOE), howitzer("W"))
    assert table.fire("W", at="O/secondary", roll=1).odds == ["1-1"]


def test_og_20_an_ogres_weapons_are_doubled_and_a_d_does_not_harm_them(table):
    table.given(mark_3("O", **FOE), heavy_tank("H1"), superheavy("S"), during="godzilla move")
    table.charge("O", into=["H1", "S"]).fight("H1", at="O/main", roll=4).do("overrun_pass")
    assert table["O"].parts["main"] == 1
    assert table.fight("O/main", at="H1", roll=2).odds == ["2-1"]
    assert table.fate("H1") == "hulk"


def test_og_20_a_disabled_superheavys_ap_gun_has_strength_1(table):
    table.given(superheavy("S", disabled_until="next_turn"), infantry("I", **FOE), during="godzilla move")
    table.charge("I", into="S").fight("S/ap", at="I", shots={"S/ap": 1}, roll=1)
    assert "fires 1 at" in table.said("action")[0]


def test_og_20_an_unarmed_ogre_leaves_after_two_more_enemy_rounds(table):
    table.given(mark_3("O", parts=BARE, **FOE), heavy_tank("H1"), during="godzilla move").charge(
        "O", into="H1"
    )
    assert table.fight("H1", at="O/treads", roll=1).state.overrun is not None
    assert table.fight("H1", at="O/treads", roll=1).state.overrun is None


def test_og_27_an_ogre_shoots_at_a_cruise_missile_with_each_weapon_but_ap(table):
    table.given(mark_3("O", **FOE), unit("cruise-missile", "CM")).launch("CM")
    assert table.view["missile"]["interceptors"] == ["godzilla", "O/main", "O/secondary", "O/missile"]
    assert [roll.label[-2:] for roll in rolls_asked(table.intercept, "O/secondary")] == ["10"] * 4
    table.intercept("O/missile", shots=1, roll=[9, 1])
    assert (table.state.flight, table["O"].parts["missile"]) == (None, 1)


def test_og_28_a_blast_rolls_for_each_weapon_and_each_five_treads(table):
    table.given(unit("mark-1", "O", **FOE))
    table.blast(ranges={"O": 3}, roll=[4, 3, 3, 3, 6, 4, 3, 1, 6])
    assert (table["O"].parts, table["O"].treads) == ({"main": 0, "ap": 3}, 8)


def test_gz_32_an_ogre_counts_its_points_less_the_parts_destroyed(table):
    table.given(mark_5("O"), heavy_tank("H", **FOE)).fire("O/missile", at="godzilla", roll=1)
    assert point_value(table.state.rules, table["O"]) == 150
    table.do("correct_unit", unit="O", treads=50, parts={"main": 1})
    assert point_value(table.state.rules, table["O"]) == 150 - 10 - 8


def test_gz_10_an_ogre_destroyed_in_an_overrun_feeds_him_at_once(table):
    table.given(mark_5("O", treads=4, parts=BARE), during="godzilla move").charge("godzilla", into="O")
    assert table.fight("godzilla", at="O/treads", roll=5).sheet == (60, 68)
    with refused("bad_target"):
        table.do("feed", monster="godzilla", wreck="O")


def test_gz_10_another_wreck_feeds_him_once_for_three_inches(table):
    table.given(mark_3("O", treads=4, parts=BARE), during="godzilla fire").breathe(4, at="O/treads", roll=5)
    assert table.sheet == (60, 56)
    table.play_until("godzilla move").do("feed", monster="godzilla", wreck="O")
    assert (table.sheet, table.godzilla.moved) == ((60, 63), 3)
    with refused("bad_target"):
        table.do("feed", monster="godzilla", wreck="O")


def test_gz_10_feeding_needs_the_move_and_the_wreck_at_hand(table):
    wreck = mark_3("O", at=(9, 20), status="destroyed", is_hulk=True)
    table.given(wreck, godzilla(body=20, at=(30, 20)), during="godzilla move")
    with objected("too_far", "not_touching"):
        table.do("feed", monster="godzilla", wreck="O")


def test_gz_10_an_annihilated_ogre_leaves_nothing(table):
    assert table.given(mark_5("O")).blast(ranges={"O": 1}).fate("O") == "gone"


def test_a_range_measured_to_an_ogre_holds_for_a_breath_at_its_part(table):
    table.given(godzilla(at=(24, 40)), mark_3("O1", at=(24, 20)), during="godzilla fire")
    table.breathe(4, at="O1/main", ranges={"O1": 3.5}, roll=1)
    assert table.godzilla.energy == 52
