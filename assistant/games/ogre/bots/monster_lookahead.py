"""Looks ahead for the expert monster: through each run of units that he could trample, to the enemy's reply.

Values are in points of reserve, which is body plus energy.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from assistant.engine.dice import chance_of_at_least
from assistant.games.ogre.bots import legal_moves, target_values
from assistant.games.ogre.bots.legal_moves import model_position
from assistant.games.ogre.bots.monster_situation import MonsterSituation
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.rules.board.terrain import point_terrain, terrain_effect
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.state import Model, Unit
from assistant.geometry.plane import Point, toward

# The search follows this many runs, each of at most this many units. That is its whole budget.
RUNS_KEPT, LONGEST_RUN = 6, 6
# Dying costs this many times his full body.
DEATH = 1.5
# He touches a unit from this many inches away.
CONTACT = 1.0
# A gun that can only just get in range may not manage it. Its chance fades over this many inches.
REACH_BLUR = 1.5
# The strength of the reply is uncertain by this much either way.
STRENGTH_BLUR = 4
# This share of cruise missiles gets past his breath.
MISSILES_THROUGH = 0.6
# A turn lost costs him only this share of its fire, since he goes on trampling those who fire.
COST_OF_DELAY = 0.7


class Run(NamedTuple):
    """A run of overruns: the units `trampled`, where that leaves him, his Move `left`, and the net `gain`."""

    trampled: tuple[str, ...]
    at: Point
    left: float
    gain: float


class Lookahead:
    """Weighs the rest of a monster's move, and the fire that will answer it."""

    def __init__(self, view: MonsterSituation) -> None:
        state = view.state
        self._view, self._victim = view, TargetMonster(state.rules, view.species)
        self._guns = [
            (foe.id, model_position(foe), view.firepowers[foe.id], target_values.threat_range(state, foe))
            for foe in view.foes
            if not (isinstance(foe, Unit) and foe.disabled_until == "turn_after_next")
        ]

    def reply_at(self, point: Point, gone: tuple[str, ...] = ()) -> float:
        """Estimates the strength that the enemy can bring to bear on a point in its next turn."""
        return sum(
            strength * min(1, spare / REACH_BLUR)
            for foe, at, strength, reach in self._guns
            if (spare := reach - math.dist(at, point)) > 0 and foe not in gone
        )

    def death_chance(self, strength: float) -> float:
        """Gives the chance that guns of that strength kill him together, or else a missile after them."""
        species, reserve = self._view.species, self._view.reserve
        hit, body = self._victim.hit_chance(int(strength)), min(reserve, species.body)
        is_enough = min(1, max(0, 0.5 + (strength - body) / (2 * STRENGTH_BLUR)))
        if not self._view.faces_missiles:
            return hit * is_enough
        wounded = min(body, max(1, reserve - int(strength) + species.absorbed_from(int(strength))))
        if_hit, if_missed = (
            MISSILES_THROUGH * chance_of_at_least(each, species.blast_dice[0]) for each in (wounded, body)
        )
        return hit * max(is_enough, if_hit) + (1 - hit) * if_missed

    def _loss_at(self, point: Point, gone: tuple[str, ...] = ()) -> float:
        reply = self.reply_at(point, gone)
        return self._view.rate * reply + DEATH * self._view.species.body * self.death_chance(reply)

    def units_to_trample(self) -> list[Model]:
        """Lists the first unit of each run that is better than going straight on, the best first."""
        view, state = self._view, self._view.state
        if not view.monster.has_entered:
            return []
        start = Run((), model_position(view.monster), movement.move_left(state, view.monster), 0)
        prey = {
            foe.id: (model_position(foe), view.worth_of(foe) - view.cost_of_overrun(foe))
            for foe in view.foes
            if isinstance(foe, Unit) and not foe.rides
            if math.dist(start.at, model_position(foe)) <= start.left + CONTACT and not view.fears(foe)
        }
        runs, found = [start], list[Run]()
        for _ in range(LONGEST_RUN):
            longer = (each for run in runs for each in self._longer_runs(run, prey))
            runs = sorted(longer, key=lambda run: -run.gain - run.left * view.loss_per_turn / view.pace)
            found += (runs := runs[:RUNS_KEPT])
        if not found:
            return []
        to_beat = self._value(start)
        rated = sorted(((self._value(run), run.trampled[0]) for run in found), reverse=True)
        return [state.units[foe] for foe in dict.fromkeys(foe for value, foe in rated if value > to_beat)]

    def _longer_runs(self, run: Run, prey: dict[str, tuple[Point, float]]) -> Iterator[Run]:
        for foe, (at, gain) in prey.items():
            walk = max(legal_moves.MIN_STEP, math.dist(run.at, at) - CONTACT)
            if foe not in run.trampled and walk <= run.left:
                end = toward(run.at, at, walk)
                if (left := run.left - self._cost(run.at, end)) >= 0:
                    yield Run((*run.trampled, foe), end, left, run.gain + gain)

    def _cost(self, start: Point, end: Point) -> float:
        """Estimates the Move that a short walk costs, from the ground at its two ends."""
        view = self._view
        here, there = point_terrain(view.state, start), point_terrain(view.state, end)
        if there.structure:
            return math.inf
        rates = [terrain_effect(view.state, view.monster, each.surface).cost for each in (here, there)]
        climb = max(0, there.level - here.level) * view.species.climb_cost
        return math.dist(start, end) * sum(rates) / 2 + climb

    def _value(self, run: Run) -> float:
        """Values a run, after which he goes on toward his goal with the Move that is left."""
        view = self._view
        goal, way = view.way_on(run.at)
        end = toward(run.at, goal, min(run.left, math.dist(run.at, goal)))
        turns = (way - run.left) / view.pace
        if structure := view.structure_ahead:
            # A structure takes only so many stomps a turn, so what counts is to touch it once in each.
            is_stomped = structure in view.monster.stomped
            turns = max(0, way - view.pace) / view.pace if is_stomped else max(1, turns) * (turns > 0)
            end = run.at if is_stomped else end
        cost_of_a_turn = view.worth_of_a_turn * (COST_OF_DELAY + (1 - COST_OF_DELAY) * view.lateness)
        return run.gain - turns * cost_of_a_turn - self._loss_at(end, run.trampled)
