"""Tests riders, hard cover, marines, heavy weapons, lasers, bridges, and several monsters and sides."""

from dataclasses import replace

import pytest

from tests.games.ogre.table import (
    IN_TOWN,
    IN_WOODS,
    SUBMERGED,
    Table,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    mark_3,
    objected,
    plain_board,
    refused,
    rolls_asked,
    start_state,
    superheavy,
    truck,
    unit,
)

FOE = {"side": "godzilla"}
TOWN = {"kind": "town", "points": [[0, 0], [48, 0], [48, 6], [0, 6]]}


def test_og_10_riders_share_their_vehicles_die_at_their_own_odds(table):
    table.given(howitzer("W"), superheavy("S", **FOE), infantry("I", squads=2, rides="S", **FOE))
    table.fire("W", at="S", roll=3)
    assert (table.fate("S"), table.fate("I")) == ("disabled", "gone")


def test_og_10_riders_take_their_vehicles_terrain_and_may_outlive_it(table):
    table.given(heavy_tank("H"), truck("T", at=IN_TOWN, **FOE), infantry("I", squads=2, rides="T", **FOE))
    table.fire("H", at="I", roll=2)
    assert (table.odds, table.fate("T"), table.squads("I"), table["I"].rides) == (["1-1"], "hulk", 2, None)


def test_og_10_riders_go_with_the_vehicle_and_make_no_move_of_their_own(table):
    table.given(heavy_tank("H", at=(9, 20)), infantry("I", at=(9.5, 20)), during="defenders move")
    table.do("mount", unit="I", vehicle="H").move("H", (9, 24)).do("dismount", unit="I").move("H", (9, 26))
    assert table["I"].at == (9, 24)
    with objected("too_far"):
        table.move("I", (10, 24))
    assert table.play_until("defenders move").move("I", (10, 24))["I"].at == (10, 24)


def test_og_10_mounting_needs_room_nearness_and_no_move_made(table):
    table.given(heavy_tank("H", at=(9, 20), moved=1), infantry("I", at=(12, 20), squads=2), howitzer("W"))
    with objected("no_room", "too_far", "already_moved"):
        table.during("defenders move").do("mount", unit="I", vehicle="H")
    with refused("bad_target"):
        table.do("mount", unit="I", vehicle="W")


def test_og_20_riders_come_into_an_overrun_and_may_dismount_first(table):
    table.given(truck("T"), infantry("I", rides="T"), during="godzilla move").charge("godzilla", into="T")
    assert table.state.overrun.holders == ("T", "I")
    table.do("dismount", unit="I").fight("I", at="godzilla", roll=1).fight("godzilla", at="T")
    assert (table.fate("T"), table.fate("I")) == ("gone", "fine")


@pytest.mark.parametrize(("at", "odds"), [((9, 20), "3-1"), (IN_WOODS, "3-1"), (IN_TOWN, "2-1")])
def test_og_11_the_better_of_hard_cover_and_terrain_applies(table, at, odds):
    table.given(howitzer("W"), infantry("I", at=at, **FOE)).do("hard_cover", unit="I")
    assert table.fire("W", at="I", roll=1).odds == [odds]


def test_gz_16_hard_cover_counts_against_the_breath_until_the_unit_moves(table):
    table.given(heavy_tank("H", at=(9, 20), has_hard_cover=True), during="godzilla fire")
    assert table.breathe(6, at="H", roll=1).odds == ["1-1"]
    assert not table.during("defenders move").move("H", (9, 22))["H"].has_hard_cover


def test_gz_16_he_cannot_breathe_submerged(table):
    table.given(godzilla(travel=SUBMERGED), heavy_tank("H"), during="godzilla fire")
    with objected("in_water"):
        table.breathe(3, at="H")


def test_og_12_only_marines_fire_from_water_and_they_are_doubled_there(table):
    table.given(infantry("I"), unit("marines", "M"), unit("marines", "N", **FOE))
    with objected("in_water"):
        table.fire("I", at="N", terrain={"I": "water"})
    assert table.fire("M", at="N", terrain={"M": "water", "N": "water"}, roll=1).odds == ["1-2"]


def test_og_12_a_submerged_ogre_cannot_fire_and_few_weapons_reach_it(table):
    table.given(mark_3("O", travel=SUBMERGED, **FOE), howitzer("W"), heavy_tank("H"), mark_3("P"))
    with objected("cannot_harm"):
        table.fire("H", at="O/treads")
    assert table.fire("W", at="O/treads", roll=5)["O"].treads == 42
    assert table.fire("P/missile", at="O/treads", shots={"P/missile": 1}, roll=5)["O"].treads == 39
    with objected("in_water"):
        table.during("godzilla fire").fire("O/main", at="H")


