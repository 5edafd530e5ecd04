"""Sorts the models of a bot's move into a few groups, each with one line that a player can follow."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby, islice

from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel
from assistant.engine.text import join_text
from assistant.games.ogre.bots import directions, target_values
from assistant.games.ogre.bots.directions import Directions
from assistant.games.ogre.bots.landmarks import landmarks_near
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.put_back_list import compass_direction
from assistant.games.ogre.rules.board.position_accuracy import ROUGH_MOVE
from assistant.games.ogre.rules.board.terrain import terrain_at
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.games.ogre.rules.tally.words import noun_for, some
from assistant.geometry.plane import Point

# Models of one kind share a line if it brings each this near to its place. Beyond a handful of lines, any
# models share one that brings each within ROUGH_MOVE.
CLOSE_ENOUGH = 1.25
HANDFUL = 4
MOST_NEIGHBOURS = 10
# Mixing kinds, or purposes, in a line is as bad as this many inches of error.
MIXED_KINDS, MIXED_PURPOSES = 0.75, 0.25
# The members of a group, by their places in the order.
Members = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MoveGroup:
    """Models that move by the same directions, which are `way`. `purpose` is empty unless they share one.

    `kinds` has the id of a model of each kind in the group, and words for which of that kind are meant.
    """

    paths: tuple[MovePath, ...]
    kinds: list[tuple[str, list[str]]]
    way: str
    purpose: str

    @property
    def who(self) -> str:
        return listed(each for _, names in self.kinds for each in names)

    @property
    def ids(self) -> list[str]:
        return [path.model.id for path in self.paths]


def ordered_paths(state: State, command: FrozenModel) -> list[MovePath]:
    if not isinstance(command, movement.Move):
        return []
    return [movement.path_of(state, each, command) for each in state.models.values() if each.id in command.to]


def move_groups(state: State, order: BotOrder) -> list[MoveGroup]:
    """Groups the models that an order moves, in the order of the side's list. Any other order has none."""
    paths = ordered_paths(state, order.command)
    return _Grouping(state, order, paths).groups() if paths else []


class _Grouping:
    """Starts with small groups, and keeps joining the two that go best together."""

    def __init__(self, state: State, order: BotOrder, paths: list[MovePath]) -> None:
        self._state, self._paths = state, paths
        ids = [path.model.id for path in paths]
        self._landmarks = landmarks_near(state, order.side, [path.end for path in paths], ids)
        self._purposes = [order.toward.get(key, "") for key in ids]
        self._targets = [self._target_of(path) for path in paths]
        self._best = cache(self._best_directions)

    def groups(self) -> list[MoveGroup]:
        groups = list(self._first_groups())
        for mixes_kinds in (False, True):
            while joins := list(self._joins(groups, mixes_kinds=mixes_kinds)):
                _, one, other = min(joins)
                groups = [*(each for each in groups if each not in (one, other)), tuple(sorted(one + other))]
        return [self._described(members) for members in sorted(groups)]

    def _first_groups(self) -> Iterator[Members]:
        """Yields each kind whole if one line will do for it, and otherwise model by model."""
        kinds = [path.model.kind for path in self._paths]
        allowed = ROUGH_MOVE if len(kinds) > 2 * HANDFUL else CLOSE_ENOUGH
        for kind in dict.fromkeys(kinds):
            members = tuple(index for index, each in enumerate(kinds) if each == kind)
            is_alike = all(self._may_join(members[0], other) for other in members[1:])
            is_whole = is_alike and self._best(members)[0] <= allowed
            yield from [members] if is_whole else ((each,) for each in members)

    def _joins(self, groups: list[Members], *, mixes_kinds: bool) -> Iterator[tuple[float, Members, Members]]:
        """Yields each pair of groups that could be one, with what is lost by it."""
        is_crowded = len(groups) > HANDFUL
        for one, other in self._neighbours(groups, mixes_kinds=mixes_kinds and is_crowded):
            members = tuple(sorted(one + other))
            is_mixed = len({self._paths[each].model.kind for each in members}) > 1
            error, found = self._best(members)
            if error <= (ROUGH_MOVE if is_crowded else CLOSE_ENOUGH):
                is_split = len({self._purposes[each] for each in members}) > 1
                yield error + found.effort + MIXED_KINDS * is_mixed + MIXED_PURPOSES * is_split, one, other

    def _neighbours(self, groups: list[Members], *, mixes_kinds: bool) -> set[tuple[Members, Members]]:
        """Pairs each group with the nearest few that it may join, which keeps a large army quick to sort."""
        pairs, paths = set(), self._paths
        for one in groups:
            own = paths[one[0]]
            others = sorted(
                (math.dist(own.end, paths[other[0]].end), other)
                for other in groups
                if other != one and (mixes_kinds or paths[other[0]].model.kind == own.model.kind)
            )
            near = islice((other for _, other in others if self._may_join(one[0], other[0])), MOST_NEIGHBOURS)
            pairs |= {(min(one, other), max(one, other)) for other in near}
        return pairs

    def _may_join(self, one: int, other: int) -> bool:
        """Tells whether two models enter, leave and meet an enemy alike. A giant has a line to itself."""
        state, paths = self._state, (self._paths[one], self._paths[other])
        manners = {(state.entry_edge(path.model), path.leaves_by, path.meets) for path in paths}
        return len(manners) == 1 and not any(state.is_giant(path.model) for path in paths)

    def _target_of(self, path: MovePath) -> tuple[Point, float] | None:
        """Gives the place of the nearest enemy and the unit's range, if the move brings it within that."""
        state, unit = self._state, path.model
        spots = [foe.at for foe in state.enemies_of(unit.side) if foe.at]
        if not (isinstance(unit, Unit) and spots and state.phase == "move") or path.meets:
            return None
        spot, limit = (
            min(spots, key=lambda at: math.dist(at, path.end)),
            target_values.preferred_range(state, unit),
        )
        return (spot, limit) if math.dist(spot, path.end) <= limit else None

    def _best_directions(self, members: Members) -> tuple[float, Directions]:
        """Finds the plainest directions that are near enough, and gives their greatest error."""
        paths = [self._paths[each] for each in members]
        if edge := paths[0].leaves_by:
            return 0, Directions(lambda: f"off the {edge} edge", [], 0)
        bounds, trips = self._state.bounds, [(path.model.at or path.route[0], path.end) for path in paths]
        if edge := self._state.entry_edge(paths[0].model):
            found = [directions.entering(bounds, edge, trips)]
        else:
            found = list(directions.directions_for(bounds, [] if paths[0].meets else self._landmarks, trips))
        rated = ((self._error(members, each), each) for each in found)
        return min(rated, key=lambda pair: (pair[0] > ROUGH_MOVE, max(pair[0], 0.35) + pair[1].effort))

    def _error(self, members: Members, found: Directions) -> float:
        """Gives the furthest that a model would be from its place. A gun left out of range is far worse."""
        error = 0.0
        for member, place in zip(members, found.places, strict=True):
            target = self._targets[member]
            is_out = target is not None and math.dist(place, target[0]) > target[1] + 1e-6
            error = max(error, math.dist(place, self._paths[member].end) + 2 * ROUGH_MOVE * is_out)
        return error

    def _described(self, members: Members) -> MoveGroup:
        paths, purposes = (
            tuple(self._paths[each] for each in members),
            {self._purposes[each] for each in members},
        )
        way = join_text(", ", [self._best(members)[1].words(), *_remarks(self._state, paths)])
        return MoveGroup(
            paths, list(_kinds(self._state, paths)), way, "" if len(purposes) > 1 else purposes.pop()
        )


