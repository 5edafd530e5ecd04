"""Gives the exact chances of an overrun that is rolled out to its end."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from assistant.engine.advice import as_chances
from assistant.engine.steps import Step
from assistant.games.ogre.odds.overrun_graph import (
    AllLimits,
    FightGraph,
    FightNode,
    MonsterEffect,
    MonsterLimits,
    Transition,
    WorkLimitReached,
    with_vitals,
)
from assistant.games.ogre.rules import monster as monster_rules
from assistant.games.ogre.rules.combat.overrun_attacks import current_overrun, largest_healable_hit
from assistant.games.ogre.rules.monster import healable_points
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.progress import points_of

# This holds each monster's body and energy. The dead have none of either.
Vitals = tuple[tuple[int, int], ...]
OverrunEnd = Literal["movers_win", "holders_win", "neither", "unfinished"]
FightState = tuple[FightNode, Vitals]

MAX_WORK = 60_000
MAX_STATES = 140_000
# A new case of body and energy, and a unit of the fight graph's work, count as this many states.
_CASE, _WORK = 8, 2
# Each sweep follows the states at least this likely, so that the limit cuts off only the least likely.
_SWEEPS = (1e-2, 1e-5, 0)
_MIN_CHANCE = 1e-300


@dataclass(frozen=True, slots=True)
class OverrunOdds:
    """The chances of each result of an overrun. A side wins if it alone has survivors, and loses in points.

    If the work limit is reached, some ways that the fight can go are counted as "unfinished" where they stop.
    """

    ends: dict[OverrunEnd, float]
    survives: dict[str, float]
    movers_lose: dict[int, float]
    holders_lose: dict[int, float]
    vitals: dict[str, dict[tuple[int, int], float]]


def overrun_odds(
    state: State, stated: Mapping[str, Terrain], *, breath: int = 0, effort: float = 1
) -> OverrunOdds:
    """Works out the odds of the overrun in progress, if it is rolled out with the usual attacks.

    `effort` scales the work limits. Given a `breath`, a monster breathes that strength while it has energy.
    """
    return _odds(state, FightGraph(state, stated, breath, int(MAX_WORK * effort)), effort)


def odds_by_healing(state: State, stated: Mapping[str, Terrain]) -> tuple[OverrunOdds, OverrunOdds]:
    """Returns an overrun's odds if monsters with no standing order never heal, and if they always do."""
    graph = FightGraph(state, stated, 0, MAX_WORK)
    return _odds(state, graph, 1), _odds(with_full_healing(state), graph, 1)


def with_full_healing(state: State) -> State:
    """Heals each monster that has no standing order, and orders it to heal fully after each hit."""
    for monster in state.monsters.values():
        if monster.order == "offer":
            points = healable_points(state, monster)
            healed = with_vitals(monster, monster.body + points, monster.energy - points)
            state = state.with_model(replace(healed, order="fully"))
    return state


def _odds(state: State, graph: FightGraph, effort: float) -> OverrunOdds:
    monsters = VitalsTracker(state, graph.monsters)
    fight = _OverrunSolver(graph, monsters, int(MAX_STATES * effort))
    for least in _SWEEPS:
        fight.sweep(least)
    return _summary(state, graph.monsters, fight)


class VitalsTracker:
    """Works out and caches the monsters' body and energy after each attack in an overrun."""

    def __init__(self, state: State, ids: Sequence[str]) -> None:
        self._state = replace(state, units={}, monsters={each: state.monsters[each] for each in ids})
        self._monsters = [state.monsters[each] for each in ids]
        species = [state.species(each) for each in self._monsters]
        self._plenty = [kind.body + kind.breath_energy for kind in species]
        self._after: dict[tuple[MonsterEffect, int, int], tuple[int, int]] = {}
        self._ample: AllLimits = tuple(MonsterLimits(kind.breath_energy) for kind in species)
        self._may_be_tireless = any(kind.absorbs >= 1 for kind in species)
        self.first: Vitals = tuple((each.body, each.energy) for each in self._monsters)

    def limits(self, vitals: Vitals) -> AllLimits:
        """Returns what limits each monster's attack. Energy counts only if a stalemate can arise."""
        if not self._may_be_tireless:
            return self._ample
        monsters = (with_vitals(each, *own) for each, own in zip(self._monsters, vitals, strict=True))
        return tuple(
            MonsterLimits(self._state.strongest_breath(each), largest_healable_hit(self._state, each))
            for each in monsters
        )

    @property
    def cases(self) -> int:
        return len(self._after)

    def after(self, effect: MonsterEffect, body: int, energy: int) -> tuple[int, int]:
        """Returns a monster's body and energy after an attack. All large energies share one cache entry."""
        has_ceiling = self._state.rules.house.energy_cap is not None
        spare = 0 if has_ceiling else max(0, energy - self._plenty[effect.monster])
        case = effect, body, energy - spare
        if case not in self._after:
            self._after[case] = self._apply_rules(*case)
        body, energy = self._after[case]
        return (body, energy + spare) if body else (0, 0)

    def _apply_rules(self, effect: MonsterEffect, body: int, energy: int) -> tuple[int, int]:
        monster = with_vitals(self._monsters[effect.monster], body, energy)
        if effect.hit:
            monster = monster_rules.take_hit(self._state, monster, effect.hit, Step()).monsters[monster.id]
        else:
            monster = monster_rules.spend_energy(monster, effect.breath, "breath")
            monster = monster_rules.absorb_energy(self._state, monster, effect.food)
        return monster.body, monster.energy


