"""Sets up a game of Ogre for rule tests. Every state is packed and unpacked, as a stored one is."""

import re
import tomllib
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial

import pytest

from assistant.engine.dice import Dice, NeedsDice
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.engine.shipped_folders import shipped_folder
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.game import OgreGame
from assistant.games.ogre.rules.movement.move_status import MoveStatus
from assistant.games.ogre.rules.rulebook.stats import Rulebook, standard_rulebook
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.state import LedgerRow, Monster
from assistant.games.ogre.rules.victory.progress import points_of
from assistant.games.ogre.rules.victory.verdict import verdict_of

GAME = OgreGame()

# These are points on the test board: Tokyo's town and reactor (22 to 26 by 6.8 to 9.2) on open ground.
IN_TOWN, IN_WOODS, IN_SWAMP = (11, 3), (4, 44), (44, 44)
_TERRAIN = [
    {"kind": "town", "points": [[0, 0], [48, 0], [48, 6], [0, 6]]},
    {"kind": "woods", "points": [[0, 40], [8, 40], [8, 48], [0, 48]]},
    {"kind": "swamp", "points": [[40, 40], [48, 40], [48, 48], [40, 48]]},
]


def scenario_data(name="tokyo"):
    return tomllib.loads((shipped_folder("scenarios") / f"{name}.toml").read_text(encoding="utf-8"))


_SHIPPED = sorted(path.stem for path in shipped_folder("scenarios").glob("*.toml"))
# These are the scenarios that have a battle in them.
SCENARIOS = [name for name in _SHIPPED if scenario_data(name)["game"] == "ogre" and name != "record-sheets"]


def start_state(data, **setup):
    return GAME.start(GAME.read_scenario(data), setup, Step())


def plain_board(**board):
    data = scenario_data()
    data["board"] |= {"terrain": _TERRAIN, **board}
    return data


@cache
def _empty_game():
    return start_state(plain_board(), force={}, deployment="none")


def godzilla(body=60, energy=60, **fields):
    fields = {"has_entered": True, **fields}
    return Monster("godzilla", "godzilla", "godzilla", body, energy, (LedgerRow(1, energy),), **fields)


def unit(kind, label, side="defenders", **fields):
    """Makes a unit whose id is its label."""
    fresh = new_unit(standard_rulebook(), {}, kind, side, fields.get("squads", 1))
    return replace(fresh, id=label, label=label, **fields)


heavy_tank = partial(unit, "heavy-tank")
missile_tank = partial(unit, "missile-tank")
light_tank = partial(unit, "light-tank")
superheavy = partial(unit, "superheavy")
howitzer = partial(unit, "howitzer")
gev = partial(unit, "gev")
truck = partial(unit, "truck")
crawler = partial(unit, "missile-crawler")
cruise_missile = partial(unit, "cruise-missile")
infantry = partial(unit, "infantry")
mark_3 = partial(unit, "mark-3")
mark_5 = partial(unit, "mark-5")
SUBMERGED = MoveStatus(is_submerged=True)


@contextmanager
def objected(*codes):
    """Expects the block to raise exactly these objections."""
    with pytest.raises(ObjectionsRaised) as stop:
        yield
    assert {objection.code for objection in stop.value.objections} == set(codes)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as stop:
        yield
    assert stop.value.code == code


def rolls_asked(action, *args, **fields):
    """Runs an action that must stop for dice, and returns the rolls that it asks for."""
    with pytest.raises(NeedsDice) as stop:
        action(*args, **fields)
    return stop.value.rolls


