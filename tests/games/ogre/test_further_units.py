"""Tests mines, command posts, engineers, militia, and a unit that destroys the bridge under it."""

from dataclasses import replace

import pytest

from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.tally.words import noun_for, some
from tests.games.ogre.table import (
    Table,
    gev,
    godzilla,
    heavy_tank,
    infantry,
    mark_3,
    objected,
    plain_board,
    refused,
    scenario_data,
    start_state,
    unit,
)

ROAD = {"kind": "road", "points": [[20, 12], [20, 40]]}
RIVER = {"kind": "water", "points": [[0, 30], [48, 30], [48, 32], [0, 32]]}
BRIDGE = {"id": "span", "name": "The span", "over": "river", "points": [[20, 29.5], [20, 32.5]]}


def by_the_river(*models, **fields):
    data = plain_board(terrain=[RIVER, ROAD], bridges=[BRIDGE])
    return Table(start_state(data, force={}, deployment="none")).given(*models, **fields)


def enemy(kind, label, **fields):
    return unit(kind, label, "godzilla", **fields)


@pytest.mark.parametrize(
    ("kind", "needs"), [("heavy-tank", 6), ("infantry", 6), ("mark-3", 5), ("mark-5", 6), ("ninja", 6)]
)
def test_ob_18_the_roll_on_which_a_mine_explodes(kind, needs):
    model = unit(kind, "U")
    table = Table().given(model)
    assert table.do("mine", models=["U"], roll=needs - 1)["U"] == model
    table.do("mine", models=["U"], roll=[needs, 4] if model.treads else needs)
    assert table["U"].treads == model.treads - 4 if model.treads else not table["U"].is_active


def test_ob_18_a_blast_takes_one_squad_and_leaves_riders_on_foot():
    table = Table().given(infantry("I", squads=3), heavy_tank("H"), infantry("R", rides="H"))
    table.do("mine", models=["I", "H"], roll=[6, 6])
    assert (table.squads("I"), table.fate("H"), table.squads("R"), table["R"].rides) == (2, "hulk", 1, None)


def test_ob_18_a_monster_loses_a_die_of_body_and_absorbs_nothing():
    assert Table().given(godzilla()).do("mine", models=["godzilla"], roll=[5, 4]).sheet == (56, 60)


def test_ob_18_a_road_mine_always_explodes_and_cuts_the_road():
    table = by_the_river(gev("G", at=(20.3, 20)), heavy_tank("H", at=(20, 16)), during="defenders move")
    assert table.do("mine", models=["G"], on_road=True).fate("G") == "hulk"
    assert [point_terrain(table.state, (20, south)).is_road for south in (19, 20, 21)] == [True, False, True]
    with objected("too_far"):
        table.move("H", (20, 24))


@pytest.mark.parametrize("at", [(20, 31), None])
def test_ob_18_a_mine_drops_a_bridge(at):
    table = by_the_river(infantry("I", squads=3, at=at))
    table.do("mine", models=["I"], on_road=True, bridge=None if at else "span")
    assert (table.state.ruins, table.squads("I")) == ({"span": "rubble"}, 0)


def test_ob_18_a_game_has_mines_if_they_are_bought_or_agreed():
    data = scenario_data("raid")
    assert start_state(data, sides={"defenders": {"minefields": {"secret": 1}}}, anyway=True).has_mines
    table = Table(start_state(data))
    assert not table.view["has_mines"]
    assert table.do("use_mines", is_on=True).view["has_mines"]


def test_ob_20_a_d_halts_a_post_and_a_second_destroys_it():
    table = Table().given(enemy("hardened-command-post", "P"), gev("G1"), gev("G2"))
    assert table.fire("G1", at="P", roll=3).fate("P") == "disabled"
    assert table.fire("G2", at="P", roll=3).fate("P") == "hulk"


@pytest.mark.parametrize(("kind", "lost"), [("command-post", 0), ("hardened-command-post", 2)])
def test_ob_20_ramming_a_post_costs_its_defence_in_treads(kind, lost):
    table = Table().given(enemy(kind, "P"), mark_3("O"), during="defenders move")
    table.charge("O", into="P").do("overrun_pass").ram("O", "P")
    assert (table.fate("P"), table["O"].treads) == ("hulk", 45 - lost)


