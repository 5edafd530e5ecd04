"""Finds what each of a monster's breaths can do to each target, by running the real rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.engine.steps import Step
from assistant.games.ogre.odds.breath_stages import BreathOption, BreathTarget, DamageTrack, build_track
from assistant.games.ogre.rules import map_facts, ogre_status
from assistant.games.ogre.rules.combat import breath, damage
from assistant.games.ogre.rules.combat.attack import Attack, build_attack
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.movement import riders
from assistant.games.ogre.rules.rulebook.stats import Terrain
from assistant.games.ogre.rules.state import TREADS, State, Unit, owner_of, part_of
from assistant.games.ogre.rules.victory.progress import points_of


class _TargetInReach(NamedTuple):
    """A target in a monster's range. `cost` is the energy for each point of strength, up to `strongest`."""

    thing: str
    terrain: Terrain
    cost: int
    strongest: int

    def attacks(self, state: State) -> list[tuple[int, Attack]]:
        strengths = range(1, self.strongest + 1)
        return [(strength, build_attack(state, self.thing, strength, self.terrain)) for strength in strengths]


def breath_command(
    state: State, monster_id: str, stated: StatedFacts, thing: str, strength: int = 1
) -> Breathe:
    """Builds a breath command, keeping only the stated ranges and terrain that concern its target."""
    own = {thing, owner_of(thing), *(unit.id for unit in state.units_sharing_die(thing))}
    return Breathe(
        monster=monster_id,
        target=thing,
        strength=strength,
        ranges={key: stated.ranges[key] for key in own & stated.ranges.keys()},
        terrain={key: stated.terrain[key] for key in own & stated.terrain.keys()},
    )


