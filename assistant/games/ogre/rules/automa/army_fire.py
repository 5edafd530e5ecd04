"""Plans an army's fire, with the orders and questions that its moves have left over."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from assistant.engine.cache import cache_per_state
from assistant.engine.dice import chance_of_at_least
from assistant.engine.formatting import listed, percent
from assistant.engine.text import say
from assistant.games.ogre.rules.automa import army_moves, distances
from assistant.games.ogre.rules.automa.goals import guarded, prizes
from assistant.games.ogre.rules.automa.planner import NONE, Planner
from assistant.games.ogre.rules.automa.record import Order
from assistant.games.ogre.rules.automa.set_up import kinds_words
from assistant.games.ogre.rules.automa.targets import (
    Aim,
    ask_for_target,
    attack_on,
    best_aim,
    enemy_kinds,
    gain_of,
    kin_of,
    nearest,
)
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.combat.attack import chance_to_hit
from assistant.games.ogre.rules.combat.cruise_missiles import can_launch
from assistant.games.ogre.rules.combat.gun_reach import can_engage
from assistant.games.ogre.rules.combat.weapons import Weapon, weapon
from assistant.games.ogre.rules.state import TREADS, Monster, State, Unit, part_of
from assistant.games.ogre.rules.tally.guns_by_kind import count_of, guns_by_kind
from assistant.games.ogre.rules.tally.words import half_inches, plural

MOST_ORDERS, MOST_QUESTIONS, MOST_VOLLEYS = 6, 4, 3
# A cruise missile is launched at a monster who would feed on it only with this chance of killing him.
KILL_CHANCE_WANTED = {"smart": 0.25, "expert": 0.4}
# An Ogre keeps its missiles for a shot that destroys more than this many points on average.
MISSILE_GAIN = 7.5


@dataclass(frozen=True, slots=True)
class Battery:
    """The guns of one kind that are ready: one of them, their number, and the strength of each."""

    kind: str
    gun: Weapon
    count: int
    each: float


@cache_per_state
def batteries(state: State, side: str) -> list[Battery]:
    found = []
    for kind, guns in guns_by_kind(state, side).items():
        if ready := [gun for gun in guns if gun.left and gun.unit.is_ready]:
            count = sum(count_of(state, gun, gun.left) for gun in ready)
            found.append(Battery(kind, ready[0], count, sum(gun.attack * gun.left for gun in ready) / count))
    return found


def _strength(guns: list[Battery]) -> int:
    return int(sum(each.count * each.each for each in guns))


def _counts(guns: list[Battery]) -> dict[str, int]:
    return {each.kind: each.count for each in guns}


def _who(state: State, guns: list[Battery], otherwise: str = "all guns in range") -> str:
    if all(each.gun.part for each in guns) and len(guns) < 3:
        names = ((each.gun.part.name, each.count) for each in guns if each.gun.part)
        return listed(dict.fromkeys(plural(name) if count > 1 else name for name, count in names))
    units = {unit.id: unit for each in guns for unit in _units_like(state, each.gun.unit)}
    return kinds_words(state, units.values(), otherwise)


def _units_like(state: State, unit: Unit) -> list[Unit]:
    kin = (each for each in state.units.values() if (each.side, each.kind) == (unit.side, unit.kind))
    return [unit] if state.is_giant(unit) else [each for each in kin if each.is_ready]


@cache_per_state
def _can_reach(state: State, firer: str, thing: str) -> bool:
    gun = weapon(state, firer)
    is_near = distances.least_gap(state, gun.unit, thing) <= gun.range
    return is_near and can_engage(state, gun, state.targets_on(thing)[-1], {})


def fire(plan: Planner) -> Iterator[Order]:
    state, record = plan.state, plan.record
    given = sum(not (order.actors and order.actors[0] in state.monsters) for order in record.orders)
    asked = sum(key.startswith("army ") and not key.startswith("army fires") for key in record.answers)
    guns = batteries(state, plan.side)
    extras = [*_cut_rails(plan, guns), *_launch(plan)][:1]
    room = min(MOST_VOLLEYS, MOST_ORDERS - min(given, army_moves.MOST_MOVES) - len(extras))
    if army_moves.holds_back(plan):
        guns = [each for each in guns if not army_moves.is_in_the_line(state, each.gun.unit)]
    yield from (order for order in extras if order.is_optional)
    scenery = [thing for thing in prizes(state, plan.side) if thing not in state.units]
    things = [*enemy_kinds(state, plan.side), *scenery]
    guns = [each for each in guns if any(_can_reach(state, each.gun.id, thing) for thing in things)]
    foe = army_moves.only_enemy(state, plan.side)
    if foe and state.is_giant(foe) and not scenery:
        if guns := guns and _in_range(plan, guns, foe.id):
            yield from (
                _at_monster(plan, guns, foe, room)
                if isinstance(foe, Monster)
                else _at_ogre(plan, guns, foe, room)
            )
    else:
        yield from _at_army(plan, _by_range(guns, min(room, MOST_QUESTIONS - asked)), things, room)
    yield from (order for order in extras if not order.is_optional)


def _in_range(plan: Planner, guns: list[Battery], foe: str) -> list[Battery]:
    """Asks for one measurement, and gives the guns that reach that far."""
    state, ranges = plan.state, sorted({each.gun.range for each in guns})
    answers = {f"{reach:g}": say("Up to {}", half_inches(reach)) for reach in ranges} | {NONE: "Further"}
    who = kinds_words(state, [each.gun.unit for each in guns])
    if len({each.gun.unit.id for each in guns}) > 1 or not state.is_giant(guns[0].gun.unit):
        units = [unit for each in guns for unit in _units_like(state, each.gun.unit)]
        who = (
            "the nearest " + ("of the " * bool(units[1:])) + kinds_words(state, units, "tablet’s armed units")
        )
    question = say("How far is {} from {}?", state.name(foe), who)
    answer = plan.ask("army fires", question, answers)
    return [] if answer == NONE else [each for each in guns if each.gun.range >= float(answer)]


def _volley(
    plan: Planner, guns: list[Battery], target: str, *, one_by_one: bool, why: str = "", who: str = ""
) -> Order:
    state = plan.state
    how = "" if sum(_counts(guns).values()) == 1 else " one at a time" if one_by_one else " together"
    text = say("{}: fire{} at {}.", who or _who(state, guns), how, nearest(state, target))
    return plan.order(text, why, action="fire", target=target, guns=_counts(guns), one_by_one=one_by_one)


def _at_monster(plan: Planner, guns: list[Battery], monster: Monster, room: int) -> Iterator[Order]:
    """An easy army never masses its guns. An expert fires singly those that drain him more that way."""
    state, massed = plan.state, plan.state.species(monster).massed_strength
    loners = [each for each in guns if state.kind(each.gun.unit).fires_alone] if guns[1:] else []
    if plan.level == "easy":
        for group in _by_range(guns, room):
            yield _volley(plan, group, monster.id, one_by_one=any(each in loners for each in group))
        return

    def drain(strength: float) -> float:
        return gain_of(state, plan.side, attack_on(state, monster.id, strength))

    def total(singly: list[Battery]) -> float:
        together = _strength([each for each in guns if each not in singly])
        return drain(together) + sum(each.count * drain(each.each) for each in singly)

    by_rate = sorted(
        (each for each in guns if each not in loners), key=lambda each: -drain(each.each) / each.each
    )
    splits = range(len(by_rate) + 1) if plan.level == "expert" else range(1)
    singly = max((loners + by_rate[:number] for number in splits), key=lambda split: round(total(split), 6))
    singly = singly if room > 1 else loners and guns
    if together := [each for each in guns if each not in singly]:
        strength = _strength(together)
        chance = percent(chance_to_hit(attack_on(state, monster.id, strength).results))
        why = f"A strength of {massed} or more hits at better odds." * (strength >= massed)
        why = (
            f"A strength of {monster.body} kills him {chance} of the time."
            if strength >= monster.body
            else why
        )
        yield _volley(
            plan,
            together,
            monster.id,
            one_by_one=False,
            why=why,
            who=_who(
                state,
                together,
                "all but the " + _who(state, singly, "") if singly else "all guns in range",
            ),
        )
    if singly:
        yield _volley(plan, singly, monster.id, one_by_one=True, why="One by one, they feed him the least.")


def tread_worth(plan: Planner) -> float:
    """Values an Ogre's tread in points. Stopping it matters most when it is near what the side guards."""
    if plan.record.answers.get(army_moves.THREAT) == "yes":
        return 1.9 if plan.level == "expert" else 1.4
    return 1.2 if guarded(plan.state, plan.side) else 0.8


