"""Checks what the tablet asks and orders in Tally, and the commands that go with that."""

import random
import re
from dataclasses import replace

from assistant.engine.dice import Dice
from assistant.engine.steps import Step
from assistant.engine.text import in_unit
from assistant.games.ogre.rules.automa.carry_out import command_for
from assistant.games.ogre.rules.automa.set_up import set_up_lines
from assistant.games.ogre.rules.automa.turns import tablet_turn
from tests.conftest import KEY
from tests.games.ogre.automa.solo_games import answer, at_turn, do, end_turn, solo_game
from tests.games.ogre.table import GAME, objected, refused


def after_answers(state, **answers):
    """Answers each question by the last word of its id, and gives the tablet's turn."""
    while question := tablet_turn(state).question:
        state = answer(state, answers[question.id.split()[-1]])
    return tablet_turn(state)


def attacks(turn):
    return [(order.target, order.one_by_one) for order in turn.orders if order.action == "fire"]


def late(name, side, level):
    return at_turn(solo_game(name, **{side: level}), 6, side)


def test_the_entry_varies_with_the_seed_and_the_same_seed_repeats():
    def entry(seed):
        return tablet_turn(solo_game("tokyo", seed, godzilla="smart")).orders[0].words

    assert entry(3) == entry(3)
    assert len({entry(seed) for seed in range(1, 9)}) >= 5


def test_nothing_is_asked_while_the_sides_must_be_far_apart():
    turn = tablet_turn(solo_game("tokyo", godzilla="smart"))
    assert (turn.question, len(turn.orders)) == (None, 1)
    assert "walk 15.2\N{NO-BREAK SPACE}cm" in in_unit(turn.orders[0].text, "cm")


def test_a_monster_who_stomped_a_structure_is_not_asked_where_he_is():
    state = answer(late("tokyo", "godzilla", "smart"), "yes")
    state = do(state, command_for(tablet_turn(state), 1))
    assert state.structure_points["reactor"] == 44
    turn = tablet_turn(end_turn(end_turn(answer(state, "none"))))
    assert (turn.question, turn.orders[0].action) == (None, "stomp")


def test_the_levels_mass_their_fire_differently():
    turns = {
        level: after_answers(late("tokyo", "defenders", level), threatened="yes", fires="2")
        for level in ("easy", "smart", "expert")
    }
    assert attacks(turns["easy"]) == [("godzilla", False)] * 3
    assert attacks(turns["smart"]) == [("godzilla", False)]
    weak = late("tokyo", "defenders", "expert")
    few = {key: unit for key, unit in weak.units.items() if unit.kind in ("heavy-tank", "infantry")}
    together, singly = after_answers(replace(weak, units=few), threatened="yes", fires="2").orders[-2:]
    assert (together.guns, singly.guns, singly.one_by_one) == ({"heavy-tank": 6}, {"infantry": 24}, True)


def test_an_expert_shoots_at_an_ogres_guns_before_its_treads_and_an_easy_side_does_not():
    def targets(level):
        turn = after_answers(
            late("mark-3-attack", "defenders", level), threatened="no", reach="most", fires="2"
        )
        return [target.partition("/")[2] for target, _ in attacks(turn)]

    assert targets("easy") == ["treads"]
    assert targets("expert") == ["missile", "main", "treads"]


def test_a_line_that_is_too_weak_to_strike_gathers_and_does_not_fire():
    turn = after_answers(late("tokyo", "defenders", "smart"), threatened="no", reach="few", fires="4")
    assert "gather in one line" in turn.orders[2].words
    assert "gev" in turn.orders[3].guns
    assert "heavy-tank" not in turn.orders[3].guns


def test_carrying_out_an_order_leaves_the_others_as_they_were():
    turn = after_answers(
        late("tokyo", "godzilla", "smart"), reaches="no", **{"1": "howitzer-1", "2": "gev-1"}
    )
    after = tablet_turn(do(turn.state, command_for(turn, 2), random.Random(1)))
    assert [order.words for order in after.orders] == [order.words for order in turn.orders]
    assert [after.is_done(order) for order in after.orders] == [True, True, False]


def test_the_tablets_monsters_heal_by_themselves_and_a_dumb_one_only_as_his_turn_starts():
    def hit(level):
        state = solo_game("tokyo", godzilla=level)
        attack = {"type": "fire", "kinds": {"heavy-tank": 6}, "target": "godzilla"}
        return do(
            state, {"type": "move_on", "side": "defenders", "phase": "fire", "then": attack}, random.Random(5)
        )

    bodies = {level: hit(level).monsters["godzilla"].body for level in ("easy", "smart", "dumb")}
    assert bodies == {"easy": 40, "smart": 60, "dumb": 36}
    turn = tablet_turn(end_turn(hit("dumb")))
    assert (turn.provoked.id, turn.provoked.body) == ("godzilla", 60)


def test_moving_on_does_not_pass_over_the_tablets_turn_or_its_question():
    with objected("tablet_waiting"):
        do(solo_game("tokyo", defenders="smart"), {"type": "move_on", "side": "godzilla"})
    with objected("tablet_waiting"):
        end_turn(late("tokyo", "godzilla", "smart"))


