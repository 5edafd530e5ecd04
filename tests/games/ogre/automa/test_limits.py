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


def every_ending(state, asked=()):
    """Yields the questions and the orders of the turn for every run of answers."""
    tablet = tablet_turn(state)
    if tablet.question:
        endings = [
            list(every_ending(answer(state, key), (*asked, tablet.question)))
            for key in tablet.question.answers
        ]
        outcomes = {repr([orders for _, orders in each]) for each in endings}
        assert len(outcomes) > 1, f"No answer changes the orders: {tablet.question.text}"
        yield from (ending for each in endings for ending in each)
    elif tablet.next_order and "fire" not in tablet.record.settled:
        yield from every_ending(do(state, {"type": "skip_order", "order": tablet.next_order}), asked)
    else:
        yield asked, tablet.orders


@pytest.mark.long
@pytest.mark.parametrize("name", SCENARIOS)
def test_every_run_of_answers_keeps_to_the_limits(name):
    for side in solo_game(name).scenario.teams:
        for seed, level in enumerate(LEVELS[: 3 + solo_game(name).has_monster(side)], 1):
            state = at_turn(solo_game(name, seed, **{side: level}), 7, side)
            questions, orders = limits(state, side)
            for asked, given in every_ending(state):
                assert len(asked) <= questions
                assert 0 < len(given) <= orders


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
