"""Tests the advice on breathing, with no game and in one."""

import json
import re
from dataclasses import replace

import pytest

from assistant.engine.objections import Refusal
from assistant.games.ogre.advice.breath import BreathQuestion, breath_advice
from assistant.games.ogre.advice.parse_breath_targets import parse_target
from assistant.games.ogre.advice.return_fire import guns_in_reach
from assistant.games.ogre.odds.fire_plan import kill_chances
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from tests.games.ogre.brute_force import outcomes
from tests.games.ogre.table import (
    SUBMERGED,
    Table,
    crawler,
    cruise_missile,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    mark_3,
    mark_5,
    unit,
)

RULES = standard_rulebook()


def asked(*targets, **fields):
    return BreathQuestion(targets=targets, **fields).advice(RULES)


def game(*models):
    return Table().given(*models, during="godzilla fire").state


def advised(state, *targets, budget=None, **stated):
    return breath_advice(state, "godzilla", StatedFacts(**stated), targets, budget)


def test_the_example():
    data = json.loads(json.dumps(BreathQuestion(energy=12).advice(RULES).data))
    assert data["points"] == pytest.approx(1169245 / 59049, abs=1e-12)
    assert data["is_best"]
    assert data["next"] == {"target": "howitzer", "strength": 1, "energy": 1}
    assert data["budgets"][:2] == [{"energy": 0, "points": 0}, {"energy": 1, "points": 4}]
    assert len(data["budgets"]) == 13


def test_each_word_of_a_token_counts_as_it_does_in_a_game():
    state = game(
        godzilla(energy=14),
        infantry("I", squads=2),
        gev("G", disabled_until="next_turn"),
        howitzer("W", has_hard_cover=True),
        mark_5("O"),
    )
    played = advised(state, "I", "G", "W", "O/main", "O/ap", ranges={"G": 4}, terrain={"I": "woods"})
    typed = asked(
        "infantry:woods:2", "gev:far:disabled", "howitzer:cover", "mark-5/main", "mark-5/ap", energy=14
    )
    assert typed.data["chances"] == pytest.approx(played.data["chances"])


def test_parts_of_one_kind_of_ogre_are_one_ogre_until_a_part_is_repeated():
    parts = ("mark-1/main", "mark-1/ap", "mark-1/treads")
    assert asked(*parts, energy=30).data["chances"] == asked("mark-1", energy=30).data["chances"]
    assert max(map(int, asked(*parts, energy=30).data["chances"])) == 25
    assert max(map(int, asked("mark-1/main", "mark-1/main", energy=8).data["chances"])) == 16


def test_a_token_is_written_back_in_one_way():
    assert str(parse_target(RULES, "Infantry:cover:far:woods:3")) == "infantry:3:woods:far:cover"
    assert str(parse_target(RULES, "Mark V/treads:clear")) == "mark-5/treads"


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("hevy-tank", "the nearest is “heavy-tank”"),
        ("gev:wods", "did you mean “woods”?"),
        ("mark-5/mane", "the nearest is “main”"),
        ("gev/main", "only an Ogre"),
        ("gev:2", "only infantry"),
        ("infantry:4", "from 1 to 3 squads"),
        ("infantry:-1", "“-1” is no"),
        ("infantry:1:2", "two numbers"),
        ("infantry:disabled", "can be disabled"),
        ("gev:woods:town", "two kinds of terrain"),
        ("cruise-missile", "does not stand on the board"),
    ],
)
def test_a_bad_token_is_refused_with_its_cause(token, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        asked(token)


@pytest.mark.parametrize(("target", "energy"), [("gev", 0), ("superheavy", 2), ("command-post", 9)])
def test_with_nothing_to_gain_there_is_no_next_breath(target, energy):
    data = asked(target, energy=energy).data
    assert (data["points"], data["next"], data["chances"]) == (0, None, {"0": 1})


def test_a_far_breath_costs_double():
    assert asked("howitzer:far", energy=2).data["next"] == {
        "target": "howitzer:far",
        "strength": 1,
        "energy": 2,
    }


def test_survival_falls_with_the_energy_that_a_budget_leaves():
    advice = asked("gev", body=4, energy=8, guns=(6, 4))
    wanted = kill_chances(RULES, RULES.monsters["godzilla"], (6, 4), [(4, 8), (4, 0)]).survival
    assert [row["survival"] for row in advice.data["budgets"][::8]] == pytest.approx(wanted)
    assert wanted[0] > wanted[1] == pytest.approx(advice.figures[1].value)


def test_the_map_chooses_the_targets_and_the_suggestion_can_be_played():
    state = game(
        godzilla(energy=2, at=(20, 20)),
        howitzer("far", at=(23.6, 20)),
        howitzer("out", at=(25, 20)),
        howitzer("unplaced"),
        howitzer("friend", side="godzilla", at=(21, 20)),
        mark_3("sunk", at=(20, 21), travel=SUBMERGED),
    )
    advice = advised(state)
    assert advice.suggestion.command == Breathe(monster="godzilla", target="far", strength=1)
    assert advice.data["points"] == pytest.approx(4)
    assert len(outcomes(state, advice.suggestion.command)) > 1
    assert advised(state, ranges={"unplaced": 2}).suggestion.command.ranges == {"unplaced": 2}


def test_a_range_in_doubt_is_taken_as_close_and_noted():
    state = game(godzilla(energy=1, at=(20, 20)), howitzer("W", at=(23.2, 20)))
    assert advised(state).data["next"]["energy"] == 1
    assert any(note.startswith("Measure") for note in advised(state).notes)
    assert not any(note.startswith("Measure") for note in advised(state, ranges={"W": 3}).notes)


def test_a_budget_is_at_most_his_energy():
    state = game(godzilla(energy=5), gev("G"))
    assert [len(advised(state, "G", budget=budget).data["budgets"]) for budget in (3, 9, None)] == [4, 6, 6]


def test_there_is_no_advice_without_a_target_that_has_points_or_a_way_to_breathe():
    state = game(godzilla(), gev("G"), gev("gone", status="destroyed"), unit("command-post", "P"))
    assert advised(state, "G")
    assert advised(state) is None
    assert advised(state, "reactor", "godzilla", "gone", "P", "unknown") is None
    assert advised(state.with_model(godzilla(energy=0)), "G") is None
    assert advised(state.with_model(replace(godzilla(), travel=SUBMERGED)), "G") is None


def test_the_guns_that_count_are_those_that_can_reach_him_and_will_be_able_to_fire():
    state = game(
        godzilla(at=(20, 20)),
        heavy_tank("near", at=(30, 20), fired=1),
        unit("laser-tower", "has intercepted", at=(20, 30), used={"laser": 1}),
        heavy_tank("distant", at=(31, 20)),
        gev("recovers", at=(21, 20), disabled_until="next_turn"),
        gev("stays disabled", at=(21, 20), disabled_until="turn_after_next"),
        howitzer("unplaced"),
        infantry("afoot", squads=2, at=(28, 20)),
        infantry("rider", at=(28, 20), rides="carrier"),
        unit("truck", "carrier", at=(28, 20)),
        mark_3("lame", at=(20, 27), treads=0),
        crawler("C", at=(21, 20)),
        cruise_missile("CM"),
    )
    assert sorted(gun.attack for gun in guns_in_reach(state, state.monsters["godzilla"], StatedFacts())) == [
        1,
        2,
        4,
        6,
        6,
        6,
    ]
