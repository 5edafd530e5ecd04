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
from assistant.games.ogre.rules.commands import Stated
from assistant.games.ogre.rules.monster import wound
from assistant.games.ogre.rules.rulebook.figures import BlastRow, BoundedPoint, Length, Result
from assistant.games.ogre.rules.state import TREADS, Crater, State, Unit, owner_of, part_of
from assistant.geometry.plane import Point, rounded

BLAST_MOVED = ObjectionCode("blast_moved", "The blast is not where the missile was aimed or shot down.")
INTERCEPTOR_WAITING = ObjectionCode(
    "interceptor_waiting", "An enemy in range has not had its shot at the missile."
)


@dataclass(frozen=True, slots=True)
class BlastVictim:
    """Something under the template, whose centre is ring 0. A monster takes `dice`, all else `attacks`."""

    id: str
    ring: int
    is_doubtful: bool = False
    attacks: tuple[Attack, ...] = ()
    dice: int = 0

    @property
    def is_annihilated(self) -> bool:
        return self.ring == 0 and not self.dice


def ring_at(state: State, distance: float) -> int | None:
    """Each ring includes its outer edge."""
    return next((ring for ring, edge in enumerate(state.rules.blast.rings) if distance <= edge), None)


def _distance(state: State, at: Point | None, thing: str, stated: Stated) -> float | None:
    """What is said of a vehicle or of one of its riders holds for them all."""
    spoken_of = [*({thing} & stated.ranges.keys())]
    spoken_of += (
        [unit.id for unit in state.units_sharing_die(thing) if unit.id in stated.ranges]
        if stated.ranges
        else []
    )
    return stated.ranges[spoken_of[0]] if spoken_of else map_facts.distance_from(state, at, thing)


def blast_victims(state: State, at: Point | None, stated: Stated) -> list[BlastVictim]:
    """All that the template covers, innermost first, whether or not it can be harmed there."""
    rings = state.rules.blast.rings
    fixtures = state.ground.within(shapely.Point(at), rings[-1]) if at else []
    caught = []
    for thing in dict.fromkeys(
        [*state.models, *fixtures, *(thing for thing in stated.ranges if not part_of(thing))]
    ):
        distance = _distance(state, at, thing, stated)
        if distance is None or not state.is_on_board(thing) or (ring := ring_at(state, distance)) is None:
            continue
        is_by_map = thing not in stated.ranges and thing not in state.ground.outlines
        band = map_facts.doubt_margin(state.model(thing)) if is_by_map else 0
        is_doubtful = is_by_map and any(
            map_facts.range_status(distance, edge, band=band) == "measure" for edge in rings
        )
        caught.append(replace(victim_in_ring(state, thing, ring, stated), is_doubtful=is_doubtful))
    return sorted(caught, key=lambda harm: harm.ring)


