from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from assistant.engine.objections import ObjectionsRaised
from assistant.games.ogre.advice import fire_plan
from assistant.games.ogre.advice.fire_plan import PlanQuestion
from assistant.games.ogre.odds.fire_plan import FirePlan, kill_chances
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.brute_force import key_of, outcomes
from tests.games.ogre.odds.healing_monster import facing, vitals
from tests.games.ogre.table import (
    SUBMERGED,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    missile_tank,
    unit,
)

RULES = standard_rulebook()
GODZILLA = TargetMonster(RULES, RULES.monsters["godzilla"])
THREE = (heavy_tank("H1"), missile_tank("M1"), howitzer("HW1"))
NINJA = replace(unit("ninja", "N1"), parts={"main": 1, "secondary": 1, "missile": 0, "rack": 0, "ap": 0})
SCENES = [
    (THREE, {"body": 9, "energy": 0}),
    (THREE, {"body": 4, "energy": 3, "house": {"energy_cap": 1}}),
    (THREE, {"body": 40, "energy": 0}),
    (THREE, {"body": 9, "energy": 30, "species": {"body": 10, "massed_strength": 9}}),
    (THREE, {"body": 7, "energy": 0, "species": {"absorbs": 1.5}}),
    ((infantry("I1", squads=3), gev("G1")), {"body": 3, "energy": 0}),
    ((NINJA, gev("G1")), {"body": 6, "energy": 0}),
    ((howitzer("HW1"), howitzer("HW2")), {"body": 5, "energy": 0, "travel": SUBMERGED}),
]


def unfired(state):
    return {
        gun.id: gun.left for model in state.units.values() for gun in gun_reach.ready_weapons(state, model)
    }


def best_of_all(state, worth, known):
    """Finds the best expected value by trying every legal attack and die face, and holding fire."""
    if (key := key_of(state)) not in known:
        guns, options = unfired(state) if vitals(state)[0] else {}, [worth(state)]
        for counts in product(*(range(left + 1) for left in guns.values())):
            if shots := {gun: count for gun, count in zip(guns, counts, strict=True) if count}:
                try:
                    results = outcomes(state, Fire(firers=tuple(shots), target="godzilla", shots=shots))
                except ObjectionsRaised:
                    continue
                options.append(sum(chance * best_of_all(after, worth, known) for after, chance in results))
        known[key] = max(options)
    return known[key]


def as_advised(state, goal):
    """Returns the chance of each final body when the advised attack is always the one made."""
    advice = (
        fire_plan.plan_advice(state, unfired(state), "godzilla", StatedFacts(), goal)
        if vitals(state)[0]
        else None
    )
    if not (advice and advice.suggestion.command):
        return Counter({str(vitals(state)[0]): 1})
    bodies = Counter()
    for after, chance in outcomes(state, advice.suggestion.command):
        bodies.update({body: float(chance * later) for body, later in as_advised(after, goal).items()})
    return bodies


@pytest.mark.parametrize(("units", "scene"), SCENES)
def test_a_plan_is_the_best_of_every_way_to_fire(units, scene):
    state = facing(*units, **scene)
    found = {
        goal: fire_plan.plan_advice(state, unfired(state), "godzilla", StatedFacts(), goal).data
        for goal in ("kill", "drain")
    }
    assert found["kill"]["kill"] == pytest.approx(best_of_all(state, lambda end: int(not vitals(end)[0]), {}))
    least_left = -best_of_all(state, lambda end: -sum(vitals(end)), {})
    assert found["drain"]["drained"] == pytest.approx(sum(vitals(state)) - least_left)
    for goal, data in found.items():
        assert data["body"] == pytest.approx(dict(as_advised(state, goal)))


def test_a_monster_who_never_heals_is_planned_for_as_such():
    state = facing(*THREE, body=7, energy=50, heal="never")
    advice = fire_plan.plan_advice(state, unfired(state), "godzilla", StatedFacts())
    assert advice.data["kill"] == pytest.approx(best_of_all(state, lambda end: int(not vitals(end)[0]), {}))
    assert (advice.data["kill"] > 0.4, advice.proviso) == (True, "")


def test_it_says_when_it_counts_on_his_healing_first(table):
    state = table.given(godzilla(4, 50), *THREE).state
    assert (
        fire_plan.plan_advice(state, unfired(state), "godzilla", StatedFacts()).proviso == "if he heals first"
    )


def test_the_worked_example():
    advice = PlanQuestion(guns=(6, 6, 4, 4, 4, 3, 3, 2, 1, 1, 1), body=12, energy=0).advice(RULES)
    assert advice.data["kill"] == pytest.approx(40669 / 59049, abs=1e-12)
    assert [(figure.label, figure.text) for figure in advice.figures[::2][:2]] == [
        ("Chance to kill him", "69%"),
        ("Chance to kill him, firing one by one", "8%"),
    ]


def test_with_no_chance_of_a_kill_it_drains():
    asked = {goal: PlanQuestion(guns=(4, 4, 3, 1), goal=goal).advice(RULES) for goal in ("kill", "drain")}
    assert asked["kill"].data == asked["drain"].data
    assert asked["kill"].data["goal"] == "drain"
    assert asked["kill"].data["drained"] == pytest.approx((2 + 2 + 2 + 1) / 3)


def test_twenty_guns_of_five_strengths_are_planned_exactly():
    assert FirePlan(GODZILLA, [6, 4, 3, 2, 1] * 4, [120]).is_best
    assert FirePlan(GODZILLA, [59, 44, 29, 12, 11] * 4, [200]).is_best


def played_out(found, moment, strengths, spent=()):
    """Follows a plan by applying GZ-5 and GZ-8 directly, for a Godzilla who is short of full body."""
    if (choice := found.choice(moment)) is None:
        return float(moment.reserve == 0)
    strength = sum(strengths[gun] for gun in choice.guns)
    assert not set(choice.guns) & set(spent)
    assert choice.if_hit.reserve == (
        moment.reserve - strength + strength // 2 if strength < moment.reserve else 0
    )
    hit, spent = 1 / 2 if strength >= 20 else 1 / 3, (*spent, *choice.guns)
    return hit * played_out(found, choice.if_hit, strengths, spent) + (1 - hit) * played_out(
        found, choice.if_missed, strengths, spent
    )


@pytest.mark.parametrize(("most_states", "least"), [(1, 0.49), (200_000, 0.55), (1_000_000, 0.66)])
def test_past_its_limit_a_plan_says_so_and_gives_its_true_odds(most_states, least):
    strengths = [6, 6, 4, 4, 4, 3, 3, 2, 1, 1, 1]
    found = FirePlan(GODZILLA, strengths, [12], most_states=most_states)
    kill = found.outcome().kill
    assert not found.is_best
    assert kill == pytest.approx(played_out(found, found.start, strengths))
    assert least < kill <= 40669 / 59049 + 1e-12


def test_the_largest_force_gets_a_plan_that_is_never_called_certain():
    advice = PlanQuestion(guns=(6, 4, 3, 2, 1, 5) * 100).advice(RULES)
    assert (advice.is_best, advice.figures[0].text) == (False, ">99%")


def test_kill_chances_are_those_of_a_plan_for_each():
    guns, cases = [22, 22, 19, 6, 1], [(60, 100_000), (60, 0), (12, 9), (1, 0)]
    found = kill_chances(RULES, GODZILLA.species, guns, cases)
    assert found.kill == pytest.approx(
        [FirePlan(GODZILLA, guns, [sum(case)]).outcome().kill for case in cases]
    )
    assert kill_chances(RULES, GODZILLA.species, [4], [(5, 0)]).survival == [1]
