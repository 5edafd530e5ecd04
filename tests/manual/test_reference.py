"""The pages that list rules, keys and letters say all that the code does."""

import re
import runpy
import tomllib

import pytest

from assistant.engine.number_parser import BadNumber, read_length
from assistant.games.ogre.printing.catalogue import THINGS
from assistant.games.ogre.rules.board import layout
from assistant.games.ogre.rules.rulebook.figures import standard_rulebook
from assistant.games.ogre.rules.setup import scenario
from tests.games.ogre.table import Table, started
from tests.manual.pages import ROOT, names_in, section, text_of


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
        ("scenarios.md", "The board", [*layout.Board.model_fields]),
        ("scenarios.md", "Terrain", [*layout.Piece.model_fields]),
        ("scenarios.md", "Bridges", [*layout.Bridge.model_fields]),
        ("scenarios.md", "Structures", [*layout.Structure.model_fields]),
        ("scenarios.md", "Sides", [*scenario.Side.model_fields, *standard_rulebook().units]),
        ("scenarios.md", "Victory", [*scenario.Victory.model_fields]),
        ("printing.md", "Printing", [*THINGS]),
    ],
)
def test_a_section_names_every_field_and_value(page, heading, names):
    assert set(names) - names_in(section(page, heading)) == set()


def test_the_example_scenario_can_be_played():
    table = Table(started(tomllib.loads(example_in(section("scenarios.md", "Scenarios")))))
    table.move("godzilla", (30, 12)).play_until("guard fire")
    assert (table.sheet, table.verdict.name) == ((60, 30), "The guard wins")


@pytest.mark.parametrize("shipped", ["megazilla", "rockets-and-rayguns"])
def test_every_letter_of_a_hex_map_is_listed(service, shipped):
    letters = ", ".join(f"`{terrain.letter}` {terrain.id}" for terrain in service.scenario(shipped).terrains)
    assert letters in text_of("hex-maps.md")


def test_the_keypad_reads_the_lengths_that_are_listed_and_refuses_the_others():
    table, _, notes = section("keeping-in-step.md", "What you can type").strip().partition("\n\n")
    assert min(read_length(typed) for typed in re.findall("`(.+?)`", table)) == 0.5
    for typed in re.findall("`(.+?)`", notes):
        with pytest.raises(BadNumber):
            read_length(typed)
