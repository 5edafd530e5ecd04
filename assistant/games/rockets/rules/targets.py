"""Decides which units may attack which, and with what Damage and Save."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from assistant.engine.cache import cache_per_state
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.games.rockets.rules import positions, stats
from assistant.games.rockets.rules.codes import MOVES_OR_ATTACKS
from assistant.games.rockets.rules.odds import Volley
from assistant.games.rockets.rules.state import MAX_UNITS, State, Unit, UnitIds

ENCLOSED = ObjectionCode("enclosed", "The attacker or the target is inside a carrier.")
HAS_ATTACKED = ObjectionCode("has_attacked", "The unit has already attacked in this turn.")
LEADER_TARGET = ObjectionCode("leader_target", "That kind of unit may not attack a Leader.")
OUT_OF_RANGE = ObjectionCode("out_of_range", "The target is beyond the attacker's Range.")
SCREENED = ObjectionCode("screened", "The target is a Leader with a Troop in its hex.")
FRIENDLY_TARGET = RefusalCode("friendly_target", "The attacker and the target are on the same side.")
NO_ATTACK = RefusalCode("no_attack", "The unit has no attack.")

BEST_SAVE = 5


class AimedCommand(FrozenModel):
    """The fields of an attack. Facts that the players state here override those from the map."""

    attackers: UnitIds
    target: Id
    terrain: stats.Ground | None = None
    ranges: dict[Id, Annotated[StrictInt, Field(ge=0, le=1000)]] = Field(default={}, max_length=MAX_UNITS)
    leaders: dict[Id, Annotated[StrictInt, Field(ge=0, le=5)]] = Field(default={}, max_length=MAX_UNITS)
    is_screened: StrictBool | None = None


def leaders_with(state: State, unit: Unit) -> int:
    return sum(other.kind.is_leader for other in positions.companions_of(state, unit))


def damage_of(state: State, unit: Unit, leaders: int | None = None) -> int:
    """RR-23, RR-R2, RR-R4: returns Damage with bonuses. `leaders` overrides how many are in its hex."""
    others = leaders_with(state, unit) if leaders is None else leaders
    bonus = {"others": min(others, 1), "self_too": min(others + unit.kind.is_leader, 1), "per_leader": others}
    most = 5 if state.rules.six_always_fails else 6
    return min(unit.kind.damage + bonus[state.rules.leader_bonus], most) if unit.kind.damage else 0


def save_of(state: State, unit: Unit, terrain: stats.Ground | None = None) -> int:
    """RR-14, RR-16, RR-R3: returns the unit's Save, with the bonus for cover unless it is in the air."""
    ground = terrain or positions.ground_under(state, unit)
    cover = stats.TERRAIN_STATS[ground].cover if ground and not positions.is_airborne(state, unit) else 0
    return min(unit.kind.save + cover, BEST_SAVE)


def attackers_and_target(state: State, aimed: AimedCommand) -> tuple[list[Unit], Unit]:
    attackers, target = [state.active(unit) for unit in aimed.attackers], state.active(aimed.target)
    for stated in (*aimed.ranges, *aimed.leaders):
        state.unit(stated)
    for unit in attackers:
        if not unit.kind.damage:
            raise NO_ATTACK(f"{unit.name} has no attack (RR-6).")
        if unit.side == target.side:
            raise FRIENDLY_TARGET(f"{unit.name} and {target.name} are on the same side.")
    return attackers, target


def volley_of(state: State, aimed: AimedCommand) -> Volley:
    attackers, target = attackers_and_target(state, aimed)
    damages = [damage_of(state, unit, aimed.leaders.get(unit.id)) for unit in attackers]
    return Volley(damages, save_of(state, target, aimed.terrain))


def attacker_objections(state: State, unit: Unit) -> Iterator[Objection]:
    """Yields the reasons why the unit cannot attack anything."""
    if unit.has_attacked:
        yield HAS_ATTACKED("RR-22", f"{unit.name} has had its attack.")
    if unit.kind.moves_or_attacks and (unit.has_moved or unit.has_ridden):
        rule, how = ("RR-12", "moved") if unit.has_moved else ("RR-R16", "been carried")
        yield MOVES_OR_ATTACKS(rule, f"{unit.name} has {how}, so it cannot attack.")
    if positions.is_enclosed(state, unit):
        yield ENCLOSED("RR-R13", f"{unit.name} cannot attack from inside a carrier.")


def target_objections(state: State, target: Unit, is_screened: bool | None = None) -> Iterator[Objection]:
    """Yields the reasons why nothing can attack the target."""
    if positions.is_enclosed(state, target):
        yield ENCLOSED("RR-R13", f"{target.name} is out of reach inside a carrier.")
    elif state.rules.screen_leaders and target.kind.is_leader:
        if is_screened is None:
            is_screened = any(not unit.kind.is_leader for unit in positions.companions_of(state, target))
        if is_screened:
            yield SCREENED("RR-R6", f"{target.name} is screened by a Troop in the same hex.")


def range_objections(state: State, unit: Unit, target: Unit, hexes: int | None = None) -> Iterator[Objection]:
    if unit.kind.spares_leaders and target.kind.is_leader:
        yield LEADER_TARGET("RR-11", f"{unit.name} may not aim at a Leader.")
    hexes = positions.range_between(state, unit, target) if hexes is None else hexes
    if hexes is not None and hexes > unit.kind.range:
        message = f"{target.name} is {hexes} hexes from {unit.name}, whose Range is {unit.kind.range}."
        yield OUT_OF_RANGE("RR-2", message)


def is_ready(state: State, unit: Unit) -> bool:
    return unit.is_active and unit.kind.damage > 0 and not any(attacker_objections(state, unit))


@cache_per_state
def _exposed(state: State, side: stats.Side) -> list[Unit]:
    placed = (unit for unit in state.force(side) if unit.at or not state.has_map)
    return [unit for unit in placed if not any(target_objections(state, unit))]


@cache_per_state
def _exposed_near(state: State, side: stats.Side, at: str | None, hexes: int) -> list[Unit]:
    board, foes = state.board, _exposed(state, side)
    return [foe for foe in foes if not (at and foe.at) or board.distance(at, foe.at) <= hexes]


def targets_of(state: State, unit: Unit) -> list[str]:
    """Lists the ids of the enemies that the unit could attack, or only the one that it has declared."""
    if not is_ready(state, unit) or (state.has_map and not unit.at):
        return []
    if unit.aim:
        return [unit.aim]
    near = _exposed_near(state, stats.ENEMY[unit.side], unit.at, unit.kind.range)
    return [foe.id for foe in near if not (unit.kind.spares_leaders and foe.kind.is_leader)]


@cache_per_state
def shots_in(state: State) -> dict[str, list[str]]:
    """Maps each unit that can still attack in this turn to its possible targets."""
    is_closed = state.rules.declare_all_first and has_rolling_begun(state)
    able = (unit for unit in state.force(state.side) if unit.aim or not is_closed)
    return {unit.id: targets for unit in able if (targets := targets_of(state, unit))}


def has_rolling_begun(state: State) -> bool:
    return any(unit.has_attacked for unit in state.force(state.side))


def all_that_can_hit(state: State, target: str) -> list[str]:
    """Lists the possible attackers, first those with the fewest other targets, then the strongest."""
    shots = shots_in(state)
    able = [unit for unit, targets in shots.items() if target in targets]
    return sorted(able, key=lambda unit: (len(shots[unit]), -damage_of(state, state.units[unit])))
