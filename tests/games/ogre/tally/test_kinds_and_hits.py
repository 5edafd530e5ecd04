"""Firing by kind and count, and giving the number of hits in place of dice."""

import pytest
from pydantic import ValidationError

from assistant.engine.objections import Refusal
from assistant.games.ogre.report.luck import luck_by_side
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.tally.fistful import fistful
from assistant.games.ogre.rules.tally.pick_guns import volley_of_kinds
from tests.games.ogre.table import (
    Table,
    gev,
    godzilla,
    heavy_tank,
    infantry,
    mark_5,
    objected,
    refused,
    rolls_asked,
    superheavy,
    unit,
)

ARMY = (
    heavy_tank("H1", disabled_until="next_turn"),
    *(heavy_tank(f"H{number}") for number in (2, 3, 4)),
    gev("G1"),
    gev("G2"),
    infantry("I1", squads=3),
    infantry("I2", squads=3),
)
FORCE = {"heavy-tank": 3, "gev": 2, "infantry": 5}


def tally(*models, **fields):
    return Table().given(*ARMY, *models, tracking="tally", **fields)


def fire(table, kinds, at="godzilla", **fields):
    return table.do("fire", kinds=kinds, target=at, **fields)


def separately(table, kinds, hits, **fields):
    return fire(table, kinds, one_by_one=True, hits=hits, **fields)


def fistful_of(table, kinds, at="godzilla", **fields):
    return fistful(table.state, Fire(kinds=kinds, target=at, one_by_one=True, **fields))


def fired(table):
    return {each.id: each.fired for each in table.state.units.values() if each.fired}


def test_kinds_take_ready_guns_and_count_infantry_in_squads():
    table = fire(tally(), FORCE, roll=4)
    assert table.sheet == (39, 70)
    assert fired(table) == {"H2": 1, "H3": 1, "H4": 1, "G1": 1, "G2": 1, "I1": 3, "I2": 2}


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        ({"heavy-tank": 4}, "Too many heavy tanks: 3 are ready to fire at Godzilla, not 4."),
        ({"infantry": 7}, "Too many squads of infantry: 6 are ready to fire at Godzilla, not 7."),
        ({"howitzer": 1}, "Too many howitzers: 0 are ready to fire at Godzilla, not 1."),
        (
            {"heavy-tnak": 1},
            "In this game there is no kind of gun “heavy-tnak”; the nearest is “heavy-tank”.",
        ),
    ],
)
def test_asking_for_guns_that_are_not_there_says_what_is(kinds, message):
    with pytest.raises(Refusal) as stop:
        fire(tally(), kinds, roll=4)
    assert stop.value.message == message


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"kinds": {"gev": 0}},
        {"kinds": {"gev": 1}, "firers": ["G1"]},
        {"kinds": {"gev": 1}, "shots": {"G1": 1}},
        {"kinds": {"gev": 1}, "hits": {}},
    ],
)
def test_a_command_must_say_in_one_way_who_fires(fields):
    with pytest.raises(ValidationError):
        tally().do("fire", target="godzilla", **fields)


def test_on_a_map_kinds_take_the_guns_in_range_first():
    table = Table().given(godzilla(at=(20, 20)), gev("G1", at=(20, 30)), gev("G2", at=(20, 23.5)))
    assert fired(fire(table, {"gev": 1}, roll=1)) == {"G2": 1}
    with objected("out_of_range"):
        fire(table, {"gev": 1}, roll=1)


def test_out_of_turn_kinds_are_those_of_the_targets_enemy():
    table = tally(during="godzilla fire")
    with objected("wrong_phase"):
        fire(table, {"gev": 1}, roll=5)
    assert fire(table, {"gev": 1}, roll=5, anyway=["wrong_phase"]).sheet == (58, 61)


def test_a_squad_that_fires_its_heavy_weapon_has_no_other_shot():
    state = tally(unit("heavy-weapons", "W1", squads=3)).state
    kinds = {"heavy-weapons": 1, "heavy-weapons/heavy": 2}
    assert volley_of_kinds(state, "defenders", kinds, None, {}) == {"W1": 1, "W1/heavy": 2}
    with refused("not_ready"):
        volley_of_kinds(state, "defenders", kinds | {"heavy-weapons": 2}, None, {})


def test_og_7_any_three_squads_are_one_attacker_against_treads():
    table = tally(mark_5("O1", side="godzilla"), infantry("I1", squads=1))
    with objected("cannot_combine"):
        fire(table, {"infantry": 4}, at="O1/treads", roll=5)
    assert fire(table, {"infantry": 3}, at="O1/treads", roll=5)["O1"].treads == 57


