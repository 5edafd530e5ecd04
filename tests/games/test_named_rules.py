"""Tests that in the four smaller games every rule has its text, and every rule, ruling and option a test."""

import re
from functools import cache
from pathlib import Path

import pytest

from assistant.games import GAMES
from assistant.games.king_of_tokyo.rules.cards import CARDS

ROOT = Path(__file__).parents[2]
# Each game has a prefix for its ids, and counts of its rules, rulings, clarifications and worked examples.
BOOKS = {
    "megazilla": ("MZ", {"": 36, "R": 26, "E": 10}),
    "rockets": ("RR", {"": 25, "R": 19, "E": 10}),
    "king_of_tokyo": ("KT", {"": 36, "R": 23, "C": 13, "E": 10}),
    "battle_kaiju": ("BK", {"": 29, "R": 22, "E": 9}),
}
each_game = pytest.mark.parametrize("game", BOOKS)


def ids_of(game, *series):
    prefix, counts = BOOKS[game]
    return [f"{prefix}-{letter}{number + 1}" for letter in series for number in range(counts.get(letter, 0))]


def text_in(paths):
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def source_of(game):
    return text_in((ROOT / "assistant" / "games" / game / "rules").rglob("*.py"))


@cache
def named_tests(game):
    """Returns the source of each of the game's tests, with the rule ids that its name cites."""
    prefix, _ = BOOKS[game]
    files = ROOT.glob(f"tests/games/{game}/test_*.py")
    tests = re.findall(r"((?:^@.*\n(?:[ )].*\n)*)*^def (test_\w+).*\n(?:(?: .*)?\n)*)", text_in(files), re.M)
    cited = re.compile(rf"{prefix}_([RCE]?\d+)")
    return [(text, {f"{prefix}-{number}" for number in cited.findall(name.upper())}) for text, name in tests]


@each_game
def test_every_rule_has_its_text_and_no_ruling_reads_as_published(game):
    texts = GAMES.pages(game).rule_texts()
    assert texts.keys() == set(ids_of(game, "", "R", "C"))
    assert [rule for rule in ids_of(game, "R") if "published" in texts[rule].sources] == []
    assert set(re.findall(rf"{BOOKS[game][0]}-[RC]?\d+", source_of(game))) <= texts.keys()


@each_game
def test_every_rule_ruling_clarification_and_example_is_named_by_a_test(game):
    assert set().union(*(ids for _, ids in named_tests(game))) == set(ids_of(game, "", "R", "C", "E"))


@each_game
def test_every_option_is_tried_in_a_test_of_its_ruling(game):
    for setting in GAMES.pages(game).settings.catalogue():
        tests = "".join(text for text, ids in named_tests(game) if setting.rule in ids)
        options = [str(choice) for choice in setting.choices if choice != setting.default]
        assert [word for word in (setting.key, *options) if word not in tests] == []


def test_every_card_of_king_of_tokyo_is_named_by_a_test_and_by_no_rule():
    tests, source = "".join(text for text, _ in named_tests("king_of_tokyo")), source_of("king_of_tokyo")
    assert [card for card in CARDS if f'"{card}"' not in tests or f'"{card}"' in source] == []
