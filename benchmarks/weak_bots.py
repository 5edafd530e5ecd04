"""Defines weak bots for the real bots to be measured against."""

import math
from random import Random

from assistant.games.ogre.bots import (
    BOTS,
    Bot,
    BotOrder,
    army_moves,
    choose_targets,
    monster_actions,
    target_values,
)
from assistant.games.ogre.bots.battlefield import MARGIN
from assistant.games.ogre.bots.fire_at_monster import fire_command
from assistant.games.ogre.bots.jobs import ADVANCE
from assistant.games.ogre.bots.legal_moves import model_position, move_order, point_on_circle, straight_move
from assistant.games.ogre.bots.moves_against_monsters import DesiredSpot, place_units
from assistant.games.ogre.bots.spacing import Spacing
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import overrun_attacks
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire
from assistant.games.ogre.rules.monster import Heal, healable_points
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.state import Monster, State


def _rng_for(state: State) -> Random:
    """Returns a random generator seeded from the state, because a bot has no memory of its own."""
    monsters = [(each.at, each.body, each.energy, each.stomped) for each in state.monsters.values()]
    return Random(repr((state.turn, state.phase, monsters, [unit.at for unit in state.units.values()])))


@monster_actions.for_each_monster
def wander(state: State, monster: Monster) -> BotOrder | None:
    """Picks at random among healing, stomping, moving and stopping, of those that are legal."""
    side, chance = monster.side, _rng_for(state)
    if state.phase != "move":
        return None
    orders: list[BotOrder | None] = [None]
    if most := healable_points(state, monster):
        orders.append(BotOrder(side, Heal(monster=monster.id, points=chance.randint(1, most)), ""))
    if stomp := monster_actions.stomp_command(state, monster, lambda thing: True):
        orders.append(BotOrder(side, stomp, ""))
    goal = point_on_circle(
        model_position(monster), movement.move_left(state, monster), chance.uniform(0, math.tau)
    )
    if leg := straight_move(state, monster, goal, lambda state, path: True):
        orders.append(move_order(side, [leg], "", {}))
    return chance.choice(orders)


@monster_actions.for_each_monster
def breathe_at_random(state: State, monster: Monster) -> BotOrder | None:
    side, chance = monster.side, _rng_for(state)
    species = state.species(monster)
    near = map_facts.models_within(monster.at, species.breath_far_range, state.enemies_of(side))
    target = chance.choice([None, *(target for foe in near for target in state.targets_on(foe.id))])
    command = target and monster_actions.legal_breath(
        state, monster, target, chance.randint(1, species.breath_energy)
    )
    return BotOrder(side, command, "") if command else None


def stomp_at_random(state: State, monster: Monster) -> BotOrder:
    chance = _rng_for(state)
    target = chance.choice(overrun_attacks.ranked_targets(state))
    return BotOrder(monster.side, OverrunFire(firers=(monster.id,), target=target, one_squad=True), "")


def advance(state: State, side: str) -> BotOrder | None:
    """Moves each gun to its own range from the nearest enemy, and keeps it there."""
    wishes = []
    for unit in army_moves.units_to_move(state, side):
        foe = min(
            state.enemies_of(side), key=lambda foe: math.dist(model_position(unit), model_position(foe))
        )
        limit = target_values.preferred_range(state, unit)
        if 0 < limit < math.dist(model_position(unit), model_position(foe)):
            wishes.append(
                (
                    unit,
                    DesiredSpot(model_position(foe), limit - MARGIN, ADVANCE),
                )
            )
    legs = list(place_units(state, wishes, Spacing(state)))
    return move_order(side, legs, "", {}) if legs else None


def fire_singly(state: State, side: str) -> BotOrder | None:
    for monster in state.monsters.values():
        if guns := choose_targets.guns_able_to_hit(state, choose_targets.ready_guns(state, side), monster.id):
            return BotOrder(side, fire_command(monster.id, guns, one_by_one=True), "")
    return None


RANDOM = Bot((wander,), (breathe_at_random,), stomp_at_random)
# This bot launches missiles as the smart defenders do, so that only moving and firing differ.
SINGLY = Bot((advance,), (fire_singly, *BOTS["smart"].fires[-1:]))
