"""Chances and lengths as players read them."""

import math
import random
import re
from fractions import Fraction
from pathlib import Path
from unittest.mock import Mock

import pytest

import assistant
from assistant.cli.terminal import printable
from assistant.engine.advice import chance_as_float
from assistant.engine.formatting import percent, percent_range
from assistant.engine.text import CM_PER_INCH, in_unit, inches
from assistant.engine.typed_text import TypedText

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


def test_a_length_is_rounded_once_in_the_unit_that_is_read():
    rng = random.Random(1)
    typed = [tenths / 10 / CM_PER_INCH for tenths in range(1000)]
    for length in (*typed, *(rng.uniform(0, 240) for _ in range(1000))):
        text = f"It moves {inches(length)}."
        assert in_unit(text, "in") == f"It moves {round(length, 1):g}″."
        assert in_unit(text, "cm") == f"It moves {round(length * CM_PER_INCH, 1):g}\N{NO-BREAK SPACE}cm."


def test_a_round_length_is_plain_text():
    assert inches(4) + inches(7.5) + inches(4.25, places=2) == "4″7.5″4.25″"


def bracketed(text):
    return text.replace("\N{FIRST STRONG ISOLATE}", "[").replace("\N{POP DIRECTIONAL ISOLATE}", "]")


@pytest.mark.parametrize("name", ["מלך", "الملك ٣", "מלך 2", "7 מלכים!", "מלך Kong (הגדול)", "Mecha ملك-9"])
def test_a_known_name_is_isolated_whole(name):
    shown = TypedText([name, "דג"]).shown(f"{name} −2 health, דג, {name} → 3.")
    assert bracketed(shown) == f"[{name}] −2 health, [דג], [{name}] → 3."


@pytest.mark.parametrize(
    "expected",
    [
        "[מלך הים] −2 health",
        "[מלך] 2 energy, [דג], [ملك] → [דג]",
        "Round 3 · [מלך 2]",
        "[מלך 2]: body 6 → 4.",
        "There is no “[7 Kong מלך!]” here.",
    ],
)
def test_a_name_that_is_not_known_is_isolated_by_its_letters(expected):
    assert bracketed(TypedText().shown(expected.replace("[", "").replace("]", ""))) == expected


def test_a_name_cannot_break_out_of_its_isolate():
    name = "מלך\N{POP DIRECTIONAL ISOLATE}\N{RIGHT-TO-LEFT OVERRIDE} 2"
    assert bracketed(TypedText([name]).shown(f"{name} −2 health")) == "[מלך 2] −2 health"


def test_a_length_in_a_name_is_not_converted():
    shown = TypedText(["6″ gun"]).shown(f"6″ gun moves {inches(6 / CM_PER_INCH)}, 16″ gunned.", "cm")
    assert shown.replace("\N{NO-BREAK SPACE}", " ") == "6″ gun moves 6 cm, 40.6 cm gunned."


@pytest.mark.parametrize(("is_terminal", "name"), [(True, "[מלך]"), (False, "מלך")])
def test_the_command_line_is_in_inches_and_isolates_names_only_on_a_terminal(monkeypatch, is_terminal, name):
    monkeypatch.setattr("sys.stdout", Mock(isatty=lambda: is_terminal))
    assert bracketed(printable(f"מלך moves {inches(6 / CM_PER_INCH)}.")) == f"{name} moves 2.4″."


def test_no_other_module_formats_a_percentage():
    modules = Path(assistant.__file__).parent.rglob("*.py")
    formatting = [
        path.name for path in modules if re.search(r":[^{}\s]*%}", path.read_text(encoding="utf-8"))
    ]
    assert set(formatting) <= {"words.py"}
