"""RR-13, RR-17, RR-20: checks which units may share a hex, and which may be in its terrain."""

from collections.abc import Iterable, Iterator

from assistant.engine.objections import Objection, ObjectionCode
from assistant.games.rockets.rules.codes import STACKING
from assistant.games.rockets.rules.state import State, Unit
from assistant.games.rockets.rules.stats import MAX_IN_A_HEX, Ground, cost_of

BARRED = ObjectionCode("barred", "The unit cannot be in that terrain.")
ENEMY_HEX = ObjectionCode("enemy_hex", "The hex would hold units of both sides.")
LEFT_CROWDED = ObjectionCode("left_crowded", "A move paused in a full hex, and has not gone on.")


def stack_size(state: State, units: Iterable[Unit]) -> int:
    """RR-R15: counts those of the units that count towards the stacking limit."""
    return sum(state.rules.passengers_stack or not unit.rides for unit in units)


def _rule_broken(crowd: Iterable[Unit]) -> str:
    """Names the rule that a crowded hex breaks. It is our ruling RR-R15 if only passengers overfill it."""
    return "RR-20" if sum(not unit.rides for unit in crowd) > MAX_IN_A_HEX else "RR-R15"


def hex_objections(
    state: State, arriving: list[Unit], block: str, is_passing: bool = False
) -> Iterator[Objection]:
    """Objects if a hex would be too full, or hold both sides. `arriving` includes passengers.

    RR-R10: units that are only passing through may exceed the limit.
    """
    ids = {unit.id for unit in arriving}
    together = [*arriving, *(unit for unit in state.stack(block) if unit.id not in ids)]
    if len({unit.side for unit in together}) > 1:
        yield ENEMY_HEX("RR-20", f"{block} would hold units of both sides.")
    elif not is_passing and (size := stack_size(state, together)) > MAX_IN_A_HEX:
        message = f"{block} would hold {size} units, and {MAX_IN_A_HEX} is the most."
        yield STACKING(_rule_broken(together), message)


def has_room(state: State, arriving: list[Unit], block: str) -> bool:
    return not any(hex_objections(state, arriving, block))


def crowding_objections(state: State) -> Iterator[Objection]:
    """RR-R10: objects if the last move paused in an overfull hex, because it cannot end there."""
    for block in dict.fromkeys(state.units[mover].at for mover in state.moving):
        if block and (size := stack_size(state, state.stack(block))) > MAX_IN_A_HEX:
            message = f"{block} still holds {size} units, and {MAX_IN_A_HEX} is the most."
            yield LEFT_CROWDED("RR-R10", message)


def terrain_objections(unit: Unit, ground: Ground | None) -> Iterator[Objection]:
    gait = unit.kind.gait
    if ground is None or cost_of(ground, gait):
        return
    if gait == "boat":
        yield BARRED("RR-13", f"{unit.name} keeps to the water.")
    elif ground == "water":
        yield BARRED("RR-R11", f"{unit.name} cannot be in water unless carried.")
    else:
        yield BARRED("RR-17", f"{unit.name} cannot enter {ground}.")
