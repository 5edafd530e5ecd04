"""Tests the one sentence that each kind of advice leads with, and that it speaks by kind and count."""

import random
import re
from dataclasses import replace

import pytest

from assistant.games.ogre.advice import breath, fire_plan, missile, ogre, overrun, volley
from assistant.games.ogre.advice.parse_question import parse_question
from assistant.games.ogre.advice.wording import LONGEST_SENTENCE
from assistant.games.ogre.rules.combat.cruise_missiles import Launch
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.games.ogre.ui.calculator.page import QUESTIONS
from tests.games.ogre.table import (
    Table,
    cruise_missile,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    mark_5,
)

RULES = standard_rulebook()
NOTHING = StatedFacts()
TWENTY_SIX = "guns=heavy-tank*3,gev*3,light-tank,howitzer"


def asked(words):
    tab, *pairs = words.split()
    typed = {
        name: text.split(",") if name in ("guns", "targets", "movers", "holders", "friends") else text
        for name, text in (pair.split("=") for pair in pairs)
    }
    return parse_question(QUESTIONS[tab].model, typed, RULES).advice(RULES)


@pytest.mark.parametrize(
    ("question", "sentence"),
    [
        (f"plan {TWENTY_SIX}", "Fire all 26 together: a hit is likelier at 20 or more."),
        (
            f"plan {TWENTY_SIX},infantry*5",
            "Start with a squad of infantry, and keep 20 or more to fire together.",
        ),
        ("plan guns=gev*2,infantry*2", "Fire each gun separately: on average he loses 1.3 body and energy."),
        ("plan guns=gev*2 body=4 energy=0", "You can kill him (33%): fire all 4 together."),
        ("volley guns=4,4,3,6", "On average he loses 3 body and energy."),
        ("volley guns=4,4,3,6 body=10 energy=0 heal=never", "This kills him 21% of the time."),
        ("breath energy=12", "Breathe 1 at a howitzer first: 12 energy destroys 19.8 points on average."),
        ("breath targets=gev energy=0", "Save his energy: no breath that he can afford would win a point."),
        ("missile", "Godzilla loses about 28 body, and gains as much energy."),
        ("missile body=8 friends=gev@1*2", "It is sure to kill Godzilla; you lose about 12 points."),
        ("missile miss_by=100", "It does Godzilla no harm."),
        (
            "overrun movers=gev holders=godzilla",
            "The GEV will almost surely die; on average Godzilla loses 0.1 body and energy.",
        ),
        (
            "overrun movers=heavy-tank holders=heavy-tank",
            "The attackers win 25% of the time; on average they lose 4.5 points.",
        ),
        ("ogre guns=gev*2", "Fire 2 GEVs together: 33% likely to destroy one main battery."),
        ("ogre guns=gev aim=treads", "On average it loses 0.7 treads."),
        ("ogre guns=1", "These guns cannot harm its main battery."),
    ],
)
def test_the_sentence(question, sentence):
    assert asked(question).sentence == sentence


def test_a_breath_that_leaves_him_in_danger_says_so():
    sentence = asked("breath targets=gev energy=4 body=9 guns=howitzer*2").sentence
    assert sentence.endswith("can cut his chance to live from 100% to 67%.")


@pytest.mark.parametrize(
    ("by_kind", "spelled_out"),
    [
        (
            "plan guns=heavy-tank*2,superheavy,infantry*2 body=9 energy=0",
            "plan guns=4,4,3,3,1,1 body=9 energy=0",
        ),
        ("volley guns=superheavy,4*2,main", "volley guns=6,4,4,4"),
        ("ogre guns=missile-tank*2,gev*2 aim=secondary", "ogre guns=3,3,2,2 aim=secondary"),
        (
            "breath targets=infantry:woods*4 energy=6",
            "breath targets=infantry:3:woods,infantry:woods energy=6",
        ),
        ("overrun holders=infantry:2*2", "overrun holders=infantry:2,infantry:2"),
        ("missile friends=infantry@6*5", "missile friends=infantry:3@6,infantry:2@6"),
    ],
)
def test_kinds_and_counts_mean_the_same_as_a_full_list(by_kind, spelled_out):
    assert asked(by_kind).data == asked(spelled_out).data


def test_a_sentence_is_short_and_no_headline_is_a_chance_of_nothing():
    chance = random.Random(15)
    kinds = ("heavy-tank", "missile-tank", "mobile-howitzer", "superheavy", "heavy-weapons", "infantry")
    for _ in range(12):
        units = [f"{kind}*{chance.randint(1, 2)}" for kind in chance.sample(kinds, chance.randint(1, 4))]
        force, vitals = ",".join(units), f"body={chance.randint(1, 40)} energy={chance.randint(0, 8)}"
        for question in (
            f"plan guns={force} {vitals}",
            f"volley guns={force} {vitals}",
            f"breath targets={units[0]} guns={force} {vitals}",
            f"missile friends={units[0].replace('*', '@5*')} reactor=3 {vitals}",
            f"overrun movers={units[0]} holders=godzilla {vitals}",
            f"ogre guns={force} aim={chance.choice(('main', 'secondary', 'treads'))}",
        ):
            advice = asked(question)
            assert 0 < len(advice.sentence) <= LONGEST_SENTENCE, question
            assert not re.search(r"(?<!\d)0%", advice.sentence), question
            assert "0%" not in [figure.text for figure in advice.figures], question


@pytest.mark.parametrize(
    ("tanks", "sentence"),
    [(1, ""), (4, "Add 4 more strength, and the chance to hit rises from 33% to 50%."), (5, "")],
)
def test_one_attack_gets_a_sentence_only_when_it_is_just_short_of_better_odds(tanks, sentence):
    firers = [heavy_tank(f"H{number}") for number in range(tanks)]
    command = Fire(firers=tuple(each.id for each in firers), target="godzilla")
    assert volley.volley_advice(Table().given(godzilla(), *firers).state, command).sentence == sentence


def test_without_a_map_no_advice_names_a_label():
    units = (heavy_tank("H71"), heavy_tank("H72"), gev("G73"), howitzer("W74"), infantry("I75", squads=2))
    models = (godzilla(9, 6), *units, cruise_missile("CM"), mark_5("O", side="godzilla"))
    state = replace(Table().given(*models).state, tracking="tally")
    guns, ids = {each.id: each.squads for each in units}, [each.id for each in units]
    for advice in (
        fire_plan.plan_advice(state, guns, "godzilla", NOTHING),
        ogre.ogre_advice(state, guns, "O/secondary", NOTHING),
        breath.breath_advice(state, "godzilla", StatedFacts(ranges={"G73": 3}), ids),
        missile.missile_advice(state, Launch(launcher="CM", ranges=dict.fromkeys(["godzilla", *ids], 4))),
        overrun.overrun_advice(state, ids[:2], ["godzilla"], NOTHING),
    ):
        shown = [advice.title, advice.sentence, advice.suggestion and advice.suggestion.words, *advice.notes]
        shown += [figure.label for figure in advice.figures]
        shown += [cell for grid in advice.grids for row in grid.rows for cell in row]
        text = " | ".join(filter(None, shown))
        assert advice.sentence
        assert re.search("heavy tank|howitzer", text)
        assert not re.search(r"[A-Za-z] ?7[1-5](?![%.\d])", text)
