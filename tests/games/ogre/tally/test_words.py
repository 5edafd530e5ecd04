"""With no map, the log, the dice and the orders for the table name things by kind and count."""

import re
from itertools import groupby

import pytest

from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.tally.words import count_words
from tests.games.ogre.table import (
    SCENARIOS,
    Table,
    gev,
    godzilla,
    heavy_tank,
    infantry,
    mark_5,
    rolls_asked,
    scenario_data,
    start_state,
    superheavy,
    unit,
)


def tally(*models, during="defenders fire", **fields):
    return Table().given(*models, during=during, tracking="tally", **fields)


@pytest.mark.parametrize(
    ("model", "name", "three"),
    [
        (gev("X"), "a GEV", "3 GEVs"),
        (heavy_tank("X"), "a heavy tank", "3 heavy tanks"),
        (unit("light-gev", "X"), "a light GEV", "3 light GEVs"),
        (unit("artillery-drone", "X"), "an artillery drone", "3 artillery drones"),
        (infantry("X"), "a squad of infantry", "3 squads of infantry"),
        (infantry("X", squads=3), "a group of 3 infantry squads", "3 squads of infantry"),
        (unit("marines", "X", squads=2), "a group of 2 marine squads", "3 squads of marines"),
        (unit("heavy-weapons", "X", squads=2), "a group of 2 heavy weapons teams", "3 heavy weapons teams"),
    ],
)
def test_units_are_named_and_counted_by_kind(model, name, three):
    state = tally(model).state
    assert (state.name("X"), count_words(state, model, 3)) == (name, three)


def test_fire_together_lists_each_kind_once():
    guns = [*map(heavy_tank, "ABC"), *map(gev, "DE"), infantry("F", squads=3), infantry("G", squads=2)]
    table = tally(*guns).fire(*"ABCDEFG", at="godzilla", roll=4)
    line = "Hit: 3 heavy tanks, 2 GEVs and 5 squads of infantry fire 21 at Godzilla (2-1, rolled 4)."
    assert table.said("action") == [line]


def test_an_ogre_keeps_its_name():
    table = tally(mark_5("O1"))
    table.do("fire", kinds={"O1/main": 2}, target="godzilla", roll=1)
    line = "Miss: 2 main batteries of Mark V fire 8 at Godzilla"
    assert table.said("action") == [f"{line} (1-1, rolled 1)."]


def test_a_breath_leads_with_what_happened_and_ends_with_an_order():
    table = tally(gev("G3"), during="godzilla fire").breathe(6, at="G3", roll=5)
    assert [line.text for line in table.lines] == [
        "Target destroyed: Godzilla breathes 6 at a GEV (3-1, rolled 5, energy 60 → 54).",
        "A GEV is destroyed.",
        "Remove a GEV.",
    ]


@pytest.mark.parametrize(
    ("model", "roll", "chore"),
    [
        (heavy_tank("X"), 5, "Leave a heavy tank as a hulk."),
        (heavy_tank("X"), 3, "Mark a heavy tank as disabled."),
        (infantry("X", squads=3), 3, "Take 1 squad of infantry off."),
        (infantry("X", squads=3), 5, "Take 3 squads of infantry off."),
    ],
)
def test_orders_for_the_table(model, roll, chore):
    assert tally(model, during="godzilla fire").breathe(3, at="X", roll=roll).said("chore") == [chore]


def test_like_things_share_one_order():
    table = tally(*(gev(label, disabled_until="next_turn") for label in "AB"), during="godzilla move")
    assert table.stomp("block-A1", "block-B1", "block-C1", roll=[6, 6, 6]).said("chore") == [
        "Mark 3 town blocks as rubble."
    ]
    assert table.do("move_on", side="defenders").said("chore") == ["2 GEVs recover."]


def test_an_order_says_whose_unit_it_is_if_both_sides_have_that_kind():
    table = tally(heavy_tank("H1"), gev("G1"), gev("G2", side="godzilla")).fire("H1", at="G2", roll=6)
    assert table.said("chore") == ["Remove a GEV (Godzilla)."]


def test_like_rolls_are_equal_and_adjacent():
    models = [
        gev("A"),
        infantry("B", squads=2),
        gev("C", disabled_until="next_turn"),
        infantry("D"),
        gev("E"),
    ]
    table = tally(*models)
    rolls = rolls_asked(table.blast, ranges=dict.fromkeys("ABCDE", 6))
    rows = [(label.split(",")[0], len(list(like))) for (label, _), like in groupby(rolls, _looks)]
    assert rows == [("A GEV", 2), ("A squad of infantry", 3), ("A disabled GEV", 1)]
    table.do("blast", ranges=dict.fromkeys("ABCDE", 6), roll=[1, 6, 1, 1, 1, 1])
    assert [table.fate(label) for label in "AEC"] == ["disabled", "gone", "hulk"]


def _looks(roll):
    return roll.label, roll.faces


def test_objections_and_refusals_are_sentences_and_are_not_repeated():
    table = tally(gev("G1", fired=1), gev("G2", fired=1), superheavy("S1", status="destroyed"))
    for firers, message in [
        (["G1", "G2"], "A GEV has already fired."),
        (["S1"], "A superheavy tank is destroyed."),
    ]:
        with pytest.raises(Refusal) as stop:
            table.fire(*firers, at="godzilla")
        assert stop.value.message == message


def test_a_name_that_players_typed_keeps_its_case():
    table = tally(godzilla(50, label="iRex")).heal()
    assert table.said("action") == ["iRex heals 10."]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_og_23_no_block_is_named_like_a_unit(scenario):
    state = start_state(scenario_data(scenario), deployment="none")
    assert all(kind.prefix.isalpha() for kind in state.rules.units.values())
    for block in state.ground.town.values():
        assert re.fullmatch(r"block-[A-Z]+\d+ Block \d+[a-z]+", f"{block.id} {block.name}")
        assert block.name.endswith(block.label)