def build_targets(
    state: State, monster_id: str, stated: StatedFacts, things: Iterable[str], budget: int
) -> list[BreathTarget]:
    """Builds the planner's targets. A unit and its riders make one target, and so do an Ogre's parts."""
    most = min(budget, state.species(state.monsters[monster_id]).breath_energy)
    by_leader: dict[str, list[_TargetInReach]] = {}
    for thing in dict.fromkeys(things):
        cost = breath.cost_per_point(state, breath_command(state, monster_id, stated, thing))
        target = _TargetInReach(thing, map_facts.terrain_of(state, thing, stated.terrain), cost, most // cost)
        by_leader.setdefault(state.units_sharing_die(owner_of(thing))[0].id, []).append(target)
    known: dict[object, DamageTrack] = {}
    targets = []
    for leader, in_reach in by_leader.items():
        alone = replace(state, units={unit.id: unit for unit in state.units_sharing_die(leader)})
        groups = [[target] for target in in_reach] if part_of(in_reach[0].thing) else [in_reach]
        tracks = []
        for group in groups:
            if (key := _track_key(alone, group)) not in known:
                known[key] = _track(alone, group, budget)
            tracks.append(replace(known[key], things=tuple(target.thing for target in group)))
        targets.append(BreathTarget(tuple(tracks), _worth(alone), _outlasts(alone, in_reach)))
    return targets


def _condition(unit: Unit) -> object:
    if not unit.is_active:
        return None
    sheet = (unit.treads, *unit.parts.items(), unit.stored, unit.missiles_fired, unit.structure_points)
    return unit.kind, unit.squads, unit.is_disabled, unit.has_hard_cover, unit.rides is None, sheet


def _track_key(state: State, in_reach: Sequence[_TargetInReach]) -> object:
    """Returns a key that is the same for targets that differ only in name."""
    order = list(state.units)
    aims = [(order.index(owner_of(target.thing)), part_of(target.thing), *target[1:]) for target in in_reach]
    return *map(_condition, state.units.values()), *aims


def _worth(state: State) -> int:
    return points_of(state.rules, (unit for unit in state.units.values() if unit.is_active))


def _outlasts(state: State, in_reach: Sequence[_TargetInReach]) -> bool:
    """OG-7: tells whether an Ogre survives the loss of all the parts that the monster can aim at."""
    unit, lost = state.units[owner_of(in_reach[0].thing)], {part_of(target.thing) for target in in_reach}
    if None in lost:
        return True
    parts = {part: count for part, count in unit.parts.items() if part not in lost}
    stripped = replace(unit, parts=parts, treads=0 if TREADS in lost else unit.treads)
    return damage.destroy_if_wrecked(state, stripped, Step()).units[unit.id].is_active


def _track(state: State, in_reach: Sequence[_TargetInReach], budget: int) -> DamageTrack:
    if part := part_of(in_reach[0].thing):
        return _part_track(state, in_reach[0], part, budget)
    if points := state.points_left(in_reach[0].thing):
        return _laser_track(state, in_reach[0], points, budget)
    return _unit_track(state, in_reach)


def _unit_track(state: State, in_reach: Sequence[_TargetInReach]) -> DamageTrack:
    """Builds the track of a unit with any riders. Each stage is a state that some breath leads to."""
    stages, numbers = [state], {tuple(map(_condition, state.units.values())): 0}

    def stage_after(before: State, attack: Attack, face: int) -> int:
        after = before
        for each in (attack, *attack.shared):
            after = damage.apply_result(after, each, each.results[face], Step())
        after = riders.update_riders(before, after)
        number = numbers.setdefault(tuple(map(_condition, after.units.values())), len(stages))
        if number == len(stages):
            stages.append(after)
        return number

    choices = []
    for stage in stages:
        own, known = [], dict[object, int]()
        for index, target in enumerate(in_reach):
            for strength, attack in target.attacks(stage) if stage.units[target.thing].is_active else ():
                faces = []
                for face in range(6):
                    results = tuple((each.target, each.results[face]) for each in (attack, *attack.shared))
                    if results not in known:
                        known[results] = stage_after(stage, attack, face)
                    faces.append(known[results])
                own.append(BreathOption(index, strength, strength * target.cost, tuple(faces)))
        choices.append(own)
    return build_track([_worth(state) - _worth(stage) for stage in stages], choices)


def _part_track(state: State, target: _TargetInReach, part: str, budget: int) -> DamageTrack:
    """Builds the damage track of one kind of Ogre part, with a stage for each tread or weapon lost."""
    rules, ogre = state.rules, state.units[owner_of(target.thing)]
    hits = [
        (strength, attack.damage if part == TREADS else 1, [result != "NE" for result in attack.results])
        for strength, attack in target.attacks(state)
        if attack.can_harm
    ]
    most = max((budget * lost // (strength * target.cost) for strength, lost, _ in hits), default=0)
    stages = [ogre]
    if part == TREADS:
        stages += [replace(ogre, treads=left) for left in range(ogre.treads)[::-1][:most]]
    else:
        for _ in range(min(most, ogre.parts[part])):
            stages.append(damage.lose_part(state, stages[-1], part, Step()).units[ogre.id])
    last = len(stages) - 1
    choices = [
        [
            BreathOption(0, power, power * target.cost, tuple(min(last, at + lost * hit) for hit in faces))
            for power, lost, faces in hits
        ]
        for at in range(len(stages))
    ]
    whole = ogre_status.point_value(rules, ogre)
    track = build_track([whole - ogre_status.point_value(rules, stage) for stage in stages], choices)
    survives = [
        each.treads if part == TREADS else ogre_status.usable_parts(rules, each, part) for each in stages
    ]
    return replace(track, survives=tuple(map(bool, survives)))


def _laser_track(state: State, target: _TargetInReach, structure_points: int, budget: int) -> DamageTrack:
    """Builds a laser's damage track. No die is rolled, so it has only the cheapest way to destroy it."""
    blows = [(strength, attack.damage) for strength, attack in target.attacks(state) if attack.damage]
    runs = [(0, 0)]
    for left in range(1, structure_points + 1 if blows else 0):
        runs.append(min((runs[max(0, left - lost)][0] + each * target.cost, -each) for each, lost in blows))
    cost, first = runs[-1][0], -runs[-1][1]
    choices = [BreathOption(0, first, cost, (1,) * 6)] if 0 < cost <= budget else []
    return build_track([0, _worth(state)], [choices, []])
