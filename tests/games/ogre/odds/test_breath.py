"""Checks plans for the breath by running every die face through the real command."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.games.ogre.odds.breath import plan_breath
from assistant.games.ogre.odds.breath_greedy import greedy_strategy
from assistant.games.ogre.odds.breath_stages import rank_tracks
from assistant.games.ogre.odds.breath_targets import breath_command, build_targets
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.victory.progress import points_of
from tests.games.ogre.brute_force import outcomes
from tests.games.ogre.table import (
    IN_TOWN,
    Table,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    light_tank,
    truck,
    unit,
)


def game(energy, *units, monster="godzilla", **house):
    table = Table().with_house_rules(**house) if house else Table()
    return table.given(
        replace(godzilla(body=9, energy=energy), kind=monster), *units, during="godzilla fire"
    ).state


def with_a_harsher_table(state):
    data = state.rules.model_dump(by_alias=True)
    data["columns"][1]["results"] = ("NE", "D", "NE", "D", "D", "X")
    data["cover"]["woods"]["others"] = 2
    return replace(state, rules=Rulebook.model_validate(data))


def things_in(state):
    return [thing for each in state.units if state.is_on_board(each) for thing in state.targets_on(each)]


def worth(state):
    return points_of(state.rules, (each for each in state.units.values() if each.is_active))


class Brute:
    def __init__(self, stated):
        self.stated, self.known = stated, {}

    def after(self, state, thing, strength):
        return outcomes(state, breath_command(state, "godzilla", self.stated, thing, strength))

    def best(self, state):
        """Returns the highest expected points from this state."""
        units = tuple(repr(each) for each in state.units.values() if each.is_active)
        key = state.monsters["godzilla"].energy, units
        if key not in self.known:
            self.known[key] = max(
                (
                    self.mean(state, thing, power)
                    for thing in things_in(state)
                    for power in range(1, key[0] + 1)
                ),
                default=0,
            )
        return self.known[key]

    def mean(self, state, thing, strength):
        try:
            ways = self.after(state, thing, strength)
        except ObjectionsRaised:
            return 0
        return sum(chance * (worth(state) - worth(after) + self.best(after)) for after, chance in ways)

    def played(self, state, choose):
        """Returns the chance of each total of points when `choose` picks each breath."""
        if (breath := choose(state)) is None:
            return {0: Fraction(1)}
        try:
            ways = self.after(state, *breath)
        except Refusal:
            return {0: Fraction(1)}
        totals = Counter()
        for after, chance in ways:
            for total, share in self.played(after, choose).items():
                totals[total + worth(state) - worth(after)] += chance * share
        return totals


def plan_for(state, stated, **limit):
    return plan_breath(
        state, "godzilla", stated, things_in(state), state.monsters["godzilla"].energy, **limit
    )


def exactly(figures):
    return pytest.approx(figures, abs=1e-12)


def mean_of(chances):
    return sum(total * chance for total, chance in chances.items())


NOTHING = StatedFacts()
CASES = {
    "in the open": (game(4, heavy_tank("H"), howitzer("W"), infantry("I", squads=2)), NOTHING),
    "terrain": (
        game(5, infantry("I", squads=2), howitzer("W", at=IN_TOWN), truck("T", stated_terrain="town")),
        StatedFacts(terrain={"I": "woods"}),
    ),
    "far, disabled and in hard cover": (
        game(5, gev("G", disabled_until="next_turn"), howitzer("W", has_hard_cover=True)),
        StatedFacts(ranges={"G": 3.5}),
    ),
    "riders": (
        game(4, unit("gev-pc", "P"), infantry("I", squads=2, rides="P"), infantry("J", rides="P")),
        NOTHING,
    ),
    "riders whom the town would shelter on foot": (
        game(5, truck("T"), infantry("I", squads=2, rides="T")),
        StatedFacts(terrain={"T": "town"}),
    ),
    "an Ogre that can be wrecked": (
        game(5, unit("mark-3", "O", treads=2, parts={"secondary": 1}), light_tank("L")),
        NOTHING,
    ),
    "an Ogre with few points left": (
        game(4, unit("mark-1", "O", treads=3, parts={"main": 1, "ap": 1})),
        NOTHING,
    ),
    "a rack and its last missile": (
        game(5, unit("mark-4", "O", treads=1, parts={"rack": 2}, stored=1)),
        NOTHING,
    ),
    "a laser": (game(5, unit("laser-turret", "L", structure_points=5), howitzer("W")), NOTHING),
    "house rules": (game(5, howitzer("W", has_hard_cover=True), gev("G"), hard_cover=3), NOTHING),
    "another table": (
        with_a_harsher_table(game(5, gev("G"), heavy_tank("H"))),
        StatedFacts(terrain={"G": "woods"}),
    ),
    "another monster": (game(7, heavy_tank("H"), monster="karakuri"), StatedFacts(ranges={"H": 5})),
}
each_case = pytest.mark.parametrize(("state", "stated"), CASES.values(), ids=CASES)


def with_energy(state, energy):
    return state.with_model(replace(godzilla(body=9, energy=energy), kind=state.monsters["godzilla"].kind))


@each_case
def test_the_plan_is_the_best_for_every_budget(state, stated):
    plan, brute = plan_for(state, stated), Brute(stated)
    poorer = [with_energy(state, energy) for energy in range(len(plan.points))]
    assert plan.is_best
    assert plan.points[-1] > 0
    assert plan.points == exactly([brute.best(each) for each in poorer])
    firsts = [
        brute.mean(each, *first) if first else 0 for each, first in zip(poorer, plan.first, strict=True)
    ]
    assert plan.points == exactly(firsts)
    assert (sum(plan.chances.values()), mean_of(plan.chances)) == exactly((1, plan.points[-1]))


def test_the_chances_are_those_of_following_the_advice():
    state, stated = CASES["in the open"]
    played = Brute(stated).played(state, lambda now: plan_for(now, stated).first[-1])
    assert plan_for(state, stated).chances == exactly(dict(played))


@each_case
def test_past_the_limit_the_odds_are_those_of_playing_the_plan_out(state, stated):
    budget = state.monsters["godzilla"].energy
    queue = [
        aim.track.things
        for aim in rank_tracks(build_targets(state, "godzilla", stated, things_in(state), budget))
    ]

    def thriftiest_at_the_first_that_stands(now):
        for things in queue:
            if left := [thing for thing in things if thing in things_in(now)]:
                track = build_targets(now, "godzilla", stated, left, budget)[0].tracks[0]
                return track.breath(track.choices[0][0]) if track.choices[0] else None
        return None

    plan, brute = plan_for(state, stated, limit=0), Brute(stated)
    played = [
        brute.played(with_energy(state, energy), thriftiest_at_the_first_that_stands)
        for energy in (budget - 2, budget)
    ]
    assert not plan.is_best
    assert plan.chances == exactly(dict(played[-1]))
    assert plan.points[-3::2] == exactly([mean_of(chances) for chances in played])


def test_past_the_limit_a_small_budget_goes_as_well_as_it_can_on_the_best_buys():
    tanks = [heavy_tank(f"H{number}") for number in range(20)]
    state = game(5, *tanks, howitzer("W"), infantry("I", squads=2))
    plan, few = plan_for(state, NOTHING), game(5, *tanks[:2], howitzer("W"), infantry("I", squads=2))
    queue = greedy_strategy(rank_tracks(build_targets(state, "godzilla", NOTHING, things_in(state), 5)), 5)
    assert not plan.is_best
    assert queue.points[-1] < plan.points[-1] == exactly(plan_for(few, NOTHING).points[-1])
    assert mean_of(plan.chances) == exactly(plan.points[-1])


def test_a_long_queue_adds_up_and_is_never_sure_of_its_dice():
    state = game(100_000, *(heavy_tank(f"H{number}") for number in range(200)))
    ample, short = (
        plan_breath(state, "godzilla", NOTHING, things_in(state), energy) for energy in (100_000, 620)
    )
    assert ample.points[-1] == pytest.approx(1200)
    assert 0.999 < ample.chance(1200, 1200) < 1
    assert 0 < short.chance(1200, 1200) < 1e-30
    assert (sum(short.chances.values()), mean_of(short.chances)) == pytest.approx((1, ample.points[620]))


def test_only_what_is_sure_has_a_chance_of_one():
    assert plan_for(game(60, howitzer("W")), NOTHING).chances == {12: 1}
    chances = plan_for(game(1000, heavy_tank("H")), NOTHING).chances
    assert chances[0] > 0
    assert chances[6] < 1


def test_eight_full_groups_with_sixty_energy_are_within_the_limit():
    plan = plan_for(game(60, *(infantry(f"I{number}", squads=3) for number in range(8))), NOTHING)
    assert plan.is_best
    assert mean_of(plan.chances) == pytest.approx(plan.points[-1], abs=1e-9)


def test_past_the_limit_more_energy_is_never_worse():
    plan = plan_for(game(70, *(heavy_tank(f"H{number}") for number in range(12))), NOTHING, limit=50_000_000)
    assert not plan.is_best
    assert plan.points == sorted(plan.points)
    assert mean_of(plan.chances) == pytest.approx(plan.points[-1])
