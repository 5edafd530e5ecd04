"""No rule lacks a test, and the manual lacks no command, field or code."""

import re
from pathlib import Path

from assistant.games.megazilla.commands import Setup
from assistant.games.megazilla.game import COMMANDS
from assistant.games.megazilla.house_rules import HouseRules
from assistant.games.megazilla.pieces import CARDS, KINDS
from assistant.games.megazilla.rule_text import rule_texts
from tests.games.megazilla.table import Table
from tests.games.ogre.test_manual import codes_given_to, keys_of, names_in, section


def test_every_rule_ruling_and_example_is_named_by_a_test():
    sources = " ".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    named = re.findall(r"mz_([re]?\d+)", " ".join(re.findall(r"def (test_\w+)", sources)))
    examples = {f"MZ-E{number}" for number in range(1, 11)}
    assert len(rule_texts()) == 36 + 26
    assert {f"MZ-{number.upper()}" for number in named} == rule_texts().keys() | examples


def test_the_manual_lists_every_command_with_just_its_fields():
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", section("megazilla-api.md", "Commands"), re.M)
    assert {name: set(fields.replace(",", "").split()) for name, fields in rows} == {
        name: {f"`{key}`{'' if field.is_required() else '?'}" for key, field in command.model_fields.items()}
        - {"`type`?"}
        for name, command in COMMANDS.items()
    }


def test_the_manual_names_every_setting_piece_and_code():
    assert set(HouseRules.model_fields) <= names_in(section("megazilla.md", "House rules"))
    assert {*Setup.model_fields, *KINDS, *CARDS} <= names_in(
        section("megazilla-api.md", "Megazilla in the API")
    )
    assert codes_given_to("Objection", "games/megazilla") == names_in(
        section("megazilla-api.md", "Objections")
    )
    assert codes_given_to("Refusal", "games/megazilla") <= names_in(section("megazilla-api.md", "Refusals"))


def test_the_manual_names_every_field_of_the_state():
    table = Table().given("scientist H5", "tank H5", hand=["dodge"], phase="destroy").until("move")
    views = [table.view("monster"), table.view("jdf")]
    views += [table.do("reveal").view("monster"), table.do("concede", side="jdf").view()]
    own = {*HouseRules.model_fields, *KINDS, *CARDS, *table.state.board, "type"}
    assert keys_of(views) - own - names_in(section("megazilla-api.md", "The state")) == set()
