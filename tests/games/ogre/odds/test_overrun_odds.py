"""Checks an overrun's odds by running every die face through the real rules, one attack at a time."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from assistant.engine.steps import Step
from assistant.games.ogre.odds.overrun import overrun_odds
from assistant.games.ogre.rules.combat import overrun
from assistant.games.ogre.rules.combat.overrun import FightOut
from assistant.games.ogre.rules.combat.overrun_attacks import OverrunFire
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import LedgerRow, Monster
from assistant.games.ogre.rules.victory.progress import points_of
from tests.games.ogre.brute_force import key_of, outcomes
from tests.games.ogre.table import (
    IN_TOWN,
    IN_WOODS,
    SUBMERGED,
    Table,
    gev,
    godzilla,
    heavy_tank,
    howitzer,
    infantry,
    light_tank,
    mark_3,
    superheavy,
    truck,
    unit,
)

THEIRS = {"side": "godzilla"}


@pytest.fixture(autouse=True)
def one_attack_at_a_time(monkeypatch):
    monkeypatch.setattr(overrun, "MAX_ATTACKS_IN_A_STEP", 1)


def entered(movers, holders, **house):
    table = Table().with_house_rules(**house).given(*movers, *holders, during="godzilla move")
    ids = ([model.id for model in side] for side in (movers, holders))
    return overrun.begin(table.state, *ids, Step())


def without_counters(state):
    """Resets the counters that only rise, so that a round of misses returns to the same state."""
    monsters = {
        key: replace(each, ledger=(LedgerRow(1, each.energy),)) for key, each in state.monsters.items()
    }
    units = {key: replace(each, is_hulk=False) for key, each in state.units.items()}
    fight = state.overrun and replace(
        state.overrun, round=min(state.overrun.round, 2), last_shot=min(state.overrun.last_shot, 2)
    )
    return replace(state, monsters=monsters, units=units, overrun=fight)


def brute_force(start, command_for):
    """Returns each state that the fight can end in, with its chance, by solving an absorbing Markov chain."""
    states, numbers, moves = [start], {key_of(start): 0}, Counter()
    for number, state in enumerate(states):
        for after, chance in outcomes(state, command_for(state)) if state.overrun else ():
            after = without_counters(after)
            if (to := numbers.setdefault(key_of(after), len(states))) == len(states):
                states.append(after)
            moves[to, number] += chance
    system = np.eye(len(states))
    for place, chance in moves.items():
        system[place] -= float(chance)
    visits = np.linalg.solve(system, np.eye(len(states))[0])
    return [(state, chance) for state, chance in zip(states, visits, strict=True) if not state.overrun]


def check(start, terrain=None, breath=0, command_for=None):
    odds = overrun_odds(start, terrain or {}, breath=breath)
    sides = start.overrun.movers, start.overrun.holders
    ends, survives, losses = Counter(), Counter(), (Counter(), Counter())
    vitals = {model: Counter() for side in sides for model in side if model in start.monsters}

    def points(state, side):
        return points_of(state.rules, [u for u in state.units.values() if u.id in side and u.is_active])

    for end, chance in brute_force(start, command_for or (lambda _: FightOut(terrain=terrain or {}))):
        left = tuple(any(end.model(model).is_active for model in side) for side in sides)
        ends[{(True, False): "movers_win", (False, True): "holders_win"}.get(left, "neither")] += chance
        for side, lost in zip(sides, losses, strict=True):
            lost[points(start, side) - points(end, side)] += chance
            survives.update({model: chance * end.model(model).is_active for model in side})
        for model, chances in vitals.items():
            monster = end.monsters[model]
            chances[monster.body, monster.energy * monster.is_active] += chance
    assert {end: chance for end, chance in odds.ends.items() if chance} == near(ends)
    assert odds.survives == near(survives)
    assert (odds.movers_lose, odds.holders_lose) == tuple(map(near, losses))
    assert odds.vitals == {model: near(chances) for model, chances in vitals.items()}
    return odds


def near(chances):
    return pytest.approx(dict(chances), abs=1e-12)


def karakuri(body, energy, **fields):
    return Monster("karakuri", "karakuri", "defenders", body, energy, (LedgerRow(1, energy),), **fields)


def small_ogre(treads, side="defenders", **parts):
    return mark_3("O1", side, treads=treads, parts=parts)


FIGHTS = {
    "a monster who never heals": (
        [godzilla(12, 3, order="never")],
        [heavy_tank("H1"), infantry("I1", squads=2)],
    ),
    "a monster who heals fully": ([godzilla(7, 4, order="fully")], [heavy_tank("H1"), gev("G1")]),
    "a monster who keeps some body": ([godzilla(9, 3, order="keep", keep_body=5)], [superheavy("S1")]),
    "energy to spare": ([godzilla(9, 500, order="never")], [howitzer("HW1"), light_tank("L1")]),
    "infantry in town, by squads": ([godzilla(9, 0, order="never")], [infantry("I1", squads=3, at=IN_TOWN)]),
    "he must breathe, until he cannot": (
        [godzilla(8, 6, order="never")],
        [superheavy("S1", at=IN_TOWN)],
    ),
    "units into cover": (
        [heavy_tank("H1", **THEIRS), infantry("I1", squads=2, **THEIRS), gev("G1", **THEIRS)],
        [infantry("I2", squads=2, at=IN_WOODS), light_tank("L1", has_hard_cover=True)],
    ),
    "disabled units": (
        [light_tank("L1", **THEIRS), light_tank("L2", **THEIRS)],
        [heavy_tank("H1", disabled_until="next_turn"), howitzer("HW1", disabled_until="next_turn")],
    ),
    "riders": (
        [heavy_tank("H1", **THEIRS), infantry("I1", rides="H1", **THEIRS), gev("G1", **THEIRS)],
        [unit("gev-pc", "PC1", at=IN_TOWN), infantry("I2", squads=2, rides="PC1", at=IN_TOWN)],
    ),
    "heavy weapons and a laser": (
        [unit("heavy-weapons", "W1", squads=2, **THEIRS), heavy_tank("H1", **THEIRS)],
        [unit("laser-turret", "LT1")],
    ),
    "a small Ogre into units": (
        [small_ogre(3, "godzilla", secondary=1, missile=1, ap=1)],
        [heavy_tank("H1", at=IN_TOWN), infantry("I1", at=IN_TOWN)],
    ),
    "a monster into a small Ogre": (
        [godzilla(14, 0, order="never")],
        [small_ogre(5, secondary=1, missile=1)],
    ),
    "an Ogre that spends itself": ([gev("G1", **THEIRS)], [small_ogre(0, missile=1)]),
    "two monsters": ([godzilla(6, 2, order="fully")], [karakuri(9, 2, order="never")]),
    "a monster beside units": (
        [godzilla(6, 0, order="never"), light_tank("L1", **THEIRS)],
        [heavy_tank("H1"), karakuri(4, 0, order="never")],
    ),
    "only one can do harm": ([godzilla(5, 9, order="never", travel=SUBMERGED)], [gev("G1"), howitzer("HW1")]),
}


@pytest.mark.parametrize("name", FIGHTS)
def test_the_odds_are_those_of_rolling_it_all_out(name):
    check(entered(*FIGHTS[name]))


@pytest.mark.parametrize(
    "house",
    [
        {"monster_eats": True},
        {"monster_eats": True, "energy_cap": 3},
        {"monster_hits_groups": False},
        {"town_shelters_monster": True},
    ],
    ids=str,
)
def test_house_rules_are_followed(house):
    movers = [godzilla(8, 2, order="keep", keep_body=3, at=IN_TOWN)]
    holders = [heavy_tank("H1"), infantry("I1", squads=2)]
    sides = (holders, movers) if "town_shelters_monster" in house else (movers, holders)
    assert check(entered(*sides, **house)) != overrun_odds(entered(*sides), {})


def test_stated_terrain_wins_over_the_map():
    start = entered([heavy_tank("H1", **THEIRS)], [infantry("I1", squads=2, at=IN_TOWN)])
    assert check(start, {"I1": "clear"}) != overrun_odds(start, {})


def test_a_fight_that_neither_side_can_win():
    assert check(entered([truck("T1", **THEIRS)], [truck("T2")])).ends["neither"] == 1


def test_a_fight_that_can_come_to_a_standstill():
    start = entered([gev("G1", **THEIRS), truck("T1", **THEIRS)], [unit("command-post", "CP1"), truck("T2")])
    assert check(start).ends["movers_win"] > 0
    start = entered(
        [godzilla(5, 5, order="never")], [unit("missile-crawler", "C1", has_hard_cover=True)], hard_cover=5
    )
    assert check(start).ends["neither"] == pytest.approx(2 / 3)


def test_from_the_middle_of_a_round():
    table = Table(entered([godzilla(9, 0, order="never")], [heavy_tank("H1"), howitzer("HW1")]))
    fresh = overrun_odds(table.state, {})
    assert check(table.fight("HW1", at="godzilla", roll=1).state) != fresh


def test_a_stated_breath_is_used_while_he_has_the_energy():
    def command_for(state):
        if state.overrun.movers_fire and state.monsters["godzilla"].energy >= 6:
            return OverrunFire(firers=("godzilla",), target="H1", breath=6)
        return FightOut()

    start = entered([godzilla(9, 5, order="never")], [heavy_tank("H1")])
    assert check(start, breath=6, command_for=command_for) != overrun_odds(start, {})


def test_a_monster_who_heals_by_hand_is_not_healed_for_him():
    def odds(monster):
        return overrun_odds(entered([monster], [superheavy("S1"), howitzer("HW1")]), {})

    assert (
        odds(godzilla(5, 20)) == odds(godzilla(5, 20, order="never")) != odds(godzilla(25, 0, order="fully"))
    )


def test_the_remotest_chance_is_not_rounded_away():
    odds = overrun_odds(entered([godzilla(60, 1000, order="fully")], [light_tank("L1")]), {})
    assert 0 < odds.ends["holders_win"] < 1e-200
    assert odds.ends["movers_win"] < 1
    assert odds.survives["godzilla"] < 1


def test_past_the_limit_the_figures_bound_the_true_ones():
    start = entered([godzilla(30, 10)], [superheavy("S1"), heavy_tank("H1"), infantry("I1", squads=3)])
    whole, cut = overrun_odds(start, {}), overrun_odds(start, {}, effort=0.02)
    assert whole.ends["unfinished"] == 0 < cut.ends["unfinished"] < 1
    assert sum(cut.ends.values()) == pytest.approx(1)
    for end in ("movers_win", "holders_win"):
        assert cut.ends[end] < whole.ends[end] < cut.ends[end] + cut.ends["unfinished"]


def test_a_monster_who_gains_by_every_hit_does_not_go_on_for_ever():
    start = entered([godzilla(order="fully")], [superheavy("S1")])
    figures = start.rules.model_dump(by_alias=True)
    figures["monsters"]["godzilla"]["absorbs"] = 2
    odds = overrun_odds(replace(start, rules=Rulebook.model_validate(figures)), {}, effort=0.05)
    assert odds.ends["holders_win"] == 0
    assert 0 < odds.ends["unfinished"] < 1e-6
