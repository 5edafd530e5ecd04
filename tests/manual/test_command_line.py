"""The page on the command line has every command, option and key of JSON."""

import json
import re

import click
import pytest
from click.testing import CliRunner

from assistant.cli import main
from tests.manual.pages import section, text_of

PAGE = "command-line.md"


def commands_under(command):
    yield command
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        yield from commands_under(inner)


def options_missing(command, text):
    options = [option for each in command.params for option in each.opts if "--" in option]
    return [option for option in options if not re.search(rf"{option}[` ]", text)]


def test_every_command_and_option_is_named():
    for command in commands_under(main):
        assert options_missing(command, text_of(PAGE)) == []
    assert [name for name in main.commands if f"`kaiju-table {name}`" not in text_of(PAGE)] == []


@pytest.mark.parametrize("name", main.commands["odds"].commands)
def test_the_section_of_each_kind_of_odds_has_its_options_and_the_keys_of_its_example(name):
    own, shared = section(PAGE, f"`{name}`"), section(PAGE, "Odds").partition("###")[0]
    assert options_missing(main.commands["odds"].commands[name], shared + own) == []
    words = re.search(r"kaiju-table (odds .+)", own)[1].split()
    found = json.loads(CliRunner().invoke(main, [*words, "--json"]).output)
    nested = [value[0] for value in found.values() if isinstance(value, list) and isinstance(value[0], dict)]
    assert [key for keys in (found, *nested) for key in keys if f"`{key}`" not in own] == []
