"""Plays the "dumb" monster of solo games, which follows a fixed list of orders (house rule GZ-29)."""

import math
from collections.abc import Sequence

from assistant.games.ogre.bots import goals, legal_moves, monster_actions, monster_opening, target_values
from assistant.games.ogre.bots.legal_moves import bearing, fan_points, model_position, order_for_move
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.rules import map_facts, solo
from assistant.games.ogre.rules.combat import overrun_attacks
from assistant.games.ogre.rules.combat.attack import build_attack
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire
from assistant.games.ogre.rules.combat.weapons import weapon
from assistant.games.ogre.rules.monster import Heal, healable_points
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.hazards import CorrectTravel
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import TREADS, Monster, State, owner_of, part_of


def _accept_any_path(state: State, path: MovePath) -> bool:
    return True


@monster_actions.for_each_monster
def move(state: State, monster: Monster) -> BotOrder | None:
    if state.phase != "move":
        return None
    has_begun = solo.has_started_moving(monster) or monster.travel.has_rolled_temper
    if not has_begun and healable_points(state, monster):
        return BotOrder(
            monster.side, Heal(monster=monster.id), "At the start of his turn he heals all he can."
        )
    if solo.needs_berserk_roll(state, monster):
        why = f"He has lost {solo.body_lost(monster)} body since his last turn, and may go berserk."
        return BotOrder(monster.side, solo.RollTemper(monster=monster.id), why)
    if command := monster_actions.stomp_command(state, monster, lambda thing: True):
        return BotOrder(monster.side, command, "He stomps whatever he touches.")
    return berserk_move(state, monster) if monster.travel.is_berserk else _calm_move(state, monster)


def berserk_move(state: State, monster: Monster) -> BotOrder | None:
    """GZ-28: moves a berserk monster as far as it can go toward the enemy that hurt it most."""
    at, left = model_position(monster), movement.move_left(state, monster)
    if left <= map_facts.MEASURE_MARGIN:
        return None
    foes, wounds = state.enemies_of(monster.side), monster.wounds
    foe = min(
        foes, key=lambda foe: (-wounds.get(foe.id, 0), math.dist(at, model_position(foe))), default=None
    )
    name = state.name(foe.id) if foe else "nothing"
    reason = "hurt him most" if foe and monster.wounds.get(foe.id) else "is nearest"
    why = f"He is berserk, and {name} {reason}." if foe else "He is berserk, and must use his whole Move."
    for goal in fan_points(at, left, bearing(at, model_position(foe)) if foe else 0, math.pi / 6, 12):
        if leg := legal_moves.straight_move(state, monster, goal, _accept_any_path):
            return order_for_move(leg, why, f"straight at {name}" if foe else "")
    calming = CorrectTravel(models=(monster.id,), is_berserk=False)
    return BotOrder(monster.side, calming, "He is berserk, but there is nowhere that he can go.")


def _targets_in_order(state: State, side: str) -> list[tuple[Sequence[str], str]]:
    """Lists the monster's goals in order, each as its targets and the reason to give for going there."""
    if state.scenario.victory is None:
        return [([foe.id for foe in state.enemies_of(side)], "It is the nearest enemy that he can catch.")]
    return [
        (each.targets, f"His next objective is “{each.status.objective.name}”.")
        for each in goals.side_goals(state, side)
    ]


def _calm_move(state: State, monster: Monster) -> BotOrder | None:
    if movement.move_left(state, monster) <= map_facts.MEASURE_MARGIN:
        return None
    side, pace = monster.side, state.species(monster).move_at(monster.body)

    def can_catch(thing: str) -> bool:
        return thing not in state.units or target_values.next_move_length(state, state.units[thing]) <= pace

    for wanted, why in _targets_in_order(state, side):
        things = [thing for thing in wanted if thing not in state.ground.bridges and can_catch(thing)]
        if not things:
            continue
        unstomped = [thing for thing in things if thing not in monster.stomped]
        thing = goals.nearest_target(state, monster, unstomped or things)
        if thing in state.ground.outlines and monster_actions.is_touching(state, monster, thing):
            return None
        leg = None
        if not monster.has_entered:
            field = legal_moves.field_to(state, monster, thing)
            leg = monster_opening.enter(state, monster, field, 1, _accept_any_path)
        leg = leg or monster_actions.move_up_to(state, monster, thing, _accept_any_path)
        return order_for_move(leg, why, f"toward {state.name(thing)}")
    own = state.scenario.side(side)
    edges = (own.edge,) if own.edge in own.leaves_by else own.leaves_by
    leg = legal_moves.move_to_exit(state, monster, edges, _accept_any_path) if edges else None
    return order_for_move(leg, "He has no objective left.", "toward the edge")


def fight(state: State, monster: Monster) -> BotOrder | None:
    """Stomps the overrun's strongest enemy. Returns None if no stomp can do lasting harm."""

    def attack(target: str) -> float:
        if owner_of(target) in state.monsters:
            return state.species(state.monsters[target]).stomp
        if part_of(target) == TREADS:
            return -1
        gun = weapon(state, target)
        return gun.attack * (1 if gun.part else gun.shots)

    for target in sorted(overrun_attacks.ranked_targets(state), key=attack, reverse=True):
        for one_squad in (False, True):
            command = OverrunFire(firers=(monster.id,), target=target, one_squad=one_squad)
            if overrun_attacks.does_lasting_harm(state, overrun_attacks.attack_of(state, command)):
                return BotOrder(monster.side, command, "He stomps the enemy with the highest attack.")
    return None


@monster_actions.for_each_monster
def breathe(state: State, monster: Monster) -> BotOrder | None:
    if not monster.energy:
        return None
    species, at = state.species(monster), model_position(monster)
    most = state.strongest_breath(monster)
    near = map_facts.models_within(at, species.breath_range, state.enemies_of(monster.side))
    for foe in sorted(near, key=lambda foe: math.dist(at, model_position(foe))):
        if foe.id in monster.breathed_at or not most:
            continue
        target = state.targets_on(foe.id)[0]
        defence = build_attack(state, target, most, map_facts.terrain_of(state, target, {})).defence
        strength = most if defence is None else min(most, max(1, 2 * defence))
        if command := monster_actions.legal_breath(state, monster, target, strength):
            return BotOrder(
                monster.side, command, "He breathes once at each enemy close by, at twice its defence."
            )
    return None
