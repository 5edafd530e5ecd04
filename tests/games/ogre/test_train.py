"""Tests the train: its speed, its load and guns, and all the ways to wreck it (OB-15 to OB-17)."""

from dataclasses import replace

import pytest
from pydantic import ValidationError

from assistant.games.ogre.rules.movement.train_runs import point_ahead
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.lineup import build_lineup
from tests.games.ogre.table import GAME, Table, objected, refused, scenario_data, start_state, unit

FRONT, REAR = "train-1", "train-2"


def railway(*others, speed=6, at=(9, 15), guns=0, aboard=None, rails=None, during="escort move", **setup):
    """Sets up the train's scenario with only the train, a far-off raider and `others`."""
    data = scenario_data("train")
    escort, raiders = data["sides"]
    escort["fixed"] = [{"kind": "train", "at": at, "speed": speed, "aboard": aboard or {}}]
    escort["force"], raiders["force"] = {"train-guns": guns, "gev": 1}, {"howitzer": 1}
    if rails is not None:
        data["board"]["terrain"] = [{"kind": "rail", "points": points} for points in rails]
    state = start_state(data, **setup)
    state = state.with_model(replace(state.units["gev-1"], at=state.units["gev-1"].at and (2, 44)))
    state = state.with_model(replace(state.units["howitzer-1"], at=state.units["gev-1"].at and (44, 44)))
    for other in others:
        state = state.with_model(other)
    return Table(state).during(during)


def raider(kind, label, at=None, **fields):
    return unit(kind, label, "raiders", at=at, **fields)


def fates(table):
    return table.fate(FRONT), table.fate(REAR)


def test_ob_15_the_train_starts_on_the_rails_with_its_squads_aboard():
    state = start_state(scenario_data("train"))
    assert [state.units[half].at for half in (FRONT, REAR)] == [(3, 15), (1, 15)]
    assert [(rider.rides, rider.squads) for rider in state.units.values() if rider.rides] == [
        (FRONT, 3),
        (REAR, 3),
    ]
    assert (state.side, state.squads_fielded["escort"]) == ("escort", {"infantry": 6})


@pytest.mark.parametrize("tracking", ["map", "tally"])
def test_ob_15_each_half_that_leaves_eastward_scores_25(tracking):
    table = railway(at=(42, 15), aboard={"infantry": 2}, tracking=tracking)
    table.move(REAR, (60, 15)) if tracking == "map" else table.leave(REAR)
    assert table.view["score"] == {"escort": 50, "raiders": 0}
    assert {table[key].status for key in (FRONT, REAR, "infantry-1", "infantry-2")} == {"left"}


def test_ob_15_the_raiders_score_a_half_that_is_destroyed_or_late():
    table = railway().do("take_hit", target=REAR, strength=1)
    assert table.view["score"] == {"escort": 0, "raiders": 25}
    assert table.do("correct_turn", turn=15, side="escort", phase="move").view["score"]["raiders"] == 50


@pytest.mark.parametrize(("die", "fate"), [(3, "fine"), (4, "fine"), (5, "hulk"), (6, "hulk")])
def test_ob_16_only_an_x_harms_a_half(die, fate):
    table = railway(raider("missile-tank", "M", (7, 19)), during="raiders fire")
    assert fates(table.fire("M", at=REAR, roll=die)) == ("fine", fate)
    assert table.odds == ["1-1"]


def test_ob_16_a_town_doubles_its_defence_and_spillover_never_harms_it():
    table = railway(raider("howitzer", "W", (7, 19)), raider("howitzer", "V", (9, 19)), during="raiders fire")
    assert table.fire("W", at=REAR, terrain={REAR: "town"}, roll=1).odds == ["1-1"]
    table.fire("V", at="gev-1", near=[FRONT], ranges={"V": 1}, roll=1)
    assert fates(table) == ("fine", "fine")


@pytest.mark.parametrize(("speed", "rear", "squads"), [(2, "fine", 3), (6, "hulk", 0)])
def test_ob_16_losing_the_front_of_a_moving_train_destroys_both(speed, rear, squads):
    table = railway(speed=speed, aboard={"infantry": 6}).do("take_hit", target=FRONT, strength=1)
    assert (fates(table), table.squads("infantry-2")) == (("hulk", rear), squads)


@pytest.mark.parametrize(("goal", "reached"), [((10, 15), 13), ((14, 20), 14), ((40, 2), 15)])
def test_ob_16_it_keeps_to_the_rails_and_to_its_speed(goal, reached):
    table = railway(aboard={"infantry": 1}).move(FRONT, goal)
    assert [table[key].at for key in (FRONT, REAR, "infantry-1")] == [
        (reached, 15),
        (reached - 2, 15),
        (reached, 15),
    ]


def test_ob_16_it_follows_a_bend_and_pieces_that_meet():
    table = railway(rails=[[[0, 15], [10, 15]], [[10, 46], [10, 15]]])
    table.move(FRONT, point_ahead(table.state, table[FRONT], 6))
    assert (table[FRONT].at, table[REAR].at, table[FRONT].facing) == ((10, 20), (10, 18), 180)


