"""What each breath can do to each target, found by putting it through the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.engine.steps import Step
from assistant.games.ogre.odds.breath_stages import BreathOption, BreathTarget, DamageTrack, build_track
from assistant.games.ogre.rules import map_facts, ogre_status
from assistant.games.ogre.rules.combat import breath, damage
from assistant.games.ogre.rules.combat.attack import Attack, build_attack
from assistant.games.ogre.rules.combat.breath import Breathe
from assistant.games.ogre.rules.commands import Stated
from assistant.games.ogre.rules.movement import riders
from assistant.games.ogre.rules.rulebook.figures import Terrain
from assistant.games.ogre.rules.state import TREADS, State, Unit, owner_of, part_of
from assistant.games.ogre.rules.victory.progress import points_of


class _TargetInReach(NamedTuple):
    """A thing as he sees it: the energy for each point of strength, and the most that he can afford."""

    thing: str
    terrain: Terrain
    cost: int
    strongest: int

    def attacks(self, state: State) -> list[tuple[int, Attack]]:
        strengths = range(1, self.strongest + 1)
        return [(strength, build_attack(state, self.thing, strength, self.terrain)) for strength in strengths]


def breath_command(state: State, monster_id: str, stated: Stated, thing: str, strength: int = 1) -> Breathe:
    """With those of the stated facts that bear on it."""
    own = {thing, owner_of(thing), *(unit.id for unit in state.units_sharing_die(thing))}
    return Breathe(
        monster=monster_id,
        target=thing,
        strength=strength,
        ranges={key: stated.ranges[key] for key in own & stated.ranges.keys()},
        terrain={key: stated.terrain[key] for key in own & stated.terrain.keys()},
    )


def build_targets(
    state: State, monster_id: str, stated: Stated, things: Iterable[str], budget: int
) -> list[BreathTarget]:
    """`things` are units and Ogres' parts. Those that share a die or a record sheet make one prey."""
    most = min(budget, state.species(state.monsters[monster_id]).breath_energy)
    parties: dict[str, list[_TargetInReach]] = {}
    for thing in dict.fromkeys(things):
        cost = breath.cost_per_point(state, breath_command(state, monster_id, stated, thing))
        mark = _TargetInReach(thing, map_facts.terrain_of(state, thing, stated.terrain), cost, most // cost)
        parties.setdefault(state.units_sharing_die(owner_of(thing))[0].id, []).append(mark)
    known: dict[object, DamageTrack] = {}
    prey = []
    for leader, marks in parties.items():
        alone = replace(state, units={unit.id: unit for unit in state.units_sharing_die(leader)})
        groups = [[mark] for mark in marks] if part_of(marks[0].thing) else [marks]
        tracks = []
        for group in groups:
            if (key := _likeness(alone, group)) not in known:
                known[key] = _track(alone, group, budget)
            tracks.append(replace(known[key], things=tuple(mark.thing for mark in group)))
        prey.append(BreathTarget(tuple(tracks), _worth(alone), _outlasts(alone, marks)))
    return prey


def _condition(unit: Unit) -> object:
    if not unit.is_active:
        return None
    sheet = (unit.treads, *unit.parts.items(), unit.stored, unit.missiles_fired, unit.structure_points)
    return unit.kind, unit.squads, unit.is_disabled, unit.has_hard_cover, unit.rides is None, sheet


def _likeness(state: State, marks: Sequence[_TargetInReach]) -> object:
    """The same for targets that differ only in name."""
    order = list(state.units)
    aims = [(order.index(owner_of(mark.thing)), part_of(mark.thing), *mark[1:]) for mark in marks]
    return *map(_condition, state.units.values()), *aims


def _worth(state: State) -> int:
    return points_of(state.rules, (unit for unit in state.units.values() if unit.is_active))


def _outlasts(state: State, marks: Sequence[_TargetInReach]) -> bool:
    """OG-7: whether an Ogre is still there when all the parts that he can aim at are gone."""
    unit, lost = state.units[owner_of(marks[0].thing)], {part_of(mark.thing) for mark in marks}
    if None in lost:
        return True
    parts = {part: count for part, count in unit.parts.items() if part not in lost}
    stripped = replace(unit, parts=parts, treads=0 if TREADS in lost else unit.treads)
    return damage.destroy_if_wrecked(state, stripped, Step()).units[unit.id].is_active


def _track(state: State, marks: Sequence[_TargetInReach], budget: int) -> DamageTrack:
    if part := part_of(marks[0].thing):
        return _part_track(state, marks[0], part, budget)
    if points := state.points_left(marks[0].thing):
        return _laser_track(state, marks[0], points, budget)
    return _party_track(state, marks)


def _party_track(state: State, marks: Sequence[_TargetInReach]) -> DamageTrack:
    """A unit with any riders. Each stage is a state that some breath leads to."""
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
        for index, mark in enumerate(marks):
            for strength, attack in mark.attacks(stage) if stage.units[mark.thing].is_active else ():
                faces = []
                for face in range(6):
                    results = tuple((each.target, each.results[face]) for each in (attack, *attack.shared))
                    if results not in known:
                        known[results] = stage_after(stage, attack, face)
                    faces.append(known[results])
                own.append(BreathOption(index, strength, strength * mark.cost, tuple(faces)))
        choices.append(own)
    return build_track([_worth(state) - _worth(stage) for stage in stages], choices)


def _part_track(state: State, mark: _TargetInReach, part: str, budget: int) -> DamageTrack:
    """A stage for each tread or weapon that he could strip. The odds are the same at every one."""
    rules, ogre = state.rules, state.units[owner_of(mark.thing)]
    hits = [
        (strength, attack.damage if part == TREADS else 1, [result != "NE" for result in attack.results])
        for strength, attack in mark.attacks(state)
        if attack.can_harm
    ]
    most = max((budget * lost // (strength * mark.cost) for strength, lost, _ in hits), default=0)
    stages = [ogre]
    if part == TREADS:
        stages += [replace(ogre, treads=left) for left in range(ogre.treads)[::-1][:most]]
    else:
        for _ in range(min(most, ogre.parts[part])):
            stages.append(damage.lose_part(state, stages[-1], part, Step()).units[ogre.id])
    last = len(stages) - 1
    choices = [
        [
            BreathOption(
                0, strength, strength * mark.cost, tuple(min(last, at + lost * hit) for hit in faces)
            )
            for strength, lost, faces in hits
        ]
        for at in range(len(stages))
    ]
    whole = ogre_status.point_value(rules, ogre)
    track = build_track([whole - ogre_status.point_value(rules, stage) for stage in stages], choices)
    holds = [
        stage.treads if part == TREADS else ogre_status.usable_parts(rules, stage, part) for stage in stages
    ]
    return replace(track, holds=tuple(map(bool, holds)))


def _laser_track(state: State, mark: _TargetInReach, structure_points: int, budget: int) -> DamageTrack:
    """It takes no die and counts only when it falls, so the cheapest run of breaths is one choice."""
    blows = [(strength, attack.damage) for strength, attack in mark.attacks(state) if attack.damage]
    runs = [(0, 0)]
    for left in range(1, structure_points + 1 if blows else 0):
        runs.append(min((runs[max(0, left - lost)][0] + each * mark.cost, -each) for each, lost in blows))
    cost, first = runs[-1][0], -runs[-1][1]
    return build_track(
        [0, _worth(state)], [[BreathOption(0, first, cost, (1,) * 6)] * (0 < cost <= budget), []]
    )
