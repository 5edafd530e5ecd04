"""Lists the ways in which a cruise missile's flight can end (OG-27, GZ-20)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely
from numpy.typing import NDArray

from assistant.engine.advice import SMALLEST_CHANCE
from assistant.engine.dice import chance_of_at_least
from assistant.engine.steps import Step
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import blast, cruise_missiles, weapons
from assistant.games.ogre.rules.combat.breath import pay_for_breath
from assistant.games.ogre.rules.combat.cruise_missiles import Intercept, Launch
from assistant.games.ogre.rules.state import Monster, State
from assistant.geometry.plane import Point


@dataclass(frozen=True, slots=True)
class InterceptShot:
    """One attempt to shoot down a cruise missile. `misses` is the chance that all of its rolls fail."""

    command: Intercept
    flown: float
    needs: int
    misses: float
    spot: Point | None


@dataclass(frozen=True, slots=True)
class FlightOutcome:
    """One way for a missile's flight to end. `rings` maps everything under the blast to the ring it is in."""

    chance: float
    state: State
    rings: Mapping[str, int]
    is_through: bool = False
    explodes: bool = True


@cache
def dice_total_odds(dice: int) -> NDArray[np.float64]:
    """Returns the chance of each total of that many dice, from 0 up."""
    return np.convolve(dice_total_odds(dice - 1), [0, *[1 / 6] * 6]) if dice else np.ones(1)


def _shot(state: State, command: Intercept, rolls: int = 1) -> InterceptShot:
    needs, flown = cruise_missiles.needed_roll(state, command), cruise_missiles.flown_at_shot(state, command)
    misses = (1 - chance_of_at_least(needs, 2)) ** rolls
    return InterceptShot(command, flown, needs, misses, cruise_missiles.intercept_point(state, command))


def _best_shots(
    state: State, shooter: cruise_missiles.Shooter, energy: int | None, flown: float | None
) -> list[InterceptShot]:
    """Picks the best moment and energy for shooting at a missile. An Ogre gets one try for each missile."""
    moments = [flown] if flown is not None else [None, *cruise_missiles.bonus_distances(state, shooter)]
    energies, rolls, turns = [1], 1, 1
    if isinstance(shooter, Monster):
        most = state.strongest_breath(shooter)
        energies = cruise_missiles.energy_options(state, shooter) if energy is None else [min(energy, most)]
    elif shooter.is_spent_by_firing:
        turns = cruise_missiles.shots_at_missile(shooter)
    else:
        rolls = cruise_missiles.shots_at_missile(shooter)
    choices = [
        _shot(state, Intercept(by=shooter.id, energy=spent, flown=moment), rolls)
        for spent in filter(None, energies)
        for moment in moments
    ]
    best = min(choices, key=lambda shot: shot.misses, default=None)
    return [best] * turns if best and (best.misses < 1 or (energy and isinstance(shooter, Monster))) else []


class MissileRoute:
    """A missile's flight and the enemies who may shoot at it. `flown` is its distance, if there is no map."""

    def __init__(self, before: State, launch: Launch, flown: float | None = None) -> None:
        state = cruise_missiles.launch(map_facts.remember_terrain(before, launch), launch, Step())
        self.state, self.stated, self._flown = state, launch, flown
        self.shooters = cruise_missiles.interceptors(state)
        guns = [gun for gun in self.shooters if not isinstance(gun, Monster)]
        self._guns = {gun.id: _best_shots(state, gun, None, flown) for gun in guns}
        aimed = blast.blast_victims(state, cruise_missiles.current_flight(state).at, launch)
        self.aimed = {harm.id: harm.ring for harm in aimed}
        placed = {key: model.at for key, model in state.models.items() if model.at}
        self._things = np.array([*placed, *state.ground.outlines], dtype=object)
        shapes = [*map(shapely.Point, placed.values()), *state.ground.outlines.values()]
        self._shapes = np.array(shapes, dtype=object)
        self._is_there = np.array([state.is_on_board(thing) for thing in self._things], dtype=bool)
        self._rings: dict[Point, dict[str, int]] = {}

    def shots(self, energy: int | None = None) -> list[InterceptShot]:
        """Lists the attempts to shoot the missile down, in order. A monster spends at most `energy`."""
        shots = []
        for shooter in self.shooters:
            if isinstance(shooter, Monster):
                shots += _best_shots(self.state, shooter, energy, self._flown)
            else:
                shots += self._guns[shooter.id]
        return sorted(shots, key=lambda shot: shot.flown)

    def endings(self, shots: Sequence[InterceptShot]) -> Iterator[FlightOutcome]:
        """Yields each way in which the flight can end, given these attempts to stop it."""
        state, flying = self.state, 1.0
        explodes = sum(die >= state.rules.missiles.explodes_on for die in range(1, 7)) / 6
        for shot in shots:
            state, hit = _paid_for(state, shot.command), flying * (1 - shot.misses)
            if hit * explodes:
                yield FlightOutcome(hit * explodes, state, self._rings_if_hit(shot))
            if hit * (1 - explodes):
                yield FlightOutcome(hit * (1 - explodes), state, {}, explodes=False)
            if not shot.misses:
                return
            flying = max(flying * shot.misses, SMALLEST_CHANCE)
        yield FlightOutcome(flying, state, self.aimed, is_through=True)

    def _rings_if_hit(self, shot: InterceptShot) -> dict[str, int]:
        """Finds the blast ring of each model and building, if this shot makes the missile explode early."""
        if shot.spot is None:
            monster = self.state.monsters.get(shot.command.by)
            ring = blast.ring_at(self.state, self.state.species(monster).intercept_range) if monster else None
            return {} if ring is None else {shot.command.by: ring}
        if shot.spot not in self._rings:
            edges = self.state.rules.blast.rings
            distances = shapely.distance(shapely.Point(shot.spot), self._shapes)
            rings = np.searchsorted(edges, np.round(distances, 6))
            under = self._is_there & (rings < len(edges))
            self._rings[shot.spot] = dict(zip(self._things[under], rings[under].tolist(), strict=True))
        return self._rings[shot.spot]


def _paid_for(state: State, command: Intercept) -> State:
    if command.by in state.monsters:
        return pay_for_breath(state, command.by, command.energy)[0]
    if weapons.weapon(state, command.by).is_spent_by_firing:
        return weapons.spend_shots(state, command.by, 1, is_fire_phase=False)
    return state
