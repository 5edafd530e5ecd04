"""The words of the rules: their standing, and that each has a test."""

import re
from pathlib import Path

import pytest

from assistant.games.ogre.rule_tables import rule_tables
from assistant.games.ogre.rule_text import rule_texts
from assistant.games.ogre.rulebook import standard_rulebook
from tests.games.ogre.table import GAME, scenario_data

PLAYED = [
    *(f"OG-{number}" for number in (1, 2, 3, 4, 5, 6, 9, 10, 11, 13, 19, 20, 22, 23, 26, 27, 28)),
    *(f"GZ-{number}" for number in (1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 15, 17, 20, 21, 22, 30, 31, 32, 35)),
]


def test_every_rule_that_is_played_has_its_text():
    assert set(PLAYED) <= rule_texts().keys()


def test_every_rule_has_a_test_that_names_it():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    named = {
        f"{book.upper()}-{number}" for book, number in re.findall(r"^def test_(og|gz)_(\d+)_", sources, re.M)
    }
    assert rule_texts().keys() - named == {"GZ-29"}  # It is shown as text only.


def rules_with(standing):
    return {rule.id for rule in rule_texts().values() if standing in rule.standings}


def test_only_these_rules_claim_to_be_published_or_from_the_hex_game():
    published = {f"OG-{number}" for number in (1, 3, 4, 5, 9, 19, 20, 22)}
    assert rules_with("published") == published | {rule for rule in PLAYED if rule.startswith("GZ")}
    assert rules_with("hex") == {f"OG-{number}" for number in (3, 5, 6, 9, 10, 11, 13, 20, 22, 26, 27, 28)}


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("GZ-7", "pauses when its next hit could kill him"),
        ("GZ-22", "stands up by himself"),
        ("GZ-22", "stomp in an overrun"),
        ("OG-19", "halts at its first contact"),
        ("OG-28", "the SP that it has when the blast comes"),
        ("OG-28", "A D on a squad loses that squad"),
        ("OG-9", "A hovertruck counts as a truck"),
        ("OG-9", "the edge of a structure or town block"),
        ("OG-10", "merge within 1″"),
        ("OG-10", "moved as far as its parent"),
        ("OG-20", "no shot that can harm is passed over"),
        ("OG-11", "a crater counts as clear ground"),
        ("GZ-21", "4 dice to 3″"),
        ("GZ-17", "each town block"),
        ("GZ-32", "40 turns"),
    ],
)
def test_our_own_rulings_are_marked_as_house_rules(rule, words):
    assert [clause.standing for clause in rule_texts()[rule].clauses if words in clause.text] == ["house"]


def test_each_table_has_its_standing():
    tables = rule_tables(standard_rulebook(), GAME.read_scenario(scenario_data()).victory)
    assert {rule: table.standing for rule, (table,) in tables.items()} == {
        **dict.fromkeys(["OG-3", "GZ-4", "GZ-32"], "published"),
        **dict.fromkeys(["OG-11", "OG-13", "OG-27", "OG-28"], "hex"),
        "GZ-21": "house",
    }
    assert ("Hovertruck", "0", "", "0 (house)", "6″ (house)", "4″ (house)", "1", "2") in tables["OG-13"][
        0
    ].rows


def test_a_scenarios_own_verdicts_are_not_shown_as_published():
    data = scenario_data()
    data["victory"]["force_kept"][0] = "Draw"
    (table,) = rule_tables(standard_rulebook(), GAME.read_scenario(data).victory)["GZ-32"]
    assert table.standing == "house"
