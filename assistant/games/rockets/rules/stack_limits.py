"""RR-20: who may share a hex, and RR-13, RR-17: who may be in its terrain."""

from collections.abc import Iterable, Iterator

from assistant.engine.objections import Objection
from assistant.games.rockets.rules.figures import MAX_IN_A_HEX, Ground, cost_of
from assistant.games.rockets.rules.state import State, Unit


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
        yield Objection("enemy_hex", "RR-20", f"{block} would hold units of both sides.")
    elif not is_passing and (bulk := bulk_of(state, together)) > MAX_IN_A_HEX:
        message = f"{block} would hold {bulk} units, and {MAX_IN_A_HEX} is the most."
        yield Objection("stacking", rule_for(together), message)


def has_room(state: State, arriving: list[Unit], block: str) -> bool:
    return not any(objections(state, arriving, block))


def left_crowded(state: State) -> Iterator[Objection]:
    """RR-R10: a move that paused in a full hex cannot end there."""
    for block in dict.fromkeys(state.units[mover].at for mover in state.moving):
        if block and (bulk := bulk_of(state, state.stack(block))) > MAX_IN_A_HEX:
            message = f"{block} still holds {bulk} units, and {MAX_IN_A_HEX} is the most."
            yield Objection("left_crowded", "RR-R10", message)


def barred(unit: Unit, ground: Ground | None) -> Iterator[Objection]:
    gait = unit.kind.gait
    if ground is None or cost_of(ground, gait):
        return
    if gait == "boat":
        yield Objection("barred", "RR-13", f"{unit.name} keeps to the water.")
    elif ground == "water":
        yield Objection("barred", "RR-R11", f"{unit.name} cannot be in water unless carried.")
    else:
        yield Objection("barred", "RR-17", f"{unit.name} cannot enter {ground}.")
