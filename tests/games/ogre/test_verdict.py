"""Tests how the game ends, and who has won."""

import pytest

from tests.games.ogre.table import (
    crawler,
    cruise_missile,
    godzilla,
    heavy_tank,
    infantry,
    mark_5,
    objected,
    refused,
    truck,
    unit,
)

DISARMED = dict.fromkeys(("main", "secondary", "missile", "ap"), 0)


def after_a_battle(table, reactor, blocks, force, body=60):
    """Sets up the end of a battle, with `blocks` of 72 standing and `force` of 100 points left."""
    trucks = (
        truck(f"T{number}", status="active" if number < force else "destroyed") for number in range(100)
    )
    ruins = dict.fromkeys(list(table.state.ground.blocks)[blocks:], "rubble")
    return table.given(godzilla(body=body), *trucks, structure_points={"reactor": reactor}, ruins=ruins)


@pytest.mark.parametrize(
    ("reactor", "blocks", "force", "verdict", "if_killed"),
    [
        (1, 54, 50, "Overwhelming defence victory", "Overwhelming defence victory"),
        (1, 54, 49, "Decisive defence victory", "Overwhelming defence victory"),
        (0, 54, 50, "Marginal defence victory", "Overwhelming defence victory"),
        (1, 53, 50, "Marginal defence victory", "Overwhelming defence victory"),
        (1, 53, 49, "Draw", "Decisive defence victory"),
        (0, 53, 50, "Godzilla victory", "Marginal defence victory"),
        (0, 53, 49, "Decisive Godzilla victory", "Draw"),
    ],
)
def test_gz_32_the_table_of_verdicts(table, reactor, blocks, force, verdict, if_killed):
    assert after_a_battle(table, reactor, blocks, force).verdict.name == verdict
    assert after_a_battle(table, reactor, blocks, force, body=0).verdict.name == if_killed


def test_gz_32_worked_example(table):
    after_a_battle(table, reactor=0, blocks=54, force=49, body=0)
    assert table.verdict.unshifted == "Draw"
    assert table.view["verdict"] == {
        "name": "Decisive defence victory",
        "structure_points": 0,
        "town_percent": 75,
        "force_percent": 49,
        "figures": [
            {"name": "Reactor", "left": 0, "whole": 60, "is_kept": False},
            {"name": "Town", "left": 54, "whole": 72, "is_kept": True},
            {"name": "Force", "left": 49, "whole": 100, "is_kept": False},
            {"name": "Godzilla", "left": 0, "whole": 60, "is_kept": False},
        ],
    }


def test_gz_32_a_damaged_block_still_stands(table):
    assert table.given(ruins={"block-A1": "damaged", "block-A2": "rubble"}).verdict.town.left == 71


def test_gz_32_the_force_counts_squads_the_disabled_and_the_escaped_but_no_missiles(table):
    tanks = heavy_tank("H1", disabled_until="next_turn"), heavy_tank("H2", status="left"), heavy_tank("H3")
    table.given(
        *tanks, infantry("I1", squads=3), crawler("C1"), cruise_missile("CM1"), during="godzilla fire"
    )
    assert (table.verdict.force.left, table.verdict.force.whole) == (30, 30)
    table.breathe(3, at="I1", roll=3).breathe(3, at="H3", roll=6).during("defenders fire")
    table.launch("C1").do("blast").launch("CM1").do("blast")
    assert table.verdict.force.left == 22


def test_gz_32_the_game_ends_after_40_turns(table):
    assert table.given(heavy_tank("H1"), turn=39).play_until("defenders fire").state.ending is None
    assert (table.next_phase().state.ending, table.state.turn) == ("turn_limit", 40)
    with refused("cannot_resume"):
        table.do("resume")


def test_gz_32_the_players_call_the_game_and_may_resume_it(table):
    assert table.given(heavy_tank("H1")).do("end_game").state.ending == "called"
    with objected("game_over"):
        table.fire("H1", at="godzilla")
    with refused("game_over"):
        table.do("end_game")
    assert table.do("resume").fire("H1", at="godzilla", roll=5).godzilla.body == 56


@pytest.mark.parametrize(
    "threat",
    [
        heavy_tank("V", disabled_until="next_turn"),
        crawler("V"),
        cruise_missile("V"),
        unit("command-post", "V"),
        mark_5("V", parts=DISARMED),
        mark_5("V", parts=DISARMED | {"secondary": 1}, treads=0),
    ],
)
def test_gz_32_he_is_opposed_while_anything_can_harm_him(table, threat):
    with objected("still_opposed"):
        table.given(threat).do("end_game", how="unopposed")


def test_gz_32_unopposed_he_may_count_the_reactor_and_the_town_as_lost(table):
    table.given(truck("T1"), crawler("C1", has_missile=False), heavy_tank("H1", status="left"))
    table.given(mark_5("O1", parts=DISARMED | {"ap": 12}, treads=0))
    assert table.do("end_game", how="unopposed").verdict.name == "Godzilla victory"
