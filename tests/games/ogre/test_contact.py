"""Tests who is offered an overrun or spillover at the edge of the map's doubt, and trusting the map."""

import pytest

from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.board.position_accuracy import accuracy_of
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.spillover import doubtful_victims
from assistant.games.ogre.rules.movement import contact
from tests.games.ogre.table import Table, gev, godzilla, heavy_tank, objected, refused

BY_EYE = accuracy_of("eye")


def offers(table):
    return [(each.movers, each.holders, each.is_sure) for each in contact.overruns_to_offer(table.state)]


def raider(label, at):
    return heavy_tank(label, "godzilla", at=at)


def two_armies(*models):
    return Table().given(*models, during="defenders move")


def test_each_separate_fight_is_offered_once_with_all_that_the_rules_draw_in():
    table = two_armies(
        godzilla(at=(30, 30)),
        gev("G1", at=(30, 29), moved=3),
        gev("G2", at=(30.5, 30), moved=3),
        gev("G3", at=(29.5, 30)),
        gev("G4", at=(10, 20), moved=3),
        raider("R1", (10.5, 20)),
        raider("R2", (11.2, 20)),
        gev("G5", at=(10, 30)),
        raider("R3", (10.5, 30)),
    )
    found = [(set(movers), set(holders), is_sure) for movers, holders, is_sure in offers(table)]
    assert found == [({"G1", "G2", "G3"}, {"godzilla"}, True), ({"G4"}, {"R1", "R2"}, True)]
    assert offers(table.during("defenders fire")) == []


@pytest.mark.parametrize(("beyond", "is_offered"), [(0.1, True), (0.35, True), (0.45, False)])
def test_a_near_miss_is_offered_within_its_doubt_unless_the_map_is_trusted(beyond, is_offered):
    apart = Table().state.rules.house.overrun_radius + beyond
    table = two_armies(gev("G1", at=(10, 20), moved=3, fix=BY_EYE), raider("R1", (10 + apart, 20)))
    assert offers(table) == [(("G1",), ("R1",), False)] * is_offered
    assert offers(table.do("trust_map")) == []


def test_a_near_miss_beside_a_fight_is_offered_a_part_in_it():
    table = two_armies(godzilla(at=(30, 30)), gev("G1", at=(30, 29), moved=3))
    east = next(
        x / 20
        for x in range(600, 700)
        if not map_facts.are_in_contact(table.state, table.godzilla, gev("G2", at=(x / 20, 31)))
    )
    table.given(gev("G2", at=(east, 31), moved=3), gev("G3", at=(east + 2, 31)), during="defenders move")
    assert offers(table) == [(("G1",), ("godzilla",), True)]
    for movers in (["G1"], ["G1", "G2"]):
        table.charge(*movers, into="godzilla")
        assert [each.id for each in contact.may_take_part(table.state, table.state.overrun)] == ["G2"]


def test_units_on_either_side_of_the_edge_of_spillover_are_in_doubt():
    radius = Table().state.rules.house.spillover_radius
    spots = {"G1": radius - 0.5, "G2": radius - 0.3, "G3": radius + 0.3, "G4": radius + 0.5}
    near = [gev(label, at=(20 + far, 20), fix=BY_EYE) for label, far in spots.items()]
    table = Table().given(godzilla(at=(20, 20)), heavy_tank("H1", at=(20, 17)), *near)
    shot = Fire(firers=("H1",), target="godzilla")
    assert doubtful_victims(table.state, shot) == ["G2", "G3"]
    assert doubtful_victims(table.do("trust_map").state, shot) == []


def test_og_2_a_trusted_map_settles_every_range():
    tanks = [heavy_tank(f"H{number}", at=(20, 16 - number / 10), fix=BY_EYE) for number in (0, 1)]
    table = Table().given(godzilla(at=(20, 20)), *tanks)

    def reach():
        return [map_facts.check_range(table.state, tank, "godzilla", 4) for tank in tanks]

    assert reach() == ["measure", "measure"]
    assert table.do("trust_map").view["trusts_map"]
    assert reach() == ["in", "out"]
    with objected("out_of_range"):
        table.fire("H1", at="godzilla", roll=1)
    with refused("no_change"):
        table.do("trust_map")
    table.do("trust_map", is_on=False)
    assert reach() == ["measure", "measure"]
