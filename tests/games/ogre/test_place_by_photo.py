"""Tests what a photo of tagged models does to a game: placing, moving, moving on, and terrain rolls."""

from dataclasses import replace

import pytest

from assistant.games.ogre.bots.order_text import order_text
from assistant.games.ogre.rules.board.position_accuracy import PositionAccuracy
from assistant.games.ogre.rules.movement.photo_rolls import rolls_on_offer
from assistant.games.ogre.ui.play.photo_view import photo_view
from tests.games.ogre.bots.helpers import obey, order_of
from tests.games.ogre.table import (
    Table,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    objected,
    plain_board,
    refused,
    rolls_asked,
    start_state,
    truck,
)

SEEN = PositionAccuracy("photo", 0.1)
WOODS = {"kind": "woods", "points": [[20, 20], [22, 20], [22, 22], [20, 22]]}


def board(*models, during="defenders move", terrain=()):
    state = replace(start_state(plain_board(terrain=list(terrain))), units={})
    return Table(state).given(
        *(replace(model, fix=SEEN) for model in (godzilla(at=(40, 40)), *models)), during=during
    )


def photograph(table, roll=(), anyway=(), **spots):
    models = {model: {"at": at, "doubt": 0.1} for model, at in spots.items()}
    return table.do("place_by_photo", roll=roll, anyway=anyway, models=models)


def test_the_side_in_play_moves_and_the_rest_are_only_placed():
    table = board(heavy_tank("H1", at=(10, 10)), heavy_tank("H2", at=(5, 5)), gev("G1", at=(30, 5)))
    seen = {"H1": {"at": (10, 15), "facing": 90, "doubt": 0.08}, "H2": {"at": (5.1, 5)}}
    table.do("place_by_photo", models=seen | {"godzilla": {"at": (40, 37), "facing": -10}})
    assert (table["H1"].at, table["H1"].moved, table["H1"].facing) == ((10, 15), 5, 90)
    assert table["H1"].fix == PositionAccuracy("photo", 0.08)
    assert (table["H2"].at, table["H2"].moved) == ((5.1, 5), 0)
    assert (table.godzilla.at, table.godzilla.moved, table.godzilla.facing) == ((40, 37), 0, 350)
    assert (table.state.last_photo.found, table.state.last_photo.missing) == (
        ("H1", "H2", "godzilla"),
        ("G1",),
    )


@pytest.mark.parametrize(
    ("model", "to", "note"),
    [
        (heavy_tank("X", at=(10, 10)), (10, 16.2), None),
        (
            heavy_tank("X", at=(10, 10)),
            (10, 17),
            "Heavy X went too far: that takes 7″ of Move, and the limit is 6″.",
        ),
        (howitzer("X", at=(10, 10)), (10, 11), "Howitzer X has moved, but had no Move left to use."),
        (
            gev("X", at=(10, 10), disabled_until="next_turn"),
            (10, 12),
            "GEV X has moved, but had no Move left to use.",
        ),
    ],
)
def test_a_model_that_went_too_far_is_placed_and_named(model, to, note):
    table = photograph(board(model), X=to)
    assert (table["X"].at, table.said("note")) == (to, [note] if note else [])


def test_a_second_photo_measures_from_where_the_move_began():
    table = photograph(board(heavy_tank("H1", at=(10, 10))), H1=(10, 18))
    photograph(table, H1=(10, 18.05))
    assert list(photo_view(table.state).faults) == ["H1"]
    photograph(table, H1=(10, 16))
    assert (table["H1"].moved, table.said("note")) == (6, [])


def test_a_model_that_could_have_gone_round_the_woods_is_not_accused():
    table = photograph(board(gev("G1", at=(21, 18)), terrain=[WOODS]), G1=(21, 24.5))
    assert (table.said("note"), rolls_on_offer(table.state), table["G1"].travel.is_held) == ([], {}, False)