class _OverrunSolver:
    """Spreads probability through an overrun's states, from those still `going` to the `ended` ones."""

    def __init__(self, graph: FightGraph, monsters: VitalsTracker, most_states: int) -> None:
        self._graph, self._monsters, self._states_left = graph, monsters, most_states
        self.going: dict[FightState, float] = {(graph.first, monsters.first): 1.0}
        self.ended = defaultdict[FightState, float](float)

    def sweep(self, least: float) -> None:
        """Advances each state whose chance is at least `least`, after all the states that lead to it."""
        going, monsters = self.going, self._monsters
        queue = sorted(map(_ranked, going))
        while queue and self._states_left > _CASE * monsters.cases + _WORK * self._graph.work:
            fight_state = heapq.heappop(queue)[-1]
            if going[fight_state] < least:
                continue
            self._states_left -= len(fight_state[1]) or 1
            try:
                ways = self._transitions(*fight_state)
            except WorkLimitReached:
                continue
            chance = going.pop(fight_state)
            if not ways:
                self.ended[fight_state] += chance
            for way in ways:
                after, share = self._after(way, fight_state[1]), max(chance * way.chance, _MIN_CHANCE)
                if after in going:
                    going[after] += share
                else:
                    going[after] = share
                    heapq.heappush(queue, _ranked(after))

    def _transitions(self, position: FightNode, vitals: Vitals) -> tuple[Transition, ...]:
        """Lists what can happen next, choosing again if a monster lacks the energy for the breath chosen."""
        limits = self._monsters.limits(vitals)
        while True:
            ways = self._graph.transitions(position, limits)
            short = [each for way in ways for each in way.effects if each.breath > vitals[each.monster][1]]
            if not short:
                return ways
            monster = short[0].monster
            limits = (*limits[:monster], MonsterLimits(vitals[monster][1]), *limits[monster + 1 :])

    def _after(self, way: Transition, vitals: Vitals) -> FightState:
        position = way.to
        for effect in way.effects:
            number = effect.monster
            own = self._monsters.after(effect, *vitals[number])
            vitals = (*vitals[:number], own, *vitals[number + 1 :])
            if not own[0]:
                position = self._graph.without(position, number)
        return position, vitals


def _ranked(fight_state: FightState) -> tuple[int, int, int, FightState]:
    position, vitals = fight_state
    return -position.material, -sum(map(sum, vitals)), position.number, fight_state


def _summary(state: State, monsters: Sequence[str], fight: _OverrunSolver) -> OverrunOdds:
    stops = defaultdict[tuple[FightNode, bool], float](float)
    vitals = {monster: defaultdict[tuple[int, int], float](float) for monster in monsters}
    for fight_states, has_ended in ((fight.ended, True), (fight.going, False)):
        for (position, each), chance in fight_states.items():
            stops[position, has_ended] += chance
            for monster, own in zip(monsters, each, strict=True):
                vitals[monster][own] += chance
    sides = current_overrun(state).movers, current_overrun(state).holders
    fielded = [_points(state, side) for side in sides]
    ends: dict[OverrunEnd, float] = dict.fromkeys(get_args(OverrunEnd), 0.0)
    fates = {model: {True: 0.0, False: 0.0} for side in sides for model in side}
    losses = [defaultdict[int, float](float) for _ in sides]
    for (position, has_ended), chance in stops.items():
        ends[_end(position.state, sides, has_ended)] += chance
        for model, fate in fates.items():
            fate[position.state.model(model).is_active] += chance
        for side, points, lost in zip(sides, fielded, losses, strict=True):
            lost[points - _points(position.state, side)] += chance
    return OverrunOdds(
        as_chances(ends),
        {model: as_chances(fate)[True] for model, fate in fates.items()},
        as_chances(losses[0]),
        as_chances(losses[1]),
        {monster: as_chances(chances) for monster, chances in vitals.items()},
    )


def _end(state: State, sides: Sequence[Sequence[str]], has_ended: bool) -> OverrunEnd:
    movers, holders = (any(state.model(model).is_active for model in side) for side in sides)
    if movers != holders:
        return "movers_win" if movers else "holders_win"
    return "unfinished" if movers and not has_ended else "neither"


def _points(state: State, models: Sequence[str]) -> int:
    units = (state.units[model] for model in models if model in state.units)
    return points_of(state.rules, (unit for unit in units if unit.is_active))
