"""Tests that right-to-left names are isolated in a sentence."""

from unittest.mock import Mock

import pytest

from assistant.cli.terminal import printable
from assistant.engine.right_to_left import RightToLeftNames
from assistant.engine.text import CM_PER_INCH, inches


def bracketed(text):
    return text.replace("\N{FIRST STRONG ISOLATE}", "[").replace("\N{POP DIRECTIONAL ISOLATE}", "]")


@pytest.mark.parametrize("name", ["מלך", "الملك ٣", "מלך 2", "7 מלכים!", "מלך Kong (הגדול)", "Mecha ملك-9"])
def test_a_known_name_is_isolated_whole(name):
    shown = RightToLeftNames([name, "דג"]).shown(f"{name} −2 health, דג, {name} → 3.")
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
    assert bracketed(RightToLeftNames().shown(expected.replace("[", "").replace("]", ""))) == expected


def test_a_name_cannot_break_out_of_its_isolate():
    name = "מלך\N{POP DIRECTIONAL ISOLATE}\N{RIGHT-TO-LEFT OVERRIDE} 2"
    assert bracketed(RightToLeftNames([name]).shown(f"{name} −2 health")) == "[מלך 2] −2 health"


@pytest.mark.parametrize(("is_terminal", "name"), [(True, "[מלך]"), (False, "מלך")])
def test_the_command_line_is_in_inches_and_isolates_names_only_on_a_terminal(monkeypatch, is_terminal, name):
    monkeypatch.setattr("sys.stdout", Mock(isatty=lambda: is_terminal))
    assert bracketed(printable("מלך moves " + inches(6 / CM_PER_INCH) + ".")) == f"{name} moves 2.4″."
