"""Checks the size of the tablet's turns in Tally, for every shipped scenario, side and level."""

import random
from dataclasses import replace

import pytest

from assistant.games.ogre.rules.automa.carry_out import command_for
from assistant.games.ogre.rules.automa.turns import tablet_turn
from tests.games.ogre.automa.solo_games import answer, at_turn, do, end_turn, play_turn, solo_game
from tests.games.ogre.table import GAME, SCENARIOS

LEVELS = ("easy", "smart", "expert", "dumb")


def limits(state, side):
    """Gives the most questions and the most orders."""
    return (3, 3) if state.has_monster(side) else (4, 6)


def next_question(state):
    """Skips any order that holds up the next question. Gives the game, and that question or None."""
    while not (tablet := tablet_turn(state)).question and "fire" not in tablet.record.settled:
        state = do(state, {"type": "skip_order", "order": tablet.next_order})
    return state, tablet.question


def ending(state, place):
    """Gives the turn's record, once every question left has had the answer in that place."""
    state, question = next_question(state)
    return (
        ending(answer(state, list(question.answers)[place]), place) if question else tablet_turn(state).record
    )


@pytest.mark.long
@pytest.mark.parametrize("name", SCENARIOS)
def test_every_answer_keeps_to_the_limits_and_every_question_can_change_the_orders(name):
    for side in solo_game(name).scenario.teams:
        for seed, level in enumerate(LEVELS[: 3 + solo_game(name).has_monster(side)], 1):
            state, question = next_question(at_turn(solo_game(name, seed, **{side: level}), 7, side))
            (most_questions, most_orders), dice = limits(state, side), random.Random(f"{name} {side} {level}")
            while question:
                answered = [answer(state, key) for key in question.answers]
                records = [ending(each, -1) for each in answered]
                assert all(len(each.answers) <= most_questions for each in records)
                assert all(0 < len(each.orders) <= most_orders for each in records)
                if all(each.orders == records[0].orders for each in records):
                    assert len({repr(ending(each, 0).orders) for each in answered}) > 1, question.text
                state, question = next_question(dice.choice(answered))


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in (2, 3, 4))])
def test_gz36_random_games_keep_to_the_limits_and_every_order_is_legal(name, seed):
    """Between them, the seeds play each scenario at every level."""
    level, start = LEVELS[(seed + SCENARIOS.index(name)) % 4], solo_game(name)
    armies = "smart" if level == "dumb" else level
    levels = {side: level if start.has_monster(side) else armies for side in start.scenario.teams}
    state, given, dice = solo_game(name, seed, **levels), 0, random.Random(f"{name} {seed}")
    while not state.ending and state.turn <= 7:
        state, asked, orders = play_turn(state, dice)
        most_questions, most_orders = limits(state, state.side)
        assert len(asked) <= most_questions
        assert len(orders) <= most_orders
        given += len(orders)
        state = state if state.ending else end_turn(state)
    assert given
    assert GAME.unpack(GAME.pack(state)).automa == state.automa


def test_a_side_with_a_monster_and_an_army_of_its_own_kinds_gives_orders_to_both():
    state = solo_game("tokyo", godzilla="smart")
    walker = state.rules.units["heavy-tank"].model_copy(update={"name": "Walker", "like": "heavy-tank"})
    state = replace(
        state, rules=state.rules.model_copy(update={"units": {**state.rules.units, "walker": walker}})
    )
    state = do(state, {"type": "add_models", "kind": "walker", "side": "godzilla"})
    state = at_turn(state, 8, "godzilla")
    while (tablet := tablet_turn(state)).question or "fire" not in tablet.record.settled:
        question = tablet.question
        state = answer(state, list(question.answers)[-1]) if question else do(state, command_for(tablet, 1))
    assert [
        (order.stage, order.words.partition(":")[0]) for order in tablet.orders if order.action != "breathe"
    ] == [
        ("move", "Godzilla"),
        ("move", "Walker"),
        ("fire", "Walker"),
    ]