def test_a_bot_makes_the_roll_that_a_photo_owes_before_anything_else():
    table = photograph(board(gev("G1", at=(21, 17)), terrain=[WOODS]), G1=(21, 20.5))
    assert order_text(table.state, order_of(table)).words == "Roll for the woods: GEV 1."
    assert obey(table, roll=1).type == "roll_for_terrain"
    assert (table["G1"].is_disabled, rolls_on_offer(table.state)) == (True, {})


def test_a_bot_fights_the_overrun_that_a_photo_shows():
    table = photograph(board(heavy_tank("H1", at=(10, 10)), godzilla(at=(10, 13))), H1=(10, 12.8))
    assert obey(table).movers == table.state.overrun.movers == ("H1",)


def test_a_gev_seen_in_the_woods_must_roll_before_the_phase_ends():
    table = photograph(board(gev("G1", at=(21, 17)), terrain=[WOODS]), G1=(21, 20.5))
    assert rolls_on_offer(table.state) == {("woods", True): ["G1"]}
    with objected("move_unfinished"):
        table.next_phase()
    table.do("roll_for_terrain", models=["G1"], terrain="woods", roll=1)
    photograph(table, G1=(21.05, 20.5))
    assert (table["G1"].is_disabled, rolls_on_offer(table.state)) == (True, {})
    with refused("no_change"):
        table.do("roll_for_terrain", models=["G1"], terrain="woods", roll=6)
    assert table.next_phase().state.last_photo is None


@pytest.mark.parametrize(
    ("during", "spots", "moment"),
    [
        ("godzilla fire", {"H1": (10, 14)}, ("defenders", "move")),
        ("godzilla fire", {"H1": (10, 10.8)}, ("godzilla", "fire")),
        ("godzilla move", {"H1": (10, 14)}, ("defenders", "move")),
        ("godzilla move", {"H1": (10, 14), "godzilla": (40, 36)}, ("godzilla", "move")),
        ("godzilla fire", {"H1": (10, 14), "godzilla": (40, 36)}, ("godzilla", "fire")),
        ("defenders fire", {"G1": (30, 9)}, ("defenders", "second_move")),
        ("defenders fire", {"G1": (30, 9), "H1": (10, 14)}, ("defenders", "fire")),
        ("defenders fire", {"godzilla": (40, 36)}, ("godzilla", "move")),
        ("defenders second_move", {"G1": (30, 9)}, ("defenders", "second_move")),
    ],
)
def test_a_photo_moves_the_game_on_only_to_the_phase_whose_moves_it_shows(during, spots, moment):
    table = photograph(board(heavy_tank("H1", at=(10, 10)), gev("G1", at=(30, 5)), during=during), **spots)
    assert (table.state.side, table.state.phase) == moment
    assert {model: table[model].at for model in spots} == spots


def test_gevs_that_are_photographed_before_they_fire_do_not_lose_their_fire():
    table = photograph(board(gev("G1", at=(40, 37)), during="defenders fire"), G1=(42, 38))
    assert table.state.phase == "fire"


def test_rolls_to_recover_come_before_the_moves_that_the_photo_shows():
    models = heavy_tank("H1", at=(10, 10)), gev("G1", at=(30, 5), disabled_until="on_a_roll")
    table = board(*models, during="godzilla fire")
    assert [roll.subject for roll in rolls_asked(photograph, table, H1=(10, 14), G1=(30, 9))] == ["G1"]
    photograph(table, roll=6, H1=(10, 14), G1=(30, 9))
    assert (table.state.phase, table["G1"].moved, table.state.last_photo.moves["G1"].is_too_far) == (
        "move",
        4,
        False,
    )


@pytest.mark.parametrize(("to", "moved"), [((25, 10), 0), ((25, 15), 3)])
def test_a_unit_that_only_the_tablet_has_set_up_may_have_started_anywhere_in_its_zone(to, moved):
    table = Table().given(godzilla(at=(40, 40)), heavy_tank("H1", at=(10, 10)), during="defenders move")
    assert (photograph(table, H1=to)["H1"].moved, table.said("note")) == (moved, [])