def test_ob_16_with_no_rails_drawn_it_runs_straight():
    assert railway(rails=[]).move(FRONT, (30, 15))[REAR].at == (13, 15)


def test_ob_16_it_must_go_as_far_as_its_speed():
    table = railway()
    with objected("too_slow"):
        table.next_phase()
    assert table.move(FRONT, (13, 15)).next_phase().moment == "escort fire"


def test_ob_16_its_speed_changes_one_step_at_the_end_of_its_turn():
    table = railway(tracking="tally")
    with objected("one_step"):
        table.do("train_speed", train=FRONT, speed=14)
    table.do("train_speed", train=REAR, speed=8)
    assert table.view["units"][0]["train"] == {"is_front": True, "speed": 6, "next_speed": 10}
    table.do("move_on", side="raiders")
    assert (table[FRONT].speed, table[REAR].speed) == (10, 10)
    with objected("wrong_phase"):
        table.do("train_speed", train=FRONT, speed=14)
    assert table.do("correct_unit", unit=REAR, speed=0)[FRONT].speed == 2


def test_ob_16_it_reverses_only_from_the_slowest():
    with objected("cannot_reverse"):
        railway().move(FRONT, (2, 15))
    with objected("cannot_reverse"):
        railway().do("reverse", train=FRONT)
    table = railway(speed=2).move(FRONT, (2, 15))
    assert (table[FRONT].at, table[REAR].at) == ((7, 15), (5, 15))
    assert [half.id for half in table.state.train_of(table[FRONT])] == [REAR, FRONT]


def test_ob_16_a_unit_within_an_inch_cuts_the_rails_instead_of_firing():
    table = railway(raider("gev", "G", (14, 15.9)), raider("gev", "F", (14, 18)), during="raiders fire")
    with objected("out_of_range"):
        table.do("cut_rails", unit="F")
    assert table.do("cut_rails", unit="G").state.cuts == ((14, 15),)
    with objected("already_fired"):
        table.fire("G", at=FRONT, ranges={"G": 1})
    table.during("escort move").move(FRONT, (15, 15))
    assert (fates(table), table[FRONT].at) == (("hulk", "hulk"), (13, 15))


def test_ob_16_one_squad_cuts_the_rails_and_a_slow_train_stops_short():
    table = railway(raider("infantry", "I", (12.5, 16), squads=3), speed=0, during="raiders fire")
    assert table.do("cut_rails", unit="I")["I"].fired == 1
    assert fates(table.during("escort move").move(FRONT, (11, 15))) == ("fine", "fine")


def with_cuts(table, *cuts):
    table.state = replace(table.state, cuts=cuts)
    return table


def test_ob_16_a_squad_mends_the_cuts_within_an_inch_instead_of_firing():
    squads = (unit("infantry", "I", "escort", at=(14, 15.5)), unit("infantry", "F", "escort", at=(14, 20)))
    table = with_cuts(railway(*squads, during="escort fire"), (14, 15), (14.5, 15), (30, 15))
    with objected("out_of_range"):
        table.do("mend_rails", unit="F")
    assert table.do("mend_rails", unit="I").state.cuts == ((30, 15),)
    with objected("already_fired"):
        with_cuts(table, (14, 15)).do("mend_rails", unit="I")


def test_ob_16_only_infantry_on_foot_mend_and_only_a_cut_in_the_rails():
    squad = unit("infantry", "I", "escort", at=(11, 20))
    table = with_cuts(railway(squad, aboard={"infantry": 1}, during="escort fire"), (11, 20))
    rider = next(each for each in table.state.units.values() if each.rides)
    for who, code in (("gev-1", "not_infantry"), (rider.id, "bad_target"), ("I", "no_change")):
        with refused(code):
            table.do("mend_rails", unit=who)


def test_ob_16_a_wreck_cuts_the_rails():
    table = railway(speed=2).do("take_hit", target=FRONT, strength=1)
    assert fates(table.move(REAR, (9, 15))) == ("hulk", "hulk")
    table = railway().do("take_hit", target=REAR, strength=1)
    assert fates(table.move(FRONT, (15, 15))) == ("fine", "hulk")


def test_ob_16_a_train_too_fast_to_stop_runs_off_the_end_of_the_line():
    assert fates(railway(rails=[[[0, 15], [11, 15]]]).move(FRONT, (20, 15))) == ("hulk", "hulk")
    assert fates(railway(rails=[[[0, 15], [14, 15]]]).move(FRONT, (20, 15))) == ("fine", "fine")


def test_ob_16_a_half_carries_12_size_points_and_nothing_above_size_3():
    tanks = [unit("heavy-tank", f"H{number}", "escort") for number in range(4)]
    table = railway(*tanks, unit("mobile-howitzer", "MH", "escort"), tracking="tally")
    with refused("bad_target"):
        table.do("mount", unit="MH", vehicle=FRONT)
    for tank in tanks:
        table.do("mount", unit=tank.id, vehicle=FRONT)
    with objected("no_room"):
        table.do("mount", unit="gev-1", vehicle=FRONT)
    assert table.do("mount", unit="gev-1", vehicle=REAR)["gev-1"].rides == REAR