def test_gz_27_submerged_he_stomps_and_only_marines_hurt_him_in_an_overrun(table):
    table.given(godzilla(travel=SUBMERGED), unit("marines", "M", squads=2), unit("gev", "G"))
    table.during("godzilla move").charge("godzilla", into=["M", "G"]).fight("M", "G", at="godzilla", roll=5)
    assert table.godzilla.body == 56
    with objected("in_water"):
        table.fight("godzilla", at="G", breath=2)


def test_gz_21_submerged_he_takes_half_the_dice_and_no_crater_is_left(table):
    table.given(godzilla(travel=SUBMERGED)).blast(ranges={"godzilla": 0}, roll=[4, 24])
    assert (table.sheet, table.state.craters) == ((56, 84), ())


def test_og_28_being_submerged_is_two_rings_of_cover(table):
    table.given(mark_3("O", travel=SUBMERGED))
    assert table.blast(ranges={"O": 2})["O"].treads == 45


def test_og_13_a_heavy_weapon_is_one_shot_of_3_at_8_in_place_of_its_squads(table):
    table.given(unit("heavy-weapons", "W", squads=3, at=(9, 20)), godzilla(at=(9, 27)))
    table.fire("W/heavy", at="godzilla", shots={"W/heavy": 2}, roll=5)
    assert (table.godzilla.body, table["W"].parts, table["W"].fired) == (54, {"heavy": 1}, 2)
    table.during("defenders move").do("split", unit="W", squads=2)
    assert [group.parts["heavy"] for group in table.state.units.values()] == [1, 0]


def test_og_20_a_heavy_weapon_is_not_doubled(table):
    table.given(unit("heavy-weapons", "W", squads=2), during="godzilla move").charge("godzilla", into="W")
    assert (
        table.fight("W", "W/heavy", at="godzilla", shots={"W/heavy": 1}, roll=5).godzilla.body == 60 - 2 - 3
    )


def test_og_25_a_laser_is_a_structure_that_stops_firing_at_10_sp(table):
    table.given(unit("laser-turret", "L"), during="godzilla fire").breathe(5, at="L")
    assert table["L"].structure_points == 10
    with refused("bad_number"):
        table.during("defenders fire").fire("L", at="godzilla")
    assert table.during("godzilla fire").breathe(5, at="L").fate("L") == "gone"


def test_og_9_a_laser_causes_no_spillover(table):
    table.given(unit("laser-tower", "L"), infantry("I", **FOE)).fire("L", at="godzilla", near=["I"], roll=5)
    assert table.odds == ["1-1"]


def test_og_25_a_laser_stops_an_ogre_missile_on_10_and_then_cannot_attack(table):
    table.given(unit("laser-tower", "L"), heavy_tank("H"), mark_3("O", **FOE), during="godzilla fire")
    table.fire("O/missile", at="H", lasers=["L"], roll=[10, 1])
    assert (table.odds, table["O"].parts["missile"]) == (["2-1"], 0)
    with objected("already_fired"):
        table.play_until("defenders fire").fire("L", at="godzilla")
    assert table.play_until("defenders fire").fire("L", at="godzilla", roll=5).godzilla.body == 58


def test_og_27_a_laser_needs_9_against_a_cruise_missile(table):
    table.given(unit("laser-turret", "L", **FOE), unit("cruise-missile", "CM")).launch("CM")
    assert rolls_asked(table.intercept, "L")[0].label.endswith("needing 9")


@pytest.fixture
def bridged():
    bridges = [
        {"id": "ford", "name": "Ford", "points": [[10, 20], [10, 22]]},
        {"id": "span", "name": "Span", "points": [[30, 20], [30, 26]], "over": "river"},
    ]
    return Table(start_state(plain_board(bridges=bridges), force={}, deployment="none"))


def test_og_24_bridges_have_defence_6_and_8_and_ignore_a_d(bridged):
    bridged.given(howitzer("W1"), howitzer("W2"))
    assert bridged.fire("W1", at="ford", roll=4).odds == ["1-1"]
    assert bridged.fire("W2", at="span", roll=6).odds == ["1-2"]
    assert bridged.state.ruins == {"span": "rubble"}


