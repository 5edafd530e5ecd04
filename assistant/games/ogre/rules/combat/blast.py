"""A cruise missile's blast and crater (OG-28, GZ-21, GZ-22)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import shapely
from pydantic import Field, StrictBool

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll
from assistant.engine.models import Id
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.terrain import point_terrain
from assistant.games.ogre.rules.combat import damage
from assistant.games.ogre.rules.combat.attack import D_IS_NOTHING, Attack, roll_for
from assistant.games.ogre.rules.combat.cruise_missiles import current_flight, interceptors, is_surely_in_range
from assistant.games.ogre.rules.combat.weapons import is_submerged
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import wound
from assistant.games.ogre.rules.rulebook.stats import BlastRow, BoundedPoint, Length, Result
from assistant.games.ogre.rules.state import TREADS, Crater, State, Unit, owner_of, part_of
from assistant.games.ogre.rules.tally.like_rolls import roll_by_kind
from assistant.games.ogre.rules.tally.words import target_words
from assistant.geometry.plane import Point, rounded

BLAST_MOVED = ObjectionCode("blast_moved", "The blast is not where the missile was aimed or shot down.")
INTERCEPTOR_WAITING = ObjectionCode(
    "interceptor_waiting", "An enemy in range may still shoot at the missile."
)


@dataclass(frozen=True, slots=True)
class BlastVictim:
    """A model, structure or block in a blast. Ring 0 is the centre. A monster takes `dice` of damage."""

    id: str
    ring: int
    is_doubtful: bool = False
    attacks: tuple[Attack, ...] = ()
    dice: int = 0

    @property
    def is_annihilated(self) -> bool:
        return self.ring == 0 and not self.dice


def ring_at(state: State, distance: float) -> int | None:
    """Finds the ring of the template at a distance from its centre. Each ring includes its outer edge."""
    return next((ring for ring, edge in enumerate(state.rules.blast.rings) if distance <= edge), None)


def _distance(state: State, at: Point | None, entity: str, stated: StatedFacts) -> float | None:
    """Gives the distance from the blast. A range stated for a vehicle or a rider applies to them all."""
    if stated.ranges:
        for each in (entity, *(unit.id for unit in state.units_sharing_die(entity))):
            if each in stated.ranges:
                return stated.ranges[each]
    return map_facts.distance_from(state, at, entity)


def blast_victims(state: State, at: Point | None, stated: StatedFacts) -> list[BlastVictim]:
    """Lists all that the template covers, innermost first, whether or not it can be harmed there."""
    rings = state.rules.blast.rings
    fixtures = state.ground.within(shapely.Point(at), rings[-1]) if at else []
    caught = []
    measured = (entity for entity in stated.ranges if not part_of(entity))
    for entity in dict.fromkeys([*state.models, *fixtures, *measured]):
        distance = _distance(state, at, entity, stated)
        if distance is None or not state.is_on_board(entity) or (ring := ring_at(state, distance)) is None:
            continue
        is_by_map = entity not in stated.ranges and entity not in state.ground.outlines
        band = map_facts.tape_margin(state, state.model(entity)) if is_by_map else 0
        is_doubtful = is_by_map and any(
            map_facts.range_status(distance, edge, band=band) == "measure" for edge in rings
        )
        caught.append(replace(victim_in_ring(state, entity, ring, stated), is_doubtful=is_doubtful))
    return sorted(caught, key=lambda victim: victim.ring)


def victim_in_ring(state: State, entity: str, ring: int, stated: StatedFacts) -> BlastVictim:
    if entity in state.monsters:
        dice = state.species(state.monsters[entity]).blast_dice
        count = dice[ring] if ring < len(dice) else 0
        return BlastVictim(entity, ring, dice=-(-count // 2) if is_submerged(state, entity) else count)
    return BlastVictim(entity, ring, attacks=_attacks(state, entity, ring, stated) if ring else ())


def _row_for(rows: Sequence[BlastRow], value: int) -> tuple[str, ...]:
    return next((row.odds for row in reversed(rows) if value >= row.least), ())


def _rings_of_cover(state: State, unit: Unit, stated: StatedFacts) -> int:
    if is_submerged(state, unit.id):
        return state.rules.blast.submerged_rings
    cover = state.rules.cover_in(map_facts.terrain_of(state, unit.id, stated.terrain))
    return cover.infantry_rings if state.kind(unit).is_infantry and not unit.rides else cover.other_rings


def _blast_targets(state: State, entity: str) -> list[tuple[str, tuple[str, ...], int]]:
    """Lists the parts of a blast's victim that are attacked, each with its odds by ring and its rolls."""
    blast = state.rules.blast
    if (points := state.points_left(entity)) is not None:
        return [(entity, _row_for(blast.structures, points), -(-points // blast.points_per_roll))]
    if block := state.ground.blocks.get(entity):
        return [(entity, blast.block if block.kind in ("town", "woods") else blast.hardened, 1)]
    unit = state.units[entity]
    kind = state.kind(unit)
    if kind.is_ogre:
        counts = {**unit.parts, TREADS: -(-unit.treads // blast.points_per_roll)}
        return [(f"{entity}/{part}", blast.hardened, count) for part, count in counts.items()]
    if kind.is_infantry:
        return [(entity, blast.squad, unit.squads)]
    is_fragile = kind.defence == 0 or kind.moves_as == "gev"
    return [(entity, blast.fragile if is_fragile else _row_for(blast.vehicles, kind.defence), 1)]


def _attacks(state: State, entity: str, ring: int, stated: StatedFacts) -> tuple[Attack, ...]:
    unit, block = state.units.get(entity), state.ground.blocks.get(entity)
    kind = state.kind(unit) if unit else None
    if unit and kind and not kind.laser:
        ring += _rings_of_cover(state, unit, stated)
    is_soft_unit = kind and (kind.is_vehicle or kind.is_infantry) and not kind.ignores_d
    d_has_effect = block.kind in ("town", "woods") if block else is_soft_unit
    attacks: list[Attack] = []
    for target, row, rolls in _blast_targets(state, entity):
        if ring <= len(row):
            odds = row[ring - 1]
            results: tuple[Result, ...] = ("X",) * 6 if odds == "X" else state.rules.column(odds).results
            damage, one_squad = state.rules.blast.points_per_roll, bool(kind and kind.is_infantry)
            attack = Attack(target, 0, odds, results, "OG-28", damage=damage, one_squad=one_squad)
            attacks += [attack if d_has_effect else attack.with_results(D_IS_NOTHING, "OG-28")] * rolls
    return tuple(attacks)


class Explode(StatedFacts):
    """Explodes the missile where it was aimed or shot down, or else at `at`. In water it leaves no crater.
    `passes` is `{id: inches}`: how near it came to each model, by tape, which settles who may still shoot at
    it.
    """

    type: Literal["blast"] = "blast"
    at: BoundedPoint | None = None
    in_water: StrictBool | None = None
    passes: dict[Id, Length] = Field(default_factory=dict)


def is_in_water(state: State, command: Explode) -> bool:
    if command.in_water is not None:
        return command.in_water
    if command.at:
        return point_terrain(state, command.at).surface == "water"
    return any(is_submerged(state, each.id) for each in blast_victims(state, None, command) if each.ring == 0)


def with_launch_details(state: State, command: Explode) -> Explode:
    """Fills in the point and the ranges that were given when the missile was launched."""
    flight = current_flight(state)
    at = rounded(command.at) if command.at else flight.at
    return command.model_copy(update={"at": at, "ranges": flight.ranges | command.ranges})


def blast_objections(state: State, command: Explode) -> Iterator[Objection]:
    map_facts.require_within_board(state, command.at)
    target = current_flight(state).at
    if target and command.at and (shift := math.dist(target, rounded(command.at))) >= 0.05:
        message = say("The missile has flown, and this would move its blast {}.", inches(shift))
        yield BLAST_MOVED("OG-26", message)
    if waiting := [
        shooter
        for shooter in interceptors(state, command.passes)
        if owner_of(shooter.id) in command.passes or is_surely_in_range(state, shooter)
    ]:
        message = f"{state.name(waiting[0].id)} may still shoot at the missile."
        yield INTERCEPTOR_WAITING("OG-27", message)


@rule_for(Explode, blast_objections)
def explode(state: State, command: Explode, step: Step) -> State:
    command = with_launch_details(state, command)
    caught = blast_victims(state, command.at, command)
    in_water = is_in_water(state, command)
    monsters = [victim for victim in caught if victim.dice]
    attacks = [pair for victim in caught for pair in _labelled_attacks(state, victim)]
    rolls = [
        Roll(f"Damage to {state.name(victim.id)}", victim.dice, subject=victim.id) for victim in monsters
    ]
    rolls += [roll_for(state, attack, label) for label, attack in attacks if attack.needs_roll]
    dice = iter(roll_by_kind(state, rolls, step))
    step.log("blast", "The cruise missile explodes.", "OG-28")
    for victim in monsters:
        state = _hit_monster(state, victim, next(dice), not in_water, step)
    state = _annihilate(state, caught, command, step)
    for label, attack in attacks:
        die = next(dice) if attack.needs_roll else None
        if state.is_on_board(attack.target):
            state = damage.resolve(state, label, attack, die, step)
    if in_water:
        return replace(state, flight=None, splashes=(*state.splashes, Crater(state.turn, command.at)))
    return replace(state, flight=None, craters=(*state.craters, Crater(state.turn, command.at)))


def _labelled_attacks(state: State, victim: BlastVictim) -> Iterator[tuple[str, Attack]]:
    targets = [attack.target for attack in victim.attacks]
    for index, attack in enumerate(victim.attacks):
        number, count = targets[: index + 1].count(attack.target), targets.count(attack.target)
        if state.tracking == "map":
            yield state.name(attack.target) + (f" ({number} of {count})" if count > 1 else ""), attack
        else:
            yield target_words(state, attack.target, attack.one_squad), attack


def _hit_monster(state: State, victim: BlastVictim, total: int, leaves_crater: bool, step: Step) -> State:
    """Applies a blast to a monster: damage, energy if it lives (GZ-21), and a knock-down (GZ-22)."""
    name = state.name(victim.id)
    ring = say("within {}", inches(state.rules.blast.rings[victim.ring])) if victim.ring else "a direct hit"
    text = say("{} takes {} damage ({}, {} dice).", name, total, ring, victim.dice)
    step.log("attack", text, "GZ-21", victim.id)
    return take_blast_damage(state, victim, total, leaves_crater, step)


def take_blast_damage(
    state: State, victim: BlastVictim, total: int, leaves_crater: bool, step: Step
) -> State:
    monster, name = state.monsters[victim.id], state.name(victim.id)
    survives = total < monster.body
    absorbs = survives and state.species(monster).absorbs_blasts
    energy = step.dice.roll(Roll(f"Energy that {name} absorbs", victim.dice)) if absorbs else 0
    if victim.ring == 0 and survives:
        craters = (*monster.craters, len(state.craters)) if leaves_crater else monster.craters
        monster = replace(monster, is_down=True, craters=craters)
        step.effect("knocked_down", f"{name} is knocked down.", "GZ-22", victim.id)
    return wound(
        state, monster, total, energy, step, "GZ-21", {state.flight.launcher: 1} if state.flight else None
    )


def _annihilate(state: State, caught: Sequence[BlastVictim], command: Explode, step: Step) -> State:
    for entity in (victim.id for victim in caught if victim.is_annihilated):
        if entity in state.monsters or not state.is_on_board(entity):
            continue
        if (points := state.points_left(entity)) is not None:
            state = damage.damage_structure(state, entity, points, step)
        elif entity in state.ground.bridges:
            state = damage.collapse_bridge(state, entity, step)
        elif entity in state.units:
            state = damage.destroy(state, state.units[entity], step, leaves_hulk=False)
        else:
            state = damage.damage_block(state, entity, "XX", step)
    for hulk in [unit for unit in state.units.values() if unit.is_hulk]:
        distance = _distance(state, command.at, hulk.id, command)
        if distance is not None and ring_at(state, distance) == 0:
            state = state.with_model(replace(hulk, is_hulk=False))
    return state
