import pytest

from assistant.games.ogre.rules.state import Crater
from tests.games.ogre.table import Table, godzilla, heavy_tank


def moment(turn, side):
    return {"type": "correct_turn", "turn": turn, "side": side, "phase": "fire"}


@pytest.mark.parametrize("side", ["godzilla", "defenders"])
def test_a_disabled_unit_misses_one_turn_whoever_is_in_play(side):
    disabled = {"type": "correct_unit", "unit": "H1", "disabled_until": "turn_after_next"}
    table = Table().given(heavy_tank("H1"), heavy_tank("H2"))
    table.do("catch_up", corrections=[moment(7, side), disabled])
    if side == "godzilla":
        assert table.play_until("defenders move")["H1"].is_disabled
    table.play_until("defenders move")
    assert (table.state.turn, table["H1"].is_disabled) == (8, False)


@pytest.mark.parametrize(
    ("turn", "side", "is_down"), [(3, "defenders", True), (4, "godzilla", False), (9, "defenders", False)]
)
def test_a_monster_has_stood_up_once_his_turn_has_come(turn, side, is_down):
    fallen = godzilla(is_down=True, craters=(0,), basking=(0,))
    table = Table().given(fallen, during="godzilla move", turn=3, craters=(Crater(2),))
    table.do("catch_up", corrections=[moment(turn, side)])
    assert (table.godzilla.is_down, bool(table.godzilla.basking)) == (is_down, is_down)


def test_a_crater_does_not_feed_a_monster_who_was_taken_off_the_map():
    basking = godzilla(at=(20, 30), energy=10, craters=(0,), basking=(0,))
    table = Table().given(basking, heavy_tank("H1"), turn=3, craters=(Crater(2, (20, 30)),))
    table.do("catch_up", clears_map=True).play_until("godzilla move").play_until("godzilla move")
    assert table.godzilla.energy == 10


@pytest.mark.parametrize("ending", ["called", "unopposed", "turn_limit"])
@pytest.mark.parametrize("is_catch_up", [True, False])
def test_a_new_turn_resumes_a_game_that_the_players_or_the_clock_ended(ending, is_catch_up):
    table = Table().given(heavy_tank("H1"), ending=ending)
    if is_catch_up:
        table.do("catch_up", corrections=[moment(4, "godzilla")])
    else:
        table.do("correct_turn", turn=4, side="godzilla", phase="fire")
    assert (table.state.turn, table.state.ending, table.said("note")) == (4, None, ["The game goes on."])


def test_a_called_game_stays_over_when_only_a_figure_is_caught_up():
    table = Table().given(heavy_tank("H1"), ending="called")
    wounded = {"type": "correct_monster", "monster": "godzilla", "body": 7}
    table.do("catch_up", corrections=[moment(1, "defenders"), wounded])
    assert (table.godzilla.body, table.state.ending) == (7, "called")
    assert not any("it is now" in line.text for line in table.lines)


@pytest.mark.parametrize(
    ("body", "ending", "notes"),
    [(0, "killed", ["The game is still over. The monster is dead."]), (9, None, ["The game goes on."])],
)
def test_the_log_says_when_a_new_turn_leaves_the_game_over(body, ending, notes):
    table = Table().given(godzilla(body=0), heavy_tank("H1"), ending="killed")
    stated = {"type": "correct_monster", "monster": "godzilla", "body": body}
    table.do("catch_up", corrections=[moment(4, "godzilla"), stated])
    assert (table.state.ending, table.said("note")) == (ending, notes)


def test_catching_up_his_body_leaves_a_units_recovery_alone():
    table = Table().given(heavy_tank("H1", disabled_until="turn_after_next"))
    wounded = {"type": "correct_monster", "monster": "godzilla", "body": 7}
    table.do("catch_up", corrections=[moment(1, "defenders"), wounded])
    assert table["H1"].disabled_until == "turn_after_next"
