"""Tests the rule texts: where each rule comes from, and that each has a test."""

import re
from pathlib import Path

import pytest

from assistant.games.ogre.rules.rulebook.rule_tables import rule_tables
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.stats import standard_rulebook

RULES = [*(f"OG-{number}" for number in range(1, 29)), *(f"GZ-{number}" for number in range(1, 37))]
RULES += [f"OB-{number}" for number in range(1, 27) if number not in (19, 22, 23)]


def test_every_rule_has_its_text():
    assert sorted(rule_texts()) == sorted(RULES)


def test_every_rule_has_a_test_that_names_it():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("test_*.py"))
    names = " ".join(re.findall(r"^def (test_\w+)", sources, re.M))
    named = {f"{book.upper()}-{number}" for book, number in re.findall(r"_(og|gz|ob)_?(\d+)(?=_)", names)}
    assert rule_texts().keys() - named == set()


def rules_with(source):
    return {rule.id for rule in rule_texts().values() if source in rule.sources}


def test_only_these_rules_claim_to_be_published_or_from_the_hex_game():
    published = {f"OG-{number}" for number in (1, 3, 4, 5, 7, 9, 14, 17, 19, 20, 22)}
    published |= {"OB-3", "OB-4", "OB-18", "OB-24"}
    ours = {"GZ-19", "GZ-29", "GZ-36"}
    assert rules_with("published") == published | {rule for rule in RULES if rule.startswith("GZ")} - ours
    hex_game = {f"OG-{number}" for number in range(1, 29) if number not in (1, 2, 4, 18, 19, 23)}
    hex_game |= {f"OB-{number}" for number in (1, 2, 4, 5, 7, 8, 9, 11, 12, 14, 16, 17, 18, 20, 21, 24)}
    assert rules_with("hex") == hex_game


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
        ("OB-16", "may cut them instead of firing"),
        ("OB-18", "A monster sets off a mine"),
        ("OB-24", "never groups"),
    ],
)
def test_our_own_rulings_are_marked_as_house_rules(rule, words):
    assert [clause.source for clause in rule_texts()[rule].clauses if words in clause.text] == ["house"]


def test_each_table_has_its_source():
    tables = rule_tables(standard_rulebook())
    assert {rule: {table.source for table in found} for rule, found in tables.items()} == {
        **{rule: {"published"} for rule in ("OG-3", "GZ-4", "GZ-25")},
        **{f"OG-{number}": {"hex"} for number in (11, 13, 14, 15, 16, 21, 27, 28)},
        "GZ-21": {"house"},
        **{rule: {"hex"} for rule in ("OB-16", "OB-18")},
    }
    hovertruck = (
        "Hovertruck",
        "0",
        "",
        "0 (house)",
        "6″ (house)",
        "4″ (house)",
        "1",
        "2",
        "2, or 3 of militia",
    )
    assert hovertruck in tables["OG-13"][0].rows
