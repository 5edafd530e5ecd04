"""Tests attacks, volleys and their odds."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.engine.dice import NeedsDice
from assistant.games.rockets.rules import targets
from assistant.games.rockets.rules.odds import Volley, kill_chance
from tests.games.rockets.table import field, objects, refuses, roster

FACES = range(1, 7)
E1 = """
5/36 1/9 1/12 1/18 1/36
5/18 2/9 1/6 1/9 1/18
5/12 1/3 1/4 1/6 1/12
5/9 4/9 1/3 2/9 1/9
25/36 5/9 5/12 5/18 5/36
5/6 2/3 1/2 1/3 1/6
"""


def fight(rules=None, **stacks):
    return field(phase="attack", rules=rules, **stacks)


def by_every_face(table, attackers, target, dice=()):
    """Finds the chance of a kill by running every die face through the real rules."""
    before = table.state
    try:
        return Fraction(table.attack(attackers, target, *dice)[target].status == "destroyed")
    except NeedsDice:
        return sum(by_every_face(table, attackers, target, (*dice, face)) for face in FACES) / 6
    finally:
        table.state = before


def test_rr_3_damage_is_the_number_of_faces_that_hit():
    logs = [roster(phase="attack").attack("FA1", "PG1", face, roller=lambda: 1).log for face in FACES]
    assert ["hits" in log for log in logs] == [True] * 3 + [False] * 3


def test_rr_4_save_is_the_number_of_faces_that_save():
    lives = [roster(phase="attack").attack("FA1", "WR1", 1, face)["WR1"].is_active for face in FACES]
    assert lives == [True] * 4 + [False] * 2


@pytest.mark.parametrize(("direction", "kill", "miss"), [("low", (3, 2), 4), ("high", (4, 5), 3)])
def test_rr_r1_roll_direction(direction, kill, miss):
    table = roster(phase="attack", roll_direction=direction)
    assert by_every_face(table, "FA1", "PG1") == Fraction(5, 12)
    assert table.attack("FA1", "PG1", miss)["PG1"].is_active
    assert not table.attack("FA2", "PG1", *kill)["PG1"].is_active


def test_rr_r2_damage_6_needs_no_roll_unless_six_always_fails():
    stacks = {"A1": "Flash Dale", "B1": "Ming"}
    assert fight(**stacks).attack("Flash", "Ming", 6).winner == "rebels"
    table = fight({"six_always_fails": True}, **stacks)
    assert (table.damage("Flash"), "6 misses" in table.attack("Flash", "Ming", 6).log) == (5, True)


def test_rr_r3_the_palace_does_not_shelter_ming():
    table = fight(F9="Ming Aura Morgo", D3="Dale")
    assert [table.save(unit) for unit in ("Ming", "Aura", "Morgo", "Dale")] == [5, 4, 4, 5]


def test_rr_16_fliers_have_no_cover():
    assert [fight(D3="HK1 FA1").save(unit) for unit in ("HK1", "FA1")] == [2, 3]


def test_rr_23_a_leader_in_the_hex_adds_1():
    assert fight(A1="RT1 Dale", B1="RT2").volley("RT1 RT2", "PG1").damages == [2, 1]
    assert roster().board("Dale", "RT1").volley("RT1 RT2 RT3", "PG1", leaders={"RT2": 1}).damages == [2, 2, 1]


@pytest.mark.parametrize(
    ("bonus", "damages"),
    [("others", [2, 6, 2, 4, 0]), ("self_too", [2, 6, 2, 5, 0]), ("per_leader", [4, 6, 3, 4, 0])],
)
def test_rr_r4_leader_bonus(bonus, damages):
    table = fight({"leader_bonus": bonus}, C5="FY1 RT1 Flash Dale Zarkov", A1="Baron")
    assert [table.damage(unit) for unit in ("RT1", "Flash", "Dale", "Baron", "FY1")] == damages
    with refuses("no_attack"):
        table.attack("FY1", "PG1")


def test_rr_11_artillery_spares_leaders():
    with objects("leader_target", "RR-11"):
        roster(phase="attack").attack("MB1", "Koros")
    assert targets.shots_in(fight(A1="MB1", C1="Koros PG1").state) == {"MB1": ["PG1"]}


def test_rr_12_a_ballista_moves_or_attacks():
    table = roster().move("MB1").next_phase().attack("MB2", "PG1", 6)
    with objects("moves_or_attacks", "RR-12"):
        table.attack("MB1", "PG1")
    with objects("moves_or_attacks", "RR-12"):
        table.move("MB2", anyway=["wrong_phase"])
    assert table.next_phase(4).attack("MB1", "PG1", 6)["MB1"].has_attacked


def test_rr_22_one_attack():
    with objects("has_attacked", "RR-22"):
        roster(phase="attack").attack("RT1", "PG1", 6).attack("RT1", "PG2")


def test_rr_r5_a_volley_stops_when_the_target_dies():
    table = roster(phase="attack").attack("FA1 FA2 FA3 FA4", "PG1", 6, 1, 6)
    assert [table[f"FA{number}"].has_attacked for number in (1, 2, 3, 4)] == [True, True, False, False]
    assert [line.shot.is_hit for line in table.lines if line.shot] == [False, True]
    assert table.attack("FA3 FA4", "PG2", 1, 1, 6)["PG2"].is_active
    with refuses("unused_dice"):
        table.attack("RT1 RT2", "PG2", 1, 6, 1)
    with refuses("not_on_board"):
        table.attack("RT1", "PG1")
    with refuses("no_declaring"):
        table.do("declare", attackers=["RT1"], target="PG2")


def test_rr_r5_declare_all_first():
    table = roster(phase="attack", declare_all_first=True)
    with objects("undeclared", "RR-R5"):
        table.attack("FA1", "PG1")
    table.do("declare", attackers=["FA1", "FA2", "FA3"], target="PG1")
    table.do("declare", attackers=["FA4"], target="PG2")
    assert "wasted: Forest Archers 2 and Forest Archers 3" in table.attack("FA1 FA2", "PG1", 1, 6).log
    assert targets.shots_in(table.state) == {"FA4": ["PG2"]}
    with objects("too_late", "RR-R5"):
        table.do("declare", attackers=["RT1"], target="PG2")
    with objects("unrolled", "RR-R5"):
        table.next_phase()


def test_rr_r6_screen_leaders():
    stacks = {"A1": "FA1 FA2", "B1": "Koros Morgo PG1"}
    assert fight(**stacks).attack("FA1", "Koros", 6)["FA1"].has_attacked
    table = fight({"screen_leaders": True}, **stacks)
    with objects("screened", "RR-R6"):
        table.attack("FA1", "Koros")
    assert table.attack("FA1", "PG1", 1, 6).attack("FA2", "Koros", 1, 6)["Koros"].status == "destroyed"
    assert targets.shots_in(fight({"screen_leaders": True}, A1="FA1", B1="PG1 PG2 Koros").state) == {
        "FA1": ["PG1", "PG2"]
    }
    with objects("screened", "RR-R6"):
        roster(phase="attack", screen_leaders=True).attack("FA1", "Koros", is_screened=True)


def test_rr_r7_nothing_blocks_a_shot_and_bombs_do_not_run_out():
    table = fight(G3="FA1", H3="PG1", J3="WR1", K3="HB1").attack("FA1 HB1", "WR1", 6, 6)
    assert table.next_phase(4).attack("HB1", "WR1", 6)["HB1"].has_attacked


def test_what_the_players_state_wins_over_the_map():
    stated = {"ranges": {"RT1": 2}, "terrain": "forest", "leaders": {"RT1": 1}}
    table = fight(A1="RT1", L1="PG1").attack("RT1", "PG1", 2, 2, **stated)
    assert "Damage 2 against Save 2: a 2 hits, a 2 saves" in table.log


def test_stated_terrain_is_remembered_until_the_unit_moves():
    table = roster(phase="attack").attack("RT1", "PG1", 6, terrain="forest")
    assert (table.save("PG1"), table.next_phase().move("PG1").save("PG1")) == (2, 1)


def test_all_that_can_hit_it_spends_first_those_with_no_other_target():
    table = fight(A1="RT1 RT2", D1="FA1 RT3", C1="PG1", F1="PG2", L1="RT4").attack("RT2", "PG1", 6)
    assert targets.all_that_can_hit(table.state, "PG1") == ["RT1", "FA1", "RT3"]


def test_rr_e1_kill_chance_of_one_attack():
    expected = [[Fraction(cell) for cell in row.split()] for row in E1.strip().splitlines()]
    assert [[kill_chance(damage, save) for save in range(1, 6)] for damage in FACES] == expected


def test_rr_e3_archers_at_guards_in_a_structure():
    def table():
        return fight(F1="FA1", F3="PG1")

    assert table().volley("FA1", "PG1").kill == by_every_face(table(), "FA1", "PG1") == Fraction(1, 3)
    lives = [table().attack("FA1", "PG1", *dice)["PG1"].is_active for dice in ((3, 3), (3, 2), (4,))]
    assert lives == [False, True, True]


@pytest.mark.parametrize(("bonus", "kill"), [("others", "5/36"), ("self_too", "1/6")])
def test_rr_e4_flash_alone_at_ming(bonus, kill):
    table = fight({"leader_bonus": bonus}, E9="Flash", F9="Ming")
    assert table.volley("Flash", "Ming").kill == by_every_face(table, "Flash", "Ming") == Fraction(kill)


def test_rr_e5_attacks_for_an_even_chance():
    assert Volley([5], 5).attacks_for(Fraction(1, 2)) == 5
    assert Volley([5] * 5, 5).kill_by[3:] == [Fraction(756095, 1679616), Fraction(31837025, 60466176)]


def test_rr_e6_flash_and_two_bombers_at_ming():
    volley = fight(E9="Flash HB1 HB2", F9="Ming").volley("Flash HB1 HB2", "Ming")
    assert (volley.damages, volley.kill) == ([5, 5, 5], Fraction(16865, 46656))
    printed = CliRunner().invoke(main, "odds raygun 5 5 5 --save 5 --json").output
    assert json.loads(printed)["kill"] == 16865 / 46656


def test_rr_e7_three_troops_at_an_elite_guard():
    table = fight(F1="RT1 RT2 RT3", F3="EG1")
    assert table.volley("RT1 RT2 RT3", "EG1").kill == Fraction(919, 5832)
    assert table.volley("RT1 RT2", "EG1").kill == by_every_face(table, "RT1 RT2", "EG1")


def test_rr_e10_refused_actions():
    with objects("leader_target", "RR-11"):
        roster("imperials", "attack").attack("RC1", "Dale")
    with objects("moves_or_attacks", "RR-12"):
        field(A1="MB1", C1="PG1").move("MB1", "B1").next_phase().attack("MB1", "PG1")
    with objects("no_seat", "RR-7"):
        field("imperials", A1="WR1 PG1 PG2 PG3").board("PG1 PG2", "WR1").board("PG3", "WR1")
    with objects("stacking", "RR-20"):
        field(A1="RT1 RT2 RT3 RT4 RT5 RT6", B1="Dale").move("Dale", "A1")


def test_the_attacks_made_and_needed_count_the_volley_in_order():
    volley = Volley([6, 1], 3)
    assert (volley.mean_attacks, volley.attacks_for(Fraction(1, 2))) == (Fraction(3, 2), 1)
    assert volley.attacks_for(Fraction(3, 5)) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("7 --save 5", "7 is not in the range"),
        ("-3 --save 5", "-3 is not in the range"),
        ("5", "Missing option '--save'"),
        ("5 --save 6", "6 is not in the range"),
        ("5 --save 5 --chance 100", "from 1 to 99.99"),
        ("5 --save 5 --chance nan", "That is not a number"),
        ("5 " * 101 + "--save 5", "at most 100"),
    ],
    ids=lambda words: words[:24],
)
def test_the_command_line_names_bad_input(words, cause):
    result = CliRunner().invoke(main, f"odds raygun {words}")
    assert (result.exit_code, cause in result.stderr, result.stderr.count("\n")) == (2, True, 1)
