"""The pages on the rules, the API and scenarios say all that the code does."""

import json
import re
import runpy
import tomllib
from typing import get_args

import pytest

from assistant.games.ogre import board, scenario, state
from assistant.games.ogre.commands import Stated
from assistant.games.ogre.game import COMMANDS
from assistant.games.ogre.opening import Setup
from assistant.games.ogre.rulebook import Terrain, standard_rulebook
from assistant.table.submission import Note, Redo, Rewind, Submission, Undo
from assistant.web.api import NewGame
from tests.conftest import KEY
from tests.games.ogre.table import Table, cruise_missile, heavy_tank, started
from tests.manual.pages import ROOT, codes_given_to, keys_of, names_in, section


def example_in(text):
    return re.search(r"```\w+\n(.*?)```", text, re.S)[1]


def test_the_rules_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts" / "rules-page"))
    for path, contents in script["PAGES"].items():
        assert path.read_text(encoding="utf-8") == script["page"](*contents), "Run scripts/rules-page."


def test_the_api_page_lists_every_command_with_just_its_fields():
    rows = re.findall(r"^\| `(\w+)`( †)? \|(.*?)\|", section("api.md", "Commands"), re.M)
    listed = {name: (bool(mark), set(fields.replace(",", "").split())) for name, mark, fields in rows}
    assert listed == {
        name: (
            issubclass(command, Stated),
            {
                f"`{key}`{'' if field.is_required() else '?'}"
                for key, field in command.model_fields.items()
                if key != "type" and not (issubclass(command, Stated) and key in Stated.model_fields)
            },
        )
        for name, command in (COMMANDS | {"note": Note, "undo": Undo, "redo": Redo, "rewind": Rewind}).items()
    }


@pytest.mark.parametrize(
    ("page", "heading", "names"),
    [
        ("api.md", "A new game", [*NewGame.model_fields, *Setup.model_fields]),
        ("api.md", "A request", [*Submission.model_fields]),
        ("api.md", "The state", [*get_args(state.Phase), *get_args(state.Ending), *get_args(state.Status)]),
        (
            "api.md",
            "Commands",
            [*Stated.model_fields, *get_args(Terrain), *get_args(state.HealOrder), *get_args(state.Recovery)],
        ),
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


def test_the_api_page_names_every_field_of_the_state():
    table = Table().given(heavy_tank("H1"), cruise_missile("CM1")).blast().launch("CM1")
    view = table.charge("H1", into="godzilla", anyway=["wrong_phase", "missile_in_flight"]).view
    assert all(view[part] for part in ("craters", "overrun", "missile"))
    assert keys_of(view) - names_in(section("api.md", "The state")) == set()


def test_the_api_page_lists_just_the_objections_that_there_are():
    assert names_in(section("api.md", "Objections")) == codes_given_to("Objection", "games/ogre")


def test_the_api_page_lists_every_refusal_of_the_rules():
    assert codes_given_to("Refusal", "games/ogre", "engine") - names_in(section("api.md", "Errors")) == {
        "nothing_drawn"  # The table editor's, which the API does not reach.
    }


def test_the_api_pages_request_works_and_its_reply_is_described(app):
    api = app.test_client()
    api.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    url = api.post("/api/games", json={"scenario": "tokyo"}).location
    game = api.post(f"{url}/commands", json=json.loads(example_in(section("api.md", "A request")))).json
    assert game["state"]["monsters"][0]["body"] == 54
    assert {*game, *game["log"][0]} - names_in(section("api.md", "A game")) == set()


def test_the_example_scenario_can_be_played():
    table = Table(started(tomllib.loads(example_in(section("scenarios.md", "Scenarios")))))
    table.move("godzilla", (30, 12)).play_until("guard fire")
    assert (table.sheet, table.verdict.name) == ((60, 30), "The guard wins")
