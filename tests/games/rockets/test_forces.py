"""Tests the forces, the map and the set-up."""

import random
from collections import Counter

import pytest
from pydantic import ValidationError

from assistant.games.rockets.rules import deployment
from assistant.games.rockets.rules.scenario import zone_of
from assistant.games.rockets.rules.state import unit_kinds
from assistant.games.rockets.rules.stats import KINDS
from tests.games.rockets.invariants import check_legal_play
from tests.games.rockets.table import FIELD, Table, field, objects, refuses, scenario_of, shipped


def figures(side):
    """Lists each kind's count, Move (with F if it flies), Range, Damage and Save."""
    return {
        kind.prefix: f"{kind.count} {kind.move}{'F' * kind.flies} {kind.range} {kind.damage} {kind.save}"
        for kind in KINDS.values()
        if kind.side == side
    }


def by_hand():
    return Table(scenario_of(FIELD), deployment="by_hand")


def test_rr_1_the_leaders_are_the_nine_named_units():
    leaders = " ".join(unit for unit, kind in unit_kinds().items() if kind.is_leader)
    assert leaders == "Ming Aura Morgo Koros Flash Dale Zarkov Baron Voltan"


def test_rr_5_imperial_figures():
    assert figures("imperials") == {
        **{"WR": "4 7F 5 4 4", "EG": "6 4 2 3 3", "DR": "4 6 3 3 3", "BM": "4 5 1 4 3", "MM": "4 3 1 1 2"},
        **{"PG": "10 2 2 1 1", "SV": "5 4 1 2 1", "RC": "6 0 8 4 1"},
        **{"Ming": "1 4F 1 5 5", "Aura": "1 5F 1 2 4", "Morgo": "1 2 1 3 3", "Koros": "1 3 1 3 2"},
    }


def test_rr_6_rebel_figures():
    assert figures("rebels") == {
        **{"RT": "16 3 2 1 1", "RS": "2 5F 2 1 2", "GL": "2 4F 2 3 1", "FA": "4 4 3 3 2", "MB": "4 2 6 4 1"},
        **{"HK": "10 6F 2 2 2", "HB": "2 5F 1 4 1", "FY": "4 2 0 0 3"},
        **{"Flash": "1 8F 1 5 5", "Dale": "1 3 1 1 4", "Zarkov": "1 5F 1 2 2"},
        **{"Baron": "1 6 3 4 3", "Voltan": "1 6F 1 3 3"},
    }


def test_rr_e2_force_totals():
    counts = Counter((unit.side, unit.kind.is_leader) for unit in Table().state.units.values())
    assert counts == {
        ("imperials", False): 43,
        ("imperials", True): 4,
        ("rebels", False): 44,
        ("rebels", True): 5,
    }


def test_rr_18_a_map_needs_a_palace_which_is_a_structure():
    with pytest.raises(ValidationError, match="no palace"):
        scenario_of([row.replace("P", "B") for row in FIELD])
    assert field(F9="PG1").save("PG1") == 2


def test_rr_r18_our_map():
    board = shipped().board()
    palace, (river,) = board.of("palace"), board.clusters(board.of("water"))
    assert (len(board), len(palace), len(board.clusters(palace))) == (469, 7, 1)
    assert {board.distance("M13", block) for block in board.rim} == {12}
    assert len(board.clusters(set(river) & set(board.rim))) == 2
    assert min(board.distance(post, edge) for post in zone_of(board, "imperials") for edge in board.rim) == 9
    assert {finding.severity for finding in shipped().findings(board)} == {"fine"}


def test_rr_19_each_side_has_its_zone():
    table = by_hand().do("place", units=["Ming"], at="H9")
    with objects("outside_zone", "RR-19"):
        table.do("place", units=["Aura"], at="I9")
    with objects("unplaced", "RR-19"):
        table.next_phase()
    table.do("deploy").next_phase().do("place", units=["Dale"], at="A2")
    with objects("outside_zone", "RR-19"):
        table.do("place", units=["Dale"], at="B2")
    assert (table["Ming"].at, table["Dale"].at) == ("H9", "A2")


def test_rr_r17_imperials_set_up_first_and_limits_apply():
    table = by_hand()
    with objects("wrong_side", "RR-R17"):
        table.do("place", units=["RT1"], at="A1")
    table.do("deploy").next_phase()
    with objects("barred", "RR-13"):
        table.do("place", units=["FY1"], at="A1")
    with objects("stacking", "RR-20"):
        table.do("place", units=[f"RT{number}" for number in range(1, 8)], at="A1")
    assert deployment.places_for(table.state, ("FY1",)) == ["A5"]
    table.do("place", units=["FY1"], at="A5").board("RT1 Dale", "FY1")
    with objects("outside_zone", "RR-19"):
        table.set_down("Dale", "B5", anyway=["barred"])
    table.do("deploy").next_phase()
    check_legal_play(table.state)
    assert (table["Dale"].at, table["Dale"].rides, table.state.phase) == ("A5", "FY1", "move")


def test_rr_r17_with_no_water_on_the_edge_the_ferries_are_left_out():
    table = Table(scenario_of([row.replace("W", "C", 1) for row in FIELD]))
    assert {unit.id for unit in table.state.units.values() if not unit.at} == {"FY1", "FY2", "FY3", "FY4"}
    assert table["FY1"].status == "left_out"


def test_a_unit_can_be_taken_off_the_map_again():
    table = by_hand().do("deploy")
    with refuses("no_change"):
        table.do("deploy")
    assert table.do("place", units=["Ming"], at=None)["Ming"].at is None


def check_set_up(state):
    check_legal_play(state)
    for unit in state.force("rebels") + state.force("imperials"):
        assert unit.at in zone_of(state.board, unit.side)


def test_the_ready_made_set_up_is_legal_and_loads_the_ferries():
    table = Table()
    check_set_up(table.state)
    assert (table["Ming"].at, len(table.state.passengers(table["FY4"]))) == ("M13", 2)


@pytest.mark.parametrize("seed", range(25))
def test_the_ready_made_set_up_is_legal_on_any_map_that_is_accepted(seed):
    dice = random.Random(seed)
    while True:
        size = dice.randint(5, 9)
        cells = dice.choices(dice.choice(["CDFBRSMW", "MWW", "CWWW.", "SSSSW"]), k=size * size)
        cells[dice.randrange(len(cells))] = "P"
        try:
            scenario = scenario_of(["".join(cells[row : row + size]) for row in range(0, len(cells), size)])
        except ValidationError:
            continue
        return check_set_up(Table(scenario).state)


def test_a_map_with_no_room_says_so():
    with pytest.raises(ValidationError, match=r"for the Rebels: 0\. They need 8"):
        scenario_of(["CCC", "CPC", "CCC"])
