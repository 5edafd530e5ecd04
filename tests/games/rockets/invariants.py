"""Checks what must hold after every step of Rockets & Rayguns."""

from assistant.games.rockets.rules.scenario import ground_at
from assistant.games.rockets.rules.state import unit_kinds


def check_always(state):
    """Checks what must hold even when the players overrule the rules."""
    assert [unit.id for unit in state.units.values()] == list(unit_kinds())
    for unit in state.units.values():
        if unit.rides:
            carrier = state.units[unit.rides]
            assert (carrier.is_active, unit.is_active, carrier.rides) == (True, True, None)
            assert (carrier.at, carrier.side) == (unit.at, unit.side)


def check_legal_play(state):
    """Checks what must hold when the players overrule nothing."""
    check_always(state)
    for block, stack in state.stacks.items():
        assert len({unit.side for unit in stack}) == 1
        assert len(stack) <= 6 or not state.rules.passengers_stack
        ground = ground_at(state.board, block)
        for unit in stack:
            if not unit.rides and not unit.kind.flies:
                assert (ground == "water") == unit.id.startswith("FY")
                assert not (unit.id.startswith("DR") and ground in ("swamp", "ravine", "mountain"))
    for unit in state.units.values():
        load = state.passengers(unit)
        assert sum(not rider.kind.is_leader for rider in load) <= (
            2 if unit.id[:2] in ("WR", "DR", "FY") else 0
        )
        assert not any(rider.id[:2] in ("WR", "DR", "FY", "RC") for rider in load)
        assert unit.spent <= unit.kind.move
        assert not (unit.has_moved and unit.has_ridden)
        assert not (unit.id.startswith("MB") and unit.has_attacked and (unit.has_moved or unit.has_ridden))
