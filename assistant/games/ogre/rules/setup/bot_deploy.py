"""Sets up the armies that bots play, differently for each seed (GZ-31, OB-8).

The places are a lattice that is fixed to the board, so a zone that moves a little keeps nearly all of them.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from statistics import fmean

import numpy as np
import shapely

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import point_terrains
from assistant.games.ogre.rules.bot_variety import bot_random
from assistant.games.ogre.rules.setup import auto_deploy, deploy_slots
from assistant.games.ogre.rules.setup.auto_deploy import SPACING, PlanKey
from assistant.games.ogre.rules.setup.deploy_slots import BASE_GAP, Costs, PreferredSpot
from assistant.games.ogre.rules.setup.scenario import Side
from assistant.games.ogre.rules.state import State, Unit
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.geometry.plane import Point, rounded

# The lattice has a place to the square inch, unless that would make more than this many.
MOST_PLACES = 4000
# These pairs are the least and the most that a seed can choose, in inches.
GAP_IN_A_ROW = (2.5, 4.0)
FRONT_TO_BACK = (8.0, 14.0)
AHEAD_OF_REAR_ZONE = (1.0, 7.0)
UNIT_DRIFT = (-1.5, 1.5)
# The rows close up if the army would otherwise fill more than this share of its zone.
MOST_FILLED = 0.7
# An army's centre strays from what it guards, or else from the middle, by up to this share of its zone.
STRAY_ON_GUARD, STRAY = 0.12, 0.22
# Its front stands back by up to this share of the zone's depth, but keeps `SCREEN` ahead of what it guards.
SET_BACK, SCREEN = 0.35, 2.0
# A post strays from the middle by up to this share of the zone's width, and is within this share of its back.
POST_STRAY, POST_DEPTH = 0.35, 0.2
# A place is rated in inches along the edge from the unit's ideal spot. These are what other things are worth.
INCH_OF_DEPTH, COVER, CROWDING = 3.0, 4.0, 20.0


@dataclass(frozen=True, slots=True)
class _Places:
    """The places in a side's zone, and the zone's `area_extent`.

    By kind of unit, `costs` is infinite where the ground is barred or poor, and `cover` is 0, 1 or 2.
    """

    extent: tuple[float, float, float, float]
    points: list[Point]
    alongs: Costs
    depths: Costs
    costs: dict[str, Costs]
    cover: dict[str, Costs]


def with_bots_deployed(state: State, usual: Mapping[str, Point]) -> dict[str, Point]:
    """Changes the `usual` positions of each bot's army. One that has no room to differ keeps them."""
    spots = dict(usual)
    for side in state.scenario.sides:
        if state.bot_seed and side.id in state.bots and (units := _units_of(state, side)):
            own = {unit.id for unit in units}
            places = _places_in_zone(auto_deploy.plan_key(state), side.id)
            taken = {model: at for model, at in spots.items() if model not in own}
            spots |= _assign(state, side, places, list(_ideal_spots(state, side, units, places)), taken)
    return spots


def _units_of(state: State, side: Side) -> list[Unit]:
    return [unit for unit in auto_deploy.units_to_deploy(state, side) if not state.kind(unit).is_train]