@pytest.mark.parametrize("post", ["command-post", "mobile-command-post"])
def test_ob_14_its_posts_ignore_d_results(post):
    state = start_state(scenario_data("ceasefire-collapse"), tracking="tally")
    target = next(each.id for each in state.units.values() if (each.kind, each.side) == (post, "east"))
    table = Table(state).during("west fire")
    assert table.fire("gev-1", at=target, roll=3).fate(target) == "fine"
    assert table.fire("gev-2", at=target, roll=4).fate(target) == "hulk"


@pytest.mark.parametrize(("kind", "lost"), [("infantry", 6), ("engineers", 12), ("marine-engineers", 12)])
def test_ob_21_engineers_do_double_damage_to_structures(kind, lost):
    table = Table().given(unit(kind, "E", squads=3), unit(kind, "F", squads=3), enemy("heavy-tank", "H"))
    whole = table.reactor
    assert table.fire("E", at="reactor").reactor == whole - lost
    assert table.fire("F", at="H", roll=1).odds == ["1-1"]


def test_ob_24_militia_never_group():
    table = Table().do("add_models", kind="militia", count=3, side="defenders").during("defenders move")
    assert [each.squads for each in table.state.units.values()] == [1, 1, 1]
    with refused("bad_number"):
        table.do("merge", units=["militia-1", "militia-2"])
    with refused("bad_number"):
        table.do("correct_unit", unit="militia-1", squads=2)
    with refused("bad_number"):
        table.do("move_on", side="defenders", phase="fire", in_tally=True, groups={"militia-1": [2]})
    table.given(enemy("mark-3", "O"), tracking="tally")
    with objected("cannot_combine"):
        table.do("fire", kinds={"militia": 2}, target="O/treads")


def test_ob_24_militia_gain_nothing_from_roads():
    table = by_the_river(
        unit("militia", "M", at=(20, 14)), infantry("I", at=(20, 14)), during="defenders move"
    )
    with objected("too_far"):
        table.move("M", (20, 17))
    assert table.move("I", (20, 20))["I"].moved == 6


@pytest.mark.parametrize(("kind", "odds"), [("militia", "1-2"), ("infantry", "1-1")])
def test_ob_24_militia_are_not_doubled_in_overruns(kind, odds):
    table = Table().given(unit(kind, "M"), enemy("gev", "G"), during="godzilla move")
    assert table.charge("G", into="M").fight("M", at="G", roll=1).odds == [odds]


@pytest.mark.parametrize(("carrier", "room"), [("hovertruck", 3), ("truck", 2)])
def test_ob_24_a_hovertruck_carries_three_squads_of_militia(carrier, room):
    squads = [unit("militia", f"M{number}") for number in range(room + 1)]
    table = Table().given(unit(carrier, "T"), *squads, during="defenders move")
    for squad in squads[:-1]:
        table.do("mount", unit=squad.id, vehicle="T")
    with objected("no_room"):
        table.do("mount", unit=squads[-1].id, vehicle="T")


@pytest.mark.parametrize("facts", [{"at": (20, 31)}, {}])
def test_og_24_a_unit_on_a_river_bridge_destroys_it_with_no_roll(facts):
    table = by_the_river(gev("G", **facts)).fire("G", at="span", ranges={} if facts else {"G": 0})
    assert (table.state.ruins, table.fate("G")) == ({"span": "rubble"}, "gone")


def test_og_24_a_unit_beside_the_bridge_or_under_it_has_no_such_power():
    assert by_the_river(gev("G", at=(20, 27))).fire("G", at="span").state.ruins == {}
    ogre = mark_3("O", at=(20, 31))
    table = by_the_river(replace(ogre, travel=replace(ogre.travel, is_submerged=True)))
    assert (
        table.fire("O/secondary", at="span", shots={"O/secondary": 1}, anyway=["in_water"]).state.ruins == {}
    )


def test_the_new_kinds_are_counted_in_good_english():
    kinds = Table().state.rules.units
    counted = [some(2, noun_for(kinds[key])) for key in ("engineers", "militia", "train", "train-guns")]
    assert counted == [
        "2 squads of engineers",
        "2 squads of militia",
        "2 train halves",
        "2 pairs of train guns",
    ]
