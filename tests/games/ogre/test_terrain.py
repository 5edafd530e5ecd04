"""Tests terrain and movement: the table, roads, hills, water and falls, on the map and by hand."""

import math
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from assistant.engine.dice import Dice
from assistant.engine.objections import ObjectionsRaised
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.rules.board.terrain import point_terrain, terrain_at
from assistant.games.ogre.rules.combat.line_of_fire import breath_blocker, laser_blocker
from assistant.games.ogre.rules.common_objections import phase_move
from assistant.games.ogre.rules.movement.movement import Move, berserk_objections, move_left
from assistant.games.ogre.rules.state import Crater
from tests.games.ogre.table import (
    GAME,
    Table,
    gev,
    godzilla,
    heavy_tank,
    infantry,
    light_tank,
    mark_3,
    mark_5,
    objected,
    plain_board,
    refused,
    rolls_asked,
    start_state,
    truck,
    unit,
)

TOWN = {"kind": "town", "points": [[0, 0], [48, 0], [48, 6], [0, 6]]}
ROAD = {"kind": "road", "points": [[10, 20], [40, 20]]}
BRIDGE = {"id": "span", "name": "The span", "points": [[21, 20], [27, 20]], "over": "river"}


def area(kind, west=22, east=40, **fields):
    """Makes a band of terrain across the path of a model that heads east from (20, 20)."""
    return {"kind": kind, "points": [[west, 14], [east, 14], [east, 30], [west, 30]], **fields}


def line(kind, x=22):
    return {"kind": kind, "points": [[x, 14], [x, 30]]}


def on(*terrain, bridges=()):
    return Table(
        start_state(plain_board(terrain=[TOWN, *terrain], bridges=bridges), force={}, deployment="none")
    )


def driving(kind, *terrain, at=(20, 20), **board):
    return on(*terrain, **board).given(unit(kind, "U", at=at), during="defenders move")


def striding(*terrain, at=(20, 20), body=60, **board):
    return on(*terrain, **board).given(godzilla(body, at=at), during="godzilla move")


def test_og_16_a_light_tank_goes_two_inches_in_the_clear_and_two_in_woods():
    table = driving("light-tank", area("woods"))
    with objected("too_far"):
        table.move("U", (24.5, 20))
    assert table.move("U", (24, 20))["U"].moved == 6


KINDS = ("infantry", "gev", "light-tank", "heavy-tank", "mark-3", "truck")
COSTS = {
    "clear": (1, 1, 1, 1, 1, 4),
    "town": (1, "2 stop", 2, 2, 2, 2),
    "woods": (1, "2 stop disabled", 2, 1, 1, None),
    "swamp": (1, "2 stop disabled", "2 stop disabled", "2 stop stuck", "2 stop stuck", None),
    "rubble": (1, "2 stop disabled", "2 stop disabled", "2 stop stuck", 1, None),
    "water": (2, 1, None, None, 2, None),
    "crater": (None,) * 6,
}


@pytest.mark.parametrize(
    ("terrain", "kind", "cell"),
    [(terrain, *pair) for terrain, row in COSTS.items() for pair in zip(KINDS, row, strict=True)],
)
def test_og_16_each_cell_of_the_table(terrain, kind, cell):
    table = driving(kind, area(terrain), at=(21.99, 20))
    if cell is None:
        with objected("impassable"):
            table.move("U", (22.5, 20))
        return
    cost, *effects = str(cell).split()
    moved = table.move("U", (23.5, 20), roll=[2] * len(effects[1:]))["U"]
    depth = 1 if effects else 1.5
    assert (moved.at[0], moved.moved) == pytest.approx((22 + depth, depth * int(cost)), abs=0.05)
    assert (moved.is_disabled, moved.travel.is_stuck) == ("disabled" in effects, "stuck" in effects)
    assert moved.travel.is_submerged == ((terrain, kind) == ("water", "mark-3"))


