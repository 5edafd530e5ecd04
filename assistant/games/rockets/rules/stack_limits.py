"""RR-20: who may share a hex, and RR-13, RR-17: who may be in its terrain."""

from collections.abc import Iterable, Iterator

from assistant.engine.objections import Objection, ObjectionCode
from assistant.games.rockets.rules.codes import STACKING
from assistant.games.rockets.rules.figures import MAX_IN_A_HEX, Ground, cost_of
from assistant.games.rockets.rules.state import State, Unit

BARRED = ObjectionCode("barred", "It cannot enter that terrain.")
ENEMY_HEX = ObjectionCode(
    "enemy_hex", "The hex would hold too many, or both sides, or is not where the side sets up."
)
LEFT_CROWDED = ObjectionCode(
    "left_crowded", "Units are still to be placed, attacks to be rolled, or a paused move to go on."
)


def bulk_of(state: State, units: Iterable[Unit]) -> int:
    """RR-R15: how many of them count towards the limit."""
    return sum(state.rules.passengers_stack or not unit.rides for unit in units)


def rule_for(crowd: Iterable[Unit]) -> str:
    """That passengers count towards the limit is a ruling of ours."""
    return "RR-20" if sum(not unit.rides for unit in crowd) > MAX_IN_A_HEX else "RR-R15"


def objections(
    state: State, arriving: list[Unit], block: str, is_passing: bool = False
) -> Iterator[Objection]:
    """`arriving` are as they will be, with their passengers. RR-R10: passing is no matter for the limit."""
    ids = {unit.id for unit in arriving}
    together = [*arriving, *(unit for unit in state.stack(block) if unit.id not in ids)]
    if len({unit.side for unit in together}) > 1:
        yield ENEMY_HEX("RR-20", f"{block} would hold units of both sides.")
    elif not is_passing and (bulk := bulk_of(state, together)) > MAX_IN_A_HEX:
        message = f"{block} would hold {bulk} units, and {MAX_IN_A_HEX} is the most."
        yield STACKING(rule_for(together), message)


def has_room(state: State, arriving: list[Unit], block: str) -> bool:
    return not any(objections(state, arriving, block))


def left_crowded(state: State) -> Iterator[Objection]:
    """RR-R10: a move that paused in a full hex cannot end there."""
    for block in dict.fromkeys(state.units[mover].at for mover in state.moving):
        if block and (bulk := bulk_of(state, state.stack(block))) > MAX_IN_A_HEX:
            message = f"{block} still holds {bulk} units, and {MAX_IN_A_HEX} is the most."
            yield LEFT_CROWDED("RR-R10", message)


def barred(unit: Unit, ground: Ground | None) -> Iterator[Objection]:
    gait = unit.kind.gait
    if ground is None or cost_of(ground, gait):
        return
    if gait == "boat":
        yield BARRED("RR-13", f"{unit.name} keeps to the water.")
    elif ground == "water":
        yield BARRED("RR-R11", f"{unit.name} cannot be in water unless carried.")
    else:
        yield BARRED("RR-17", f"{unit.name} cannot enter {ground}.")