def test_hits_take_the_place_of_dice_and_each_attack_counts_for_luck():
    table = separately(tally(), FORCE, {"heavy-tank": 1, "infantry": 2})
    assert table.sheet == (54, 62)
    assert sum(fired(table).values()) == 10
    assert table.said("action") == [
        "3 heavy tanks fire separately at Godzilla: 1 hit.",
        "2 GEVs fire separately at Godzilla: no hits.",
        "5 squads of infantry fire separately at Godzilla: 2 hits.",
    ]
    luck = luck_by_side(table.state, table.lines)[1]
    assert (luck.attacks, luck.hits, luck.expected) == (10, 3, pytest.approx(10 / 3))


def test_a_group_on_a_map_is_one_attacker_unless_kinds_or_hits_are_given():
    table = Table().given(*ARMY)
    assert len(rolls_asked(table.fire, "I1", "I2", at="godzilla", one_by_one=True)) == 2
    assert len(rolls_asked(fire, table, {"infantry": 5}, one_by_one=True)) == 5
    assert len(rolls_asked(tally().fire, "I1", at="godzilla", one_by_one=True)) == 3
    assert table.fire("I1", at="godzilla", one_by_one=True, hits={"infantry": 2}).sheet == (58, 60)


@pytest.mark.parametrize("hits", [{"gev": 3}, {"heavy-tank": 1}])
def test_more_hits_than_attacks_are_refused(hits):
    with refused("bad_number"):
        separately(tally(), {"gev": 2}, hits)


@pytest.mark.parametrize(
    ("monster", "hits", "sheet"),
    [
        (godzilla(9), 1, (5, 62)),
        (godzilla(8), 1, None),
        (godzilla(8, order="never"), 1, (4, 62)),
        (godzilla(8, order="never"), 2, None),
        (godzilla(12, order="never"), 3, (0, 64)),
        (godzilla(12), 3, None),
        (godzilla(8, order="keep", keep_body=8), 3, (8, 54)),
    ],
)
def test_hits_are_refused_if_a_kill_or_a_pause_could_cut_the_run_short(monster, hits, sheet):
    table = tally(monster)
    if sheet is None:
        with refused("order_matters"):
            separately(table, {"heavy-tank": 3}, {"heavy-tank": hits})
    else:
        assert separately(table, {"heavy-tank": 3}, {"heavy-tank": hits}).sheet == sheet


def test_hits_are_refused_where_they_cannot_say_what_happened():
    table = tally(superheavy("S1", fired=1), superheavy("S2"), gev("G9", side="godzilla"))
    for kinds, fields in [
        ({"superheavy": 2}, {}),
        ({"gev": 2}, {"near": ["H2"]}),
        ({"gev": 2}, {"at": "G9"}),
    ]:
        with refused("order_matters"):
            separately(table, kinds, dict.fromkeys(kinds, 1), **fields)


def test_hits_work_on_an_ogres_treads_and_weapons():
    table = tally(mark_5("O1", side="godzilla"))
    assert separately(table, {"gev": 2}, {"gev": 2}, at="O1/treads")["O1"].treads == 56
    with refused("order_matters"):
        separately(table, {"heavy-tank": 3}, {"heavy-tank": 2}, at="O1/main")
    assert separately(table, {"heavy-tank": 3}, {"heavy-tank": 1}, at="O1/main")["O1"].parts["main"] == 1


def test_a_fistful_stops_before_the_attack_that_could_kill():
    table = tally(godzilla(19))
    found = fistful_of(table, FORCE)
    assert [(row.name, row.dice, row.strength, row.needs) for row in found.rows] == [
        ("Heavy tank", 3, 4, 5),
        ("GEV", 2, 2, 5),
        ("Infantry", 2, 1, 5),
    ]
    for row in found.rows:
        table.do("fire", **row.command.model_dump(exclude={"type", "hits"}), hits={row.kind: row.dice})
    assert (found.rest, table.godzilla.body) == (3, 1)


def test_there_is_no_fistful_with_spillover_or_against_a_unit():
    table = tally(gev("G9", side="godzilla"))
    for found in (fistful_of(table, {"gev": 2}, near=["H2"]), fistful_of(table, {"gev": 2}, at="G9")):
        assert (found.rows, found.rest) == ((), 2)