def test_og_16_marines_swim_at_full_speed():
    assert driving("marines", area("water")).move("U", (24, 20))["U"].moved == 4


def test_og_16_a_gev_that_entered_woods_has_no_second_move_and_drives_out_next_turn():
    table = driving("gev", area("woods")).move("U", (28, 20), roll=3)
    assert (table["U"].at, table.fate("U")) == ((23, 20), "fine")
    with objected("move_ended"):
        table.during("defenders second_move").move("U", (22.5, 20))
    assert table.play_until("defenders move").move("U", (20, 20))["U"].moved == 4


def test_og_16_stuck_is_for_the_game_unless_corrected():
    table = driving("heavy-tank", area("swamp")).move("U", (23, 20), roll=1).play_until("defenders move")
    with objected("stuck"):
        table.move("U", (22.5, 20))
    assert move_left(table.do("correct_travel", models=["U"], is_stuck=False).state, table["U"]) == 6


@pytest.mark.parametrize(("kind", "piece"), [("light-tank", line("stream")), ("gev", area("water"))])
def test_og_16_it_waits_at_the_bank_and_crosses_in_a_later_phase(kind, piece):
    table = driving(kind, piece).move("U", (25, 20))
    assert 21.9 < table["U"].at[0] < 22
    with objected("move_ended"):
        table.move("U", (22.5, 20))
    assert table.play_until("defenders move").move("U", (25, 20))["U"].at == (25, 20)


@pytest.mark.parametrize("piece", [line("ridge"), area("hill", cliff=True)])
def test_og_18_a_cliff_of_one_level_is_a_ridge(piece):
    with objected("impassable"):
        driving("heavy-tank", piece).move("U", (23, 20))
    assert driving("mark-3", piece).move("U", (23, 20))["U"].at == (23, 20)


def test_og_16_a_fresh_unit_may_always_go_an_inch():
    table = driving("mobile-howitzer", area("hill", level=3), at=(21.5, 20))
    assert Table(table.state).move("U", (22.5, 20))["U"].moved == 4
    with objected("too_far"):
        table.move("U", (21.6, 20)).move("U", (22.5, 20))


def test_og_16_the_piece_laid_last_counts():
    table = on(area("town"), area("woods", 24), area("water", 26), area("clear", 28))
    assert [terrain_at(table.state, (x, 20)) for x in (23, 25, 27, 29)] == ["town", "woods", "water", "clear"]
    assert {block.centre[0] for block in table.state.ground.town.values() if block.centre[1] > 6} == {23}


def test_og_16_waypoints_go_round_and_slack_ends_a_path_where_the_move_does():
    table = driving("gev", {"kind": "crater", "points": [[21, 19], [22, 19], [22, 21], [21, 21]]})
    table.move("U", (23.5, 19.5), via={"U": [(20, 18), (23.5, 18)]})
    assert (table["U"].moved, table["U"].facing) == (7, 180)
    assert table.move("U", (23.5, 21.4), slack=1)["U"].at == (23.5, 20.5)
    with refused("bad_command"):
        table.move("U", (23.5, 21), via={"other": []})


def test_og_16_by_hand_the_same_rolls_and_states():
    table = on().given(gev("G1"), heavy_tank("H1"), infantry("I1"), truck("T1"), during="defenders move")
    assert len(rolls_asked(table.do, "enter", models=["G1", "H1", "I1"], terrain="swamp")) == 2
    table.do("enter", models=["G1", "H1", "I1"], terrain="swamp", roll=[1, 2])
    assert (table["G1"].disabled_until, table["H1"].travel.is_stuck) == ("on_a_roll", True)
    assert (table["I1"].stated_terrain, move_left(table.state, table["I1"])) == ("swamp", 4)
    with objected("impassable"):
        table.do("enter", models=["T1"], terrain="woods")


