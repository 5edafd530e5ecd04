"""The pages on the rules and scenarios say all that the code does."""

import re
import runpy
import tomllib

import pytest

from assistant.games.ogre import board, scenario
from assistant.games.ogre.rulebook import standard_rulebook
from tests.games.ogre.table import Table, started
from tests.manual.pages import ROOT, names_in, section


def example_in(text):
    return re.search(r"```\w+\n(.*?)```", text, re.S)[1]


def test_the_pages_of_rules_and_settings_are_current():
    script = runpy.run_path(str(ROOT / "scripts" / "rules-page"))
    for path, text in script["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "Run scripts/rules-page."


@pytest.mark.parametrize(
    ("page", "heading", "names"),
    [
        ("scenarios.md", "The top level", [*scenario.OgreScenario.model_fields]),
        ("scenarios.md", "The board", [*board.Board.model_fields]),
        ("scenarios.md", "Terrain", [*board.Piece.model_fields]),
        ("scenarios.md", "Structures", [*board.Structure.model_fields]),
        ("scenarios.md", "Sides", [*scenario.Side.model_fields, *standard_rulebook().units]),
        ("scenarios.md", "Victory", [*scenario.Victory.model_fields]),
    ],
)
def test_a_section_names_every_field_and_value(page, heading, names):
    assert set(names) - names_in(section(page, heading)) == set()


def test_the_example_scenario_can_be_played():
    table = Table(started(tomllib.loads(example_in(section("scenarios.md", "Scenarios")))))
    table.move("godzilla", (30, 12)).play_until("guard fire")
    assert (table.sheet, table.verdict.name) == ((60, 30), "The guard wins")