def test_an_answer_or_an_order_that_is_not_on_offer_is_refused():
    state = late("tokyo", "godzilla", "smart")
    for question, key in (("godzilla reaches", "maybe"), ("something else", "yes")):
        with refused("not_asked"):
            do(state, {"type": "answer", "question": question, "answer": key})
    with refused("not_asked"):
        do(solo_game("tokyo"), {"type": "answer", "question": "godzilla reaches", "answer": "yes"})
    with refused("no_order"):
        do(state, {"type": "skip_order", "order": 1})


def test_the_set_up_is_shown_until_the_sides_first_turn_is_over():
    state = solo_game("mark-3-attack", defenders="smart")
    assert set_up_lines(state, "defenders")[0].startswith("Command post: ")
    assert set_up_lines(state, "ogre") == set_up_lines(at_turn(state, 2, "ogre"), "defenders") == []


def test_every_order_says_who_is_meant_and_all_that_they_must_do():
    hover, _, line = after_answers(late("tokyo", "defenders", "smart"), threatened="yes", fires="none").orders
    assert hover.words.endswith("then fall back 6″. Any that cannot get there stay 11″ away.")
    assert line.words.startswith("All other armed units: close on Godzilla")
    question = tablet_turn(answer(late("tokyo", "defenders", "smart"), "no")).question
    assert "heavy tanks, missile tanks, light tanks and superheavy tank are within" in question.text


def test_lengths_are_in_halves_and_a_building_takes_the():
    lines = " ".join(set_up_lines(solo_game("tokyo", defenders="smart"), "defenders"))
    assert "1½″ apart" in lines
    assert not re.search(r"\d\.\d", lines)
    assert tablet_turn(late("tokyo", "godzilla", "smart")).question.text.endswith("6″ of the Reactor?")
    assert "towards the Reactor" in tablet_turn(solo_game("tokyo", godzilla="smart")).orders[0].words


def test_a_kill_does_not_read_as_the_firers_loss():
    state = at_turn(solo_game("tokyo"), 6, "defenders")
    state = do(state, {"type": "correct_monster", "monster": "godzilla", "body": 3})
    step = Step(Dice(roller=lambda: 6))
    volley = GAME.read_command({"type": "fire", "kinds": {"heavy-tank": 4}, "target": "godzilla"})
    GAME.apply(replace(state, phase="fire"), volley, step)
    assert step.events[0].text.startswith("Target killed: 4 heavy tanks")


def test_og10_infantry_ride_when_the_line_closes_and_the_order_fits():
    def rides(name, level, **answers):
        turn = after_answers(late(name, "defenders", level), fires="none", **answers)
        return [order.words for order in turn.orders if "ride" in order.words]

    assert rides("mark-3-attack", "smart", threatened="no", reach="most") == [
        "Infantry within 1″ of the heavy tanks: ride along, 1 squad on each, and get down as it stops."
    ]
    assert not rides("mark-3-attack", "smart", threatened="no", reach="few")
    assert not rides("mark-3-attack", "easy")
    assert not rides("tokyo", "smart", threatened="yes")


def disarmed(name, side):
    state = late(name, side, "smart")
    ogre = next(unit for unit in state.units.values() if unit.side == side and state.is_giant(unit))
    return state.with_model(replace(ogre, parts=dict.fromkeys(ogre.parts, 0))), ogre.id


def test_og21_an_ogre_with_no_guns_is_ordered_to_ram():
    state, ogre = disarmed("mark-3-attack", "ogre")
    turn = tablet_turn(state)
    assert turn.orders[0].words.endswith("towards the command post, and ram it on getting there.")
    state = do(do(state, command_for(turn, 1)), {"type": "overrun_pass"})
    state = do(state, {"type": "ram", "rammer": ogre, "target": state.overrun.holders[0]})
    assert not state.units[turn.orders[0].target].is_active


def test_og21_an_ogre_with_no_guns_rams_a_building_or_else_the_nearest_vehicle():
    state, _ = disarmed("duel-redux", "ogre")
    assert (
        do(state, command_for(tablet_turn(state), 1)).structure_points["hall"]
        < state.structure_points["hall"]
    )
    state, _ = disarmed("ogre-duel", "south")
    assert tablet_turn(state).orders[0].words.endswith("drive at Mark V (O2), overrun and ram.")


def test_the_api_gives_the_questions_and_orders_and_undo_takes_an_answer_back(app):
    api = app.test_client()
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    setup = {"tracking": "tally", "bots": {"godzilla": "expert"}}
    url = api.post("/api/games", json={"scenario": "tokyo", "setup": setup}).location

    def send(command):
        revision = api.get(url).json["revision"]
        body = {"request_id": f"r{revision}", "revision": revision, "command": command}
        return api.post(f"{url}/commands", json=body).json["state"]

    assert "The tablet plays Godzilla, at the expert level." in [
        line["text"] for line in api.get(url).json["log"]
    ]
    asking = send({"type": "correct_turn", "turn": 6, "side": "godzilla", "phase": "move"})["automa"]
    assert asking["question"]["answers"] == {"yes": "Yes", "no": "No"}
    (order,) = send({"type": "answer", "question": asking["question"]["id"], "answer": "yes"})["automa"][
        "orders"
    ]
    state = send(order["command"])
    assert (state["structures"]["reactor"], state["automa"]["orders"][0]["is_done"]) == (44, True)
    send({"type": "undo"})
    assert send({"type": "undo"})["automa"] == asking