def test_og_17_a_whole_phase_on_a_road_adds_two_inches_whatever_lies_under_it():
    pieces = (area("swamp"), line("stream", 24), ROAD)
    assert driving("truck", *pieces).move("U", (25, 20)).move("U", (30, 20))["U"].moved == 10
    with objected("too_far"):
        driving("heavy-tank", ROAD, at=(20, 21)).move("U", (20, 20)).move("U", (26, 20))


def test_og_17_a_drag_between_two_points_of_a_road_follows_its_bend():
    bend = {"kind": "road", "points": [[20, 20], [24, 20], [24, 30]]}
    assert driving("truck", bend).move("U", (24, 25), by_road=True)["U"].moved == 9


def test_og_17_damage_and_craters_cut_a_road():
    table = driving("light-tank", area("town"), ROAD)
    damaged = Table(replace(table.state, ruins={"block-L11": "damaged"}))
    assert damaged.move("U", (24, 20.2))["U"].moved == pytest.approx(6, abs=0.05)
    with objected("impassable"):
        Table(replace(table.state, craters=(Crater(1, (23, 20)),))).move("U", (23, 20))


def test_og_18_a_level_costs_an_inch_and_a_high_cliff_stops_even_an_ogre():
    table = driving("heavy-tank", area("hill", 23, level=2), area("hill"))
    assert table.move("U", (24, 20))["U"].moved == 6
    assert table.play_until("defenders move").move("U", (20, 20))["U"].moved == 4
    with objected("impassable"):
        driving("mark-3", area("hill", level=2, cliff=True), at=(23, 20)).move("U", (20, 20))


def test_og_24_a_unit_too_large_for_a_bridge_breaks_it():
    river = {"bridges": [BRIDGE | {"max_size": 2}]}
    assert driving("light-tank", area("water", 22, 26), **river).move("U", (26, 20)).state.ruins == {}
    table = driving("heavy-tank", area("water", 22, 26), **river).move("U", (26, 20))
    assert (table.state.ruins, table.fate("U")) == ({"span": "rubble"}, "gone")
    assert terrain_at(table.state, (24, 20)) == "water"
    table = striding(area("water", 22, 26), **river).move("godzilla", (26, 20), roll=14)
    assert (table.godzilla.body, table.godzilla.travel.is_submerged) == (46, True)


def test_og_24_a_submerged_ogre_passes_under_a_bridge():
    table = driving("mark-3", area("water", 22, 26), bridges=[BRIDGE | {"max_size": 2}])
    table.do("place", to={"U": (24, 18.5)}).move("U", (24, 20)).move("U", (24, 21.5))
    assert (table.state.ruins, table["U"].moved, table["U"].travel.is_submerged) == ({}, 6, True)


def test_og_24_a_road_drawn_a_little_askew_falls_with_its_bridge():
    askew = {"kind": "road", "points": [[10, 20.7], [40, 20.7]]}
    table = driving("heavy-tank", area("water", 22, 26), askew, at=(21.5, 20.7), bridges=[BRIDGE])
    assert Table(table.state).move("U", (28.5, 20.7))["U"].moved == 7
    with objected("impassable"):
        Table(replace(table.state, ruins={"span": "rubble"})).move("U", (24, 20.7))


def test_og_24_by_hand_those_named_fall_with_the_bridge():
    table = on(bridges=[BRIDGE]).given(heavy_tank("H1")).do("bridge_falls", models=["H1"], bridge="span")
    assert (table.fate("H1"), table.state.ruins) == ("gone", {"span": "rubble"})


def test_gz_23_he_rolls_once_a_turn_in_a_swamp_and_is_never_stuck():
    table = striding(area("swamp")).move("godzilla", (24, 20), roll=2)
    assert (table.godzilla.at[0], move_left(table.state, table.godzilla)) == (pytest.approx(22, abs=0.1), 0)
    table.play_until("godzilla move").move("godzilla", (23, 20), roll=3).move("godzilla", (25, 20))
    assert table.godzilla.at == (25, 20)
    assert table.play_until("godzilla move").move("godzilla", (26, 20), roll=1).godzilla.at == (25, 20)


