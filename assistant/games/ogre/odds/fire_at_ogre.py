"""Gives the exact chances that guns destroy an Ogre's weapon, or slow it (rules OG-7, OG-14 and OG-15)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.engine.advice import SMALLEST_CHANCE, as_chances, chance_from_weights
from assistant.games.ogre.odds.ogre_gun_groups import HitTable, group_guns
from assistant.games.ogre.rules import map_facts, ogre_status
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.attack import ogre_column
from assistant.games.ogre.rules.combat.fire import Volley
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain, UnitKind
from assistant.games.ogre.rules.state import TREADS, State, owner_of


@dataclass(frozen=True, slots=True)
class GunAtOgre:
    """A gun firing at an Ogre. `strength` is one shot's, and `alone` its unit's id if it cannot combine."""

    id: str
    strength: float
    shots: int = 1
    alone: str | None = None
    is_ogres: bool = False
    is_spent: bool = False


@dataclass(frozen=True, slots=True)
class TargetOgre:
    rules: Rulebook
    kind: UnitKind
    parts: Mapping[str, int]
    treads: int
    terrain: Terrain = "clear"
    has_hard_cover: bool = False

    @property
    def left(self) -> dict[str, int]:
        return {part: count for part, count in (*self.parts.items(), (TREADS, self.treads)) if count}

    def chances(self, part: str, strength: float) -> tuple[str, int]:
        """Returns the odds of an attack on that part, and how many faces of the die hit."""
        column, _ = ogre_column(self.rules, self.kind, part, strength, self.terrain, self.has_hard_cover)
        return column.odds, 6 - column.results.count("NE")

    def hit_table(self, part: str) -> HitTable:
        _, defence = ogre_column(self.rules, self.kind, part, 0, self.terrain, self.has_hard_cover)
        least = sorted({max(column.ratio * (defence or 0), 1e-9) for column in self.rules.columns})
        return HitTable(tuple(least), tuple(self.chances(part, strength)[1] for strength in least))

    def move_with(self, treads: int) -> float:
        return ogre_status.move_with_treads(self.rules, self.kind, treads)


@dataclass(frozen=True, slots=True)
class PlannedAttack:
    """One attack of a plan, which hits on `faces` of the die's six."""

    volley: Volley
    strength: float
    odds: str
    faces: int


@dataclass(frozen=True, slots=True)
class OgreFirePlan:
    """A plan of fire at one part of an Ogre. `chance` is that of destroying at least `needed` of them."""

    part: str
    attacks: tuple[PlannedAttack, ...]
    needed: int
    chance: float
    lost: Mapping[int, float]
    is_best: bool = True

    @property
    def mean_lost(self) -> float:
        return sum(number * chance for number, chance in self.lost.items())


def target_ogre(state: State, target: str, stated: StatedFacts) -> TargetOgre:
    ogre, terrain = state.unit(owner_of(target)), map_facts.terrain_of(state, target, stated.terrain)
    return TargetOgre(state.rules, state.kind(ogre), ogre.parts, ogre.treads, terrain, ogre.has_hard_cover)


def guns_at_ogre(state: State, volley: Volley, target: str) -> list[GunAtOgre]:
    """Lists the guns that can harm the target, with their shots. A heavy weapon takes its squad's shot."""
    guns, fired = [], Counter[str]()
    for gun in sorted((weapons.weapon(state, firer) for firer in volley), key=lambda gun: gun.part is None):
        unit, kind = gun.unit.id, state.kind(gun.unit)
        shots = min(volley[gun.id], gun.left - (fired[unit] if kind.is_infantry and not gun.part else 0))
        strength = gun.attack * weapons.strength_multiplier(state, gun, target)
        if shots > 0 and strength and unit != owner_of(target):
            fired[unit] += shots
            alone = unit if kind.fires_alone else None
            guns.append(GunAtOgre(gun.id, strength, shots, alone, kind.is_ogre, gun.is_spent_by_firing))
    return guns


