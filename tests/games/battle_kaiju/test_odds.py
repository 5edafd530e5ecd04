"""Tests the worked examples, and checks each chance by running every die face through the real rules."""

from fractions import Fraction
from functools import cache

import pytest

from assistant.engine.dice import Dice, NeedsDice
from assistant.engine.objections import ObjectionsRaised
from assistant.engine.steps import Step, take_step
from assistant.games.battle_kaiju import odds
from assistant.games.battle_kaiju.rules.battles import Attack
from assistant.games.battle_kaiju.rules.grab_and_smash import Demolish, Grab, Throw
from assistant.games.battle_kaiju.ui.action_options import action_options
from tests.games.battle_kaiju.table import FLIER, FOE, GAME, GUNNER, RED, Table

MELEE = Attack(kaiju=GUNNER, target=FOE)


def endings(state, command, dice=()):
    """Yields every sequence of dice that the command can use, with the state after it."""
    try:
        yield dice, take_step(GAME, state, command, Step(Dice(dice)))
    except NeedsDice:
        for face in range(1, 7):
            yield from endings(state, command, (*dice, face))
    except ObjectionsRaised:
        yield dice, state


def chance(state, command, worth=lambda after: after.figures[FOE].wounds):
    return sum(Fraction(worth(after), 6 ** len(dice)) for dice, after in endings(state, command))


@cache
def battles(reading):
    """Maps each roll of a battle to the wounds of the defender and of the attacker."""
    state = Table(battle_dice=reading, defender_hits_back="outright").state
    return {
        dice: (end.figures[FOE].wounds, end.figures[GUNNER].wounds) for dice, end in endings(state, MELEE)
    }


def share(reading, ending, among=lambda dice: True):
    found = [each for dice, each in battles(reading).items() if among(dice)]
    return Fraction(found.count(ending), len(found))


def throwing(state, distance):
    if not state.figures[GUNNER].holding:
        return 0
    return chance(state, Throw(kaiju=GUNNER, target=FOE, distance=distance))


def offered(table, distance, kaiju=GUNNER):
    return {offer.name: offer.chance for offer in action_options(table.state, table[kaiju], distance)}


@pytest.mark.parametrize(
    ("reading", "shares"),
    [
        ("highest", "505/1296 143/648 505/1296"),
        ("total", "575/1296 73/648 575/1296"),
        ("highest_then_second", "205/432 11/216 205/432"),
    ],
)
def test_bk_e1_one_battle(reading, shares):
    assert [str(share(reading, ending)) for ending in ((1, 0), (0, 0), (0, 1))] == shares.split()
    assert offered(Table(battle_dice=reading), 1)["Melee"] == share(reading, (1, 0))


@pytest.mark.parametrize(
    ("thing", "held", "grabbed"),
    [
        ("building", "2/3 5/9 4/9 1/3 2/9 1/9 0", "1/3 5/18 2/9 1/6 1/9 1/18 0"),
        ("vehicle", "1/3 5/18 2/9 1/6 1/9 1/18 0", "1/6 5/36 1/9 1/12 1/18 1/36 0"),
    ],
)
def test_bk_e3_throwing(thing, held, grabbed):
    empty, holding = Table(), Table().holding(thing)
    for far, (if_held, if_not) in enumerate(zip(held.split(), grabbed.split(), strict=True), start=1):
        assert offered(holding, far)[f"Throw {thing}"] == throwing(holding.state, far) == Fraction(if_held)
        real = chance(empty.state, Grab(kaiju=GUNNER, thing=thing), lambda end, far=far: throwing(end, far))
        assert offered(empty, far)[f"Grab {thing}"] == real == Fraction(if_not)


def test_bk_e3_a_held_building_beats_melee_out_to_three_spaces():
    assert [
        far for far in range(1, 8) if odds.throw_chance("building", far) > odds.battle_chance("highest")
    ] == [1, 2, 3]


def test_bk_e4_once_the_attackers_better_die_is_known():
    real = [share("highest", (1, 0), lambda dice, best=best: max(dice[:2]) == best) for best in range(1, 7)]
    assert [str(each) for each in real] == ["0", "1/36", "1/9", "1/4", "4/9", "25/36"]
    assert [odds.battle_chance("highest", best) for best in range(1, 7)] == real
    for total in range(2, 13):
        assert odds.battle_chance("total", total) == share(
            "total", (1, 0), lambda d, t=total: sum(d[:2]) == t
        )


def test_bk_e5_a_melee_after_a_move_of_four():
    assert offered(Table(), 5)["Melee"] == Fraction(505, 2592)
    assert (offered(Table(), 8)["Melee"], offered(Table(), 6, FLIER)["Special"]) == (0, Fraction(505, 2592))
    assert offered(Table().do("move", 1, kaiju=GUNNER, then="battle"), 2)["Melee"] == 0


def test_bk_e6_three_kaiju_attack_one():
    table, missed = Table(), Fraction(1)
    for kaiju in RED:
        missed *= 1 - offered(table, 1, kaiju)["Melee"]
        table.attack((1, 1, 1, 1), kaiju)
    assert 1 - missed == Fraction(1681868665, 2176782336)


@pytest.mark.parametrize(("reading", "first_wins"), [("highest", "1296/2087"), ("total", "1296/2017")])
def test_bk_e7_a_duel_to_the_first_hit(reading, first_wins):
    hit = share(reading, (1, 0))
    assert hit / (1 - (1 - hit) ** 2) == Fraction(first_wins)


def test_bk_e8_demolishing_a_building():
    stands = [
        "stands" in Table().do("demolish", die, kaiju=GUNNER, thing="building").told for die in range(1, 7)
    ]
    once = 1 - Fraction(sum(stands), 6)
    assert (once, 1 - (1 - once) ** 3, stands[2]) == (Fraction(1, 2), Fraction(7, 8), True)
    smash = Demolish(kaiju=GUNNER, thing="vehicle")
    assert (
        offered(Table(), 1)["Smash"]
        == once
        == chance(Table().state, smash, lambda end: end.vehicles_destroyed)
    )


def test_a_throw_after_moving_up_counts_every_movement_die():
    state = Table().holding("building").state
    for far in (1, 4, 9, 13):
        real = sum(throwing(state, max(1, far - spaces)) for spaces in range(1, 7)) / 6
        assert odds.move_and_throw_chance("building", far) == real
