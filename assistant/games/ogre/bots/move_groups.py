"""Sorts the models of a bot's move into a few groups, each with one line that a player can follow."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from assistant.engine.models import FrozenModel
from assistant.engine.text import join_text
from assistant.games.ogre.bots import directions, target_values
from assistant.games.ogre.bots.directions import Directions
from assistant.games.ogre.bots.group_names import GroupNames, leaders, like_models, rankings
from assistant.games.ogre.bots.landmarks import landmarks_near
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.put_back_list import compass_direction
from assistant.games.ogre.rules.board.position_accuracy import ROUGH_MOVE
from assistant.games.ogre.rules.board.terrain import terrain_at
from assistant.games.ogre.rules.movement import movement
from assistant.games.ogre.rules.movement.route_cost import move_allowance
from assistant.games.ogre.rules.movement.stopping_point import MovePath
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.geometry.plane import Point

# Models of one kind share a line if it brings each this near to its place. Beyond a handful of lines, any
# models share one that brings each within ROUGH_MOVE.
CLOSE_ENOUGH = 1.25
HANDFUL = 4
MOST_NEIGHBOURS = 10
# Mixing kinds, or purposes, in a line is as bad as this many inches of error.
MIXED_KINDS, MIXED_PURPOSES = 0.75, 0.25
# Only beyond MANY lines is it worth having to give labels, or to pick out more than MOST_PARTS kinds in one.
# Each label or further kind is then as bad as an inch of error.
MANY, MOST_PARTS = 7, 2
# The members of a group, by their places in the order.
Members = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class MoveGroup:
    """Models that move by the same directions, which are `way`. `purpose` is empty unless they share one."""

    paths: tuple[MovePath, ...]
    who: str
    way: str
    purpose: str

    @property
    def ids(self) -> list[str]:
        return [path.model.id for path in self.paths]


def ordered_paths(state: State, command: FrozenModel) -> list[MovePath]:
    if not isinstance(command, movement.Move):
        return []
    return [movement.path_of(state, each, command) for each in state.models.values() if each.id in command.to]


def move_groups(state: State, order: BotOrder) -> list[MoveGroup]:
    """Groups the models that an order moves. Any other order has none."""
    paths = ordered_paths(state, order.command)
    return _Grouping(state, order, paths).groups() if paths else []


class _Grouping:
    """Starts with small groups, and keeps joining the two that go best together."""

    def __init__(self, state: State, order: BotOrder, paths: list[MovePath]) -> None:
        self._state, self._paths = state, paths
        ids = [path.model.id for path in paths]
        self._landmarks = landmarks_near(state, order.side, [path.end for path in paths], ids)
        self._rankings = rankings(state, self._landmarks)
        self._purposes = [order.toward.get(key, "") for key in ids]
        self._targets = [self._target_of(path) for path in paths]
        self._limits = [
            (_limit(state, path, by_road=False), _limit(state, path, by_road=True)) for path in paths
        ]
        self._best, self._numbers = cache(self._best_directions), cache(self._count_numbers)
        self._names = GroupNames(state, self._rankings)

    def groups(self) -> list[MoveGroup]:
        groups = list(self._first_groups())
        for mixes_kinds in (False, True):
            while joins := list(self._joins(groups, mixes_kinds=mixes_kinds)):
                _, one, other = min(joins)
                groups = [*(each for each in groups if each not in (one, other)), tuple(sorted(one + other))]
        described, moved = [], frozenset[str]()
        for members, _ in self._in_turn(sorted(groups)):
            described.append(self._described(members, self._names.name(self._models(members), moved)))
            moved |= {*described[-1].ids}
        return described

    def _in_turn(self, groups: Sequence[Members]) -> Iterator[tuple[Members, int]]:
        """Yields the groups, each with the number of labels that it needs.

        Those that need none come first, since that leaves fewer models to tell apart.
        """
        left, moved = {members: self._models(members) for members in groups}, frozenset[str]()
        while left:
            needed, members = min(
                (self._names.numbers_needed(each, moved), key) for key, each in left.items()
            )
            yield members, needed
            moved |= {model.id for model in left.pop(members)}

    def _models(self, members: Members) -> list[Model]:
        """Lists a group's models. Those that enter the board come in their order along the edge."""
        paths = [self._paths[each] for each in members]
        if edge := self._state.entry_edge(paths[0].model):
            paths.sort(key=lambda path: self._state.bounds.along(edge, path.end))
        return [path.model for path in paths]

    def _first_groups(self) -> Iterator[Members]:
        """Yields each kind whole if one line will do for it, and otherwise in parts that are easy to name."""
        kinds = [path.model.kind for path in self._paths]
        allowed = ROUGH_MOVE if len(kinds) > 2 * HANDFUL else CLOSE_ENOUGH
        for kind in dict.fromkeys(kinds):
            left, moved = tuple(index for index, each in enumerate(kinds) if each == kind), set[str]()
            while left:
                part = left if self._suits(left, allowed) else self._largest_part(left, moved, allowed)
                yield part
                moved.update(self._paths[each].model.id for each in part)
                left = tuple(each for each in left if each not in part)

    def _suits(self, members: Members, allowed: float) -> bool:
        is_alike = all(self._may_join(members[0], other) for other in members[1:])
        return not members[1:] or (is_alike and self._best(members)[0] <= allowed)

    def _largest_part(self, members: Members, moved: set[str], allowed: float) -> Members:
        """Finds the most models of a kind that one line suits, of those that words can pick out."""
        places, first = {self._paths[each].model.id: each for each in members}, self._paths[members[0]].model
        models = [model for model in like_models(self._state, first) if model.id not in moved]
        parts = []
        for ranking in self._rankings:
            for ids in leaders(ranking, models):
                part = tuple(sorted(places.get(key, -1) for key in ids))
                if part[0] < 0 or not self._suits(part, allowed):
                    break
                parts.append(part)
        return max(parts, key=len, default=members[:1])

    def _joins(self, groups: list[Members], *, mixes_kinds: bool) -> Iterator[tuple[float, Members, Members]]:
        """Yields each pair of groups that could be one, with what is lost by it."""
        is_crowded = len(groups) > HANDFUL
        for one, other in self._neighbours(groups, mixes_kinds=mixes_kinds and is_crowded):
            members = tuple(sorted(one + other))
            is_mixed = len({self._paths[each].model.kind for each in members}) > 1
            error, found = self._best(members)
            if error <= (ROUGH_MOVE if is_crowded else CLOSE_ENOUGH):
                is_split = len({self._purposes[each] for each in members}) > 1
                wordy = max(0, self._names.parts(self._models(members)) - MOST_PARTS)
                if (cost := wordy + self._numbers_added(groups, one, other)) > 0 and len(groups) <= MANY:
                    continue
                mixing = MIXED_KINDS * is_mixed + MIXED_PURPOSES * is_split
                yield error + found.effort + cost + mixing, one, other

    def _numbers_added(self, groups: list[Members], one: Members, other: Members) -> int:
        """Counts how many more models would need their labels if two groups were one."""
        joined = [*(each for each in groups if each not in (one, other)), tuple(sorted(one + other))]
        return self._numbers(tuple(sorted(joined))) - self._numbers(tuple(sorted(groups)))

    def _count_numbers(self, groups: tuple[Members, ...]) -> int:
        return sum(needed for _, needed in self._in_turn(groups))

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
        limits = [self._limits[each][_is_by_road(paths)] for each in members]
        if edge := self._state.entry_edge(paths[0].model):
            found = [directions.entering(bounds, edge, trips, min(limits))]
        else:
            landmarks = [] if paths[0].meets else self._landmarks
            found = list(directions.directions_for(bounds, landmarks, trips, limits))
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

    def _described(self, members: Members, who: str) -> MoveGroup:
        paths, purposes = (
            tuple(self._paths[each] for each in members),
            {self._purposes[each] for each in members},
        )
        way = join_text(", ", [self._best(members)[1].words(), *_remarks(self._state, paths)])
        return MoveGroup(paths, who, way, "" if len(purposes) > 1 else purposes.pop())


def _is_by_road(paths: Sequence[MovePath]) -> bool:
    return all(path.keeps_to_road and path.length > ROUGH_MOVE for path in paths)


def _limit(state: State, path: MovePath, *, by_road: bool) -> float:
    """Gives how far a model may go over the ground of its path. Only an order by road counts on the bonus."""
    move = max(0, move_allowance(state, path.model, by_road) - path.model.moved)
    rate = path.course.legs[-1].rate if path.course.legs else 1
    spare = 0 if path.halt else max(0, move - path.course.cost) / rate
    return min(move, path.length + spare)


def _remarks(state: State, paths: tuple[MovePath, ...]) -> Iterator[str]:
    """Yields what holds for all of a group, and matters more than an inch either way."""
    first = paths[0]
    if state.entry_edge(first.model) and len({path.model.kind for path in paths}) > 1:
        yield "in that order"
    if _is_by_road(paths):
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