class Table:
    """A test's game. It has only Godzilla, unplaced, until `given` adds more. `roll` is a die or a list."""

    def __init__(self, state=None):
        self.state = state or _empty_game()
        self.lines = []

    def given(self, *models, during="defenders fire", **fields):
        for model in models:
            self.state = self.state.with_model(model)
        own = [unit for unit in self.state.units.values() if unit.side == "defenders"]
        self.state = replace(
            self.state, fielded={"godzilla": 0, "defenders": points_of(self.state.rules, own)}, **fields
        )
        return self.during(during)

    def during(self, moment):
        side, phase = moment.split()
        self.state = replace(self.state, side=side, phase=phase)
        return self

    def with_house_rules(self, **settings):
        data = standard_rulebook().model_dump(by_alias=True)
        data["house"] |= settings
        self.state = replace(self.state, rules=Rulebook.model_validate(data))
        return self

    def do(self, kind, /, roll=(), anyway=(), **fields):
        step = Step(Dice([roll] if isinstance(roll, int) else roll))
        after = take_step(GAME, self.state, GAME.read_command({"type": kind, **fields}), step, anyway)
        self.state, self.lines = GAME.unpack(GAME.pack(after)), step.events
        return self

    def fire(self, *firers, at, **fields):
        return self.do("fire", firers=firers, target=at, **fields)

    def breathe(self, strength, at, **fields):
        return self.do("breathe", monster="godzilla", target=at, strength=strength, **fields)

    def stomp(self, *targets, **fields):
        return self.do("stomp", monster="godzilla", targets=targets, **fields)

    def heal(self, points=None):
        return self.do("heal", monster="godzilla", points=points)

    def give_order(self, order, **fields):
        return self.do("standing_order", monster="godzilla", order=order, **fields)

    def move(self, model, to, **fields):
        return self.do("move", to={model: to}, **fields)

    def leave(self, *models, **fields):
        return self.do("leave", models=models, **fields)

    def charge(self, *movers, into, **fields):
        holders = [into] if isinstance(into, str) else into
        return self.do("overrun", movers=movers, holders=holders, **fields)

    def fight(self, *firers, at, **fields):
        return self.do("overrun_fire", firers=firers, target=at, **fields)

    def ram(self, rammer, into, **fields):
        return self.do("ram", rammer=rammer, target=into, **fields)

    def launch(self, launcher, **fields):
        return self.do("launch", launcher=launcher, **fields)

    def intercept(self, by="godzilla", **fields):
        return self.do("intercept", by=by, **fields)

    def blast(self, **fields):
        """Explodes a missile that comes from off the board and is not shot at."""
        self.state = self.state.with_model(cruise_missile("CM"))
        return self.launch("CM").do("let_through").do("blast", **fields)

    def next_phase(self, **fields):
        return self.do("next_phase", **fields)

    def play_until(self, moment):
        """Ends phases until `moment`, such as "godzilla move", next comes."""
        for _ in range(20):
            if self.next_phase().moment == moment:
                return self
        raise AssertionError(f"{moment} never came")

    def __getitem__(self, model):
        return self.state.model(model)

    @property
    def godzilla(self):
        return self["godzilla"]

    @property
    def sheet(self):
        """Godzilla's body and energy."""
        return self.godzilla.body, self.godzilla.energy

    @property
    def moment(self):
        return f"{self.state.side} {self.state.phase}"

    @property
    def reactor(self):
        return self.state.structure_points["reactor"]

    @property
    def verdict(self):
        return verdict_of(self.state)

    @property
    def view(self):
        return GAME.public_view(self.state)

    @property
    def odds(self):
        """The odds column of each attack in the last step."""
        return [
            odds
            for text in self.said("action")
            for odds in re.findall(r"\(((?:under )?\d-\d), (?:rolled|no roll)", text)
        ]

    def said(self, kind):
        return [line.text for line in self.lines if line.kind == kind]

    def fate(self, label):
        """Returns a unit's condition: "fine", "disabled", "hulk" or "gone"."""
        model = self[label]
        if model.is_active:
            return "disabled" if model.is_disabled else "fine"
        return "hulk" if model.is_hulk else "gone"

    def squads(self, label):
        return self[label].squads if self[label].is_active else 0
