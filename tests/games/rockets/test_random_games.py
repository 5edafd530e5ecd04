"""Tests seeded games of random commands, which keep the invariants."""

import random

import pytest

from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.games import GAMES
from assistant.games.rockets.rules.house_rules import HouseRules
from assistant.games.rockets.rules.stats import ENEMY, TERRAIN_STATS
from tests.games.rockets.invariants import check_always, check_legal_play
from tests.games.rockets.random_player import offered, some
from tests.games.rockets.table import GAME, Table, scenario_of

COMMANDS = GAMES["rockets"].commands

SMALL = "CCFFCCWCC CMCCCCWCC CCCBCWCSC FCCCCWCCC FCCCPCWCD CCRCCCWCD CCCCCWCCC CSCCCWCCC CCCDCWCCC"


class RandomPlayer:
    def __init__(self, seed, deployment="auto"):
        self.dice = dice = random.Random(seed)
        rules = {setting.key: dice.choice(setting.choices) for setting in HouseRules.catalogue()}
        self.table = Table(scenario_of(SMALL.split()), deployment=deployment, rules=rules if seed else {})
        self.done = set()

    def do(self, kind, **fields):
        self.table.do(kind, roller=lambda: self.dice.randint(1, 6), **fields)
        self.done.add(kind)

    def anything(self):
        state, dice = self.table.state, self.dice
        side = dice.choice([state.side] * 4 + [ENEMY[state.side]])
        own = [unit.id for unit in state.units.values() if unit.side == side]
        units, block = some(dice, own), dice.choice(list(state.board)) if state.has_map else None
        ground, foe = (
            dice.choice([None, *TERRAIN_STATS]),
            dice.choice([u for u in state.units if u not in own]),
        )
        riders = [unit.id for unit in state.units.values() if unit.rides] or units
        setting = dice.choice(HouseRules.catalogue())
        aimed = {
            "attackers": units,
            "target": foe,
            "terrain": ground,
            "leaders": {units[0]: dice.randint(0, 2)},
        }
        changes = {
            "status": dice.choice(["active", "destroyed"]),
            "at": block,
            "terrain": ground,
            "has_moved": False,
        }
        commands = {
            "next_phase": {},
            "deploy": {},
            "place": {"units": units, "at": dice.choice([block, None])},
            "move": {
                "units": units,
                "to": block,
                "path": [ground] if ground else [],
                "pauses": dice.random() < 0.2,
            },
            "march": {"units": units, "toward": block or "A1"},
            "board": {"units": units, "carrier": dice.choice(own)},
            "set_down": {"units": [dice.choice(riders)], "at": dice.choice([block, None])},
            "attack": aimed,
            "declare": aimed,
            "concede": {"side": side},
            "correct": {"units": units, **dict(some(dice, changes.items(), 2))},
            "correct_turn": {"side": side, "phase": dice.choice(["setup", "move", "attack"])},
            "set_rules": {"changes": {setting.key: dice.choice(setting.choices)}},
        }
        return dice.choice(list(commands.items()))


def alive(state):
    return {unit.id for unit in state.units.values() if unit.is_active}


@pytest.mark.parametrize("seed", range(6))
def test_a_legal_game_ends_in_a_victory_and_units_go_only_by_attack(seed):
    player = RandomPlayer(seed)
    table = player.table
    for _ in range(2000):
        before, (kind, fields) = table.state, offered(table.state, player.dice)
        stopped = None
        try:
            player.do(kind, **fields)
        except Refusal as refusal:
            stopped = refusal
        if isinstance(stopped, ObjectionsRaised):
            # A carrier that sets passengers down in passing may owe the rest of its move.
            player.do(kind, anyway=["left_crowded"], **fields)
        elif stopped:
            assert (kind, stopped.code) == ("march", "no_change")
        check_legal_play(table.state)
        may_die = before.with_passengers([before.units[fields["target"]]]) if kind == "attack" else ()
        assert alive(before) - {unit.id for unit in may_die} <= alive(table.state) <= alive(before)
        if table.winner:
            return
    pytest.fail("The game did not end.")


def test_any_command_overruled_leaves_a_whole_game():
    done, refused = set(), set()
    for seed, deployment in enumerate(["auto", "by_hand", "none"] * 2):
        player = RandomPlayer(seed, deployment)
        for _ in range(150):
            kind, fields = player.anything()
            before = player.table.state
            try:
                command = GAME.read_command({"type": kind, **fields})
                player.do(kind, anyway=[each.code for each in GAME.objections(before, command)], **fields)
            except Refusal as refusal:
                refused.add(refusal.code)
            check_always(player.table.state)
            assert kind in ("attack", "correct") or alive(player.table.state) == alive(before)
        done |= player.done
    assert done == COMMANDS.keys()
    assert refused.isdisjoint({"damaged_state", "objection"})
