"""Plans a monster's turn: one move and up to two orders to breathe, from at most three questions."""

from collections.abc import Iterator

from assistant.engine.dice import chance_of_at_least
from assistant.engine.formatting import counted
from assistant.engine.text import say
from assistant.games.ogre.rules.automa import distances
from assistant.games.ogre.rules.automa.goals import Goal, goal_of, place_name
from assistant.games.ogre.rules.automa.planner import Planner
from assistant.games.ogre.rules.automa.record import Order
from assistant.games.ogre.rules.automa.set_up import entry_words, way_round
from assistant.games.ogre.rules.automa.targets import (
    Aim,
    ask_for_target,
    best_aim,
    enemy_kinds,
    kin_of,
    nearest,
)
from assistant.games.ogre.rules.combat.cruise_missiles import energy_options
from assistant.games.ogre.rules.combat.weapons import is_submerged
from assistant.games.ogre.rules.state import Monster, State, owner_of
from assistant.games.ogre.rules.tally.words import half_inches

BREATH_ORDERS = 2
# A thinking monster breathes only if each point of energy destroys this many points.
LEAST_RATE = 0.6
# He spends all that he may on a missile that is at least this likely to kill him.
FEARED_CHANCE = {"easy": 1.0, "smart": 0.1, "expert": 0.02}


def move(plan: Planner, monster: Monster) -> Iterator[Order]:
    state, name, pace = plan.state, plan.state.name(monster.id), distances.move_of(plan.state, monster)
    if not pace or monster.travel.is_held:
        return
    own, goal = state.scenario.side(plan.side), goal_of(state, plan.side)
    if plan.level == "dumb" and not (
        goal.target or goal.edge or _slow_enough(state, monster, enemy_kinds(state, plan.side))
    ):
        goal = Goal(edge=own.edge if own.edge in own.leaves_by else None, why="He can catch no enemy.")
    is_entering = state.turn == own.arrives and not (own.starts_at or monster.has_entered)
    who = say("{}: enter {}, and", name, entry_words(state, plan.side)) if is_entering else f"{name}:"
    if monster.travel.is_berserk:
        yield plan.order(
            say(
                "{} charge {} straight at {}, overrunning any in his way.",
                who,
                half_inches(pace),
                _culprit(state, monster),
            ),
            "He is berserk.",
        )
    elif goal.edge:
        may_leave = distances.may_reach_edge(state, monster, goal.edge)
        text = say("{} walk {} towards the {} edge{}.", who, half_inches(pace), goal.edge, _route_words(plan))
        action = "leave" if may_leave else None
        yield plan.order(
            text, goal.why, action=action, actors=(monster.id,), target=goal.edge, is_optional=True
        )
    elif goal.target in state.ground.outlines:
        yield _make_for_place(plan, monster, goal, who)
    else:
        yield _hunt(plan, monster, goal, who)


def _slow_enough(state: State, monster: Monster, prey: list[str]) -> list[str]:
    """GZ-29: a dumb monster chases no unit that is faster than he is."""
    pace = state.species(monster).move_at(monster.body)
    return [
        key for key in prey if key in state.monsters or distances.move_of(state, state.units[key]) <= pace
    ]


def _culprit(state: State, monster: Monster) -> str:
    wounds = {
        key: damage
        for key, damage in monster.wounds.items()
        if key in state.models and state.is_on_board(key)
    }
    worst = max(wounds, key=lambda key: wounds[key], default=None)
    if worst is None:
        return "the nearest enemy"
    return nearest(state, worst) + " that hit him" * bool(kin_of(state, worst)[1:])


def _route_words(plan: Planner) -> str:
    if plan.level in ("easy", "dumb") or (plan.level == "smart" and plan.boldness > 0.7):
        return ", overrunning any in his way"
    return f", passing {way_round(plan.state, plan.side)} of any enemy in his way"


def _make_for_place(plan: Planner, monster: Monster, goal: Goal, who: str) -> Order:
    state, target, key = plan.state, goal.target, f"{monster.id} reaches"
    name, pace = place_name(state, target), half_inches(distances.move_of(state, monster))
    is_town = target in state.ground.town
    block = "a standing town block" if is_town else name
    question = say("Is {} within {} of {}?", state.name(monster.id), pace, block)
    if (monster.id, target) in plan.record.stomped and not is_town:
        text = say("{} stay at {}, and stomp it.", who, name)
    elif distances.least_gap(state, monster, target) or not plan.is_so(key, question):
        return plan.order(say("{} walk {} towards {}{}.", who, pace, name, _route_words(plan)), goal.why)
    elif is_town:
        text = say("{} walk through the standing town blocks, and stomp each that he touches.", who)
    else:
        text = say("{} walk up to {}, and stomp it.", who, name)
    return plan.order(text, goal.why, action="stomp", actors=(monster.id,), target=target)


