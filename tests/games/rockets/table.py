"""Sets up a game of Rockets & Rayguns for rule tests. Every state is packed and unpacked."""

import tomllib
from contextlib import contextmanager
from dataclasses import replace
from functools import cache

import pytest

from assistant.engine.dice import Dice
from assistant.engine.map_scenario import map_text
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.shipped_folders import shipped_folder
from assistant.engine.steps import Step, take_step
from assistant.games.rockets.game import RocketsGame
from assistant.games.rockets.rules import targets
from assistant.games.rockets.rules.combat import Attack
from assistant.games.rockets.rules.rule_text import rule_texts
from assistant.games.rockets.rules.turn import victory_in

GAME = RocketsGame()

# Row 1 is open, row 3 has one hex of each terrain, row 5 is a river, and F9 is the palace.
OPEN = "C" * 12
FIELD = [OPEN, OPEN, "CDCFCBCRCSCM", OPEN, "WWWWWWWWWWWC", *[OPEN] * 3, "CCCCCPCCCCCC", *[OPEN] * 3]
HEX_OF = {
    "clear": "A3",
    "desert": "B3",
    "forest": "D3",
    "structure": "F3",
    "ravine": "H3",
    "swamp": "J3",
    "mountain": "L3",
}


@cache
def shipped():
    text = (shipped_folder("scenarios") / "rockets-and-rayguns.toml").read_text(encoding="utf-8")
    return GAME.read_scenario(tomllib.loads(text))


def scenario_of(rows):
    return GAME.read_scenario({"game": "rockets", "title": "Test", "map": map_text(rows)})


class Table:
    def __init__(self, scenario=None, **setup):
        step = Step()
        self.state = GAME.start(scenario or shipped(), setup, step)
        self.lines = step.events

    def __getitem__(self, unit):
        return self.state.units[unit]

    @property
    def log(self):
        return " ".join(line.text for line in self.lines)

    @property
    def winner(self):
        victory = victory_in(self.state)
        return victory and victory.side

    def do(self, kind, dice=(), anyway=(), roller=None, **fields):
        step = Step(Dice(dice, roller))
        after = take_step(GAME, self.state, GAME.read_command({"type": kind, **fields}), step, anyway)
        self.state, self.lines = GAME.unpack(GAME.pack(after)), step.events
        assert self.state == after
        assert {line.rule for line in step.events} <= {None, *rule_texts()}
        assert {event.subject for event in step.events} <= {None, "rebels", "imperials", *after.units}
        return self

    def move(self, units, to=None, **fields):
        return self.do("move", units=units.split(), to=to, **fields)

    def board(self, units, carrier, **fields):
        return self.do("board", units=units.split(), carrier=carrier, **fields)

    def set_down(self, units, at=None, **fields):
        return self.do("set_down", units=units.split(), at=at, **fields)

    def attack(self, attackers, target, *dice, **fields):
        return self.do("attack", dice, attackers=attackers.split(), target=target, **fields)

    def next_phase(self, times=1):
        for _ in range(times):
            self.do("next_phase")
        return self

    def volley(self, attackers, target, **facts):
        return targets.volley_of(self.state, Attack(attackers=attackers.split(), target=target, **facts))

    def damage(self, unit):
        return targets.damage_of(self.state, self[unit])

    def save(self, unit):
        return targets.save_of(self.state, self[unit])


def field(side="rebels", phase="move", rules=None, **stacks):
    """Returns a game on the test map with units placed as in A1="RT1 RT2". The rest have no position."""
    table = Table(scenario_of(FIELD), deployment="by_hand", rules=rules or {})
    placed = [replace(table[unit], at=block) for block, units in stacks.items() for unit in units.split()]
    table.state = replace(table.state.with_units(placed), side=side, phase=phase)
    return table


def roster(side="rebels", phase="move", **rules):
    """Returns a game with no positions."""
    table = Table(deployment="none", rules=rules)
    table.state = replace(table.state, side=side, phase=phase)
    return table


@contextmanager
def objects(code, rule):
    with pytest.raises(ObjectionsRaised) as raised:
        yield
    assert {(each.code, each.rule) for each in raised.value.objections} == {(code, rule)}


@contextmanager
def refuses(code):
    with pytest.raises(Refusal) as raised:
        yield
    assert raised.value.code == code
