"""Seeded games of random commands, and what must hold after every step of them."""

import json
from itertools import pairwise
from random import Random

from pydantic import ValidationError

from assistant.engine.dice import Dice, NeedsDice
from assistant.engine.objections import Objected, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.game import COMMANDS
from assistant.games.ogre.rule_text import rule_texts
from tests.games.ogre.random_player import RandomPlayer
from tests.games.ogre.table import GAME, scenario_data, started


def stop_of(state, command, anyway):
    """What a command meets when it is sent with no dice."""
    try:
        take_step(GAME, state, command, Step(), anyway)
    except Refusal as stop:
        return stop
    return None


def check(state, step):
    assert GAME.unpack(GAME.pack(state)) == state
    assert json.loads(json.dumps(GAME.public_view(state), allow_nan=False))["turn"] == state.turn
    assert step.lines
    assert {line.rule for line in step.lines} <= {None, *rule_texts()}
    for monster in state.monsters.values():
        ledger = monster.ledger
        gained = sum(row.absorbed + row.corrected - row.breath - row.healing for row in ledger)
        assert 0 <= monster.energy == ledger[0].start + gained
        assert all(row.end == following.start for row, following in pairwise(ledger))
        assert 0 <= monster.body <= state.species(monster).body
    for unit in state.units.values():
        kind = state.kind(unit)
        assert 0 <= unit.treads <= kind.treads
        assert all(0 <= count <= kind.weapons[part] * unit.squads for part, count in unit.parts.items())
        assert not unit.rides or (unit.is_active and state.units[unit.rides].is_active)
        assert not (kind.is_ogre and unit.is_disabled)
    assert state.overrun is None or all(map(state.is_on_board, state.overrun.firing + state.overrun.targets))
    assert not any(unit.is_hulk and unit.is_active for unit in state.units.values())


# The kinds that no ready-made force has.
ODD_ONES = dict.fromkeys(
    ["marines", "heavy-weapons", "laser-turret", "laser-tower", "ninja", "mark-3", "gev-pc"], 2
)
GAMES = [
    ("tokyo-dumb", {}),
    ("duel-redux", {}),
    ("party-crasher", {}),
    ("monster-fight", {}),
    ("ogre-attack", {}),
    ("tokyo-ogre", {"force": ODD_ONES | {"cruise-missile": 4}, "anyway": True}),
]


def play(seed, has_map, commands):
    """The types of the commands that were applied."""
    chance = Random(seed)
    player = RandomPlayer(chance, has_map)
    scenario, setup = GAMES[seed % len(GAMES)]
    state = started(scenario_data(scenario), deployment="auto" if has_map else "none", **setup)
    applied = set()
    for _ in range(commands):
        try:
            command = GAME.read_command(player.command(state))
        except ValidationError:
            continue
        anyway = []
        stop = stop_of(state, command, anyway)
        if isinstance(stop, Objected) and chance.random() < 0.6:
            assert {objection.rule for objection in stop.objections} <= rule_texts().keys()
            anyway = [objection.code for objection in stop.objections]
            stop = stop_of(state, command, anyway)
            assert not isinstance(stop, Objected)
        if stop is None or isinstance(stop, NeedsDice):
            # Objections and refusals come before dice, so from here on nothing may stop the step.
            step = Step(Dice(roller=lambda: chance.randint(1, 6)))
            after = take_step(GAME, state, command, step, anyway)
            assert take_step(GAME, state, command, Step(Dice(step.dice.used)), anyway) == after
            check(after, step)
            state = after
            applied.add(command.type)
    return applied


def test_random_play_keeps_every_promise_and_reaches_every_command():
    games = [play(seed, has_map, commands=400) for seed in range(12) for has_map in (True, False)]
    assert COMMANDS.keys() == set().union(*games)
