"""Checks what the tablet asks and orders in Tally, and the commands that go with that."""

import random
from dataclasses import replace

from assistant.engine.text import in_unit
from assistant.games.ogre.rules.automa.carry_out import command_for
from assistant.games.ogre.rules.automa.set_up import set_up_lines
from assistant.games.ogre.rules.automa.turns import tablet_turn
from tests.conftest import KEY
from tests.games.ogre.automa.solo_games import answer, at_turn, do, end_turn, solo_game
from tests.games.ogre.table import objected, refused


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
