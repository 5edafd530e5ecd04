"""Checks the odds of fire at an Ogre by running every grouping and die face through the real commands."""

import json
import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from assistant.games.ogre.advice.ogre import OgreQuestion, ogre_advice
from assistant.games.ogre.odds import ogre_gun_groups
from assistant.games.ogre.odds.fire_at_ogre import guns_at_ogre, plan_ogre_fire, target_ogre
from assistant.games.ogre.rules.combat import fire, gun_reach
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.ogre_status import move_with_treads
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.brute_force import outcomes
from tests.games.ogre.table import (
    SUBMERGED,
    gev,
    heavy_tank,
    howitzer,
    infantry,
    mark_3,
    mark_5,
    missile_tank,
    refused,
    superheavy,
    unit,
)

RULES = standard_rulebook()
NOTHING = StatedFacts()


def exactly(figure):
    return pytest.approx(float(figure), rel=1e-11, abs=0)


def enemy(kind="mark-5", **fields):
    return unit(kind, "O", side="godzilla", **fields)


def all_guns(state):
    own = [each for each in state.units.values() if each.side == "defenders"]
    return {gun.id: gun.left for each in own for gun in gun_reach.ready_weapons(state, each)}


def left_of(state, target):
    ogre, part = state.units["O"], target.removeprefix("O/")
    return ogre.treads if part == "treads" else ogre.parts[part]


def attack(volley, target, stated=NOTHING):
    return Fire(firers=tuple(volley), shots=volley, target=target, terrain=stated.terrain)


def best_by_trying_all(state, volley, target, stated):
    """Finds the best chance by trying every legal group of guns, and after a miss every group of the rest."""

    @cache
    def misses(group):
        command = attack(
            {gun: shots for gun, shots in zip(volley, group, strict=True) if shots}, target, stated
        )
        if any(fire.fire_objections(state, command)):
            return 1
        ends = outcomes(state, command)
        return sum(chance for end, chance in ends if left_of(end, target) == left_of(state, target))

    @cache
    def least(left):
        groups = filter(any, product(*(range(shots + 1) for shots in left)))
        return min(
            (misses(group) * least(tuple(map(int.__sub__, left, group))) for group in groups), default=1
        )

    return 1 - least(tuple(volley.values()))


def checked(state, target, stated=NOTHING, volley=None):
    """Checks that firing the advised plan through the real rules gives its odds, and returns the advice."""
    volley = volley or all_guns(state)
    advice = ogre_advice(state, volley, target, stated)
    plan = plan_ogre_fire(target_ogre(state, target, stated), target[2:], guns_at_ogre(state, volley, target))
    now = {left_of(state, target): (state, 1)}
    for planned in plan.attacks:
        states, chances = {}, Counter()
        for left, (before, chance) in now.items():
            for end, share in (
                outcomes(before, attack(planned.volley, target, stated)) if left else [(before, 1)]
            ):
                states[left_of(end, target)] = end
                chances[left_of(end, target)] += chance * share
        now = {left: (states[left], chances[left]) for left in states}
    lost = {str(left_of(state, target) - left): exactly(chance) for left, (_, chance) in now.items()}
    assert json.loads(json.dumps(advice.data))["lost"] == lost
    assert advice.suggestion.command == attack(plan.attacks[0].volley, target, stated)
    moves = Counter()
    for end, chance in now.values():
        moves[f"{move_with_treads(state.rules, state.kind(end.units['O']), end.units['O'].treads):g}"] += (
            chance
        )
    assert advice.data["move"] == {move: exactly(chance) for move, chance in moves.items()}
    return advice


@pytest.mark.parametrize(
    ("models", "part", "terrain"),
    [
        ([enemy(), heavy_tank("H"), missile_tank("M"), infantry("I", squads=3)], "main", "clear"),
        ([enemy(), superheavy("S"), howitzer("W"), gev("G")], "secondary", "town"),
        ([enemy(has_hard_cover=True), superheavy("S"), infantry("I", squads=2)], "ap", "clear"),
        ([enemy("ninja"), heavy_tank("H"), howitzer("W"), infantry("I", squads=2)], "rack", "clear"),
        ([enemy(), unit("ninja", "N", parts={"main": 1, "secondary": 1}), gev("G")], "missile", "clear"),
        (
            [enemy(travel=SUBMERGED), howitzer("W"), mark_3("A", parts={"missile": 2}), gev("G")],
            "main",
            "water",
        ),
    ],
)
def test_no_grouping_is_likelier_to_strip_a_weapon(table, models, part, terrain):
    state, stated = (
        table.with_house_rules(hard_cover=3).given(*models).state,
        StatedFacts(terrain={"O": terrain}),
    )
    volley = {gun: shots for gun, shots in all_guns(state).items() if not gun.endswith("/ap")}
    advice = checked(state, f"O/{part}", stated)
    assert advice.is_best
    assert advice.data["chance"] == exactly(best_by_trying_all(state, volley, f"O/{part}", stated))


