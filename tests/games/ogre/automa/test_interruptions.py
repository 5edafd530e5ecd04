"""Checks that the tablet's turn in Tally survives what the players correct or change in the middle of it."""

from assistant.games.ogre.rules.automa.carry_out import command_for
from assistant.games.ogre.rules.automa.turns import tablet_turn
from tests.games.ogre.automa.solo_games import answer, at_turn, do, end_turn, solo_game


def ordered_to_stomp():
    return answer(at_turn(solo_game("tokyo", godzilla="smart"), 6, "godzilla"), "yes")


def test_a_turn_whose_number_comes_round_again_is_played_afresh():
    state = ordered_to_stomp()
    state = do(state, command_for(tablet_turn(state), 1))
    state = end_turn(do(state, {"type": "correct_turn", "turn": 5, "side": "defenders", "phase": "move"}))
    turn = tablet_turn(state)
    assert (state.turn, state.side, turn.orders) == (6, "godzilla", ())
    assert turn.question.id == "godzilla reaches"


def test_a_change_of_level_does_not_give_the_turns_moves_again():
    state = ordered_to_stomp()
    state = do(state, command_for(tablet_turn(state), 1))
    given = tablet_turn(state).orders
    turn = tablet_turn(do(state, {"type": "hand_over", "side": "godzilla", "bot": "expert"}))
    assert turn.orders == given
    assert turn.question.id == "godzilla breathes 1"


def test_an_order_to_stomp_is_done_once_the_players_have_stomped_by_hand():
    state = ordered_to_stomp()
    turn = tablet_turn(do(state, command_for(tablet_turn(state), 1).then))
    assert turn.is_done(turn.orders[0])
    assert command_for(turn, 1) is None


def test_an_ogre_that_house_rules_give_an_attack_of_its_own_fires_it_by_kind():
    state = at_turn(solo_game("mark-3-attack"), 6, "ogre")
    state = do(state, {"type": "set_rules", "changes": {"units": {"mark-3": {"attack": 2}}}})
    fire = {"type": "fire", "kinds": {"mark-3-1": 1}, "target": "gev-1"}
    state = do(state, {"type": "move_on", "side": "ogre", "phase": "fire", "then": fire})
    assert state.units["mark-3-1"].fired == 1
