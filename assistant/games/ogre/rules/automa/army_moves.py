"""Plans an army's moves: at most four orders, from at most two questions."""

import math
from collections.abc import Iterator
from dataclasses import replace

from assistant.engine.formatting import counted
from assistant.engine.text import say
from assistant.games.ogre.rules.automa import distances
from assistant.games.ogre.rules.automa.goals import goal_of, guarded, place_name, scoring_edge
from assistant.games.ogre.rules.automa.planner import Planner
from assistant.games.ogre.rules.automa.record import Order
from assistant.games.ogre.rules.automa.set_up import entry_words, kinds_words, way_round
from assistant.games.ogre.rules.automa.targets import enemy_kinds, nearest
from assistant.games.ogre.rules.combat.gun_reach import can_engage
from assistant.games.ogre.rules.combat.ramming import ram_target_kind
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.movement import train_speed
from assistant.games.ogre.rules.movement.riders import MOUNT_DISTANCE
from assistant.games.ogre.rules.setup import reserves
from assistant.games.ogre.rules.setup.reinforce import brought_on, force_in_words
from assistant.games.ogre.rules.state import Model, State, Unit
from assistant.games.ogre.rules.tally.words import half_inches
from assistant.games.ogre.rules.victory.score import exit_points
from assistant.geometry.plane import Edge

MOST_MOVES = 4
_WHY_RAM = "It has no gun that can do the harm."
# The ids of the questions that the plan for the army's fire also reads.
THREAT, IN_REACH = "army threatened", "army in reach"


def move(plan: Planner) -> Iterator[Order]:
    """Yields the orders. Those that bring models on come first, and the rest allow for the newcomers."""
    state, first = _arrivals(plan)
    plan = replace(plan, state=state)
    first += [_run_train(plan, front) for front in train_speed.leading_halves(state, plan.side)[:1]]
    yield from (first + list(_army_orders(plan, _armed_movers(state, plan.side), MOST_MOVES - len(first))))


def _armed_movers(state: State, side: str) -> list[Unit]:
    own = [unit for unit in state.units.values() if unit.side == side and state.is_present(unit)]
    movers = [
        unit for unit in own if distances.move_of(state, unit) and not (unit.rides or state.is_train(unit.id))
    ]
    return [unit for unit in movers if distances.range_of(state, unit) or state.is_giant(unit)]


def _arrivals(plan: Planner) -> tuple[State, list[Order]]:
    """Gives the game once all the reinforcements that may come are on, and the order that brings them."""
    state, words = plan.state, []
    has_town = not state.ground.town or any(map(state.is_on_board, state.ground.town))
    for reserve in reserves.available_to(state, plan.side).values():
        if reserve.plan.enters == "town" and not has_town:
            break
        where = entry_words(state, plan.side, reserve.plan.edge)
        where = {"town": "in the town block nearest the enemy", "road": "by the road nearest the enemy"}.get(
            reserve.plan.enters, where
        )
        words.append(say("{}, {}", force_in_words(state.rules, reserve.waiting), where))
        state = brought_on(state, reserve, reserve.waiting)
    if words:
        text = say("Bring on {}{}.", words[0], ", and the other reinforcements" * (len(words) > 1))
        return state, [plan.order(text, action="reinforce", times=len(words))]
    own = state.scenario.side(plan.side)
    if state.turn == 1 and own.enters == "turn_1":
        return state, [plan.order(say("Enter {}.", entry_words(state, plan.side)))]
    return state, []


