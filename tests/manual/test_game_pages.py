"""The API page of each of the four smaller games has its every command, field, key and code."""

import re
from importlib import import_module

import pytest

from assistant.games.battle_kaiju.cards import Card
from assistant.games.megazilla.house_rules import HouseRules
from assistant.games.megazilla.pieces import CARDS, KINDS
from tests.games.megazilla.table import Table
from tests.manual.pages import codes_given_to, keys_of, names_in, section, text_of
from tests.manual.reader import SCENARIOS

SET_UP_IN = {
    "megazilla": "commands",
    "rockets": "game",
    "king-of-tokyo": "commands",
    "battle-kaiju": "drafting",
}
each_game = pytest.mark.parametrize("name", SCENARIOS)


def module_of(name, module="game"):
    return import_module(f"assistant.games.{name.replace('-', '_')}.{module}")


@each_game
def test_every_command_is_listed_with_just_its_fields(name):
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", section(f"{name}-api.md", "Commands"), re.M)
    assert {kind: set(fields.replace(",", "").split()) for kind, fields in rows} == {
        kind: {f"`{key}`{'' if field.is_required() else '?'}" for key, field in command.model_fields.items()}
        - {"`type`?"}
        for kind, command in module_of(name).COMMANDS.items()
    }


@each_game
def test_every_key_of_the_set_up_and_the_state_and_every_code_is_named(name, tables):
    game, folder = tables.create(SCENARIOS[name]), f"games/{name.replace('-', '_')}"
    view = game.game.public_view(game.state)
    lists = [value for value in view.values() if isinstance(value, list)]
    inner = {key for items in lists for item in items if isinstance(item, dict) for key in item}
    codes = codes_given_to("Objection", folder) | codes_given_to("Refusal", folder)
    words = {*view, *inner, *module_of(name, SET_UP_IN[name]).Setup.model_fields, *codes}
    assert words - names_in(text_of(f"{name}-api.md")) <= {"bad_goal"}  # Only the advice raises it.


def test_megazilla_names_its_pieces_and_what_each_seat_sees():
    table = Table().given("scientist H5", "tank H5", hand=["dodge"], phase="destroy").until("move")
    views = [table.view("monster"), table.view("jdf")]
    views += [table.do("reveal").view("monster"), table.do("concede", side="jdf").view()]
    words = {*keys_of(views), *KINDS, *CARDS} - {*HouseRules.model_fields, *table.state.board, "type"}
    assert words - names_in(text_of("megazilla-api.md")) == set()


def test_battle_kaiju_names_every_key_of_a_card():
    assert set(Card.model_fields) <= names_in(section("battle-kaiju.md", "Your kaiju"))