def _hunt(plan: Planner, monster: Monster, goal: Goal, who: str) -> Order:
    """A thinking monster breathes from a distance while that pays, and otherwise walks in to stomp."""
    state, pace = plan.state, distances.move_of(plan.state, monster)
    prey = [goal.target] if goal.target else enemy_kinds(state, plan.side)
    name = nearest(state, prey[0]) if len(prey) == 1 else "the nearest enemy"
    if plan.level == "dumb":
        prey = _slow_enough(state, monster, prey)
        name = "the nearest enemy that is no faster than he is"
    elif plan.level != "easy" and _breaths(plan, monster, prey):
        close = half_inches(state.species(monster).breath_range)
        text = say(
            "{} walk up to {} towards {}, and stop just within {}.", who, half_inches(pace), name, close
        )
        return plan.order(text, "His breath costs him less than an overrun would.")
    stomp = max(1, state.species(monster).stomp)
    aims = [
        best_aim(state, plan.side, key, stomp) for key in prey if not distances.least_gap(state, monster, key)
    ]
    where = say("within {} of {}", half_inches(pace), state.name(monster.id))
    if aim := ask_for_target(plan, f"{monster.id} overruns", aims, where):
        victim = owner_of(aim.target)
        text = say("{} overrun {}.", who, nearest(state, victim))
        return plan.order(
            text, "A stomp costs no energy.", action="overrun", actors=(monster.id,), target=victim
        )
    return plan.order(say("{} walk {} towards {}.", who, half_inches(pace), name), goal.why)


def _energy_to_spend(plan: Planner, monster: Monster) -> int:
    """A thinking monster saves part of his energy for healing, and a cautious one saves more."""
    if plan.level == "easy":
        return monster.energy
    share = (0.45 if plan.level == "expert" else 0.3) + 0.3 * plan.boldness
    is_fit = 3 * monster.body > 2 * plan.state.species(monster).body
    return max(int(monster.energy * share), plan.state.strongest_breath(monster) * is_fit)


def _breaths(plan: Planner, monster: Monster, things: list[str]) -> list[Aim]:
    state, most = plan.state, min(plan.state.strongest_breath(monster), _energy_to_spend(plan, monster))
    aims = [best_aim(state, plan.side, key, most) for key in things if most and not is_submerged(state, key)]
    return [aim for aim in aims if aim.gain and (plan.level == "easy" or aim.rate >= LEAST_RATE)]


def breathe(plan: Planner, monster: Monster) -> Iterator[Order]:
    state, species, name = plan.state, plan.state.species(monster), plan.state.name(monster.id)
    things, target = list(enemy_kinds(state, plan.side)), goal_of(state, plan.side).target
    structure, reach = state.ground.structures.get(target), half_inches(species.breath_range)
    is_food = structure is not None and structure.is_reactor and species.reactor_energy > 0
    if (
        plan.level == "expert"
        and not is_food
        and any(order.action == "stomp" for order in plan.record.orders)
    ):
        things += [target] if target in state.ground.outlines else []
    things = [key for key in things if distances.least_gap(state, monster, key) <= species.breath_range]
    if monster.travel.is_submerged or not (things and state.strongest_breath(monster)):
        return
    if plan.level == "dumb":
        words = "{}: breathe once at each enemy within {}, nearest first. Tap its name for the strength."
        yield plan.order(say(words, name, reach))
        return
    aims, energy = _breaths(plan, monster, things), _energy_to_spend(plan, monster)
    for number in range(BREATH_ORDERS):
        aims = [aim for aim in aims if aim.strength <= energy]
        where = say("{}within {} of {}", "also " * number, reach, name)
        if not (aim := ask_for_target(plan, f"{monster.id} breathes {number + 1}", aims, where)):
            return
        others = [each for each in aims if each is not aim]
        aims = others if plan.level == "easy" else [each for each in others if each.rate <= aim.rate]
        share = energy * 2 // 3 if aims and not number else energy
        times = max(1, min(share // aim.strength, 2 * len(kin_of(state, aim.target)) + 1))
        energy -= times * aim.strength
        again = f", up to {counted(times, 'time')} while any is in range" * (times > 1)
        text = say("{}: breathe {} at {}{}.", name, aim.strength, nearest(state, aim.target), again)
        yield plan.order(
            text,
            action="breathe",
            actors=(monster.id,),
            target=aim.target,
            strength=aim.strength,
            times=times,
        )


def usual_breath(state: State, monster: Monster, target: str) -> int | None:
    """Gives the strength at which one of the tablet's monsters breathes at a target, if he can."""
    most = state.strongest_breath(monster)
    return best_aim(state, monster.side, target, most).strength if most else None


def energy_for_missile(state: State, monster: Monster) -> int:
    """Gives the energy that one of the tablet's monsters spends on his shot at a missile."""
    danger = chance_of_at_least(monster.body, state.species(monster).blast_dice[0])
    is_feared = danger >= FEARED_CHANCE.get(state.bots[monster.side], 1)
    return max(energy_options(state, monster), default=1) if is_feared else 1
