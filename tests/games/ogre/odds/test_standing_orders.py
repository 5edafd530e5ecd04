"""Tests that advice in a game follows the monster's standing order, and no other."""

from collections import Counter

import pytest

from assistant.games.ogre.advice import breath, fire_plan, missile, overrun, volley
from assistant.games.ogre.rules.combat.cruise_missiles import Launch
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.command_fields import StatedFacts
from tests.games.ogre.brute_force import outcomes
from tests.games.ogre.table import Table, cruise_missile, godzilla, heavy_tank, howitzer, missile_tank

GUNS = (heavy_tank("H1"), missile_tank("M1"), howitzer("HW1"))
ORDERS = [
    {"order": "never"},
    {"order": "fully"},
    {"order": "keep", "keep_body": 3},
    {"order": "keep", "keep_body": 7},
]


def figures(advice):
    return {figure.label: figure.value for figure in advice.figures}


def best_kill(state, guns):
    """Finds the best chance of a kill by running every group of guns and die face through the real rules."""
    if state.monsters["godzilla"].is_dead:
        return 1
    groups = ([gun for n, gun in enumerate(guns) if bits >> n & 1] for bits in range(1, 2 ** len(guns)))
    return max(
        (
            sum(
                chance * best_kill(after, [gun for gun in guns if gun not in group])
                for after, chance in outcomes(state, Fire(firers=tuple(group), target="godzilla"))
            )
            for group in groups
        ),
        default=0,
    )


def test_overrun_advice_does_not_heal_a_monster_who_heals_by_hand():
    table = Table().given(godzilla(36, 60), heavy_tank("H1"), during="godzilla move")
    advice = overrun.overrun_advice(table.state, ["godzilla"], ["H1"], StatedFacts())
    assert 30 < figures(advice)["Godzilla’s body left, on average"] < 36
    assert advice.proviso == "if he does not heal"
    assert [(row[0], row[2]) for row in advice.grids[0].rows] == [
        ("Godzilla does not heal", "34.0"),
        ("Godzilla heals all he can", "60.0"),
    ]


@pytest.mark.parametrize("order", [{}, *ORDERS], ids=str)
def test_a_volley_has_the_figures_of_rolling_it(order):
    state = Table().given(godzilla(11, 0 if not order else 4, **order), *GUNS).state
    command = Fire(firers=("H1", "M1", "HW1"), target="godzilla", one_by_one=True)
    ends = [(state, 1)]
    for gun in command.firers:
        shot = Fire(firers=(gun,), target="godzilla")
        ends = [
            (after, chance * share)
            for before, chance in ends
            for after, share in ([(before, 1)] if before.ending else outcomes(before, shot))
        ]
    bodies = Counter()
    for end, chance in ends:
        bodies[str(end.monsters["godzilla"].body)] += float(chance)
    assert volley.volley_advice(state, command).data["body"] == pytest.approx(dict(bodies))


@pytest.mark.parametrize("order", ORDERS, ids=str)
def test_the_best_fire_and_his_survival_are_those_of_his_order(order):
    state = Table().given(godzilla(9, 4, **order), *GUNS).state
    kill = float(best_kill(state, ["H1", "M1", "HW1"]))
    advice = fire_plan.plan_advice(state, {gun.id: 1 for gun in GUNS}, "godzilla", StatedFacts())
    assert (advice.data["kill"], advice.proviso) == (pytest.approx(kill), "")
    survival = figures(breath.breath_advice(state, "godzilla", StatedFacts(), ["H1"]))[
        "Chance to survive if he saves his energy"
    ]
    assert survival == pytest.approx(1 - kill)


def test_the_best_fire_at_one_who_heals_by_hand_gives_both_chances_and_no_healed_body():
    state = Table().given(godzilla(9, 40), *GUNS).state
    advice = fire_plan.plan_advice(state, {gun.id: 1 for gun in GUNS}, "godzilla", StatedFacts())
    assert (advice.data["kill"], advice.proviso) == (0, "if he heals first")
    assert figures(advice)["Chance to kill him if he does not heal"] == pytest.approx(
        best_kill(state, ["H1", "M1", "HW1"])
    )
    assert "Body left, on average" not in figures(advice)
    assert "if he heals first" in breath.breath_advice(state, "godzilla", StatedFacts(), ["H1"]).proviso


def test_after_a_blast_only_a_standing_order_heals_him():
    def left(**order):
        state = Table().given(godzilla(60, 60, **order), cruise_missile("CM")).state
        data = missile.missile_advice(state, Launch(launcher="CM", ranges={"godzilla": 4}), 0).data
        return pytest.approx((data["mean_body"], data["mean_energy"]))

    assert left() == (53, 67)
    assert left(order="fully") == (60, 60)