def test_og_24_those_on_a_river_bridge_fall_with_it(bridged):
    bridged.given(howitzer("W"), heavy_tank("H", at=(30, 21), **FOE), unit("mark-1", "O", at=(30, 25), **FOE))
    bridged.fire("W", at="span", roll=[6, 14, 5, 4, 6, 1, 1])
    assert (bridged.fate("H"), bridged["O"].treads, bridged["O"].parts) == ("gone", 4, {"main": 0, "ap": 3})


def test_og_23_blasts_harm_woods_only_by_the_setting(table):
    table.given().with_house_rules(blast_harms_scenery=True).blast(at=(1, 47), roll=1)
    assert table.state.ruins["woods-A24"] == "rubble"
    assert Table().given().blast(at=(1, 47)).state.ruins == {}


@pytest.mark.parametrize(("eats", "breath", "energy"), [(False, None, 60), (True, None, 63), (True, 4, 56)])
def test_gz_12_he_eats_the_printed_strength_that_he_stomps(table, eats, breath, energy):
    table.with_house_rules(monster_eats=eats).given(infantry("I", squads=3), during="defenders move")
    assert table.charge("I", into="godzilla").fight("godzilla", at="I", breath=breath, roll=3).sheet == (
        60,
        energy,
    )


def test_gz_19_one_monster_attacks_another_as_any_unit_would(table):
    rival = replace(godzilla(), id="rival", side="defenders")
    table.given(rival, during="godzilla fire").breathe(8, at="rival", roll=5)
    assert (table["rival"].body, table["rival"].energy) == (52, 64)
    table.during("godzilla move").charge("godzilla", into="rival").fight("rival", at="godzilla", roll=4)
    assert table.sheet == (60, 52)


def test_og_1_four_sides_take_turns_and_allies_are_not_enemies():
    data = plain_board()
    data["sides"][1]["team"] = "humans"
    data["sides"] += [
        {"id": "navy", "name": "Navy", "edge": "east", "team": "humans", "force": {"gev": 1}},
        {"id": "late", "name": "Late", "edge": "west", "monster": "godzilla", "arrives": 2},
    ]
    table = Table(start_state(data, deployment="none"))
    movers = [table.state.side for _ in range(18) if table.next_phase().state.phase == "move"]
    assert movers[:6] == ["defenders", "navy", "godzilla", "defenders", "navy", "late"]
    assert [enemy.id for enemy in table.state.enemies_of("navy")] == ["godzilla", "late"]
    with refused("bad_target"):
        table.charge("heavy-tank-1", into=list(table.state.units)[-1])


def test_og_24_an_ogre_that_survives_a_bridges_fall_is_submerged():
    bridge = {"id": "span", "name": "Span", "points": [[30, 19], [30, 27]], "over": "river"}
    river = {"kind": "water", "points": [[0, 20], [48, 20], [48, 26], [0, 26]]}
    table = Table(
        start_state(plain_board(bridges=[bridge], terrain=[river, TOWN]), force={}, deployment="none")
    )
    table.given(howitzer("W"), unit("mark-1", "O", at=(30, 23), **FOE))
    assert table.fire("W", at="span", roll=[6, 4, 1, 1, 1, 1, 1])["O"].travel.is_submerged


def test_gz_27_marines_fire_at_him_under_water_and_he_stays_there_through_an_overrun(table):
    table.given(godzilla(travel=SUBMERGED), unit("marines", "M", squads=3))
    assert table.fire("M", at="godzilla", roll=5).godzilla.body == 57
    with objected("overrun_unfinished"):
        table.during("godzilla move").charge("godzilla", into="M").do(
            "dive", models=["godzilla"], is_submerged=False
        )


def test_og_27_each_ogre_missile_has_its_own_shot_at_a_cruise_missile(table):
    table.given(mark_3("O", **FOE), unit("cruise-missile", "CM")).launch("CM").intercept("O/missile", roll=2)
    assert table.intercept("O/missile", roll=[9, 1]).state.flight is None


def test_og_25_a_laser_heeds_the_terrain_that_the_players_state(table):
    with objected("no_line"):
        table.given(unit("laser-tower", "L"), heavy_tank("H", **FOE)).fire(
            "L", at="H", terrain={"H": "woods"}
        )


def test_og_7_a_groups_heavy_weapons_are_one_attacker(table):
    table.given(unit("heavy-weapons", "W", squads=2), mark_3("O", **FOE))
    assert table.fire("W/heavy", at="O/treads", roll=5)["O"].treads == 39


def test_gz_23_he_cannot_leave_from_a_swamp_without_its_roll(table):
    with objected("too_far"):
        table.given(godzilla(at=(44, 46)), during="godzilla move").leave("godzilla")
