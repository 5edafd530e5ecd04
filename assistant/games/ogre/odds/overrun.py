"""The exact chances of an overrun that is rolled out to its end."""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar, get_args

from assistant.engine.advice import chance_from_weights
from assistant.games.ogre.odds.overrun_monsters import Vitals, VitalsTracker
from assistant.games.ogre.odds.overrun_states import (
    FightGraph,
    FightNode,
    MonsterLimits,
    Transition,
    WorkLimitReached,
    with_vitals,
)
from assistant.games.ogre.rules.combat.overrun_attacks import current_overrun
from assistant.games.ogre.rules.monster import healable_points
from assistant.games.ogre.rules.rulebook.figures import Terrain
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.victory.progress import points_of

OverrunEnd = Literal["movers_win", "holders_win", "neither", "unfinished"]
FightState = tuple[FightNode, Vitals]
Key = TypeVar("Key")

MAX_WORK = 60_000
MAX_STATES = 140_000
# A new case of body and energy, and a unit of the positions' work, count as this many states.
_CASE, _WORK = 8, 2
# The likelier courses are followed first, so that the limit cuts off the least.
_SWEEPS = (1e-2, 1e-5, 0)
_MIN_CHANCE = 1e-300


@dataclass(frozen=True, slots=True)
class OverrunOdds:
    """A side wins if it alone has survivors. `movers_lose` and `holders_lose` are distributions of points.

    Past the limit some courses are left `unfinished`, and every figure counts them as they then stand.
    """

    ends: dict[OverrunEnd, float]
    survives: dict[str, float]
    movers_lose: dict[int, float]
    holders_lose: dict[int, float]
    vitals: dict[str, dict[tuple[int, int], float]]


def overrun_odds(
    state: State, stated: Mapping[str, Terrain], *, breath: int = 0, effort: float = 1
) -> OverrunOdds:
    """From where `state.overrun` stands, with the attacks that `fight_out` makes. `effort` scales the limits.

    With a `breath`, a monster breathes that in place of his usual attack, while he can.
    """
    return _odds(state, FightGraph(state, stated, breath, int(MAX_WORK * effort)), effort)


def odds_by_healing(state: State, stated: Mapping[str, Terrain]) -> tuple[OverrunOdds, OverrunOdds]:
    """The odds if the monsters who heal by hand do not heal, and if they heal all they can."""
    positions = FightGraph(state, stated, 0, MAX_WORK)
    return _odds(state, positions, 1), _odds(with_full_healing(state), positions, 1)


def with_full_healing(state: State) -> State:
    """Each monster who heals by hand does so now, and has the order to heal fully after each hit."""
    for monster in state.monsters.values():
        if monster.order == "offer":
            points = healable_points(state, monster)
            healed = with_vitals(monster, monster.body + points, monster.energy - points)
            state = state.with_model(replace(healed, order="fully"))
    return state


def _odds(state: State, positions: FightGraph, effort: float) -> OverrunOdds:
    monsters = VitalsTracker(state, positions.monsters)
    fight = _OverrunSolver(positions, monsters, int(MAX_STATES * effort))
    for least in _SWEEPS:
        fight.sweep(least)
    return _summary(state, positions.monsters, fight)


class _OverrunSolver:
    """Chance flows from the first moment to the `ended` ones, and what has not yet arrived is `going`."""

    def __init__(self, positions: FightGraph, monsters: VitalsTracker, most_states: int) -> None:
        self._positions, self._monsters, self._states_left = positions, monsters, most_states
        self.going: dict[FightState, float] = {(positions.first, monsters.first): 1.0}
        self.ended = defaultdict[FightState, float](float)

    def sweep(self, least: float) -> None:
        """Takes moments in falling order of what is left, so that all that leads to one comes before it."""
        going, monsters = self.going, self._monsters
        queue = sorted(map(_ranked, going))
        while queue and self._states_left > _CASE * monsters.cases + _WORK * self._positions.work:
            moment = heapq.heappop(queue)[-1]
            if going[moment] < least:
                continue
            self._states_left -= len(moment[1]) or 1
            try:
                ways = self._ways_on(*moment)
            except WorkLimitReached:
                continue
            chance = going.pop(moment)
            if not ways:
                self.ended[moment] += chance
            for way in ways:
                after, share = self._after(way, moment[1]), max(chance * way.chance, _MIN_CHANCE)
                if after in going:
                    going[after] += share
                else:
                    going[after] = share
                    heapq.heappush(queue, _ranked(after))

    def _ways_on(self, position: FightNode, vitals: Vitals) -> tuple[Transition, ...]:
        """Where a monster lacks the energy for the breath chosen, the choice is made again."""
        reserves = self._monsters.reserves(vitals)
        while True:
            ways = self._positions.ways_on(position, reserves)
            short = [toll for way in ways for toll in way.tolls if toll.breath > vitals[toll.monster][1]]
            if not short:
                return ways
            monster = short[0].monster
            reserves = (*reserves[:monster], MonsterLimits(vitals[monster][1]), *reserves[monster + 1 :])

    def _after(self, way: Transition, vitals: Vitals) -> FightState:
        position = way.to
        for toll in way.tolls:
            number = toll.monster
            own = self._monsters.after(toll, *vitals[number])
            vitals = (*vitals[:number], own, *vitals[number + 1 :])
            if not own[0]:
                position = self._positions.without(position, number)
        return position, vitals


def _ranked(moment: FightState) -> tuple[int, int, int, FightState]:
    position, vitals = moment
    return -position.material, -sum(map(sum, vitals)), position.number, moment


def _summary(state: State, monsters: Sequence[str], fight: _OverrunSolver) -> OverrunOdds:
    stops = defaultdict[tuple[FightNode, bool], float](float)
    vitals = {monster: defaultdict[tuple[int, int], float](float) for monster in monsters}
    for moments, has_ended in ((fight.ended, True), (fight.going, False)):
        for (position, each), chance in moments.items():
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
        _as_chances(ends),
        {model: _as_chances(fate)[True] for model, fate in fates.items()},
        _as_chances(losses[0]),
        _as_chances(losses[1]),
        {monster: _as_chances(chances) for monster, chances in vitals.items()},
    )


def _end(state: State, sides: Sequence[Sequence[str]], has_ended: bool) -> OverrunEnd:
    movers, holders = (any(state.model(model).is_active for model in side) for side in sides)
    if movers != holders:
        return "movers_win" if movers else "holders_win"
    return "unfinished" if movers and not has_ended else "neither"


def _points(state: State, models: Sequence[str]) -> int:
    units = (state.units[model] for model in models if model in state.units)
    return points_of(state.rules, (unit for unit in units if unit.is_active))


def _as_chances(shares: Mapping[Key, float]) -> dict[Key, float]:
    possible = sum(share > 0 for share in shares.values())
    return {key: chance_from_weights(share, possible - (share > 0)) for key, share in shares.items()}