def test_a_move_that_a_photo_missed_is_not_charged_to_a_later_phase():
    table = photograph(board(heavy_tank("H1", at=(10, 10)), gev("G1", at=(30, 5))), G1=(30, 8))
    photograph(table.next_phase(), H1=(10, 14), G1=(30, 12))
    assert (table.state.phase, table["H1"].moved, table["G1"].moved) == ("second_move", 0, 4)


def test_a_photo_corrects_a_drag_without_charging_for_it():
    table = board(heavy_tank("H1", at=(10, 10))).move("H1", (10, 16))
    assert (photograph(table, H1=(10, 15.4))["H1"].moved, table.said("note")) == (6, [])


def test_a_roll_stands_when_the_move_is_shortened_and_is_owed_after_a_nudge():
    table = photograph(board(gev("G1", at=(21, 13)), terrain=[WOODS]), G1=(21, 21.5))
    table.do("place", to={"G1": (21, 21.4)})
    table.do("roll_for_terrain", models=["G1"], terrain="woods", roll=1)
    photograph(table, G1=(21, 20.2))
    assert (table.said("note"), rolls_on_offer(table.state), table["G1"].is_disabled) == ([], {}, True)


def test_a_monster_seen_below_a_cliff_must_roll_for_the_fall():
    cliff = {"kind": "hill", "level": 3, "cliff": True, "points": [[30, 38], [47, 38], [47, 47], [30, 47]]}
    table = photograph(board(during="godzilla move", terrain=[cliff]), godzilla=(40, 36))
    assert rolls_on_offer(table.state) == {("cliff", True): ["godzilla"]}
    table.do("roll_for_terrain", models=["godzilla"], terrain="cliff", roll=7)
    assert (table.godzilla.body, rolls_on_offer(table.state)) == (53, {})


def test_a_monster_that_is_moved_back_has_not_trodden_on_the_town():
    town = {"kind": "town", "points": [[36, 30], [44, 30], [44, 36], [36, 36]]}
    table = photograph(board(during="godzilla move", terrain=[town]), godzilla=(40, 35.5))
    assert table.godzilla.trodden
    assert photograph(table, godzilla=(40, 38)).godzilla.trodden == ()


def test_a_photo_never_passes_over_a_fire_phase_with_an_enemy_in_range():
    table = photograph(board(heavy_tank("H1", at=(40, 37))), godzilla=(42, 40))
    assert (table.state.side, table.state.phase) == ("defenders", "move")
    assert table.said("note") == ["Moved out of turn: Godzilla."]


def test_an_overrun_that_a_photo_shows_is_not_dropped_unasked():
    table = photograph(board(heavy_tank("H1", at=(40, 35))), H1=(40, 39))
    with objected("move_unfinished"):
        table.next_phase()


def test_units_in_the_tally_are_not_missing():
    assert photograph(board(heavy_tank("H1")), godzilla=(40, 40)).state.last_photo.missing == ()


def test_riders_and_the_dead_are_left_out():
    dead, rider = heavy_tank("H1", at=(5, 5), status="destroyed"), infantry("I1", at=(10, 10), rides="T1")
    table = photograph(board(dead, truck("T1", at=(10, 10)), rider), H1=(6, 6), I1=(20, 20), T1=(10, 13))
    assert (table["H1"].at, table["I1"].at, table.state.last_photo.found) == ((5, 5), (10, 13), ("T1",))
    with refused("not_on_board"):
        photograph(table, H1=(6, 6))


def test_a_missed_model_that_is_tapped_in_moves_too():
    table = photograph(board(heavy_tank("H1", at=(10, 10)), gev("G1", at=(30, 5))), H1=(10, 12))
    table.do("place_by_photo", models={"G1": {"at": (30, 9)}}, how="eye", adds=True)
    assert (table["G1"].moved, table["G1"].fix.how, table.state.last_photo.missing) == (
        4,
        "eye",
        ("godzilla",),
    )
    assert table.state.last_photo.moves.keys() == {"H1", "G1"}
