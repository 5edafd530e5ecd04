"""Weighs the enemy's kinds as targets by the exact odds, and asks which of them is in range."""

from collections.abc import Sequence
from dataclasses import dataclass

from assistant.engine.cache import cache_per_state
from assistant.engine.text import capitalized, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.automa.goals import prizes
from assistant.games.ogre.rules.automa.planner import NONE, Planner
from assistant.games.ogre.rules.automa.record import Order
from assistant.games.ogre.rules.combat.attack import Attack, build_attack, chance_to_hit
from assistant.games.ogre.rules.combat.stomp import stomps_left
from assistant.games.ogre.rules.state import TREADS, Monster, State, Unit, owner_of, part_of
from assistant.games.ogre.rules.tally.words import name_with_the, noun_for

# The odds that each level builds an attack up to. Two attacks at 1-1 destroy more than one at 2-1.
ODDS_WANTED = {"easy": 3, "smart": 2, "expert": 1, "dumb": 2}
# A target worth this many points is worth making sure of.
DECISIVE_WORTH = 25


@dataclass(frozen=True, slots=True)
class Aim:
    """An attack of some strength on a target, with the points that it destroys on average."""

    target: str
    strength: int
    gain: float
    odds: str

    @property
    def rate(self) -> float:
        return self.gain / self.strength


def kin_of(state: State, thing: str) -> list[str]:
    """Lists what is on the board and would be called by the same name, with any that are disabled last."""
    if not state.has(thing):
        return []
    unit = state.units.get(thing)
    if unit and not (state.is_giant(unit) or state.is_train(thing)):
        kin = [each for each in state.units.values() if (each.side, each.kind) == (unit.side, unit.kind)]
        kin.sort(key=lambda each: (bool(each.rides), each.is_disabled))
        return [each.id for each in kin if state.is_present(each)]
    return list(filter(state.is_on_board, state.ground.town if thing in state.ground.town else [thing]))


def left_to_stomp(state: State, order: Order) -> dict[str, int]:
    """Counts the stomps that an order's monster has left in this turn, for each target that he may stomp."""
    monster = state.monsters[order.actors[0]]
    return {each: left for each in kin_of(state, order.target) if (left := stomps_left(state, monster, each))}


@cache_per_state
def enemy_kinds(state: State, side: str) -> list[str]:
    """Lists the id of one enemy of each kind, and of each enemy monster and Ogre."""
    foes = (foe for foe in state.enemies_of(side) if isinstance(foe, Monster) or not foe.rides)
    return list(dict.fromkeys(kin_of(state, foe.id)[0] for foe in foes))


def kind_name(state: State, thing: str) -> str:
    """Names a target's kind, as in "heavy tank" or "town block". Monsters and Ogres keep their names."""
    unit = state.units.get(thing)
    if unit and not (state.is_giant(unit) or state.is_train(thing)):
        noun = noun_for(state.kind(unit)).removeprefix("squad of ")
        is_shared = any(each.kind == unit.kind and each.side != unit.side for each in state.units.values())
        has_rivals = len(state.scenario.sides) > 2 and is_shared
        return f"{state.scenario.side(unit.side).name} {noun}" if has_rivals else noun
    return "town block" if thing in state.ground.town else state.name(thing)


def nearest(state: State, thing: str, which: str = "the nearest") -> str:
    """Names what to aim at, as in "the nearest GEV" or "Godzilla"."""
    unit = state.units.get(thing)
    is_one_of_a_kind = thing in state.ground.town or (
        unit and not (state.is_giant(unit) or state.is_train(thing))
    )
    return f"{which} {kind_name(state, thing)}" if is_one_of_a_kind else name_with_the(state, thing)


def attack_on(state: State, target: str, strength: float) -> Attack:
    return build_attack(state, target, strength, map_facts.terrain_of(state, target, {}))


def _worth(state: State, side: str, unit: Unit) -> float:
    """Values a unit by its points and by the harm that it could do. An objective is worth far more."""
    kind, kills = state.kind(unit), state.scenario.side(side).score.kills
    points = kind.prize if kills is None else kills.get(unit.kind, 0)
    is_prize = any(unit.id in kin_of(state, prize) for prize in prizes(state, side) if prize in state.units)
    extra = 60 * is_prize + DECISIVE_WORTH * kind.is_train + kind.missile_points * unit.has_missile
    return unit.squads * (points + 2 * kind.attack) + extra


def gain_of(state: State, side: str, attack: Attack, tread_worth: float = 1) -> float:
    """Gives the points that an attack destroys on average."""
    target, hit = attack.target, chance_to_hit(attack.results)
    if monster := state.monsters.get(target):
        drained = attack.damage - state.species(monster).absorbed_from(attack.damage)
        return hit * (state.species(monster).body * 3 if attack.damage >= monster.body else drained)
    if part := part_of(target):
        if part == TREADS:
            return hit * attack.damage * tread_worth
        gun = state.rules.parts[part]
        return hit * gun.attack * (0.3 if gun.is_antipersonnel else 1.5 if gun.supply == "once" else 2)
    unit = state.units.get(target)
    worth = _worth(state, side, unit) if unit else prizes(state, side).get(target, 0)
    if left := state.points_left(target):
        return worth * min(1, attack.damage / left)
    share_of_d = 1 / max(2, unit.squads) if unit and not unit.is_disabled else 0.5
    return worth * sum({"NE": 0, "D": share_of_d}.get(result, 1) for result in attack.results) / 6


def best_aim(state: State, side: str, thing: str, most: int, tread_worth: float = 1, least: int = 1) -> Aim:
    """Chooses the strength for an attack, from `least` to `most`, and on an Ogre the part to aim at."""
    return _best_aim(state, side, thing, most, tread_worth, least)


@cache_per_state
def _best_aim(state: State, side: str, thing: str, most: int, tread_worth: float, least: int) -> Aim:
    level, aims = state.bots[side], []
    for target in state.targets_on(thing):
        full = attack_on(state, target, most)
        is_decisive = level != "dumb" and gain_of(state, side, full) >= DECISIVE_WORTH / 3 * 2
        odds = 4 if is_decisive else ODDS_WANTED[level]
        strength = most if full.defence is None else min(most, max(1, least, odds * full.defence))
        attack = attack_on(state, target, strength)
        aims.append(Aim(target, strength, gain_of(state, side, attack, tread_worth), attack.odds))
    if level == "easy":
        return aims[-1]
    return aims[0] if level == "dumb" else max(aims, key=lambda aim: aim.rate)


def ask_for_target(plan: Planner, key: str, aims: Sequence[Aim], where: str) -> Aim | None:
    """Asks which target is `where`: the best of them, or for an easy or dumb side the nearest."""
    state, takes_nearest = plan.state, plan.level in ("easy", "dumb")
    ranked = aims if takes_nearest else sorted(aims, key=lambda aim: -aim.rate)
    by_id = {owner_of(aim.target): aim for aim in ranked}
    if len(by_id) == 1:
        name = nearest(state, next(iter(by_id)), "any")
        return aims[0] if plan.is_so(key, say("Is {} {}?", name, where)) else None
    answers = {NONE: "None"} | {thing: capitalized(kind_name(state, thing)) for thing in by_id}
    hint = "Tap the nearest." if takes_nearest else "Tap the first of these that is."
    return by_id.get(plan.ask(key, say("What is {}?", where), answers, hint))