def _attacks_at_odds(plan: Planner, guns: list[Battery], aim: Aim, times: int, why: str = "") -> Order:
    """Orders a run of attacks, each by just enough guns for the odds that it wants."""
    state = plan.state
    if attack_on(state, aim.target, aim.strength).defence is None:
        return _volley(plan, guns, aim.target, one_by_one=part_of(aim.target) == TREADS, why=why)
    odds, again = aim.odds.replace("-", "–"), f", up to {times} times" * (times > 1)
    text = say("{}: fire at {}, at {}{}.", _who(state, guns), nearest(state, aim.target), odds, again)
    return plan.order(
        text, why, action="fire", target=aim.target, guns=_counts(guns), strength=aim.strength, times=times
    )


def _at_ogre(plan: Planner, guns: list[Battery], ogre: Unit, room: int) -> Iterator[Order]:
    """Aims at each weapon that is a better use of a gun than the treads are, and then at the treads."""
    state, left, treads = plan.state, _strength(guns), f"{ogre.id}/{TREADS}"
    aims = [best_aim(state, plan.side, part, left) for part in state.targets_on(ogre.id) if part != treads]
    rate = gain_of(state, plan.side, attack_on(state, treads, 1), tread_worth(plan)) if ogre.treads else 0
    better = [aim for aim in aims if aim.rate > rate and (plan.level != "easy" or not ogre.treads)]
    for aim in sorted(better, key=lambda aim: (-round(aim.rate, 6), -aim.strength))[
        : room - bool(ogre.treads)
    ]:
        if left < aim.strength:
            break
        chance = chance_to_hit(attack_on(state, aim.target, aim.strength).results)
        needed = math.ceil(ogre.parts[part_of(aim.target) or ""] / chance)
        times = min(left // aim.strength, needed if ogre.treads else left)
        yield _attacks_at_odds(
            plan, guns, aim, times, f"Each attack destroys one {percent(chance)} of the time."
        )
        left -= times * aim.strength
    if ogre.treads:
        who = "any guns that are left" if left < _strength(guns) else ""
        yield _volley(plan, guns, treads, one_by_one=True, why="Lost treads slow it down.", who=who)


def _by_range(guns: list[Battery], most: int) -> list[list[Battery]]:
    """Sorts guns into at most that many groups of like range, the longest first."""
    ranges = sorted({each.gun.range for each in guns}, reverse=True)
    groups = [[each for each in guns if each.gun.range == reach] for reach in ranges]
    while len(groups) > max(1, most):
        gaps = [(one[0].gun.range + 2) / (other[-1].gun.range + 2) for one, other in pairwise(groups)]
        at = gaps.index(min(gaps))
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    return groups


def _at_army(plan: Planner, groups: list[list[Battery]], things: list[str], room: int) -> Iterator[Order]:
    """Asks what each group of guns has in range. One Ogre's answers rule some targets out."""
    state, beyond = plan.state, dict[str, set[str]]()
    for number, group in enumerate(groups[:room], 1):
        owners = {each.gun.unit.id if state.is_giant(each.gun.unit) else "" for each in group}
        owner = owners.pop() if len(owners) == 1 else ""
        able = {thing: [each for each in group if _can_reach(state, each.gun.id, thing)] for thing in things}
        able = {
            thing: guns
            for thing, guns in able.items()
            if _strength(guns) and thing not in beyond.get(owner, ())
        }
        aims = {
            thing: best_aim(
                state,
                plan.side,
                thing,
                _strength(guns),
                tread_worth(plan),
                int(min(each.each for each in guns)),
            )
            for thing, guns in able.items()
        }
        least = (
            MISSILE_GAIN if plan.level != "easy" and all(each.gun.is_spent_by_firing for each in group) else 0
        )
        aims = {thing: aim for thing, aim in aims.items() if aim.gain > least * (not part_of(aim.target))}
        far, near = group[0].gun.range, group[-1].gun.range
        reach = half_inches(far) if far == near else say("{}–{}", half_inches(near), half_inches(far))
        where = say("in range of the {} ({})", _who(state, group, "guns"), reach)
        aim = ask_for_target(plan, f"army fires {number}", list(aims.values()), where)
        if owner and (aim is None or plan.level != "easy"):
            beyond.setdefault(owner, set()).update(
                key for key, each in aims.items() if not aim or each.rate > aim.rate
            )
        if aim:
            guns = able[next(thing for thing, each in aims.items() if each is aim)]
            times = max(
                1,
                min(
                    sum(_counts(guns).values()),
                    _strength(guns) // aim.strength,
                    4 * len(kin_of(state, aim.target)),
                ),
            )
            yield _attacks_at_odds(plan, guns, aim, times)


def _cut_rails(plan: Planner, guns: list[Battery]) -> Iterator[Order]:
    state = plan.state
    able = [each for each in guns if state.kind(each.gun.unit).move]
    if able and plan.level != "easy" and any(state.is_train(foe.id) for foe in state.enemies_of(plan.side)):
        cutter = min(able, key=lambda each: each.each)
        text = "If a unit is beside whole rails ahead of the train, it cuts them and does not fire."
        yield plan.order(text, action="cut_rails", actors=(cutter.gun.unit.id,), is_optional=True)


def _launch(plan: Planner) -> Iterator[Order]:
    """A missile is kept from a monster who would feed on it. An easy side launches when it feels like it."""
    state, foes = plan.state, plan.state.enemies_of(plan.side)
    launcher = next(
        (unit for unit in state.units.values() if unit.side == plan.side and can_launch(unit)), None
    )
    if not (launcher and foes):
        return
    foe = max(foes, key=lambda each: (state.is_giant(each), distances.range_of(state, each)))
    is_clear = plan.record.answers.get(army_moves.IN_REACH, "none") == "none" and state.turn <= 3
    why = "The enemy is still far from the side’s own models."
    if isinstance(foe, Monster) and state.species(foe).absorbs_blasts:
        chance = chance_of_at_least(foe.body, state.species(foe).blast_dice[0])
        is_clear = chance >= KILL_CHANCE_WANTED.get(plan.level, 0.25)
        why = f"A direct hit kills him {percent(chance)} of the time."
    if plan.level == "easy":
        is_clear, why = state.turn >= 2 + 3 * bot_random(state, plan.side, "launch", launcher.id), ""
    if is_clear:
        text = f"Launch a cruise missile at {nearest(state, foe.id)}."
        yield plan.order(text, why, action="launch", actors=(launcher.id,), target=foe.id)