def _kinds(state: State, paths: tuple[MovePath, ...]) -> Iterator[tuple[str, list[str]]]:
    """Counts each kind that a group has all of, and gives the labels of the rest.

    Models that enter the board are listed in their order along the edge.
    """
    first = paths[0].model
    if not paths[1:]:
        yield first.id, [state.name(first.id)]
        return
    edge, kinds = state.entry_edge(first), [path.model.kind for path in paths]
    in_order = sorted(
        paths, key=lambda path: state.bounds.along(edge, path.end) if edge else kinds.index(path.model.kind)
    )
    own = [unit for unit in state.units.values() if unit.side == first.side and state.is_present(unit)]
    for kind, run in groupby(in_order, key=lambda path: path.model.kind):
        units = [state.units[path.model.id] for path in run]
        is_all = not edge and len(units) == sum(unit.kind == kind and not unit.rides for unit in own)
        squads = {unit.id: unit.squads for unit in units}
        yield units[0].id, count_by_noun(state, squads) if is_all else [unit.label for unit in units]


def count_by_noun(state: State, numbers: Mapping[str, int]) -> list[str]:
    """Adds up a number for each unit by kind, as in "6 GEVs" and "a heavy tank"."""
    totals = Counter[str]()
    for unit, number in numbers.items():
        totals[noun_for(state.kind(state.units[unit]))] += number
    return [some(number, noun) for noun, number in totals.items()]


def _remarks(state: State, paths: tuple[MovePath, ...]) -> Iterator[str]:
    """Yields what holds for all of a group, and matters more than an inch either way."""
    first = paths[0]
    if all(path.keeps_to_road and path.length > ROUGH_MOVE for path in paths):
        yield "by road"
    if first.leaves_by:
        return
    grounds = {terrain_at(state, path.end) for path in paths}
    if len(grounds) == 1 and grounds != {"clear"}:
        yield f"ending in the {grounds.pop()}"
    if first.meets:
        yield f"into contact with {state.name(first.meets)}"
    elif isinstance(first.model, Monster) and first.route[2:]:
        yield f"facing {compass_direction(first.facing)}"
