"""Tests how chances are written for players."""

import math
import re
from fractions import Fraction
from pathlib import Path

import pytest

import assistant
from assistant.engine.advice import chance_as_float
from assistant.engine.formatting import percent, percent_range

FAINT = Fraction(1, 6**500)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (FAINT, "<1%"),
        (0.004, "<1%"),
        (Fraction(1, 100), "1%"),
        (Fraction(5, 6), "83%"),
        (0.99, "99%"),
        (0.996, ">99%"),
        (math.nextafter(1, 0), ">99%"),
        (1 - FAINT, ">99%"),
        (1.0, "100%"),
        (Fraction(1), "100%"),
    ],
)
def test_only_what_is_certain_or_impossible_is_written_so(chance, text):
    assert percent(chance) == text
    assert percent(chance_as_float(Fraction(chance))) == text


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (0.4, 0.6, "40–60%"),
        (0.492, 0.508, "49.2–50.8%"),
        (0, 0.16, "0–16%"),
        (0.84, 1, "84–100%"),
        (0.003, 0.09, "0.3–9.0%"),
        (0.91, 0.997, "91.0–99.7%"),
        (0.998, 0.9998, "99.8% to >99.9%"),
        (0.0002, 0.002, "<0.1% to 0.2%"),
    ],
)
def test_an_interval_reaches_an_end_only_if_it_does(low, high, text):
    assert percent_range(low, high) == text


def test_no_other_module_formats_a_percentage():
    modules = Path(assistant.__file__).parent.rglob("*.py")
    formatting = [
        path.name for path in modules if re.search(r":[^{}\s]*%}", path.read_text(encoding="utf-8"))
    ]
    assert set(formatting) <= {"formatting.py"}
