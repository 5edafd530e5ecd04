"""Checks what must hold after every step of any game of Ogre."""

import json
from itertools import pairwise

from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from tests.games.ogre.table import GAME


def as_stored(state):
    """Packs and unpacks a state. Unpacked states share their scenario and rulebook, so they
    compare quickly.
    """
    stored = GAME.unpack(GAME.pack(state))
    assert stored == state
    return stored


def check(state, step):
    as_stored(state)
    assert json.loads(json.dumps(GAME.public_view(state), allow_nan=False))["turn"] == state.turn
    assert step.events
    assert {line.rule for line in step.events} <= {None, *rule_texts()}
    for monster in state.monsters.values():
        ledger = monster.ledger
        gained = sum(row.absorbed + row.corrected - row.breath - row.healing for row in ledger)
        assert 0 <= monster.energy == ledger[0].start + gained
        assert all(row.end == following.start for row, following in pairwise(ledger))
        assert 0 <= monster.body <= state.species(monster).body
    for unit in state.units.values():
        kind = state.kind(unit)
        assert 0 <= unit.treads <= kind.treads
        assert all(0 <= count <= kind.weapons[part] * unit.squads for part, count in unit.parts.items())
        assert not unit.rides or (unit.is_active and state.units[unit.rides].is_active)
        assert not (kind.is_ogre and unit.is_disabled)
        assert unit.squads <= state.rules.most_squads(kind)
        if kind.is_train:
            halves = state.train_of(unit)
            assert len(halves) == 2
            assert len({(half.speed, half.next_speed, half.is_reversed) for half in halves}) == 1
    assert state.overrun is None or all(map(state.is_on_board, state.overrun.firing + state.overrun.targets))
    mentioned = [*state.halted, *(state.set_aside.places if state.set_aside else ())]
    mentioned += [key for each in state.monsters.values() for key in (*each.wounds, *each.breathed_at) if key]
    mentioned += [key for unit in state.units.values() for key in unit.ap_targets]
    mentioned += [*state.overrun.fired, *state.overrun.ranges] if state.overrun else []
    mentioned += state.flight.tried if state.flight else []
    assert all(map(state.has, [*mentioned, *state.cards]))
    assert all(map(state.bounds.holds, state.cuts))
    assert not any(unit.is_hulk and unit.is_active for unit in state.units.values())


# These are the kinds of unit that no ready-made force has.
ODD_ONES = dict.fromkeys(
    ["marines", "heavy-weapons", "laser-turret", "laser-tower", "ninja", "mark-3", "gev-pc"], 2
)
