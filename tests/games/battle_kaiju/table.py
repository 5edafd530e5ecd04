"""Sets up a game of Battle Kaiju for rule tests. Red has kaiju 1, 3 and 5, and Blue has 2, 4 and 6."""

import pytest

from assistant.engine.dice import Dice
from assistant.engine.game import Scenario
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games.battle_kaiju.game import BattleKaijuGame

GAME = BattleKaijuGame()
SCENARIO = Scenario(game=GAME.id, title="Battle Kaiju")
GUNNER, FLIER, DIGGER = RED = ("kaiju-1", "kaiju-3", "kaiju-5")
FOE, FOE_2, FOE_3 = BLUE = ("kaiju-2", "kaiju-4", "kaiju-6")
HIT, MISS, TIE = (6, 6, 1, 1), (1, 1, 6, 6), (3, 3, 3, 3)


class Table:
    def __init__(self, setup=None, **rules):
        self.step = Step()
        self.state = GAME.start(SCENARIO, {**(setup or {}), "rules": rules}, self.step)

    def do(self, command_type, *dice, anyway=(), **fields):
        self.step = Step(Dice(dice))
        command = GAME.read_command({"type": command_type, **fields})
        self.state = take_step(GAME, self.state, command, self.step, anyway)
        return self

    def attack(self, dice, kaiju=GUNNER, target=FOE, **fields):
        return self.do("attack", *dice, kaiju=kaiju, target=target, **fields)

    def holding(self, thing, kaiju=GUNNER):
        return self.do("correct", kaiju=kaiju, holding=thing)

    def card(self, figure, **changes):
        return self.do("set_card", figure=figure, card=dict(self[figure].card) | changes)

    def next_round(self):
        now = self.state.round
        while self.state.round == now:
            self.do("next_phase")
        return self

    def objections(self, command_type, kaiju=GUNNER, **fields):
        command = GAME.read_command({"type": command_type, "kaiju": kaiju, **fields})
        return [objection.code for objection in GAME.objections(self.state, command)]

    def refusal(self, command_type, *dice, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(command_type, *dice, **fields)
        return (
            refused.value.objections[0].code
            if isinstance(refused.value, ObjectionsRaised)
            else refused.value.code
        )

    def __getitem__(self, figure):
        return self.state.figures[figure]

    @property
    def told(self):
        return " ".join(line.text for line in self.step.events)

    @property
    def waiting(self):
        return tuple(kaiju.id for kaiju in self.state.waiting(self.state.team))
