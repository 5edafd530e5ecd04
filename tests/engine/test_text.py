"""Tests text that remembers its lengths."""

import ast
import pickle
import random
import re
from pathlib import Path

import pytest

import assistant
from assistant.engine.formatting import listed
from assistant.engine.text import CM_PER_INCH, Text, in_unit, inches, join_text, mark_lengths, say


def test_a_length_is_rounded_once_in_the_unit_that_is_read():
    rng = random.Random(1)
    typed = [tenths / 10 / CM_PER_INCH for tenths in range(1000)]
    for length in (*typed, *(rng.uniform(0, 240) for _ in range(1000))):
        text = say("It moves {}.", inches(length))
        assert in_unit(text, "in") == f"It moves {round(length, 1):g}″."
        assert in_unit(text, "cm") == f"It moves {round(length * CM_PER_INCH, 1):g}\N{NO-BREAK SPACE}cm."


def test_a_round_length_is_plain_text():
    assert inches(4) + inches(7.5) + inches(4.25, places=2) == "4″7.5″4.25″"


def in_cm(text):
    return in_unit(text, "cm").replace("\N{NO-BREAK SPACE}", " ")


def test_only_a_marked_length_is_converted():
    assert in_cm(say("{} moves {}.", "6″ gun", inches(6 / CM_PER_INCH))) == "6″ gun moves 6 cm."


def test_lengths_survive_joining_listing_and_the_trip_to_a_worker():
    text = "From " + join_text(" to ", [inches(1), inches(2)]) + ", or " + listed(["none", inches(10)])
    assert in_cm(pickle.loads(pickle.dumps(text))) == "From 2.5 cm to 5.1 cm, or none and 25.4 cm"


@pytest.mark.parametrize(
    ("text", "metric"),
    [
        ("7.5″ of 10″", "19.1 cm of 25.4 cm"),
        ("in the 3–4″ band", "in the 7.6–10.2 cm band"),
        ("a table of 48 × 36″", "a table of 121.9 × 91.4 cm"),
        ("4/4″ D3, odds 2-1", "4/10.2 cm D3, odds 2-1"),
        ("a lone ″", "a lone ″"),
    ],
)
def test_the_lengths_of_a_stored_text_are_found(text, metric):
    assert (in_cm(mark_lengths(text)), in_unit(mark_lengths(text), "in")) == (metric, text)


def test_lengths_that_do_not_fit_their_text_are_passed_over():
    spans = [(8, 0, 1)] * 1000 + [(-3, 2, 1), (6, 8, 2), (6, 8, 3), (8, 99, 4)]
    assert in_cm(Text("Moves 2″.", spans)) == "Moves 5.1 cm."


def test_no_f_string_writes_a_length():
    """An f-string gives a plain string, which would stay in inches on a device that shows centimetres."""
    found = [
        f"{path.name}:{node.lineno}"
        for path in Path(assistant.__file__).parent.rglob("*.py")
        if path.name != "text.py" and {"cli", "cli.py"}.isdisjoint(path.parts[-2:])
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.JoinedStr) and re.search(r"inches\(|}″|\.message\b", ast.unparse(node))
    ]
    assert found == []