def test_gz_24_he_enters_a_crater_at_two_for_one():
    assert striding(area("crater")).move("godzilla", (24, 20)).godzilla.moved == 6


@pytest.mark.parametrize(("level", "cliff", "cost"), [(1, False, 2), (1, True, 0), (2, True, 4)])
def test_gz_25_a_level_costs_two_inches_and_a_low_cliff_nothing(level, cliff, cost):
    table = striding(area("hill", level=level, cliff=cliff), at=(21, 20))
    assert table.move("godzilla", (23, 20)).godzilla.moved == 2 + cost


def test_gz_26_he_takes_a_die_for_each_level_after_the_first_and_crushes_one_unit():
    table = striding(area("hill", 10, 22, level=3, cliff=True))
    table.given(heavy_tank("H1", at=(22.6, 19.4)), light_tank("L1", at=(22.6, 20.6)), during="godzilla move")
    assert [roll.count for roll in rolls_asked(table.move, "godzilla", (25, 20))] == [2]
    table.move("godzilla", (25, 20), roll=[7, 4])
    assert (table.sheet, table.fate("H1"), table.fate("L1")) == ((53, 60), "fine", "gone")
    assert (table.godzilla.at, table.state.overrun.firing) == ((22.75, 20), ("H1",))


def test_gz_26_an_ogre_under_him_loses_three_dice_of_treads_and_risks_each_weapon():
    table = on().given(mark_3("O1"), during="godzilla move")
    table.do("fall", monster="godzilla", levels=1, onto=["O1"], roll=[10, 3, *[5] * 14])
    assert (table["O1"].treads, sum(table["O1"].parts.values()), table.godzilla.body) == (35, 1, 60)
    assert table.state.overrun.firing == ("O1",)


def test_gz_26_the_choice_among_many_is_by_lot():
    labels = [f"H{number}" for number in range(7)]
    table = on().given(*map(heavy_tank, labels), during="godzilla move")
    table.do("fall", monster="godzilla", levels=1, onto=labels, roll=[2, 1, 1, 1, 1, 6, 6, 5, 4])
    assert [label for label in labels if table.fate(label) == "gone"] == ["H4"]


def test_gz_27_he_travels_under_water_and_may_surface_anywhere_in_it():
    table = striding(area("water")).move("godzilla", (23, 20))
    assert (table.godzilla.moved, table.godzilla.travel.is_submerged) == (4, True)
    table.do("dive", models=["godzilla"], is_submerged=False).do("place", to={"godzilla": (23.5, 20)})
    assert not table.godzilla.travel.is_submerged
    assert table.move("godzilla", (24, 20)).godzilla.travel.is_submerged
    assert not table.do("place", to={"godzilla": (20, 20)}).godzilla.travel.is_submerged
    with objected("cannot_submerge"):
        table.do("dive", models=["godzilla"], is_submerged=True)


def test_gz_28_berserk_he_must_use_his_whole_move():
    table = striding().move("godzilla", (24, 20))
    assert not list(berserk_objections(table.state))
    table.do("correct_travel", models=["godzilla"], is_berserk=True)
    assert [objection.code for objection in berserk_objections(table.state)] == ["berserk"]
    assert not list(berserk_objections(table.move("godzilla", (26, 20)).state))


def test_og_19_a_second_unit_joins_an_overrun_until_the_first_shot():
    table = on().given(godzilla(at=(20, 20)), heavy_tank("H1", at=(24, 21)), heavy_tank("H2", at=(16, 21)))
    table.given(gev("G1", at=(20, 16)), during="defenders move").move("H1", (20, 21)).move("H2", (20, 21))
    assert (table.state.overrun.movers, table.state.overrun.holders) == (("H1", "H2"), ("godzilla",))
    with objected("overrun_unfinished"):
        table.fight("godzilla", at="H1", roll=1).move("G1", (20, 20))


