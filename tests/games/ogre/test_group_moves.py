"""Tests moves in which each model goes only as far as it legally can."""

import random
from dataclasses import replace

import pytest

from assistant.engine.dice import Dice
from assistant.engine.objections import ObjectionsRaised
from assistant.engine.steps import Step, take_step
from assistant.games.ogre.rules.movement import contact
from assistant.games.ogre.rules.movement.move_status import MoveStatus
from tests.games.ogre.table import (
    GAME,
    Table,
    gev,
    heavy_tank,
    howitzer,
    infantry,
    objected,
    refused,
    scenario_data,
    start_state,
)


def moving(*models):
    return Table().given(*models, during="defenders move")


def shift(table, ids, east, south, **fields):
    goals = {key: (table[key].at[0] + east, table[key].at[1] + south) for key in ids}
    return table.do("move", to=goals, **{"stop_short": True, **fields})


def test_each_stops_where_its_move_runs_out_and_those_that_cannot_move_stay():
    models = [
        gev("G1", at=(10, 15)),
        heavy_tank("H1", at=(12, 15)),
        infantry("I1", at=(14, 15), moved=1),
        howitzer("HW1", at=(16, 15)),
        heavy_tank("H2", at=(18, 15), disabled_until="next_turn"),
        heavy_tank("H3", at=(20, 15), travel=MoveStatus(is_stuck=True)),
        heavy_tank("H4", at=(22, 15), moved=6),
    ]
    table, ids = moving(*models), [model.id for model in models]
    with objected("too_far", "disabled", "stuck"):
        shift(table, ids, 0, 7, stop_short=False)
    shift(table, ids, 0, 7)
    assert [table[key].at[1] for key in ids] == [22, 21, 18, 15, 15, 15, 15]
    assert len(table.said("action")) == 3
    with refused("no_change"):
        shift(table, ids[1:], 0, 7)


def test_they_stop_before_barred_ground_and_at_the_edge():
    table = moving(heavy_tank("H1", at=(20, 8)), heavy_tank("H2", at=(46, 20)), gev("G1", at=(48, 30)))
    shift(table, ["H1", "H2", "G1"], 5, 0)
    assert [table[key].at for key in ("H1", "H2", "G1")] == [(21.95, 8), (48, 20), (48, 30)]
    assert all(unit.is_active for unit in table.state.units.values())


def test_separate_overruns_are_fought_one_at_a_time():
    raiders = [heavy_tank(f"R{x}", "godzilla", at=(x, 24)) for x in (10, 20)]
    table = shift(moving(gev("G1", at=(10, 20)), gev("G2", at=(20, 20)), *raiders), ["G1", "G2"], 0, 6)
    assert (table.state.overrun.movers, table.state.overrun.holders) == (("G1",), ("R10",))
    table.do("correct_unit", unit="R10", status="destroyed")
    assert contact.overruns_to_offer(table.state) == [contact.Contact(("G2",), ("R20",))]


@pytest.mark.parametrize("seed", range(4))
def test_no_such_move_raises_an_objection_anywhere_in_tokyo(seed):
    chance, state = random.Random(seed), start_state(scenario_data())
    table = Table(replace(state, monsters={"godzilla": replace(state.monsters["godzilla"], at=None)}))
    ids = [unit.id for unit in state.units.values() if unit.at]
    for _ in range(3):
        table.play_until("defenders move")
        for share in (0.2, 1):
            east, south = share * chance.uniform(-15, 15), share * chance.uniform(-8, 20)
            with pytest.raises(ObjectionsRaised):
                shift(table, ids, east, south, stop_short=False)
            goals = {key: (table[key].at[0] + east, table[key].at[1] + south) for key in ids}
            command = GAME.read_command({"type": "move", "to": goals, "stop_short": True, "by_road": True})
            table.state = take_step(GAME, table.state, command, Step(Dice(roller=lambda: 6)), ())
    assert all(table[key].is_active for key in ids)
    assert sum(table[key].at != state.units[key].at for key in ids) > 30
