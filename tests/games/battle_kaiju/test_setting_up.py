"""Tests the draft, what is laid out, and who wins."""

import pytest
from pydantic import ValidationError

from assistant.games.battle_kaiju.rules.team_draft import set_up_jobs
from tests.games.battle_kaiju.table import BLUE, DIGGER, FLIER, FOE, GUNNER, HIT, RED, Table

THREE = ["Ann", "Ben", "Cy"]


def jobs(**setup):
    return {rule: job for job, rule in set_up_jobs(Table(setup).state)}


def test_bk_1_the_last_team_standing_is_king_of_the_monsters():
    table = Table().do("wound", figures=BLUE[1:], hits=3).do("wound", figures=[FOE], hits=2)
    assert table.state.winner is None
    assert table.attack(HIT).told.endswith("Red is King of the Monsters!")
    assert table.refusal("pass", kaiju=FLIER) == table.refusal("next_phase") == "game_over"
    assert not table.do("wound", figures=[FOE], hits=-1).state.is_over


def test_bk_2_players_draft_in_rotation_until_each_has_three():
    table = Table({"teams": THREE, "draft": "by_hand"})
    assert table.refusal("pass", kaiju=GUNNER) == "wrong_phase"
    for number in range(12, 3, -1):
        table.do("pick", kaiju=f"kaiju-{number}")
    assert [kaiju.team for kaiju in table.state.figures.values()] == THREE * 3
    assert (table.state.phase, table.refusal("pick", kaiju=GUNNER)) == ("set_up", "wrong_phase")
    assert table.do("next_phase").waiting == ("kaiju-12", "kaiju-9", "kaiju-6")


def test_bk_3_four_sections_are_picked_in_rotation():
    assert jobs()["BK-3"] == "Pick 4 board sections: Red, Blue, Red, Blue."


def test_bk_4_two_teams_line_up_at_opposite_ends():
    assert "at opposite ends, with gaps" in jobs()["BK-4"]


def test_bk_5_play_goes_left_from_the_first_player():
    table = Table({"teams": THREE, "first": "Ben"})
    assert [table.state.team, *(table.do("next_phase").state.team for _ in THREE)] == [*THREE[1:], *THREE[:2]]
    assert table.state.team_named("Ben").place == 2


def test_bk_6_each_player_has_one_assist_card_which_the_tablet_does_not_know():
    table = Table()
    assert [team.assist_card for team in table.state.teams] == [None, None]
    table.do("reveal", team="Red", name="Jets")
    assert table.refusal("reveal", team="Red", name="Tanks") == "no_card"


def test_bk_7_each_player_starts_with_three_rampage_cards():
    assert [team.rampage for team in Table({"teams": THREE}).state.teams] == [3, 3, 3]


def test_bk_8_two_vehicles_start_on_the_board():
    assert Table().state.vehicles_on_board == 2


def test_bk_9_fliers_and_burrowers_get_a_counter_card():
    assert jobs()["BK-9"].endswith("goes to Galewing, Duskmoth, Rubblesnout and Tunnelgrub.")
    assert "BK-9" not in jobs(roster=[{"name": "Plain"}] * 6)


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"teams": ["A"]}, "at least 2"),
        ({"teams": list("ABCDE")}, "at most 4"),
        ({"teams": ["Al", "al"]}, "different name"),
        ({"first": "Zed"}, "not playing"),
        ({"roster": [{"name": "One"}]}, "need 6 kaiju, and the roster has 1"),
    ],
)
def test_bk_r5_two_to_four_play(setup, cause):
    with pytest.raises(ValidationError, match=cause):
        Table(setup)


def test_bk_r5_an_assist_figure_keeps_nobody_in_and_a_team_that_is_out_is_skipped():
    table = Table({"teams": THREE}).do("reveal", team="Ann", name="Robot", hits_to_ko=2)
    table.do("wound", figures=["kaiju-1", "kaiju-4", "kaiju-7"], hits=3)
    assert (table.state.team, table.next_round().state.team, table.state.winner) == ("Ben", "Ben", None)
    assert table.do("concede", team="Ben").state.winner == "Cy"
    assert "its own section" in jobs(teams=THREE)["BK-R5"]


def test_bk_r5_it_is_a_draw_if_the_last_kaiju_fall_together():
    table = Table().do("wound", figures=RED + BLUE, hits=3)
    assert (table.state.is_over, table.state.winner) == (True, None)
    assert table.told.endswith("A draw: no kaiju is left.")


def test_bk_r6_one_order_serves_throughout_and_nobody_is_drafted_twice():
    assert jobs(teams=THREE, first="Cy")["BK-3"].endswith("Cy, Ann, Ben, Cy.")
    table = Table({"teams": THREE, "first": "Cy", "draft": "by_hand"}).do("pick", kaiju=DIGGER)
    assert (table[DIGGER].team, table.refusal("pick", kaiju=DIGGER)) == ("Cy", "drafted")
    assert table.refusal("pick", kaiju="nobody") == "unknown_id"