def test_og_19_allies_pass_each_other_and_fight_on_one_side():
    data = plain_board()
    data["sides"][1]["team"] = "army"
    data["sides"].append({"id": "friends", "name": "Friends", "team": "army", "edge": "east"})
    data.pop("victory")
    table = Table(start_state(data, deployment="none"))
    fielded = table.state.fielded
    table.given(heavy_tank("A", at=(20, 20)), mark_5("F", side="friends", at=(23, 20.5)))
    table.given(heavy_tank("E", side="godzilla", at=(24.5, 20)), during="defenders move")
    table = Table(replace(table.state, fielded=fielded)).move("A", (26, 20))
    assert (set(table.state.overrun.movers), table.state.overrun.holders) == ({"A", "F"}, ("E",))


@pytest.mark.parametrize(
    ("piece", "blocker"),
    [
        (area("woods", 20.5, 21), None),
        (area("hill", 20.5, 21, cliff=True), None),
        (area("hill", 20.5, 22.2, cliff=True), "the cliff"),
        (area("hill", 20.5, 21, level=2), "higher ground"),
        (area("hill", 21, 30, level=2), None),
        (area("hill", 21, 30, level=2, cliff=True), "a high cliff"),
    ],
)
def test_gz_16_what_stands_in_the_way_of_his_breath(piece, blocker):
    table = striding(piece).given(heavy_tank("H1", at=(23, 20)))
    assert breath_blocker(table.state, table.godzilla, "H1") == blocker


@pytest.mark.parametrize(
    ("piece", "turret", "tower"),
    [
        (area("water", 22, 24), None, None),
        (area("woods", 22, 24), "the woods", None),
        (line("ridge"), "the ridge", None),
        (area("town", 29, 32), "the town", "the town"),
        (area("town", 19, 20.9), None, None),
        (area("hill", 22, 24), "higher ground", None),
    ],
)
def test_og_25_what_stands_in_the_way_of_a_laser(piece, turret, tower):
    lasers = [unit(f"laser-{kind}", kind, at=(20, 20)) for kind in ("turret", "tower")]
    table = on(piece).given(heavy_tank("E", side="godzilla", at=(30, 20)), *lasers)
    assert [laser_blocker(table.state, laser, "E") for laser in lasers] == [turret, tower]


def test_og_16_random_paths_over_mixed_ground_end_on_the_board_and_within_the_move():
    kinds = ("woods", "swamp", "water", "rubble", "crater", "town")
    pieces = [area(kind, 16 + 3 * number, 18 + 3 * number) for number, kind in enumerate(kinds)]
    pieces += [area("hill", 12, 20, level=3, cliff=True), line("stream", 30), line("ridge", 15), ROAD]
    board = on(*pieces, bridges=[BRIDGE | {"max_size": 3}]).state
    chance, made = random.Random(3), 0

    def somewhere(near=(24, 20), reach=10):
        return tuple(round(chance.uniform(-reach, reach) + figure, chance.choice((0, 2))) for figure in near)

    for _ in range(300):
        mover = unit(chance.choice(KINDS), "U", at=somewhere())
        table = Table(board).given(mover, godzilla(at=somewhere()), during="defenders move")
        if chance.random() < 0.4:
            mover = table.during("godzilla move").godzilla
        via = [somewhere(mover.at, 3) for _ in range(chance.randrange(3))]
        command = Move(to={mover.id: somewhere(mover.at, 5)}, via={mover.id: via}, slack=99, by_road=True)
        step = Step(Dice(roller=lambda: chance.randint(1, 6)))
        with suppress(ObjectionsRaised):
            after = GAME.unpack(GAME.pack(take_step(GAME, table.state, command, step)))
            moved, made = after.model(mover.id), made + 1
            is_least = math.dist(mover.at, moved.at) <= 1.02
            assert is_least or moved.moved <= phase_move(table.state, mover) + 2.25
            assert (
                not moved.travel.is_submerged
                or not moved.is_active
                or point_terrain(after, moved.at).surface == "water"
            )
    assert made > 250
