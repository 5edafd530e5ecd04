"""Sets up a game of Megazilla for rule tests, with no database."""

import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games.megazilla.game import MegazillaGame
from assistant.games.megazilla.rules.pieces import ALL_CARDS, ALL_COUNTERS
from assistant.games.megazilla.rules.state import Monster, Order, Strike, Unit

ROOT = Path(__file__).parents[3]
GAME = MegazillaGame()
STARTER = GAME.read_scenario(tomllib.loads((ROOT / "scenarios" / "megazilla.toml").read_text("utf-8")))

# These are the monster's usual block, which is city, and the blocks at each distance east of it.
HOME, NEXT_DOOR, TWO_AWAY, THREE_AWAY = "G5", "H5", "I5", "J5"
RING = ("H5", "F5", "F4", "G4", "F6", "G6")


class Table:
    def __init__(self, seed=b"seed", scenario=STARTER, has_map=True, **rules):
        self.seed = seed
        self.step = Step(seed=seed)
        self.state = GAME.start(scenario, {"rules": rules, "has_map": has_map}, self.step)

    def given(
        self, *units, phase="orders", turn=3, at=HOME, hand=(), reserve=(), strikes=(), rubble=(), **monster
    ):
        """Sets the position. A unit is "tank H5", a strike "nuke G5". The rest stay in the pile or deck."""
        numbers, placed = Counter(), []
        for kind, _, block in (unit.partition(" ") for unit in units):
            numbers[kind] += 1
            placed.append(Unit(kind, numbers[kind], block or None, block or None))
        strikes = tuple(Strike(*strike.split()) for strike in strikes)
        pile = ALL_COUNTERS - numbers - Counter(reserve) - Counter(strike.kind for strike in strikes)
        self.state = replace(
            self.state,
            phase=phase,
            turn=turn,
            monster=Monster(**{"at": at, "far_edge": "east", **monster}),
            units={unit.id: unit for unit in placed},
            strikes=strikes,
            reserve=tuple(sorted(reserve)),
            pile=tuple(pile.elements()),
            hand=tuple(hand),
            deck=tuple((ALL_CARDS - Counter(hand)).elements()),
            rubble=tuple(rubble),
        )
        if phase in ("move", "artillery", "missiles"):
            self.state = replace(self.state, order=Order(self.state.speed, ()))
        return self

    def do(self, command_type, /, anyway=(), **fields):
        command = GAME.read_command({"type": command_type, **fields})
        seat = GAME.seat_for(self.state, command)
        step = Step(seed=self.seed, seat=seat)
        after = take_step(GAME, self.state, command, step, anyway, self.state.seen_by(seat))
        self.state, self.step = GAME.unpack(GAME.pack(after)), step
        assert self.state == after
        return self

    def next(self, times=1):
        for _ in range(times):
            self.do("next_phase", anyway=["must_discard"])
        return self

    def until(self, phase, turn=0):
        self.next()
        while not self.state.ending and (self.state.phase != phase or self.state.turn < turn):
            self.next()
        return self

    def walk(self, *path, **cards):
        return self.do("order", path=path, **cards).do("reveal")

    def objects(self, command_type, /, **fields):
        """Sends a command that must raise objections, and returns the code and rule of each."""
        with pytest.raises(ObjectionsRaised) as caught:
            self.do(command_type, **fields)
        return [f"{objection.code} {objection.rule}" for objection in caught.value.objections]

    def refuses(self, command_type, /, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(command_type, **fields)
        return caught.value.code

    def view(self, seat=None):
        return GAME.public_view(self.state.seen_by(seat))

    def log(self, seat=None):
        return " ".join(line.text for line in self.step.events if line.seat in (None, seat))

    @property
    def damage(self):
        return self.state.monster.damage

    @property
    def living(self):
        return {unit.id for unit in self.state.living}

    @property
    def winner(self):
        return self.state.ending and self.state.ending.winner
