"""Sets up King of Tokyo for rule tests. The monsters are X, Y, Z, U, V and W, and X is about to roll."""

import pytest

from assistant.engine.dice import Dice, SeededDice
from assistant.engine.game import Scenario
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.steps import Step, take_step
from assistant.games.king_of_tokyo.game import KingOfTokyoGame
from assistant.games.king_of_tokyo.rules.faces import FACES
from assistant.games.king_of_tokyo.rules.state import HeldCard

GAME = KingOfTokyoGame()
SCENARIO = Scenario(game=GAME.id, title="Test")
NAMES = "XYZUVW"
BLANK = "112233"


class Table:
    def __init__(self, players=3, deals=False, first=0, seed=b"seed", **rules):
        self.seed, self.roller = seed, SeededDice(seed, 0)
        setup = {"monsters": list(NAMES[:players]), "deals": deals, "rules": rules}
        self.state = GAME.start(SCENARIO, setup, Step(seed=seed))
        if first is not None:
            self.do("begin", monster=first)

    def __getattr__(self, name):
        """`table.y` is the monster Y."""
        return self.state.monsters[NAMES.index(name.upper())]

    def given(self, name, *cards, **figures):
        monster = getattr(self, name)
        monster.cards += [HeldCard(card) for card in cards]
        for figure, value in figures.items():
            setattr(monster, figure, value)
        if monster is self.state.active:
            self.state.turn.dice, self.state.turn.rolls_left = monster.dice(), monster.rolls
        return self

    def do(self, kind, throws="", anyway=(), roll=False, **fields):
        step = Step(
            Dice([FACES.index(face) + 1 for face in throws], self.roller if roll else None), seed=self.seed
        )
        self.state = take_step(GAME, self.state, GAME.read_command({"type": kind, **fields}), step, anyway)
        self.lines = step.events
        return self

    def roll(self, faces=BLANK, **fields):
        return self.do("resolve", faces=faces, **fields)

    def turn(self, faces=BLANK, **fields):
        return self.roll(faces, shop=False, **fields)

    def turns(self, count):
        for _ in range(count):
            self.turn()
        return self

    def answer(self, *choices, **fields):
        for choice in choices:
            self.do("answer", choice=choice, **fields)
        return self

    def shop(self, energy=20):
        """Skips to the active monster's buy phase, and gives it that much energy."""
        self.state.active.energy, self.state.phase = energy, "buy"
        return self

    def buy(self, *cards, **fields):
        for card in cards:
            self.do("buy", card=card, **fields)
        return self

    def use(self, card, **fields):
        return self.do("use", card=card, **fields)

    def refusal(self, kind, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(kind, **fields)
        return (
            refused.value.objections[0].code
            if isinstance(refused.value, ObjectionsRaised)
            else refused.value.code
        )

    def all(self, figure):
        return [getattr(monster, figure) for monster in self.state.monsters]

    def cards(self, name):
        return [held.name for held in getattr(self, name).cards]

    @property
    def asked(self):
        """The monster that must answer a question and the question's kind, or None."""
        question = self.state.question
        return question and (NAMES[question.who].lower(), question.kind)

    @property
    def active(self):
        return self.state.active.name.lower()


def y_in_tokyo(*cards, players=3, **figures):
    """Returns a game in which Y holds Tokyo City, with those cards and figures."""
    return Table(players).given("y", *cards, place="city", **figures)


def crowd(players=5, **rules):
    return Table(players, **rules).given("y", place="city").given("z", place="bay")