def test_a_heavy_weapon_takes_its_squads_shot(table):
    table.given(enemy(), unit("heavy-weapons", "I", squads=2))
    advice = checked(table.state, "O/ap", volley={"I": 2, "I/heavy": 1})
    assert [each["strength"] for each in advice.data["attacks"]] == [4]


def test_a_sure_thing_takes_the_fewest_guns_and_spares_the_missiles(table):
    table.given(enemy(parts={"ap": 1}), mark_5("A", parts={"missile": 2}), howitzer("W"), howitzer("X"))
    advice = checked(table.state, "O/ap")
    assert (advice.data["chance"], advice.suggestion.command.firers) == (1, ("W",))


@pytest.mark.parametrize(
    ("ogre", "terrain", "step", "attacks"),
    [
        (enemy(treads=42), "clear", 2, 7),
        (enemy(treads=52), "town", 2, 4),
        (enemy("ninja", treads=3), "clear", 1, 7),
    ],
)
def test_treads_take_one_attacker_at_a_time(table, ogre, terrain, step, attacks):
    guns = superheavy("S"), infantry("I", squads=3), mark_5("A", parts={"main": 2, "ap": 2})
    table.with_house_rules(tread_step=step).given(ogre, *guns)
    data = checked(table.state, "O/treads", StatedFacts(terrain={"O": terrain})).data
    now = f"{move_with_treads(table.state.rules, table.state.kind(ogre), ogre.treads):g}"
    assert data["chance"] == exactly(1 - data["move"][now])
    assert len(data["attacks"]) == attacks


def test_guns_that_cannot_harm_it_have_no_chance_and_no_suggestion(table):
    table.given(enemy(), mark_5("A"))
    advice = ogre_advice(table.state, {"A/ap": 12}, "O/main", NOTHING)
    assert (advice.data["chance"], advice.suggestion) == (0, None)


@pytest.mark.parametrize("target", ["godzilla", "O", "O/main", "H"])
def test_there_is_advice_only_for_a_part_that_is_left(table, target):
    table.given(enemy(parts={"main": 0, "ap": 1}), heavy_tank("H"))
    assert ogre_advice(table.state, {"H": 1}, target, NOTHING) is None


def with_no_sure_column():
    return RULES.model_copy(update={"columns": RULES.columns[:-1]})


def test_twenty_guns_of_five_strengths_are_planned_exactly_and_past_the_limit_nearly(monkeypatch):
    question = OgreQuestion(guns=(1, 2, 3, 4, 6) * 4, ogre="ninja")
    best = question.advice(with_no_sure_column())
    monkeypatch.setattr(ogre_gun_groups, "MAX_STATES", 100)
    good = question.advice(with_no_sure_column())
    assert (best.is_best, good.is_best) == (True, False)
    assert best.data["chance"] - 0.01 < good.data["chance"] <= best.data["chance"] + 1e-12
    assert 1 - good.data["chance"] == exactly(math.prod(1 - each["chance"] for each in good.data["attacks"]))
    assert Counter(gun for each in good.data["attacks"] for gun in each["guns"]) <= Counter("12346" * 4)


def test_past_every_limit_each_gun_still_fires_once():
    advice = OgreQuestion(guns=tuple(range(1, 201))).advice(with_no_sure_column())
    fired = [int(gun) for each in advice.data["attacks"] for gun in each["guns"]]
    assert not advice.is_best
    assert sorted(fired) == list(range(1, 201))


@pytest.mark.parametrize("aim", ["main", "treads"])
def test_six_hundred_guns_never_make_an_uncertain_thing_certain(aim):
    data = OgreQuestion(guns=(16, 17, 18) * 200, aim=aim).advice(with_no_sure_column()).data
    assert 0.999 < data["chance"] < 1
    assert data["lost"]["0"] > 0


def test_the_question_is_the_same_as_a_game(table):
    table.given(replace(enemy(), treads=45, has_hard_cover=True), heavy_tank("H"), howitzer("W"), gev("G"))
    asked = OgreQuestion(guns=(4, 6, 2), treads=45, hard_cover=True).advice(RULES)
    assert asked.data["parts"] == checked(table.state, "O/main").data["parts"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"ogre": "gev"}, "unknown_id"),
        ({"treads": 61}, "bad_number"),
        ({"aim": "rack"}, "bad_target"),
        ({"aim": "treads", "treads": 0}, "bad_target"),
    ],
)
def test_what_the_ogre_does_not_have_is_refused(fields, code):
    with refused(code):
        OgreQuestion(**fields).advice(RULES)
