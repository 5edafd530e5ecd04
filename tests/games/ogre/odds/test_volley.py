import random
from collections import Counter

import pytest

import assistant
from assistant.engine.formatting import percent
from assistant.games.ogre.advice import volley
from assistant.games.ogre.rules.combat.fire import Fire
from tests.games.ogre.brute_force import outcomes
from tests.games.ogre.odds.by_icepool import icepool_volley
from tests.games.ogre.odds.healing_monster import facing, vitals
from tests.games.ogre.table import IN_TOWN, SUBMERGED, heavy_tank, howitzer, infantry, missile_tank


def test_the_worked_example():
    assert assistant.volley_odds([4, 4, 3, 6], body=10, energy=0, heal="never").kill == pytest.approx(17 / 81)
    assert assistant.volley_odds([4, 4, 3, 6], body=10, energy=0, heal="always").kill == pytest.approx(7 / 81)


@pytest.mark.parametrize("heal", ["always", "never"])
@pytest.mark.parametrize(
    "scene",
    [
        {"body": 10, "energy": 0},
        {"body": 7, "energy": 4},
        {"body": 58, "energy": 5},
        {"body": 9, "energy": 2, "house": {"energy_cap": 3}},
        {"body": 6, "energy": 9, "house": {"energy_cap": 3}, "species": {"body": 10}},
        {"body": 8, "energy": 0, "at": IN_TOWN, "house": {"town_shelters_monster": True}},
        {"body": 5, "energy": 0, "species": {"absorbs": 1.5, "body": 12, "body_per_inch": 3}},
        {"body": 11, "energy": 1, "species": {"absorbs": 0, "massed_strength": 6, "massed_odds": "5-1"}},
        {"body": 3, "energy": 0, "travel": SUBMERGED},
    ],
)
def test_a_volley_equals_every_die_face_through_the_rules(scene, heal):
    state = facing(heavy_tank("H1"), missile_tank("M1"), howitzer("HW1"), heal=heal, **scene)
    command = Fire(firers=("H1", "M1", "HW1"), target="godzilla", one_by_one=True)
    expected = {"body": Counter(), "energy": Counter(), "move": Counter()}
    for after, chance in outcomes(state, command, anyway=["cannot_harm"]):
        body, energy = vitals(after)
        move = after.rules.monsters["godzilla"].move_at(body)
        for name, figure in zip(expected, (body, energy, move), strict=True):
            expected[name][str(figure)] += float(chance)
    found = volley.volley_advice(state, command).data
    assert {name: found[name] for name in expected} == {
        name: pytest.approx(dict(expected[name])) for name in expected
    }
    assert found["kill"] == pytest.approx(expected["body"]["0"])


def test_guns_fired_together_are_one_attack():
    state = facing(heavy_tank("H1"), infantry("I1", squads=3), body=7, energy=0)
    assert volley.volley_advice(state, Fire(firers=("H1", "I1"), target="godzilla")).data[
        "kill"
    ] == pytest.approx(1 / 3)


@pytest.mark.parametrize("seed", range(24))
def test_a_volley_equals_icepool(seed):
    rng = random.Random(seed)
    strengths = rng.choices([1, 1, 2, 3, 4, 6, 19, 20, 33, 70], k=rng.randint(1, 16))
    body, energy, heal = rng.randint(1, 60), rng.choice([0, 3, 45]), ("always", "never")[seed % 2]
    kill, bodies, energies, moves = icepool_volley(strengths, body, energy, heal)
    found = assistant.volley_odds(strengths, body=body, energy=energy, heal=heal)
    for spread, die in ((found.body, bodies), (found.energy, energies), (found.move, moves)):
        assert spread == pytest.approx({figure: float(die.probability(figure)) for figure in die}, abs=1e-12)
    expected = [float(figure) for figure in (kill, bodies.mean(), energies.mean())]
    assert [found.kill, found.mean_body, found.mean_energy] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("heal", ["always", "never"])
def test_rounding_makes_nothing_certain_or_impossible(heal):
    def kill(strengths, body):
        return percent(assistant.volley_odds(strengths, body=body, energy=0, heal=heal).kill)

    assert [kill([6] * 600, 1), kill([1] * 60, 60), kill([1] * 59, 60)] == [">99%", "<1%", "0%"]


@pytest.mark.parametrize(
    ("strengths", "fields", "cause"),
    [
        ([-4], {}, "guns"),
        ([], {}, "guns"),
        ([4.5], {}, "guns"),
        ([4], {"body": 61}, "at most 60"),
        ([4], {"energy": -1}, "energy"),
        ([4], {"heal": "often"}, "heal"),
    ],
)
def test_bad_figures_are_a_value_error(strengths, fields, cause):
    with pytest.raises(ValueError, match=cause):
        assistant.volley_odds(strengths, **fields)
