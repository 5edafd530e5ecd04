"""Tests the bot that plays a monster well."""

from dataclasses import replace

import pytest

from tests.games.ogre.bots.helpers import obey, obey_until, order_of
from tests.games.ogre.table import (
    Table,
    cruise_missile,
    godzilla,
    heavy_tank,
    howitzer,
    mark_3,
    plain_board,
    scenario_data,
    start_state,
    truck,
)

OPEN = (24, 30)
FAR_GUNS = [howitzer(f"HW{number}", at=(40 + number, 12)) for number in range(4)]


def test_he_goes_round_a_lake():
    lake = {"kind": "water", "points": [[14, 14], [27, 14], [27, 28], [14, 28]]}
    table = Table(start_state(plain_board(terrain=[lake]), force={}, deployment="none"))
    table.given(godzilla(at=OPEN), *FAR_GUNS, during="godzilla move")
    while table.reactor == 60:
        assert not table.godzilla.travel.is_submerged
        assert table.state.turn < 6
        obey(table) if table.moment == "godzilla move" else table.next_phase()


def test_his_standing_order_keeps_him_above_the_greatest_attack(table):
    table.given(godzilla(body=20, at=OPEN), *FAR_GUNS, during="godzilla move")
    assert (obey(table).body, obey(table).type, table.sheet) == (31, "heal", (51, 29))


def test_he_tramples_what_is_near_his_way(table):
    table.given(godzilla(at=OPEN), heavy_tank("H1", at=(26, 27)), *FAR_GUNS, during="godzilla move")
    obey_until(table, "move")
    obey(table)
    assert table.state.overrun.holders == ("H1",)


def test_but_not_an_ogre(table):
    table.given(godzilla(at=OPEN), mark_3("O1", at=(24, 26)), during="godzilla move")
    while table.moment == "godzilla move":
        obey(table)
        assert table.state.overrun is None
    assert table.godzilla.at != OPEN


@pytest.mark.parametrize(("unit", "kind"), [(howitzer, "breathe"), (truck, "next_phase")])
def test_he_breathes_only_at_what_would_cost_more_to_leave(table, unit, kind):
    table.given(godzilla(at=OPEN), unit("U1", at=(26, 30)), *FAR_GUNS, during="godzilla fire")
    assert order_of(table).command.type == kind


@pytest.mark.parametrize(
    ("body", "energy", "orders"), [(60, 60, [1]), (20, 18, ["heal", 8]), (20, 5, ["heal", 4])]
)
def test_he_spends_on_a_missile_as_he_fears_it(table, body, energy, orders):
    table.given(godzilla(body, energy, at=OPEN), cruise_missile("CM")).launch("CM", at=OPEN)
    for _ in orders[:-1]:
        assert obey(table).type == "heal"
    assert order_of(table).command.energy == orders[-1]


def test_he_feeds_on_a_wreck(table):
    wreck = mark_3("O1", at=(24, 27.5), status="destroyed", is_hulk=True, treads=0)
    table.given(godzilla(at=OPEN), wreck, FAR_GUNS[0], during="godzilla move")
    obey_until(table, "feed")
    obey(table)
    assert table.godzilla.energy == 60 + table.state.kind(wreck).size


def test_he_leaves_once_he_is_ahead(table):
    table.given(godzilla(at=(24, 44)), *FAR_GUNS, during="godzilla move")
    rubble = dict.fromkeys(list(table.state.ground.town)[:19], "rubble")
    table.state = replace(table.state, structure_points={"reactor": 0}, ruins=rubble)
    obey_until(table, "move")
    obey(table)
    assert (table.state.ending, table.verdict.name) == ("left", "Godzilla victory")


@pytest.mark.parametrize(("energy", "goal"), [(0, "Reactor"), (900, "Mark III")])
def test_he_feeds_before_a_fight_only_if_he_is_short(energy, goal):
    data = scenario_data("duel-redux")
    data["sides"][1]["energy"] = energy
    table = Table(start_state(data)).during("godzilla move")
    obey_until(table, "move")
    assert goal in order_of(table).toward["godzilla"]
