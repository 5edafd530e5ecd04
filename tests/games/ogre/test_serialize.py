"""Tests reading a stored state."""

import json
from dataclasses import replace

import pytest

from assistant.games.ogre.serialize import VERSION
from tests.games.ogre.table import GAME, heavy_tank, refused


def test_a_game_keeps_the_rules_that_it_began_with(table):
    packed = GAME.pack(table.with_house_rules(turn_limit=7).state)
    assert GAME.unpack(packed).rules.house.turn_limit == 7


def test_a_newer_format_is_refused(table):
    with refused("newer_version"):
        GAME.unpack(replace(GAME.pack(table.state), version=VERSION + 1))


@pytest.mark.parametrize("damage", [{"state": b"{"}, {"state": b"[]"}, {"state": b"{}"}, {"parts": {}}])
def test_what_is_no_state_is_refused(table, damage):
    with refused("damaged_state"):
        GAME.unpack(replace(GAME.pack(table.state), **damage))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("side",), "aliens"),
        (("units", "H1", "id"), "H2"),
        (("units", "H1", "kind"), "mark-99"),
        (("units", "H1", "at"), [49, 0]),
        (("monsters", "godzilla", "body"), 61),
        (("monsters", "godzilla", "energy"), 59),
        (("monsters", "godzilla", "craters"), [0]),
        (("structure_points",), {}),
        (("ruins",), {"block-Z9": "rubble"}),
        (("halted",), {"H9": [1, 1]}),
        (("overrun",), {"movers": ["H1"], "holders": []}),
        (("flight",), {"launcher": "CM9"}),
    ],
)
def test_a_state_that_contradicts_itself_is_refused(table, place, value):
    packed = GAME.pack(table.given(heavy_tank("H1")).state)
    data = part = json.loads(packed.state)
    for key in place[:-1]:
        part = part[key]
    part[place[-1]] = value
    with refused("damaged_state"):
        GAME.unpack(replace(packed, state=json.dumps(data).encode()))
