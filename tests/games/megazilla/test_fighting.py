"""Tests the damage and destroy phases, and both victories."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from assistant.engine.events import Change
from assistant.games.megazilla.rules.attacks import attacks_on
from assistant.games.megazilla.rules.damage import best_defence
from tests.games.megazilla.table import HOME, NEXT_DOOR, RING, STARTER, TWO_AWAY, Table

DOMINO = "domino-effect"
CITY = STARTER.board().of("city")


def example(damage=0, hand=("swat",), **rules):
    return Table(**rules).given(
        *("tank H5", "tank H5", "soldiers G5", "jet G6", "police I5"),
        strikes=("shell G5", "shell G5", "shell H5", "cruise-missile G5", "nuke F5"),
        phase="damage",
        damage=damage,
        hand=hand,
    )


def parry(card, *attacks, domino=False):
    return {"cards": [{"card": card, "attacks": attacks, "domino": domino}]}


def test_mz_e4_mz_22_mz_27_the_attacks_add_up_and_only_its_own_block_is_crushed():
    table = example().next()
    assert table.damage == 27
    assert table.living == {"tank-1", "tank-2", "jet-1", "police-1"}


def test_mz_e5_mz_1_mz_26_cards_can_save_the_monster():
    assert (example(50).next().damage, example(50).next().winner) == (77, "jdf")
    dodged = example(50, ["dodge"]).do("defend", **parry("dodge", "cruise-missile-1"))
    assert (dodged.damage, dodged.winner) == (72, None)
    tough = example(50, ["tough-hide", DOMINO])
    best = tough.view("monster")["best_defence"]
    assert (best["total"], tough.do("defend", cards=best["command"]["cards"]).damage) == (14, 64)


@pytest.mark.parametrize(
    ("limit", "before", "winner"), [(75, 47, None), (75, 48, "jdf"), (100, 72, None), (100, 73, "jdf")]
)
def test_mz_r1_mz_25_the_damage_that_kills(limit, before, winner):
    assert example(before, damage_to_win=limit).next().winner == winner


@pytest.mark.parametrize(
    ("kind", "damages"), [("shell", [3, 0, 0]), ("cruise-missile", [5, 0, 0]), ("nuke", [10, 5, 0])]
)
def test_mz_20_mz_21_what_a_strike_does_at_each_distance(kind, damages):
    tables = (Table().given(phase="damage", strikes=[f"{kind} {b}"]) for b in (HOME, NEXT_DOOR, TWO_AWAY))
    assert [table.next().damage for table in tables] == damages


def test_mz_23_mz_24_mz_r7_strikes_leave_city_rubble_and_come_off():
    strikes = ["shell C3", "shell C3", "shell A1", "cruise-missile L7", "nuke G5"]
    state = Table().given(phase="damage", strikes=strikes).next().state
    assert sorted(state.rubble) == sorted(["C3", "L7", HOME, *RING])
    assert (state.strikes, state.spent) == ((), ("cruise-missile", "nuke"))


def test_mz_r18_which_card_stops_which_attack():
    table = example(hand=["dodge", "skyscrapers", "tough-hide"])
    assert {attack["id"]: set(attack["cards"]) - {"tough-hide"} for attack in table.view()["attacks"]} == {
        **{name: set() for name in ("nuke-1", "tank-1", "tank-2", "soldiers-1")},
        **{name: {"dodge"} for name in ("cruise-missile-1", "jet-1")},
        **{name: {"skyscrapers"} for name in ("shell-1", "shell-2")},
    }
    assert table.objects("defend", **parry("dodge", "nuke-1")) == ["wrong_card MZ-R18"]
    assert table.objects("defend", **parry("skyscrapers", "shell-1", "shell-2")) == ["too_many_targets MZ-6"]
    assert table.refuses("defend", **parry("dodge", "shell-3")) == "unknown_id"
    assert table.refuses("defend", **parry("dodge", "jet-1", domino=True)) == "not_in_hand"
    assert table.do("defend", **parry("tough-hide", "nuke-1")).damage == 22
    assert "E5" in table.state.rubble


@pytest.mark.parametrize(
    ("card", "attacks", "damage"),
    [("dodge", ["jet-1", "cruise-missile-1"], 19), ("skyscrapers", ["shell-1", "shell-2"], 21)],
)
def test_mz_r20_a_tripled_defence(card, attacks, damage):
    assert example(hand=[card, DOMINO]).do("defend", **parry(card, *attacks, domino=True)).damage == damage


@pytest.mark.parametrize("seed", range(25))
def test_the_least_total_agrees_with_trying_every_way(seed):
    rng = Random(seed)
    units = rng.choices(["tank H5", "jet H5", "police H5", "soldiers H5"], k=4)
    strikes = rng.sample(["shell G5"] * 3 + ["cruise-missile G5"] * 2 + ["nuke G5", "nuke H5"], 3)
    hand = rng.choices(["dodge", "skyscrapers", "tough-hide", DOMINO], k=rng.randint(1, 5))
    table = Table().given(*units, strikes=strikes, hand=hand, phase="damage")

    @cache
    def least(left, cards, dominoes):
        if not cards:
            return sum(attack.damage for attack in left)
        open_to = [attack for attack in left if cards[0] in attack.cards]
        ways = (way for size in range(4 if dominoes else 2) for way in combinations(open_to, size))
        return min(least(left - {*way}, cards[1:], dominoes - (len(way) > 1)) for way in ways)

    best, attacks = best_defence(table.state), frozenset(attacks_on(table.state))
    assert best.total == least(attacks, tuple(card for card in hand if card != DOMINO), hand.count(DOMINO))
    assert table.do("defend", cards=best.command.cards).damage == best.total


@pytest.mark.parametrize(("is_double", "damage"), [(True, 9), (False, 6)])
def test_mz_r14_a_gun_beside_the_monster(is_double, damage):
    table = Table(long_range_double=is_double).given("artillery H5", "artillery I5", phase="move")
    table.do("move", to={"artillery-2": NEXT_DOOR}).do("shell", at={"artillery-1": HOME})
    assert table.do("reveal").damage == damage


@pytest.mark.parametrize(("is_on", "left"), [(False, 3), (True, 1)])
def test_mz_r15_friendly_fire_comes_after_the_damage(is_on, left):
    units, strikes = ("tank H5", "tank C3", "tank D3"), ["nuke I5", "shell C3"]
    table = Table(friendly_fire=is_on).given(*units, strikes=strikes, phase="damage").next()
    assert (table.damage, len(table.living)) == (3, left)


@pytest.mark.parametrize(
    ("tramples", "left"), [(False, {"tank-1", "helicopter-1"}), (True, {"helicopter-1"})]
)
def test_mz_r16_units_on_the_path(tramples, left):
    table = (
        Table(trample=tramples).given("tank H5", "helicopter H5", "helicopter I5").walk(NEXT_DOOR, TWO_AWAY)
    )
    assert (table.damage, table.living) == (9, left)


STACK = ("police", "soldiers", "tank", "hovercraft", "coast-guard", "helicopter", "scientist")
GROUND = {"police", "soldiers", "tank", "hovercraft", "scientist"}


def dead(table):
    return Counter(unit.kind for unit in table.state.units.values() if unit.is_destroyed)


@pytest.mark.parametrize("domino", [False, True])
@pytest.mark.parametrize(
    ("card", "kinds"),
    [
        ("energy-breath", set(STACK)),
        ("tail-sweep", {"police", "soldiers"}),
        ("tidal-wave", {"hovercraft", "coast-guard"}),
        ("topple-building", GROUND),
    ],
)
def test_mz_28_mz_r19_a_card_against_stacks(card, kinds, domino):
    near, far = RING[:3], (TWO_AWAY, "E5", "G3")
    blocks, wrong = (far, near) if card == "topple-building" else (near, far)
    second = "coast-guard" if card == "tidal-wave" else "soldiers"
    units = [f"{kind} {blocks[0]}" for kind in STACK] + [f"{second} {b}" for b in (*blocks[1:], wrong[0])]
    table = Table().given(*units, phase="destroy", hand=[card, DOMINO])
    assert table.objects("destroy", card=card, blocks=wrong[:1]) == ["out_of_range MZ-6"]
    assert table.objects("destroy", card=card, blocks=blocks) == ["too_many_targets MZ-6"]
    assert table.refuses("destroy", card=card, blocks=["A1"]) == "bad_target"
    table.do("destroy", card=card, blocks=blocks[: 3 if domino else 1], domino=domino)
    assert dead(table) == Counter(kinds) + Counter({second: 2 * domino})


@pytest.mark.parametrize("domino", [False, True])
@pytest.mark.parametrize(("card", "kind", "other"), [("stomp", "tank", "jet"), ("swat", "jet", "tank")])
def test_mz_28_a_card_against_single_units(card, kind, other, domino):
    units = [f"{kind} H5"] * 4 + [f"{kind} I5", f"{other} H5"]
    table = Table().given(*units, phase="destroy", hand=[card, DOMINO])
    ids = [f"{kind}-{number}" for number in range(1, 6)]
    assert table.objects("destroy", card=card, units=[f"{other}-1"]) == ["wrong_card MZ-R19"]
    assert table.objects("destroy", card=card, units=ids[4:]) == ["out_of_range MZ-6"]
    assert table.objects("destroy", card=card, units=ids[:4], domino=True) == ["too_many_targets MZ-R20"]
    table.do("destroy", card=card, units=ids[: 3 if domino else 1], domino=domino)
    assert dead(table) == {kind: 3 if domino else 1}


@pytest.mark.parametrize(
    ("rubble", "goal", "winner"), [(25, "N5", "monster"), (24, "N5", None), (25, "M4", None)]
)
def test_mz_2_the_monster_needs_the_far_edge_and_the_rubble(rubble, goal, winner):
    assert Table().given(at="M5", rubble=CITY[:rubble]).walk(goal).winner == winner


@pytest.mark.parametrize(("far_edge", "winner"), [("at_finish", None), ("any_time", "monster")])
def test_mz_r4_having_been_to_the_far_edge(far_edge, winner):
    table = Table(far_edge=far_edge).given(at="M5", rubble=CITY[:24], turn=1).walk("N5", "M5")
    assert table.walk("L5").winner == winner


@pytest.mark.parametrize(("counts", "count"), [("all", 2), ("monster_only", 1)])
def test_mz_r6_whose_rubble_counts(counts, count):
    table = Table(rubble_counts=counts).given(strikes=["shell H5", "shell C3"]).walk(NEXT_DOOR)
    assert table.state.rubble_count == count


def test_mz_r2_the_jdf_wins_a_tie_and_either_side_may_concede():
    table = Table().given("police M5", at="M5", rubble=CITY, damage=74).walk("N5")
    assert (table.winner, table.refuses("next_phase")) == ("jdf", "game_over")
    assert [Table().do("concede", side=side).winner for side in ("jdf", "monster")] == ["monster", "jdf"]


def test_the_damage_taken_is_logged_as_a_change():
    table = Table().given("tank H5", phase="damage", hand=["swat"], damage=4).do("defend")
    (event,) = (event for event in table.step.events if event.changes)
    assert (event.subject, event.changes) == ("monster", (Change("damage", 4, 7),))
    assert event.text == "The monster takes 3: damage 4 → 7."
