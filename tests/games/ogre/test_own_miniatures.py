"""Tests what a collection is short of, and the forces that are built from it."""

import random
from collections import Counter

import pytest

from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.setup.forces import price_force
from assistant.games.ogre.rules.setup.lineup import build_lineup
from assistant.games.ogre.rules.setup.own_miniatures import build_force, shortfall
from tests.games.ogre.table import SCENARIOS
from tests.games.ogre.test_fit_to_table import shipped


def lineup_of(name, **sides):
    return build_lineup(shipped(name), Setup(sides=sides))


def faults(lineup, side, force):
    entry = lineup.side(side)
    bill = price_force(lineup.rules, entry.side, force, entry.bill.budget, entry.bill.uses_armour_units)
    return {each.code for each in bill.objections()}


@pytest.mark.parametrize("name", SCENARIOS)
def test_built_forces_are_legal_and_owned_and_the_last_spends_all_that_it_can(name):
    rng, armies = random.Random(name), [side.id for side in shipped(name).sides if side.has_army]
    kinds = shipped(name).kinds
    for _ in range(4 * bool(armies)):
        owned = {kind: rng.choice([1, 2, 4, 9, 30]) for kind in rng.sample(list(kinds), rng.randrange(25))}
        budgets = [{}, {"budget": rng.randrange(300)}, {"armour_units": rng.randrange(80) / 2}]
        sides = {side: dict(rng.choice(budgets)) for side in armies}
        unbought = shortfall(lineup_of(name, **{side: {"force": {}} for side in armies}), owned)
        for side in rng.sample(armies, len(armies)):
            force = sides[side]["force"] = build_force(lineup_of(name, **sides), side, owned)
        lineup = lineup_of(name, **sides)
        assert shortfall(lineup, owned) == unbought
        assert all(faults(lineup, each, sides[each]["force"]) <= {"too_few_of_a_kind"} for each in armies)
        for kind in (kind for kind in kinds if kinds[kind].cost):
            more = Counter(force) + Counter([kind])
            if not faults(lineup, side, more) - {"too_few_of_a_kind"}:
                dearer = lineup_of(name, **sides | {side: sides[side] | {"force": more}})
                assert shortfall(dearer, owned) != unbought


@pytest.mark.parametrize("name", SCENARIOS)
def test_with_no_collection_every_budget_is_spent_legally(name):
    lineup = lineup_of(name)
    for entry in (entry for entry in lineup.sides if entry.has_army):
        force = build_force(lineup, entry.side.id)
        bill = lineup_of(name, **{entry.side.id: {"force": force}}).side(entry.side.id).bill
        assert (list(bill.objections()), bill.points) == ([], bill.budget)
        assert force.get("infantry", 0) >= entry.side.free_squads


def test_a_built_force_is_mixed_and_mostly_fights():
    lineup = lineup_of("tokyo")
    force = build_force(lineup, "defenders")
    points = [lineup.rules.units[kind].cost * n for kind, n in force.items() if kind != "infantry"]
    assert len(points) >= 8
    assert max(points) <= 200 / 3
    assert force.get("truck", 0) + force.get("hovertruck", 0) <= 2


def test_an_ogres_side_takes_the_nearest_ogre_that_is_owned():
    lineup = lineup_of("mark-3-attack")
    assert build_force(lineup, "ogre", {"mark-3": 1, "mark-1": 4, "gev": 40}) == {"mark-3": 1}
    assert build_force(lineup, "ogre", {"mark-5": 1, "mark-2": 1}) == {"mark-2": 1}
    assert build_force(lineup, "defenders", {"gev": 12}) == {"gev": 12}


def test_a_small_collection_is_shared_and_a_chosen_force_is_left_alone():
    owned = {"heavy-tank": 6, "gev": 4, "infantry": 24}
    share = {"heavy-tank": 3, "gev": 2, "infantry": 12}
    assert build_force(lineup_of("ceasefire-collapse"), "west", owned) == share
    chosen = lineup_of("ceasefire-collapse", east={"force": {"heavy-tank": 5}})
    assert build_force(chosen, "west", owned) == {"heavy-tank": 1, "gev": 4, "infantry": 24}


def test_ob_11_the_kinds_that_must_be_bought_come_first_and_mines_are_paid_for():
    owned = {"heavy-tank": 40, "gev": 12, "light-gev": 12}
    chosen = lineup_of("mini-breakthrough", attackers={"force": {"gev": 11}})
    assert build_force(chosen, "defenders", owned) == {"heavy-tank": 13, "gev": 1, "light-gev": 12}
    mined = lineup_of("open-table", west={"budget": 20, "minefields": {"secret": 2}}, east={"budget": 0})
    assert build_force(mined, "west", {"gev": 9}) == {"gev": 2}


def test_the_shortfall_counts_both_sides_with_free_units_and_reinforcements():
    owned = {"mark-3": 1, "gev": 1, "heavy-tank": 9, "missile-tank": 4, "howitzer": 2, "infantry": 20}
    assert shortfall(lineup_of("gev-escort"), owned) == {"gev": 3, "infantry": 6, "hardened-command-post": 1}
    empty = {"force": {}}
    assert shortfall(
        lineup_of("raid", raiders=empty, defenders=empty), {"heavy-tank": 1, "light-tank": 1}
    ) == {
        **dict.fromkeys(("missile-tank", "light-tank", "mobile-howitzer", "gev"), 1),
        **dict.fromkeys(("mobile-command-post", "hardened-command-post"), 1),
    }
    assert shortfall(lineup_of("tokyo", defenders={"force": {"cruise-missile": 2}}), {}) == {}