def victim_in_ring(state: State, thing: str, ring: int, stated: Stated) -> BlastVictim:
    if thing in state.monsters:
        dice = state.species(state.monsters[thing]).blast_dice
        count = dice[ring] if ring < len(dice) else 0
        return BlastVictim(thing, ring, dice=-(-count // 2) if is_submerged(state, thing) else count)
    return BlastVictim(thing, ring, attacks=_attacks(state, thing, ring, stated) if ring else ())


def _row_for(rows: Sequence[BlastRow], figure: int) -> tuple[str, ...]:
    return next((row.odds for row in reversed(rows) if figure >= row.least), ())


def _rings_of_cover(state: State, unit: Unit, stated: Stated) -> int:
    if is_submerged(state, unit.id):
        return state.rules.blast.submerged_rings
    cover = state.rules.cover_in(map_facts.terrain_of(state, unit.id, stated.terrain))
    return cover.infantry_rings if state.kind(unit).is_infantry and not unit.rides else cover.other_rings


def _exposed(state: State, thing: str) -> list[tuple[str, tuple[str, ...], int]]:
    """Each target that a thing offers, with its row of the table and the number of rolls."""
    blast = state.rules.blast
    if (points := state.points_left(thing)) is not None:
        return [(thing, _row_for(blast.structures, points), -(-points // blast.points_per_roll))]
    if block := state.ground.blocks.get(thing):
        return [(thing, blast.block if block.kind in ("town", "woods") else blast.hardened, 1)]
    unit = state.units[thing]
    kind = state.kind(unit)
    if kind.is_ogre:
        counts = {**unit.parts, TREADS: -(-unit.treads // blast.points_per_roll)}
        return [(f"{thing}/{part}", blast.hardened, count) for part, count in counts.items()]
    if kind.is_infantry:
        return [(thing, blast.squad, unit.squads)]
    is_fragile = kind.defence == 0 or kind.moves_as == "gev"
    return [(thing, blast.fragile if is_fragile else _row_for(blast.vehicles, kind.defence), 1)]


def _attacks(state: State, thing: str, ring: int, stated: Stated) -> tuple[Attack, ...]:
    unit, block = state.units.get(thing), state.ground.blocks.get(thing)
    kind = state.kind(unit) if unit else None
    if unit and kind and not kind.laser:
        ring += _rings_of_cover(state, unit, stated)
    heeds_a_d = block.kind in ("town", "woods") if block else kind and (kind.is_vehicle or kind.is_infantry)
    attacks: list[Attack] = []
    for target, row, rolls in _exposed(state, thing):
        if ring <= len(row):
            odds = row[ring - 1]
            results: tuple[Result, ...] = ("X",) * 6 if odds == "X" else state.rules.column(odds).results
            damage, one_squad = state.rules.blast.points_per_roll, bool(kind and kind.is_infantry)
            attack = Attack(target, 0, odds, results, "OG-28", damage=damage, one_squad=one_squad)
            attacks += [attack if heeds_a_d else attack.with_results(D_IS_NOTHING, "OG-28")] * rolls
    return tuple(attacks)


class Explode(Stated):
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
    return any(is_submerged(state, harm.id) for harm in blast_victims(state, None, command) if harm.ring == 0)


def with_launch_details(state: State, command: Explode) -> Explode:
    """The blast with what was said at the launch filled in."""
    flight = current_flight(state)
    at = rounded(command.at) if command.at else flight.at
    return command.model_copy(update={"at": at, "ranges": flight.ranges | command.ranges})


def objections(state: State, command: Explode) -> Iterator[Objection]:
    map_facts.require_on_table(state, command.at)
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


@rule_for(Explode, objections)
def explode(state: State, command: Explode, step: Step) -> State:
    command = with_launch_details(state, command)
    caught = blast_victims(state, command.at, command)
    in_water = is_in_water(state, command)
    monsters = [harm for harm in caught if harm.dice]
    attacks = [
        (_label(state, harm, shot), attack) for harm in caught for shot, attack in enumerate(harm.attacks)
    ]
    rolls = [Roll(f"Damage to {state.name(harm.id)}", harm.dice, subject=harm.id) for harm in monsters]
    rolls += [roll_for(state, attack, label) for label, attack in attacks if attack.needs_roll]
    dice = iter(step.dice.roll_all(rolls))
    step.log("blast", "The cruise missile explodes.", "OG-28")
    for harm in monsters:
        state = _hit_monster(state, harm, next(dice), not in_water, step)
    state = _annihilate(state, caught, command, step)
    for label, attack in attacks:
        die = next(dice) if attack.needs_roll else None
        if state.is_on_board(attack.target):
            state = damage.resolve(state, label, attack, die, step)
    if in_water:
        return replace(state, flight=None, splashes=(*state.splashes, Crater(state.turn, command.at)))
    return replace(state, flight=None, craters=(*state.craters, Crater(state.turn, command.at)))


def _label(state: State, harm: BlastVictim, shot: int) -> str:
    targets = [attack.target for attack in harm.attacks]
    target = targets[shot]
    which = (
        f" ({targets[: shot + 1].count(target)} of {targets.count(target)})"
        if targets.count(target) > 1
        else ""
    )
    return f"{state.name(target)}{which}"


def _hit_monster(state: State, harm: BlastVictim, total: int, leaves_crater: bool, step: Step) -> State:
    """GZ-21: the energy dice are rolled only if he survived. GZ-22: a direct hit fells him, in the crater."""
    monster, name = state.monsters[harm.id], state.name(harm.id)
    ring = say("the ring to {}", inches(state.rules.blast.rings[harm.ring])) if harm.ring else "a direct hit"
    step.log("attack", say("{} takes {}: {} on {} dice.", name, ring, total, harm.dice), "GZ-21", harm.id)
    survives = total < monster.body
    absorbs = survives and state.species(monster).absorbs_blasts
    energy = step.dice.roll(Roll(f"Energy that {name} absorbs", harm.dice)) if absorbs else 0
    if harm.ring == 0 and survives:
        monster = replace(
            monster, is_down=True, craters=(*monster.craters, *[len(state.craters)] * leaves_crater)
        )
        step.effect("knocked_down", f"{name} is knocked down.", "GZ-22", harm.id)
    return wound(state, monster, total, energy, step, "GZ-21", {current_flight(state).launcher: 1})


def _annihilate(state: State, caught: Sequence[BlastVictim], command: Explode, step: Step) -> State:
    for thing in (harm.id for harm in caught if harm.is_annihilated and harm.id not in state.monsters):
        if not state.is_on_board(thing):
            continue
        if (points := state.points_left(thing)) is not None:
            state = damage.damage_structure(state, thing, points, step)
        elif thing in state.ground.bridges:
            state = damage.collapse_bridge(state, thing, step)
        elif thing in state.units:
            state = damage.destroy(state, state.units[thing], step, leaves_hulk=False)
        else:
            state = damage.damage_block(state, thing, "XX", step)
    for hulk in [unit for unit in state.units.values() if unit.is_hulk]:
        distance = _distance(state, command.at, hulk.id, command)
        if distance is not None and ring_at(state, distance) == 0:
            state = state.with_model(replace(hulk, is_hulk=False))
    return state