@lru_cache(maxsize=8)
def _places_in_zone(key: PlanKey, side_id: str) -> _Places:
    state, side = key.state, key.state.scenario.side(side_id)
    zone = auto_deploy.zone_of(state.bounds, side)
    extent = first, last, near, far = deploy_slots.area_extent(state, side, zone)
    pitch = max(1, int(np.ceil(np.sqrt((last - first) * (far - near) / MOST_PLACES))))
    rows = [depth for depth in np.arange(0.5, far, pitch).tolist() if depth >= near] or [(near + far) / 2]
    lattice = [
        state.bounds.clamp(rounded(state.bounds.point(side.edge, along, depth)))
        for depth in rows
        for along in np.arange(0.75 + depth // pitch % 2 / 2, last, pitch).tolist()
    ]
    is_inside = shapely.dwithin(zone, shapely.points(np.reshape(lattice, (-1, 2))), 0.01)
    points = [lattice[index] for index in np.flatnonzero(is_inside)]
    units = list({unit.kind: unit for unit in _units_of(state, side)}.values())
    costs = deploy_slots.slot_costs(state, units, points, SPACING[1] * 0.45)
    covers = [
        state.rules.cover_in(each.terrain) for each in (point_terrains(state, points) if points else ())
    ]
    on_foot, others = (
        np.clip([each.infantry if is_infantry else each.others for each in covers], 1, 3) - 1.0
        for is_infantry in (True, False)
    )
    return _Places(
        extent,
        points,
        np.array([state.bounds.along(side.edge, at) for at in points]),
        np.array([state.bounds.depth(side.edge, at) for at in points]),
        {kind: np.where(each > 0, np.inf, 0) for kind, each in costs.items()},
        {unit.kind: on_foot if state.kind(unit).is_infantry else others for unit in units},
    )


def _pick(state: State, side: Side, topic: str, least: float, most: float) -> float:
    return least + (most - least) * bot_random(state, side.id, "set-up", topic)


def _guarded_point(state: State, side: Side) -> Point | None:
    """Finds the first place that the side must keep, in its zone or not, or else its first fixed model."""
    for ward in goals_of(state.scenario).wards[side.id]:
        if ward.measure in ("structure", "bridge") and ward.of:
            return state.ground.centre_of(ward.of)
        if ward.measure == "town" and (blocks := [block.centre for block in state.ground.town.values()]):
            return fmean(x for x, _ in blocks), fmean(y for _, y in blocks)
    return next((model.at for model in side.fixed), None)


def _ideal_spots(state: State, side: Side, units: Sequence[Unit], places: _Places) -> Iterator[PreferredSpot]:
    """Draws up the army: any post at the back, and the rest in ranks in front of what they guard."""
    pick, (first, last, near, far) = partial(_pick, state, side), places.extent
    if side.forward_limit:
        far = max(near, min(far, side.forward_limit.rear_zone))
    middle, width, guarded = (first + last) / 2, last - first, _guarded_point(state, side)
    set_back, posts = SET_BACK * (far - near), []
    for unit in (unit for unit in units if state.kind(unit).is_post):
        posts.append(middle + width * pick(unit.id, -POST_STRAY, POST_STRAY))
        yield PreferredSpot(unit, posts[-1], near + (far - near) * pick("post depth", 0, POST_DEPTH))
    if guarded:
        middle = min(last, max(first, state.bounds.along(side.edge, guarded)))
        set_back = min(set_back, max(SCREEN, far - state.bounds.depth(side.edge, guarded) - SCREEN))
    elif posts:
        middle = (middle + 2 * fmean(posts)) / 3
    centre = middle + width * pick("centre", -1, 1) * (STRAY_ON_GUARD if guarded or posts else STRAY)
    front = far - pick("front", 0, set_back)
    back = max(near, front - pick("depth", *FRONT_TO_BACK))
    forward = auto_deploy.forward_units(state, side, units)
    for unit in (unit for unit in units if not state.kind(unit).is_post):
        kind, along = state.kind(unit), centre + pick(unit.id, *UNIT_DRIFT)
        if unit.id in forward:
            yield PreferredSpot(unit, along, far + pick("forward", *AHEAD_OF_REAR_ZONE))
        else:
            start = back if kind.attack or kind.is_ogre else near
            yield PreferredSpot(
                unit, along, start + (front - start) * auto_deploy.share_of_depth(state, unit)
            )


def _assign(
    state: State, side: Side, places: _Places, goals: Sequence[PreferredSpot], taken: Mapping[str, Point]
) -> dict[str, Point]:
    """Gives each unit in turn its best free place. Gives nothing if any unit is left without one."""
    alongs, depths, kinds = places.alongs, places.depths, {goal.unit.kind: goal.unit for goal in goals}
    span = max(map_facts.model_radius(state, unit) for unit in kinds.values())
    first, last, near, far = places.extent
    widest = (last - first) * (far - near) * MOST_FILLED / (len(goals) * SPACING[1])
    gap = max(SPACING[1], min(widest, _pick(state, side, "gap", *GAP_IN_A_ROW)))
    crowding = np.zeros(len(alongs))
    for model, at in taken.items():
        along, depth = state.bounds.along(side.edge, at), state.bounds.depth(side.edge, at)
        room = deploy_slots.room_around(state, model, span)
        crowding[(alongs - along) ** 2 + (depths - depth) ** 2 <= room**2] = np.inf
    cover = 0 if state.bots[side.id] == "easy" else COVER
    costs = {kind: places.costs[kind] - cover * places.cover[kind] for kind in kinds}
    sizes = {kind: deploy_slots.half_size(state, unit) for kind, unit in kinds.items()}
    blocked = {size: np.zeros(len(alongs)) for size in sizes.values()}
    forward, limit = auto_deploy.forward_units(state, side, _units_of(state, side)), side.forward_limit
    too_far_forward = np.where(depths > (limit.rear_zone if limit else np.inf), np.inf, 0)
    spots = {}
    for unit, along, depth in goals if places.points else ():
        width, length = size = sizes[unit.kind]
        total = abs(alongs - along) + INCH_OF_DEPTH * abs(depths - depth) + costs[unit.kind]
        total += crowding + blocked[size] + (0 if unit.id in forward else too_far_forward)
        if not np.isfinite(total[best := int(np.argmin(total))]):
            return {}
        spots[unit.id] = places.points[best]
        beside, behind = abs(alongs - alongs[best]), abs(depths - depths[best])
        crowding += CROWDING * (behind < SPACING[1]) * ((beside < gap) + 3 * (beside < SPACING[1]))
        for (other_width, other_length), marks in blocked.items():
            is_beside = beside < width + other_width + BASE_GAP
            marks[is_beside & (behind < length + other_length + BASE_GAP)] = np.inf
    return spots
