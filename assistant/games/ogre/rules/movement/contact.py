"""Finds on the map who is in an overrun, and who may be for all that the map can tell (OG-19, GZ-2)."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.common_objections import MOVE_PHASES, phase_move
from assistant.games.ogre.rules.state import Model, Monster, Overrun, State, Unit

# A model that has moved, and an enemy that it touches.
Pair = tuple[Model, Model]


@dataclass(frozen=True, slots=True)
class Contact:
    """The two sides of an overrun that could start. It `is_sure` if they touch on the map."""

    movers: tuple[str, ...]
    holders: tuple[str, ...]
    is_sure: bool = True

    def shares_a_model_with(self, other: "Contact") -> bool:
        return not {*self.movers, *self.holders}.isdisjoint((*other.movers, *other.holders))


def touching_pairs(state: State, arrivals: Iterable[Model]) -> list[Pair]:
    return [(arrival, enemy) for arrival in arrivals for enemy in map_facts.enemies_touching(state, arrival)]


def overrun_sides(state: State, pairs: Sequence[Pair], *, is_sure: bool = True) -> Contact:
    """Finds both sides of the overrun that these pairs start. Riders come later, with their vehicles."""
    drawn: dict[str, None] = {}
    for arrival, enemy in pairs:
        drawn |= dict.fromkeys([arrival.id, enemy.id])
        if isinstance(enemy, Monster):
            drawn |= dict.fromkeys(model.id for model in map_facts.enemies_touching(state, enemy))
        elif isinstance(arrival, Unit):
            radius = state.rules.house.overrun_radius
            for centre in (arrival, enemy):
                drawn |= dict.fromkeys(map_facts.units_near(state, centre.id, radius))
    riders = {unit.id for unit in state.units.values() if unit.rides}
    ids = [model for model in drawn if model not in riders and state.is_on_board(model)]
    movers = tuple(model for model in ids if state.are_allies(state.model(model).side, pairs[0][0].side))
    return Contact(movers, tuple(model for model in ids if model not in movers), is_sure)


def separate_fights(state: State, pairs: Iterable[Pair]) -> list[Contact]:
    """Sorts touching pairs into overruns that have no model in common."""
    fights: dict[Contact, list[Pair]] = {}
    for pair in pairs:
        own = overrun_sides(state, [pair])
        linked = [fight for fight in fights if fight.shares_a_model_with(own)]
        merged = [*(each for fight in linked for each in fights.pop(fight)), pair]
        fights[overrun_sides(state, merged)] = merged
    return list(fights)


def overruns_to_offer(state: State) -> list[Contact]:
    """Lists the separate overruns that the side in play could start with the models that it has moved.

    A pair that may only be touching makes one too, the closest first, unless it could join another.
    """
    if state.phase not in MOVE_PHASES or state.overrun or state.ending:
        return []
    standing = _standing(state)
    moved = [each for each in standing if each.side == state.side and each.moved and phase_move(state, each)]
    moved = [each for each in moved if not state.is_train(each.id)]
    enemies = [each for each in standing if not state.are_allies(each.side, state.side)]
    fights = separate_fights(state, touching_pairs(state, moved))
    close = [(mover, enemy) for mover in moved for enemy in enemies if _may_meet(state, mover, enemy)]
    for pair in sorted(close, key=lambda pair: _gap(state, *pair)):
        fight = overrun_sides(state, [pair], is_sure=False)
        if not any(map(fight.shares_a_model_with, fights)):
            fights.append(fight)
    return fights


def may_take_part(state: State, fight: Overrun) -> list[Model]:
    """Lists the models that the map cannot rule in or out of an overrun, and any that it would add."""
    standing = _standing(state)
    engaged = [each for each in standing if each.id in (*fight.movers, *fight.holders)]
    is_between_units = all(not state.units.keys().isdisjoint(side) for side in (fight.movers, fight.holders))

    def could_draw(member: Model, model: Model) -> bool:
        are_units = is_between_units and isinstance(member, Unit) and isinstance(model, Unit)
        return member is not model and (are_units or not state.are_allies(member.side, model.side))

    found = []
    for model in standing:
        near = [each for each in engaged if could_draw(each, model) and _may_meet(state, each, model)]
        is_alone = (model.id,) in (fight.movers, fight.holders)
        is_settled = model in engaged and any(map_facts.are_in_contact(state, each, model) for each in near)
        if near and not (is_alone or is_settled):
            found.append(model)
    return found


def _standing(state: State) -> list[Model]:
    """Lists the models that stand on the map, which leaves out riders."""
    placed = (each for each in state.models.values() if each.at and state.is_present(each))
    return [each for each in placed if not (isinstance(each, Unit) and each.rides)]


def _gap(state: State, one: Model, other: Model) -> float:
    """Gives how far two models are from contact. It is infinite if they are plainly far apart."""
    if one.at is None or other.at is None:
        return math.inf
    apart = math.dist(one.at, other.at)
    if isinstance(one, Unit) and isinstance(other, Unit):
        return apart - state.rules.house.overrun_radius
    reach = sum(map_facts.model_radius(state, each) for each in (one, other))
    if apart > reach + map_facts.doubt_margin(one, other):
        return math.inf
    first, second = map_facts.footprint(state, one), map_facts.footprint(state, other)
    return float(first.distance(second)) if first and second else math.inf


def _may_meet(state: State, one: Model, other: Model) -> bool:
    return _gap(state, one, other) <= map_facts.tape_margin(state, one, other) + 1e-9