@pytest.mark.parametrize(
    ("fixed", "cause"),
    [
        ({"aboard": {"superheavy": 1}}, "cannot carry"),
        ({"aboard": {"infantry": 25}}, "more than"),
        ({"speed": 15}, "at most 14"),
        ({"kind": "gev", "speed": 2}, "only a train"),
    ],
)
def test_ob_16_a_scenario_cannot_overload_it(fixed, cause):
    data = scenario_data("train")
    data["sides"][0]["fixed"] = [{"kind": "train", "at": [3, 15], **fixed}]
    with pytest.raises(ValidationError, match=cause):
        GAME.scenario_model.model_validate(data)


def test_ob_16_each_armour_unit_given_up_arms_both_halves():
    table = railway(raider("heavy-tank", "H", (9, 12)), guns=2, during="escort fire")
    assert table[FRONT].parts == table[REAR].parts == {"train-gun": 2}
    assert table.fire(f"{FRONT}/train-gun", at="H", roll=1).odds == ["2-1"]
    assert table.do("add_models", kind="train-guns", side="escort")[REAR].parts == {"train-gun": 3}
    choices = {side: {"force": {"train-guns": 2}} for side in ("escort", "raiders")}
    escort, raiders = build_lineup(table.state.scenario, Setup(sides=choices)).sides
    assert (escort.bill.figure(escort.bill.points), escort.bill.not_for_sale) == ("2", ())
    assert raiders.bill.not_for_sale == ("Pair of train guns",)


def test_ob_17_an_armed_overrun_is_an_x_on_that_half_of_an_unarmed_train():
    table = railway(raider("light-gev", "G", (7, 19)), during="raiders move").move("G", (7, 15))
    assert (fates(table), table.state.overrun) == (("fine", "hulk"), None)
    table = railway(raider("truck", "T"), during="raiders move", tracking="tally").charge("T", into=REAR)
    assert fates(table) == ("fine", "fine")


def test_ob_17_an_armed_train_fights_an_overrun_with_guns_that_are_not_doubled():
    table = railway(raider("heavy-tank", "H"), guns=1, during="raiders move", tracking="tally")
    assert table.charge("H", into=REAR).fight(f"{REAR}/train-gun", at="H", roll=1).odds == ["1-1"]
    assert fates(table.fight("H", at=REAR, roll=4)) == ("fine", "fine")


@pytest.mark.parametrize(("speed", "dice", "tank"), [(6, [], "fine"), (10, [5], "hulk")])
def test_ob_17_running_into_armed_enemies_destroys_it(speed, dice, tank):
    enemies = raider("heavy-tank", "H", (13, 15.3)), raider("infantry", "I", (13, 14.8))
    table = railway(*enemies, speed=speed, aboard={"infantry": 1}).move(FRONT, (20, 15), roll=dice)
    assert (fates(table), table.fate("H"), table.squads("I")) == (("hulk", "hulk"), tank, 1)
    assert (table.squads("infantry-1"), table.state.overrun) == (0, None)


def test_ob_17_it_passes_an_enemy_beside_the_line():
    table = railway(raider("heavy-tank", "H", (15, 15.8))).move(FRONT, (15, 15))
    assert (fates(table), table.state.overrun) == (("fine", "fine"), None)


@pytest.mark.parametrize(("die", "fate"), [(4, "fine"), (5, "hulk")])
def test_ob_17_unarmed_enemies_are_destroyed_and_attack_by_their_size(die, fate):
    table = railway(raider("missile-crawler", "C", has_missile=False), raider("truck", "T"), tracking="tally")
    table.do("crash", train=REAR, enemies=["C", "T"], roll=die)
    assert (table.odds, fates(table), table.fate("C"), table.fate("T")) == (
        ["1-1"],
        (fate, fate),
        "gone",
        "gone",
    )


@pytest.mark.parametrize(
    ("kind", "dice", "odds", "half"),
    [("mark-1", [], [], "hulk"), ("gev", [5], ["1-1"], "hulk"), ("heavy-tank", [5], ["1-2"], "fine")],
)
def test_ob_17_ramming_a_half(kind, dice, odds, half):
    table = railway(raider(kind, "R"), guns=1, during="raiders move", tracking="tally")
    table.charge("R", into=REAR).do("overrun_pass").ram("R", REAR, roll=dice)
    assert (table.odds, fates(table)) == (odds, ("fine", half))
    assert table["R"].treads == 17 if kind == "mark-1" else table.fate("R") == "hulk"


def test_a_train_is_added_and_removed_whole():
    table = railway(tracking="tally").do("add_models", kind="train", side="escort")
    assert [half.id for half in table.state.train_of(table["train-4"])] == ["train-3", "train-4"]
    table.do("remove_models", models=[REAR])
    assert [key for key in table.state.units if table.state.is_train(key)] == ["train-3", "train-4"]