def _run_train(plan: Planner, front: Unit) -> Order:
    state, rules = plan.state, plan.state.rules
    speeds, pace = train_speed.speeds_in_reach(rules, front), distances.move_of(state, front)
    edge, ahead = (
        scoring_edge(state, plan.side),
        pace + sum(rules.trains.least_at(s) for s in rules.trains.speeds if s <= speeds[-1]),
    )
    answers = {"clear": "Clear line", "blocked": say("A cut or an enemy within {}", half_inches(ahead))}
    if edge and distances.may_reach_edge(state, front, edge):
        answers["edge"] = say("The {} edge within {}", edge, half_inches(pace))
    answer = plan.ask("army train", "What is ahead of the train?", answers)
    if answer == "edge":
        halves = tuple(half.id for half in state.halves_left(front))
        return plan.order(f"Train: run off the {edge} edge.", action="leave", actors=halves, target=edge)
    if answer == "blocked":
        pace, speed, why = rules.trains.least_at(front.speed), speeds[0], "It brakes for what is ahead."
    else:
        limit = rules.trains.speeds[len(rules.trains.speeds) // 2] if plan.level == "easy" else math.inf
        speed, why = min(speeds[-1], limit), "The line is clear."
    text = say(
        "Train: run {}. Next turn it goes {}.", half_inches(pace), train_speed.speed_words(rules, speed)
    )
    action = "train_speed" if speed != train_speed.coming_speed(rules, front) else None
    return plan.order(text, why, action=action, actors=(front.id,), speed=speed)


def _army_orders(plan: Planner, units: list[Unit], room: int) -> Iterator[Order]:
    state, goal = plan.state, goal_of(plan.state, plan.side)
    runners = [unit for unit in units if exit_points(state, unit, state.turn)]
    if (edge := scoring_edge(state, plan.side)) and runners:
        points = state.scenario.side(plan.side).score.exits
        why = f"Leaving now scores up to {points.price_on(state.turn) if points else 0} each."
        yield _run_for(plan, runners, edge, why)
        units, room = [unit for unit in units if unit not in runners], room - 1
    elif goal.edge and units:
        yield _run_for(plan, units, goal.edge, goal.why)
        return
    if goal.target:
        raiders = [unit for unit in units if state.is_giant(unit)] or units
        if raiders:
            yield _raid(plan, raiders, goal.target, goal.why)
        units, room = [unit for unit in units if unit not in raiders], room - 1
    rammers = [unit for unit in units if _must_ram(state, unit)]
    vehicles = [key for key in enemy_kinds(state, plan.side) if rammers and _can_ram(state, rammers[0], key)]
    if vehicles and (room > 1 or rammers == units):
        name = nearest(state, vehicles[0]) if len(vehicles) == 1 else "the nearest enemy that is not infantry"
        text = say("{}: drive at {}, overrun and ram.", _who(state, rammers), name)
        yield plan.order(text, _WHY_RAM)
        units, room = [unit for unit in units if unit not in rammers], room - 1
    if units and enemy_kinds(state, plan.side):
        yield from _fight(plan, units, room)


def _must_ram(state: State, unit: Unit) -> bool:
    """Tells whether a unit is an Ogre with no guns left but antipersonnel ones."""
    guns = (gun for gun in weapons_of(state, unit) if gun.shots)
    return state.kind(unit).is_ogre and all(gun.part and gun.part.is_antipersonnel for gun in guns)


def _can_ram(state: State, unit: Unit, target: str) -> bool:
    return ram_target_kind(state, unit, target) is not None


def _who(state: State, units: list[Unit], *, is_last: bool = False) -> str:
    """Names units by kind. Many kinds are named as a whole only if they are all, or all that are left."""
    if len(units) == len(_armed_movers(state, units[0].side)):
        return kinds_words(state, units, "all armed units")
    return kinds_words(state, units, "all other armed units" * is_last)


def _route_words(plan: Planner) -> str:
    """Says how a level treats the enemies in its way."""
    if plan.level == "easy":
        return "in a straight line"
    flank = way_round(plan.state, plan.side)
    return f"passing {flank} of the enemy" + ", out of their range if it costs no turn" * (
        plan.level == "expert"
    )


def _run_for(plan: Planner, units: list[Unit], edge: Edge, why: str) -> Order:
    state = plan.state
    both = ", in both moves" * any(state.kind(unit).second_move for unit in units)
    text = say("{}: run for the {} edge{}, {}.", _who(state, units), edge, both, _route_words(plan))
    near = tuple(unit.id for unit in units if distances.may_reach_edge(state, unit, edge))
    return plan.order(
        text,
        why,
        action="leave" if near else None,
        actors=near,
        target=edge,
        is_optional=True,
        has_second_move=bool(both),
    )


def _raid(plan: Planner, units: list[Unit], target: str, why: str) -> Order:
    state, name = plan.state, place_name(plan.state, target)
    close = half_inches(min(distances.range_of(state, unit) for unit in units))
    if not state.is_giant(units[0]):
        text = say(
            "{}: make for {}, {}, and close to {}.", _who(state, units), name, _route_words(plan), close
        )
        return plan.order(text, why)
    is_harmless = not any(
        can_engage(state, gun, target, {}) for gun in weapons_of(state, units[0]) if gun.shots
    )
    if is_harmless and not units[1:] and _can_ram(state, units[0], target):
        return _ram(plan, units[0], target)
    pace, flank = half_inches(distances.move_of(state, units[0])), way_round(state, plan.side)
    how = {
        "easy": "overrunning any in the way",
        "expert": f"passing {flank} of the enemy’s tanks, and overrunning any lone one in the way",
    }.get(plan.level, f"passing {flank} of any enemy in the way")
    return plan.order(say("{}: drive {} towards {}, {}.", _who(state, units), pace, name, how), why)


def _ram(plan: Planner, ogre: Unit, target: str) -> Order:
    """A model is rammed in an overrun, whose panel has the button for that."""
    state, pace = plan.state, half_inches(distances.move_of(plan.state, ogre))
    words = "{}: drive {} towards {}, and ram it on getting there."
    text = say(words, state.name(ogre.id), pace, place_name(state, target))
    if distances.least_gap(state, ogre, target):
        return plan.order(text, _WHY_RAM)
    action = "overrun" if target in state.models else "ram"
    return plan.order(text, _WHY_RAM, action=action, actors=(ogre.id,), target=target, is_optional=True)


def only_enemy(state: State, side: str) -> Model | None:
    """Gives the one enemy model on the board, or None if there are more or none."""
    foes = state.enemies_of(side)
    return foes[0] if len(foes) == 1 else None


def enemy_reach(state: State, side: str) -> float:
    """Gives how far most of the enemy can move and then fire."""
    foes = state.enemies_of(side)
    giants = [foe for foe in foes if state.is_giant(foe)]
    reaches = sorted(_usual_move(state, foe) + distances.range_of(state, foe) for foe in giants or foes)
    return reaches[len(reaches) * 2 // 3] if reaches else 0


def _usual_move(state: State, model: Model) -> float:
    return distances.move_of(state, model if isinstance(model, Unit) else replace(model, moved=0))


def is_in_the_line(state: State, unit: Unit) -> bool:
    """Tells whether a unit must come within the enemy's reach, and stay there, in order to fire."""
    kind = state.kind(unit)
    outranges = distances.range_of(state, unit) > enemy_reach(state, unit.side)
    return bool(kind.move) and not (kind.second_move or outranges)


def holds_back(plan: Planner) -> bool:
    """Tells whether the line was ordered to wait, and so is out of range."""
    return plan.record.answers.get(IN_REACH) in ("none", "few")


def _fight(plan: Planner, units: list[Unit], room: int) -> Iterator[Order]:
    state, foe = plan.state, only_enemy(plan.state, plan.side)
    name = nearest(state, foe.id) if foe else "the nearest enemy"
    if trains := [each for each in state.enemies_of(plan.side) if state.is_train(each.id)]:
        name = "the rails ahead of the train" if plan.level != "easy" else nearest(state, trains[0].id)
    if plan.level == "easy" or room < 2:
        text = say(
            "{}: head straight for {}, and stop once in range.", _who(state, units, is_last=True), name
        )
        yield plan.order(text, "Each goes at its own pace.")
        return
    hover = [unit for unit in units if state.kind(unit).second_move]
    guns = [unit for unit in units if not (unit in hover or is_in_the_line(state, unit))] if room > 2 else []
    if hover:
        close = half_inches(min(distances.range_of(state, unit) for unit in hover))
        back = half_inches(max(state.kind(unit).second_move for unit in hover))
        words = "{}: close to {} of {}, fire, then fall back {}. Any that cannot get there stay {} away."
        safe = half_inches(enemy_reach(state, plan.side) + 1)
        text = say(words, _who(state, hover), close, name, back, safe)
        yield plan.order(text, "They strike and get away.", has_second_move=True)
    if guns:
        far = half_inches(min(distances.range_of(state, unit) for unit in guns))
        text = say("{}: keep just within {} of {}.", _who(state, guns), far, name)
        yield plan.order(text, "From there they can fire and not be reached.")
    if line := [unit for unit in units if unit not in hover and unit not in guns]:
        order, is_closing = _move_line(plan, line, name, is_chasing=bool(trains))
        # Riding is ordered only if that leaves the army all of its orders to fire.
        if is_closing and room > 2 + bool(hover) + bool(guns):
            yield from _ride(plan, line)
        yield order


def _ride(plan: Planner, line: list[Unit]) -> Iterator[Order]:
    """OG-10: infantry mount and get down within one move, so there is nothing to enter."""
    state = plan.state
    riders = [unit for unit in line if state.kind(unit).is_infantry]
    pace = max((distances.move_of(state, unit) for unit in riders), default=math.inf)
    carriers = [unit for unit in line if state.kind(unit).carries and distances.move_of(state, unit) > pace]
    if carriers:
        seats = counted(min(state.kind(unit).carries for unit in carriers), "squad")
        words = "{} within {} of the {}: ride along, {} on each, and get down as it stops."
        near = half_inches(MOUNT_DISTANCE)
        text = say(words, kinds_words(state, riders), near, kinds_words(state, carriers), seats)
        yield plan.order(text, "Riding is faster than walking.")


def _is_threatened(plan: Planner, ward: str) -> bool:
    """Tells whether the enemy is about two turns from what the side guards."""
    state, foe = plan.state, only_enemy(plan.state, plan.side)
    near = math.ceil(enemy_reach(state, plan.side) * (1 + plan.boldness / 2))
    if all(distances.least_gap(state, each, ward) > near for each in state.enemies_of(plan.side)):
        return False
    question = say(
        "Is {} within {} of {}?",
        nearest(state, foe.id) if foe else "any enemy",
        half_inches(near),
        place_name(state, ward),
    )
    return plan.is_so(THREAT, question)


def _move_line(plan: Planner, line: list[Unit], name: str, *, is_chasing: bool) -> tuple[Order, bool]:
    """Gives the line's order, and whether that closes on the enemy.

    The line waits until enough of it can strike at once, unless the enemy will not wait for that.
    """
    state, who, ward = plan.state, _who(plan.state, line, is_last=True), guarded(plan.state, plan.side)
    foes, is_expert = state.enemies_of(plan.side), plan.level == "expert"
    cover = ", in cover if they can" * is_expert
    strike = say("{}: close on {}, each to its own range{}.", who, name, cover)
    edge = next(filter(None, (scoring_edge(state, foe.side) for foe in foes)), None)
    if edge and not is_chasing:
        text = say("{}: get between the enemy and the {} edge, and into range{}.", who, edge, cover)
        return plan.order(text, "The enemy scores by getting past."), True
    if is_chasing or not any(_usual_move(state, foe) for foe in foes) or not line[1:]:
        return plan.order(strike), True
    if ward and _is_threatened(plan, ward):
        return plan.order(strike, f"The enemy is too near {place_name(state, ward)} to wait."), True
    core = [unit for unit in line if not state.kind(unit).is_infantry] or line
    reach = min(distances.move_of(state, unit) + distances.range_of(state, unit) for unit in core)
    enough = math.ceil(len(core) * ((0.65 if is_expert else 0.5) - 0.2 * plan.boldness))
    answer = "none"
    if any(
        distances.least_gap(state, unit, foe) <= reach
        for unit in core
        for foe in enemy_kinds(state, plan.side)
    ):
        few = {"few": "1" if enough == 2 else f"1 to {enough - 1}"} if enough > 1 else {}
        kinds = kinds_words(state, core)
        question = say("How many of the {} are within {} of {}?", kinds, half_inches(reach), name)
        answer = plan.ask(IN_REACH, question, {"none": "None", **few, "most": f"{enough} or more"})
    if answer == "most":
        return plan.order(strike, "Enough of them can strike together."), True
    wait = half_inches(min(reach, enemy_reach(state, plan.side) + 1))
    if answer == "few":
        text = say("{}: gather in one line, {} from {}{}.", who, wait, name, cover)
        return plan.order(text, "Too few could strike, and they would be picked off."), False
    if ward and plan.boldness < 0.6 and state.turn < 8:
        text = say(
            "{}: stay near {}, and shift to bar the enemy’s way{}.", who, place_name(state, ward), cover
        )
        return plan.order(text, "They wait for the enemy to come to them."), False
    pace = half_inches(min(distances.move_of(state, unit) for unit in core))
    return plan.order(say("{}: advance {} together, no nearer than {} to {}.", who, pace, wait, name)), False
