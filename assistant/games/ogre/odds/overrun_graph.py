"""Builds the graph of the positions that an overrun can pass through, by running the real rules.

A position is the whole fight except the monsters' body and energy, so that one graph serves for any of those.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from assistant.engine.dice import Dice
from assistant.engine.steps import Step
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import overrun, overrun_attacks, stalemate
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire, current_overrun
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import LedgerRow, Monster, State, Unit

_MORE_BODY_THAN_ANY_HIT = 10**9


class MonsterLimits(NamedTuple):
    """What decides a monster's choice of attack: its energy, and the largest hit that it can heal at once."""

    energy: int
    largest_healable_hit: int = 0


AllLimits = tuple[MonsterLimits, ...]


class WorkLimitReached(Exception):
    """Raised when the search for an overrun's odds has used up its budget of work."""


class MonsterEffect(NamedTuple):
    """What one attack does to the monster with that index: the hit, energy spent and energy gained."""

    monster: int
    hit: int
    breath: int
    food: int


@dataclass(eq=False, slots=True)
class FightNode:
    """One position in an overrun. `material` counts what can still be lost, and the two dicts are caches."""

    state: State = field(repr=False)
    number: int
    material: int
    transitions: dict[AllLimits, tuple["Transition", ...]] = field(default_factory=dict)
    attacks: dict[AllLimits, OverrunFire | None] = field(default_factory=dict)


class Transition(NamedTuple):
    chance: float
    to: FightNode
    effects: tuple[MonsterEffect, ...] = ()


def with_vitals(monster: Monster, body: int, energy: int) -> Monster:
    return replace(monster, body=body, energy=energy, ledger=(LedgerRow(1, energy),))


def _material(unit: Unit) -> int:
    losable = unit.squads + unit.treads + unit.stored + unit.structure_points + sum(unit.parts.values())
    return losable + unit.is_ready if unit.is_active else 0


def _fight_only(state: State, stated: Mapping[str, Terrain]) -> State:
    """Keeps only the models in the fight, fixes their terrain and ranges, and skips the time for rams."""
    fighters = (*current_overrun(state).movers, *current_overrun(state).holders)
    present = {*fighters, *(unit.id for model in fighters for unit in state.units_sharing_die(model))}
    units = {
        unit.id: replace(unit, at=None, stated_terrain=map_facts.terrain_of(state, unit.id, stated))
        for unit in state.units.values()
        if unit.id in present
    }
    monsters = {
        monster.id: replace(with_vitals(monster, _MORE_BODY_THAN_ANY_HIT, 0), at=None, order="never")
        for monster in state.monsters.values()
        if monster.id in present
    }
    ranges = {
        key: {model: overrun_attacks.breath_range(state, state.monsters[key], model) for model in fighters}
        for key in monsters
    }
    fight = replace(current_overrun(state), round=2, last_shot=2, ranges=ranges)
    return replace(state, units=units, monsters=monsters, halted={}, overrun=fight)


