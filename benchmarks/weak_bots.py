"""Weaker players for the bots to be measured against."""

import math
from random import Random

from assistant.games.ogre.bots import (
    MINDS,
    Bot,
    Order,
    army_moves,
    choose_targets,
    monster_actions,
    target_values,
)
from assistant.games.ogre.bots.group_fire import command_for
from assistant.games.ogre.bots.legal_moves import around, leg_to, marching, spot_of
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import overrun_attacks
from assistant.games.ogre.rules.commands import Heal, OverrunFire
from assistant.games.ogre.rules.monster import healable
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.state import State


def _chance(state: State) -> Random:
    """A bot keeps nothing, so its luck comes from the state."""
    monsters = [(each.at, each.body, each.energy, each.stomped) for each in state.monsters.values()]
    return Random(repr((state.turn, state.phase, monsters, [unit.at for unit in state.units.values()])))


def wander(state: State, side: str) -> Order | None:
    """One of healing, stomping, moving and stopping, each as likely as any other that is open to him."""
    monster, chance = monster_actions.monster_of(state, side), _chance(state)
    if monster is None or state.phase != "move":
        return None
    orders: list[Order | None] = [None]
    if most := healable(state, monster):
        orders.append(Order(side, Heal(monster=side, points=chance.randint(1, most)), ""))
    if stomp := monster_actions.stomps(state, monster, lambda thing: True):
        orders.append(Order(side, stomp, ""))
    goal = around(spot_of(monster), movement.move_left(state, monster), chance.uniform(0, math.tau))
    if leg := leg_to(state, monster, goal, lambda state, path: True):
        orders.append(marching(side, [leg], "", {}))
    return chance.choice(orders)


def breathe_at_random(state: State, side: str) -> Order | None:
    monster, chance = monster_actions.monster_of(state, side), _chance(state)
    if monster is None:
        return None
    species = state.species(monster)
    near = map_facts.models_within(monster.at, species.breath_far_range, state.enemies_of(side))
    target = chance.choice([None, *(target for foe in near for target in state.targets_on(foe.id))])
    command = target and monster_actions.breath_at(
        state, monster, target, chance.randint(1, species.breath_energy)
    )
    return Order(side, command, "") if command else None


def stomp_at_random(state: State, side: str) -> Order:
    chance = _chance(state)
    target = chance.choice(overrun_attacks.targets_in(state))
    return Order(side, OverrunFire(firers=(side,), target=target, one_squad=True), "")


def advance(state: State, side: str) -> Order | None:
    """Every gun makes for its own range from the nearest enemy, and stays there."""
    wishes = []
    for unit in army_moves.movers_of(state, side):
        foe = min(state.enemies_of(side), key=lambda foe: math.dist(spot_of(unit), spot_of(foe)))
        limit = target_values.gun_range(state, unit)
        if 0 < limit < math.dist(spot_of(unit), spot_of(foe)):
            wishes.append((unit, army_moves.Wish(spot_of(foe), limit - army_moves.MARGIN, "closer")))
    legs = list(army_moves.placed(state, side, wishes))
    return marching(side, legs, "", {}) if legs else None


def fire_singly(state: State, side: str) -> Order | None:
    for monster in state.monsters.values():
        if guns := choose_targets.bearing_on(state, choose_targets.ready_guns(state, side), monster.id):
            return Order(side, command_for(monster.id, guns, one_by_one=True), "")
    return None


RANDOM = Bot((wander,), (breathe_at_random,), stomp_at_random)
# They launch missiles as the planning defenders do, so that only moving and firing differ.
SINGLY = Bot((advance,), (fire_singly, *MINDS["smart"].fires[-1:]))