def _plan(part: str, attacks: Sequence[PlannedAttack], most: int, needed: int) -> OgreFirePlan:
    lost = np.zeros(most + 1)
    lost[0] = 1
    for attack in attacks:
        after = np.minimum(np.arange(most + 1) + (int(attack.strength) if part == TREADS else 1), most)
        lost = (lost * (6 - attack.faces) + np.bincount(after, lost) * attack.faces) / 6
        lost = np.maximum(lost, SMALLEST_CHANCE * (lost > 0))
    chances = as_chances({number: lost[number] for number in np.flatnonzero(lost).tolist()})
    enough = chance_from_weights(lost[needed:].sum(), lost[:needed].sum())
    return OgreFirePlan(part, tuple(attacks), needed, enough, chances)


def _ranked_attacks(
    target: TargetOgre, part: str, volleys: Iterable[tuple[Volley, float]]
) -> list[PlannedAttack]:
    """Lists the attacks that can hit, the likeliest first. Against treads that is the strongest."""
    volleys = list(volleys)
    chances = {strength: target.chances(part, strength) for strength in {each for _, each in volleys}}
    attacks = [PlannedAttack(volley, strength, *chances[strength]) for volley, strength in volleys]
    sign = -1 if part == TREADS else 1
    return sorted(filter(lambda attack: attack.faces, attacks), key=lambda s: (-s.faces, sign * s.strength))


def plan_ogre_fire(target: TargetOgre, part: str, guns: Sequence[GunAtOgre]) -> OgreFirePlan:
    """Plans the attacks that are likeliest to destroy one weapon of that kind, or to slow the Ogre."""
    if part == TREADS:
        return _plan_at_treads(target, guns)
    hit_table, count = target.hit_table(part), target.parts[part]
    pools = defaultdict[str | None, defaultdict[float, list[str]]](lambda: defaultdict(list))
    for gun in sorted(guns, key=lambda gun: gun.is_spent):
        pools[gun.alone][gun.strength] += [gun.id] * gun.shots
    volleys, plans = [], {}
    for pool in pools.values():
        strengths = tuple(sorted(pool, reverse=True))
        counts = tuple(len(pool[strength]) for strength in strengths)
        if (strengths, counts) not in plans:
            plans[strengths, counts] = group_guns(hit_table, strengths, counts, count)
        for group in plans[strengths, counts][0]:
            taken = [
                (pool[each].pop(0), each) for each, n in zip(strengths, group, strict=True) for _ in range(n)
            ]
            volleys.append((dict(Counter(gun for gun, _ in taken)), math.fsum(each for _, each in taken)))
    attacks = _ranked_attacks(target, part, volleys)
    is_spare = len(attacks) > count and attacks[count - 1].faces == 6
    plan = _plan(part, attacks[:count] if is_spare else attacks, count, 1)
    return replace(plan, is_best=plan.chance == 1 or all(is_best for _, is_best in plans.values()))


def _tread_attacks(guns: Sequence[GunAtOgre], is_split: bool) -> Iterator[tuple[Volley, float]]:
    """Yields the attacks on treads. Shots are not split where that would lose a fraction of a tread."""
    for gun in guns:
        if gun.is_ogres or (is_split and gun.strength % 1 == 0):
            yield from [({gun.id: 1}, gun.strength)] * gun.shots
        else:
            yield {gun.id: gun.shots}, gun.strength * gun.shots


def _plan_at_treads(target: TargetOgre, guns: Sequence[GunAtOgre]) -> OgreFirePlan:
    """Plans fire at an Ogre's treads, with units' shots together or singly, whichever slows it more."""
    treads, move = target.treads, target.move_with(target.treads)
    needed = next((lost for lost in range(1, treads) if target.move_with(treads - lost) < move), treads)
    whole, split = (
        _plan(TREADS, _ranked_attacks(target, TREADS, _tread_attacks(guns, is_split)), treads, needed)
        for is_split in (False, True)
    )
    return split if split.chance > whole.chance * (1 + 1e-9) else whole