class FightGraph:
    """The graph of an overrun's positions, which is built on demand up to a limit of `most_work`."""

    def __init__(self, state: State, stated: Mapping[str, Terrain], breath: int, most_work: int) -> None:
        bare = _fight_only(state, stated)
        self.monsters = tuple(bare.monsters)
        terrains = {each: map_facts.terrain_of(state, each, stated) for each in self.monsters}
        self._stated = {**stated, **terrains}
        self._breath = breath
        self._most_work = most_work
        self.work = 0
        self._size = 12 + len(bare.models) + sum(len(unit.parts) for unit in bare.units.values())
        self._known: dict[Hashable, FightNode] = {}
        self._conditions: dict[int, tuple[Unit, str]] = {}
        self._deaths: dict[tuple[FightNode, int], FightNode] = {}
        self.first = self._position(bare)

    def transitions(self, start: FightNode, limits: AllLimits) -> tuple[Transition, ...]:
        """Lists the states of the fight after its next loss or other effect, with their chances.

        There are none once the fight is over. A run of misses is a loop, which is summed as a geometric
        series.
        """
        if limits not in start.transitions:
            reached: dict[FightNode, float] = {}
            found: list[tuple[FightNode, Transition]] = []
            at: FightNode | None = start
            chance = 1.0
            while at and at not in reached:
                reached[at] = chance
                here, at = at, None
                for transition in self._next(here, limits):
                    transition = transition._replace(chance=transition.chance * reached[here])
                    if transition.effects or transition.to.material < start.material:
                        found.append((here, transition))
                    else:
                        at, chance = transition.to, transition.chance
            start.transitions[limits] = _sum_over_loop(found, reached, at, chance)
        return start.transitions[limits]

    def without(self, position: FightNode, monster: int) -> FightNode:
        if (position, monster) not in self._deaths:
            dead = replace(position.state.monsters[self.monsters[monster]], body=0)
            self._deaths[position, monster] = self._position(position.state.with_model(dead))
        return self._deaths[position, monster]

    def _next(self, position: FightNode, limits: AllLimits) -> list[Transition]:
        """Lists the results of one pass of the loop in `overrun.fight_out`."""
        if position.state.overrun is None:
            return [Transition(1, position)]
        state = overrun.advance(
            position.state,
            Step(),
            lambda moment: bool(self._attack(self._position(moment), limits)),
            lambda moment: self._is_stalemate(moment, limits),
        )
        if (settled := self._position(state)) is not position:
            return [Transition(1, settled)]
        attack = self._attack(position, limits)
        if attack is None or overrun.should_save_missile(position.state, attack):
            return [Transition(1, self._position(overrun.next_round(position.state)))]
        faces = Counter[tuple[FightNode, tuple[MonsterEffect, ...]]]()
        for alike in _faces_alike(position.state, attack):
            faces[self._result(position.state, attack, alike[0])] += len(alike)
        return [Transition(count / 6, *result) for result, count in faces.items()]

    def _is_stalemate(self, state: State, limits: AllLimits) -> bool:
        if not any(each.largest_healable_hit for each in limits):
            return False
        self._work()
        return stalemate.is_stalemate(self._with_limits(state, limits))

    def _with_limits(self, state: State, limits: AllLimits) -> State:
        for monster, (energy, largest_healable_hit) in zip(self.monsters, limits, strict=True):
            each = state.monsters[monster]
            if largest_healable_hit and each.is_active:
                each = replace(each, body=largest_healable_hit + 1, order="fully")
            state = state.with_model(with_vitals(each, each.body, energy))
        return state

    def _attack(self, position: FightNode, limits: AllLimits) -> OverrunFire | None:
        if limits not in position.attacks:
            self._work()
            state = self._with_limits(position.state, limits)
            attack = overrun_attacks.usual_attack(state, self._stated)
            position.attacks[limits] = attack and self._as_a_breath(state, attack)
        return position.attacks[limits]

    def _as_a_breath(self, state: State, attack: OverrunFire) -> OverrunFire:
        monster = state.monsters.get(attack.firers[0])
        strengths = overrun_attacks.breath_strengths(state, monster, attack.target) if monster else ()
        if self._breath not in strengths:
            return attack
        breath = attack.model_copy(update={"breath": self._breath})
        usual, chosen = (overrun_attacks.attack_of(state, each) for each in (attack, breath))
        is_lasting = overrun_attacks.does_lasting_harm
        is_as_good = is_lasting(state, chosen) >= is_lasting(state, usual)
        return breath if chosen.can_harm and is_as_good else attack

    def _result(
        self, state: State, attack: OverrunFire, die: int
    ) -> tuple[FightNode, tuple[MonsterEffect, ...]]:
        self._work()
        before = state
        if energy := overrun_attacks.breath_energy(state, attack):
            breather = state.monsters[attack.firers[0]]
            before = state.with_model(with_vitals(breather, breather.body, energy))
        after = overrun.auto_attack(before, attack, Step(Dice([die])))
        effects = []
        for number, was in enumerate(before.monsters.values()):
            now = after.monsters[was.id]
            hit, row = was.body - now.body, now.ledger[-1]
            if hit or row.breath or row.absorbed:
                effects.append(MonsterEffect(number, hit, row.breath, 0 if hit else row.absorbed))
        return self._position(replace(after, monsters=state.monsters)), tuple(effects)

    def _work(self) -> None:
        if self.work + self._size > self._most_work:
            raise WorkLimitReached
        self.work += self._size

    def _position(self, state: State) -> FightNode:
        key = tuple(self._position_key(state))
        if key not in self._known:
            alive = sum(monster.is_active for monster in state.monsters.values())
            material = alive + sum(map(_material, state.units.values()))
            self._known[key] = FightNode(state, len(self._known), material)
        return self._known[key]

    def _position_key(self, state: State) -> Iterator[Hashable]:
        """Yields everything that affects the rest of the fight, to identify a position by."""
        yield from map(self._condition, state.units.values())
        yield from (monster.is_active for monster in state.monsters.values())
        if fight := state.overrun:
            yield from (fight.movers, fight.holders, fight.movers_fire, fight.last_one_squad)
            yield from (frozenset(each.items()) for each in (fight.fired, fight.last_kinds, fight.unarmed))

    def _condition(self, unit: Unit) -> str:
        """Returns a unit's cached repr. The cache keeps the unit, so that no other can reuse its `id`."""
        if id(unit) not in self._conditions:
            self._conditions[id(unit)] = unit, repr(unit) if unit.is_active else ""
        return self._conditions[id(unit)][1]


def _faces_alike(state: State, command: OverrunFire) -> list[list[int]]:
    """Groups the die's faces by result. An XX counts as an X, since it differs only in leaving no hulk."""
    attack = overrun_attacks.attack_of(state, command).with_results({"XX": "X"}, "")
    groups: dict[Hashable, list[int]] = {}
    for die, results in enumerate(zip(*(each.results for each in (attack, *attack.shared)), strict=True), 1):
        groups.setdefault(results, []).append(die)
    return list(groups.values())


def _sum_over_loop(
    found: list[tuple[FightNode, Transition]],
    reached: dict[FightNode, float],
    back_to: FightNode | None,
    chance: float,
) -> tuple[Transition, ...]:
    """Totals the ways out of a run of misses, which loops `back_to` an earlier position with that `chance`.

    A loop with no way out of it is the end of the fight.
    """
    path = list(reached)
    loop = set(path[path.index(back_to) :]) if back_to else set()
    again = chance / reached[back_to] if back_to else 0
    totals: dict[tuple[FightNode, tuple[MonsterEffect, ...]], float] = {}
    for source, transition in found:
        share = transition.chance / (1 - again) if source in loop else transition.chance
        totals[transition.to, transition.effects] = totals.get((transition.to, transition.effects), 0) + share
    if back_to and found and loop.isdisjoint(source for source, _ in found):
        totals[back_to, ()] = chance
    return tuple(Transition(total, *end) for end, total in totals.items())
