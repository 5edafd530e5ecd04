"""A cruise missile's blast and crater (OG-28, GZ-21, GZ-22)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely

from assistant.engine.dice import Roll
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.engine.words import inches
from assistant.games.ogre import damage, facts
from assistant.games.ogre.combat import Attack, roll_for
from assistant.games.ogre.commands import Explode, Stated
from assistant.games.ogre.missiles import in_flight, interceptors, is_surely_in_range, require_on_table
from assistant.games.ogre.monster import wound
from assistant.games.ogre.rulebook import BlastRow, Result
from assistant.games.ogre.state import Crater, State
from assistant.geometry.plane import Point, rounded


@dataclass(frozen=True, slots=True)
class Caught:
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
    return stated.ranges[thing] if thing in stated.ranges else facts.distance_from(state, at, thing)


def caught_by(state: State, at: Point | None, stated: Stated) -> list[Caught]:
    """All that the template covers, innermost first, whether or not it can be harmed there."""
    rings = state.rules.blast.rings
    fixtures = state.ground.within(shapely.Point(at), rings[-1]) if at else []
    caught = []
    for thing in dict.fromkeys([*state.models, *fixtures, *stated.ranges]):
        distance = _distance(state, at, thing, stated)
        if distance is None or not state.is_on_board(thing) or (ring := ring_at(state, distance)) is None:
            continue
        if thing in state.monsters:
            dice = state.species(state.monsters[thing]).blast_dice
            harm = Caught(thing, ring, dice=dice[ring]) if ring < len(dice) else Caught(thing, ring)
        else:
            harm = Caught(thing, ring, attacks=_attacks(state, thing, ring, stated) if ring else ())
        is_by_map = thing not in stated.ranges and thing not in state.ground.outlines
        is_doubtful = is_by_map and any(facts.reach(distance, edge) == "measure" for edge in rings)
        caught.append(replace(harm, is_doubtful=is_doubtful))
    return sorted(caught, key=lambda harm: harm.ring)


def _row_for(rows: Sequence[BlastRow], figure: int) -> tuple[str, ...]:
    return next((row.odds for row in reversed(rows) if figure >= row.least), ())


def _attacks(state: State, thing: str, ring: int, stated: Stated) -> tuple[Attack, ...]:
    blast = state.rules.blast
    row, rolls, is_infantry = blast.block, 1, False
    if thing in state.structure_points:
        points = state.structure_points[thing]
        row, rolls = _row_for(blast.structures, points), -(-points // blast.points_per_roll)
    elif unit := state.units.get(thing):
        kind = state.kind(unit)
        cover = state.rules.cover_in(facts.terrain_of(state, thing, stated.terrain))
        rolls, is_infantry = unit.squads, kind.is_infantry
        ring += cover.infantry_rings if is_infantry else cover.other_rings
        if is_infantry:
            row = blast.squad
        else:
            is_fragile = kind.defence == 0 or kind.moves_as == "gev"
            row = blast.fragile if is_fragile else _row_for(blast.vehicles, kind.defence)
    if ring > len(row):
        return ()
    odds = row[ring - 1]
    results: tuple[Result, ...] = ("X",) * 6 if odds == "X" else state.rules.column(odds).results
    attack = Attack(thing, 0, odds, results, "OG-28", damage=blast.points_per_roll, one_squad=is_infantry)
    if thing in state.structure_points:
        attack = attack.read_as({"D": "NE"}, "OG-28")
    return (attack,) * rolls


def as_aimed(state: State, command: Explode) -> Explode:
    """The blast with what was said at the launch filled in."""
    flight = in_flight(state)
    at = rounded(command.at) if command.at else flight.at
    return Explode(at=at, ranges=flight.ranges | command.ranges, terrain=command.terrain)


def objections(state: State, command: Explode) -> Iterator[Objection]:
    require_on_table(state, command.at)
    if waiting := [model for model in interceptors(state) if is_surely_in_range(state, model)]:
        message = f"{state.name(waiting[0].id)} may still shoot at the missile."
        yield Objection("interceptor_waiting", "OG-27", message)


def explode(state: State, command: Explode, step: Step) -> State:
    command = as_aimed(state, command)
    caught = caught_by(state, command.at, command)
    monsters = [harm for harm in caught if harm.dice]
    attacks = [
        (_label(state, harm, shot), attack) for harm in caught for shot, attack in enumerate(harm.attacks)
    ]
    rolls = [Roll(f"Damage to {state.name(harm.id)}", harm.dice) for harm in monsters]
    rolls += [roll_for(state, attack, label) for label, attack in attacks if attack.needs_roll]
    dice = iter(step.dice.roll_all(rolls))
    step.log("The cruise missile explodes.", "OG-28")
    for harm in monsters:
        state = _hit_monster(state, harm, next(dice), step)
    state = _annihilate(state, caught, command, step)
    for label, attack in attacks:
        die = next(dice) if attack.needs_roll else None
        if state.is_on_board(attack.target):
            state = damage.resolve(state, label, attack, die, step)
    return replace(state, flight=None, craters=(*state.craters, Crater(state.turn, command.at)))


def _label(state: State, harm: Caught, shot: int) -> str:
    which = f" ({shot + 1} of {len(harm.attacks)})" if len(harm.attacks) > 1 else ""
    return f"{state.name(harm.id)}{which}"


def _hit_monster(state: State, harm: Caught, total: int, step: Step) -> State:
    """GZ-21: the energy dice are rolled only if he survived. GZ-22: a direct hit fells him, in the crater."""
    monster, name = state.monsters[harm.id], state.name(harm.id)
    ring = "a direct hit" if harm.ring == 0 else f"the ring to {inches(state.rules.blast.rings[harm.ring])}"
    step.log(f"{name} takes {ring}: {total} on {harm.dice} dice.", "GZ-21")
    survives = total < monster.body
    energy = step.dice.roll(Roll(f"Energy that {name} absorbs", harm.dice)) if survives else 0
    if harm.ring == 0 and survives:
        monster = replace(monster, is_down=True, craters=(*monster.craters, len(state.craters)))
        step.effect(f"{name} is knocked down.", "GZ-22")
    return wound(state, monster, total, energy, step, "GZ-21")


def _annihilate(state: State, caught: Sequence[Caught], command: Explode, step: Step) -> State:
    for thing in (harm.id for harm in caught if harm.is_annihilated and harm.id not in state.monsters):
        if thing in state.structure_points:
            state = damage.damage_structure(state, thing, state.structure_points[thing], step)
        elif thing in state.units:
            state = damage.destroy(state, state.units[thing], step, leaves_hulk=False)
        else:
            state = damage.damage_block(state, thing, "XX", step)
    for hulk in [unit for unit in state.units.values() if unit.is_hulk]:
        distance = _distance(state, command.at, hulk.id, command)
        if distance is not None and ring_at(state, distance) == 0:
            state = state.with_model(replace(hulk, is_hulk=False))
    return state
