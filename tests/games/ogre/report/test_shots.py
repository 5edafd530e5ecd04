"""Checks the chance that the log records for an attack by running every die face through the real rules."""

from copy import copy

import pytest

from assistant.engine.dice import NeedsDice
from tests.games.ogre.brute_force import totals_of
from tests.games.ogre.table import (
    IN_TOWN,
    crawler,
    gev,
    heavy_tank,
    infantry,
    light_tank,
    mark_3,
    mark_5,
    superheavy,
    unit,
)

FOE = {"side": "godzilla"}


def every_roll(table, action, dice=(), chance=1):
    """Yields the game after each way that the dice can fall, with its chance."""
    try:
        yield action(copy(table), roll=list(dice)), chance
    except NeedsDice as question:
        for total, share in totals_of(question.rolls[0].count).items():
            yield from every_roll(table, action, (*dice, total), chance * share)


def shots_of(table):
    return [line.shot for line in table.lines if line.shot]


def check(table, action, side, has_hit):
    """Checks the logged chance of an action. `has_hit` looks at the resulting state, not at the log."""
    ways = list(every_roll(table, action))
    chance = float(sum(share for after, share in ways if has_hit(after)))
    assert 0 < chance < 1
    for after, _ in ways:
        (shot,) = shots_of(after)
        assert (shot.side, shot.chance, shot.is_hit) == (side, pytest.approx(chance), has_hit(after))


def harms(table, *models):
    return lambda after: any(after[model] != table[model] for model in models)


@pytest.mark.parametrize(
    ("foe", "target"),
    [
        (heavy_tank("T", **FOE), "T"),
        (heavy_tank("T", stated_terrain="town", **FOE), "T"),
        (infantry("T", squads=2, **FOE), "T"),
        (mark_3("T", **FOE), "T/main"),
        (mark_3("T", **FOE), "T/treads"),
    ],
)
def test_fire(table, foe, target):
    table.given(heavy_tank("H"), foe)
    check(table, lambda it, roll: it.fire("H", at=target, roll=roll), "defenders", harms(table, "T"))


def test_a_hit_on_a_rider_alone_is_a_hit(table):
    table.given(light_tank("L"), heavy_tank("T", **FOE), infantry("I", rides="T", **FOE))
    check(
        table,
        lambda it, roll: it.fire("L", at="T", roll=roll),
        "defenders",
        lambda after: (after.fate("T"), after.fate("I")) != ("fine", "fine"),
    )


def test_spillover_is_not_counted(table):
    table.given(heavy_tank("H"), light_tank("L"))
    check(
        table,
        lambda it, roll: it.fire("H", at="godzilla", near=["L"], roll=roll),
        "defenders",
        harms(table, "godzilla"),
    )


def test_one_by_one_expects_as_many_hits_as_it_makes_though_it_stops_at_the_kill(table):
    table.given(heavy_tank("H"), gev("G"), light_tank("L"), heavy_tank("T", **FOE))
    ways = list(every_roll(table, lambda it, roll: it.fire(*"HGL", at="T", one_by_one=True, roll=roll)))
    assert {len(shots_of(after)) for after, _ in ways} == {1, 2, 3}
    assert sum(share * shot.chance for after, share in ways for shot in shots_of(after)) == pytest.approx(
        float(sum(share * len(after.said("effect")) for after, share in ways))
    )


def test_breath(table):
    table.given(heavy_tank("T"), during="godzilla fire")
    check(table, lambda it, roll: it.breathe(6, "T", roll=roll), "godzilla", harms(table, "T"))


def test_a_stomp(table):
    monsters = {"godzilla": table.state.species(table.godzilla).model_copy(update={"stomp": 4})}
    table.given(during="godzilla move", rules=table.state.rules.model_copy(update={"monsters": monsters}))
    block = next(key for key, block in table.state.ground.town.items() if block.centre == IN_TOWN)
    check(table, lambda it, roll: it.stomp(block, roll=roll), "godzilla", lambda it: block in it.state.ruins)


def test_the_holders_fire_in_an_overrun_is_theirs_in_the_other_side_s_turn(table):
    table.given(heavy_tank("H"), during="godzilla move").charge("godzilla", into="H")
    check(
        table, lambda it, roll: it.fight("H", at="godzilla", roll=roll), "defenders", harms(table, "godzilla")
    )


@pytest.mark.parametrize(
    ("rammer", "target", "fates"),
    [
        (mark_5, light_tank, {"hulk"}),
        (mark_5, superheavy, {"disabled", "hulk", "gone"}),
        (gev, heavy_tank, {"hulk", "gone"}),
    ],
)
def test_a_ram(table, rammer, target, fates):
    table.given(rammer("A"), target("T", **FOE), during="defenders move").charge("A", into="T")
    table.do("overrun_pass")
    check(table, lambda it, roll: it.ram("A", "T", roll=roll), "defenders", lambda it: it.fate("T") in fates)


@pytest.mark.parametrize("shooter", [{"by": "godzilla", "energy": 6}, {"by": "I"}])
def test_an_interception(table, shooter):
    table.given(crawler("C"), infantry("I", squads=2, **FOE)).launch("C")
    check(
        table,
        lambda it, roll: it.intercept(roll=roll, **shooter),
        "godzilla",
        lambda after: after.state.flight is None or after.state.flight.is_through,
    )


def test_a_laser_s_shot_at_an_ogre_s_missile(table):
    table.given(unit("laser-tower", "L"), infantry("I"), mark_3("O", **FOE), during="godzilla fire")
    check(
        table,
        lambda it, roll: it.fire("O/missile", at="I", shots={"O/missile": 1}, lasers=["L"], roll=roll),
        "defenders",
        lambda after: after.fate("I") == "fine",
    )


def test_what_needs_no_roll_and_a_blast_are_not_counted(table):
    assert shots_of(table.given(heavy_tank("H")).fire("H", at="reactor")) == []
    table.given(heavy_tank("T", **FOE)).blast(ranges={"T": 3.5}, roll=6)
    assert (table.fate("T"), shots_of(table)) == ("gone", [])
