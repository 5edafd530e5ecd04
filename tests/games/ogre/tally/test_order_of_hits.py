"""Checks, against every order of the attacks, when a number of hits is enough to settle them."""

import random
from itertools import permutations

import pytest

from assistant.engine.dice import Dice
from assistant.engine.objections import Refusal
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.rules.combat.fire import Fire
from tests.games.ogre.table import GAME, Table, godzilla, mark_5, unit

KINDS = ("gev", "missile-tank", "heavy-tank", "howitzer")
PARTS = mark_5("O1").parts | {"secondary": 2}


def ending(state, command, dice=()):
    try:
        after = take_step(GAME, state, command, Step(Dice(dice)))
    except Refusal as refusal:
        return refusal.code
    monster, ogre = after.monsters["godzilla"], after.units["O1"]
    fired = sorted(each.kind for each in after.units.values() if each.fired)
    return monster.body, monster.ledger, ogre.treads, ogre.parts["secondary"], tuple(fired)


@pytest.mark.parametrize("cap", [None, 12])
def test_hits_are_taken_only_if_every_order_ends_alike(cap):
    chance, answers = random.Random(15), []
    empty = Table().with_house_rules(energy_cap=cap).state
    for _ in range(90):
        order, target = chance.choice(["offer", "fully", "keep", "never"]), "godzilla"
        if cap is None:
            target = chance.choice([target, target, "O1/treads", "O1/secondary"])
        body, energy = chance.choice([chance.randint(2, 14), 60]), chance.randint(0, 12)
        guns = [unit(chance.choice(KINDS), f"U{number}") for number in range(chance.randint(2, 3))]
        ogre = mark_5("O1", side="godzilla", treads=chance.randint(2, 10), parts=PARTS)
        table = Table(empty).given(godzilla(body, energy), ogre, *guns, tracking="tally")
        state = table.give_order(order, body=body).state
        dice = {gun.id: chance.choice([1, 6, 6]) for gun in guns}
        hits = {gun.kind: sum(dice[each.id] == 6 for each in guns if each.kind == gun.kind) for gun in guns}
        endings = {
            ending(state, Fire(firers=firers, target=target, one_by_one=True), [*map(dice.get, firers)])
            for firers in permutations(dice)
        }
        by_hits = ending(state, Fire(firers=tuple(dice), target=target, one_by_one=True, hits=hits))
        answers.append(by_hits == "order_matters")
        if by_hits == "order_matters":
            # Near the cap, or where the run always stops short or kills, it may be refused to be safe.
            body, *_, fired = next(iter(endings))
            assert len(endings) > 1 or cap or not body or len(fired) < len(guns)
        else:
            assert endings == {by_hits}
    assert 10 <= sum(answers) <= 80
