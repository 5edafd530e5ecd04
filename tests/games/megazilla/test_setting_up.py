"""Tests the pieces, the map, setting up and reserves."""

from collections import Counter

import pytest
from pydantic import ValidationError

from assistant.games.megazilla.rules import deployment
from assistant.games.megazilla.rules.pieces import ALL_CARDS, ALL_COUNTERS, KINDS, SHELLS
from assistant.games.megazilla.rules.rule_text import rule_texts
from assistant.games.megazilla.rules.scenario import rubble_target
from tests.games.megazilla.table import GAME, STARTER, Table


def scenario(rows):
    return GAME.read_scenario({"game": "megazilla", "title": "Mine", "map": rows})


def test_mz_4_mz_e1_the_components_add_up():
    assert (ALL_COUNTERS.total(), ALL_CARDS.total(), set(ALL_CARDS.values())) == (80, 60, {5})
    assert sum(kind.count for kind in KINDS.values() if "long_range" in kind.traits) == SHELLS == 12


def test_mz_5_the_counters_figures():
    assert [" ".join(row) for row in rule_texts()["MZ-5"].tables[0].rows] == [
        "Police 10 1 1 1 ground",
        "Army Soldiers 18 1 1 2 ground",
        "Tanks 10 2 1 3 ground",
        "Hovercraft 2 2 1 1 ground, water",
        "Artillery 8 1 8 3 ground, long range",
        "Navy Ships 4 2 8 3 water, long range",
        "Coast Guard Boats 6 2 1 1 water",
        "Helicopter 7 4 1 3 air",
        "Jet 6 4–8 1 3 air",
        "Cruise Missile 6 – – 5 missile",
        "Nuke 2 – – 10 / 5 missile",
        "The Scientist 1 2 1 – ground",
    ]


def test_mz_3_the_starter_map():
    assert Counter(STARTER.board().terrain.values()) == {"city": 50, "water": 42, "rural": 34}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("WR", "no city"), ("WC", "no rural"), ("RC", "cannot start"), ("WRC.C", "in pieces")],
)
def test_a_map_that_cannot_be_played_says_why(rows, cause):
    with pytest.raises(ValidationError, match=cause):
        scenario(rows)


def test_the_smallest_map_can_be_played():
    assert Table(scenario=scenario("WCR")).until("orders", turn=4).state.turn == 4


@pytest.mark.parametrize(
    ("grid", "legal"), [("hex", {"G4", "F4"}), ("square8", {"G4", "F4", "H4"}), ("square4", {"G4"})]
)
def test_mz_r3_the_grid_decides_what_is_adjacent(grid, legal):
    for block in ("F4", "G4", "H4"):
        table = Table(grid=grid).given()
        if block in legal:
            assert table.walk(block).state.monster.at == block
        else:
            assert table.refuses("order", path=[block]) == "bad_order"


def test_mz_7_the_jdf_draws_twenty_by_the_seed():
    first, again, other = (Table(seed).state for seed in (b"a", b"a", b"b"))
    assert (len(first.reserve), len(first.pile)) == (20, 60)
    assert first == again
    assert first.pile != other.pile
    assert first.deck != other.deck


@pytest.mark.parametrize("seed", range(5))
def test_mz_8_one_tap_sets_up_legally_and_leaves_aircraft_and_missiles(seed):
    table = Table(bytes([seed])).do("auto_deploy")
    assert all(unit.at in deployment.places_for(table.state, unit.kind) for unit in table.state.living)
    assert set(table.state.reserve) <= {"helicopter", "jet", "cruise-missile", "nuke"}
    assert len(table.living) + len(table.state.reserve) == 20
    assert Table(bytes([seed])).next().state.units == table.state.units


@pytest.mark.parametrize(
    ("kind", "terrains"),
    [
        ("police", {"city"}),
        ("soldiers", {"rural"}),
        ("tank", {"rural"}),
        ("artillery", {"rural"}),
        ("navy-ship", {"water"}),
        ("coast-guard", {"water"}),
        ("hovercraft", {"rural", "water"}),
        ("scientist", {"city", "rural"}),
    ],
)
def test_mz_r8_where_each_kind_sets_up(kind, terrains):
    state = Table().state
    assert {state.board.terrain[block] for block in deployment.places_for(state, kind)} == terrains


def test_mz_r8_a_warning_that_rests_on_the_ruling_cites_it():
    table = Table().given(phase="setup", turn=1, at=None, reserve=["hovercraft"])
    assert table.objects("deploy", kind="hovercraft", at="C3") == ["wrong_terrain MZ-R8"]


def test_setting_up_by_hand_warns_and_can_be_rearranged():
    table = Table().given(phase="setup", turn=1, at=None, reserve=["police", "police", "jet"])
    assert table.objects("deploy", kind="police", at="C1") == ["wrong_terrain MZ-8"]
    assert table.objects("deploy", kind="jet", at="C1") == ["stays_in_reserve MZ-8"]
    assert table.refuses("deploy", kind="police", at="C3", count=3) == "not_in_reserve"
    table.do("deploy", kind="police", at="c3", count=2).do("move", to={"police-2": "L7"})
    assert [(unit.at, unit.began) for unit in table.state.living] == [("C3", "C3"), ("L7", "L7")]


def test_mz_9_the_monster_lands_last_on_edge_water():
    table = Table()
    assert table.refuses("land", at="A5") == "wrong_phase"
    assert table.next().objects("land", at="B5", edge="west") == ["bad_landing MZ-9"]
    assert table.objects("land", at="N5") == ["bad_landing MZ-9"]
    assert table.do("land", at="A5").state.monster.far_edge == "east"


def test_mz_r4_on_a_corner_the_monster_names_its_edge():
    table = Table().next()
    assert table.refuses("land", at="A9") == "needs_edge"
    assert table.objects("land", at="A9", edge="east") == ["bad_landing MZ-R4"]
    assert table.do("land", at="A9", edge="south").state.monster.far_edge == "north"


@pytest.mark.parametrize("cards", [0, 4])
def test_mz_r9_the_opening_hand(cards):
    table = Table(opening_hand=cards).next(2)
    assert (table.state.phase, len(table.state.hand)) == ("orders", cards)


def test_mz_r5_mz_e9_the_rubble_target():
    assert (Table().state.rubble_target, rubble_target(51)) == (25, 26)
    table = Table().given(at="B3", turn=1)
    way = [f"{column}3" for column in "CDEFGHIJKL"] + [f"{column}4" for column in "LKJIHGFEDC"]
    way += [f"{column}5" for column in "CDEFGH"]
    for turn in range(13):
        assert table.state.rubble_count == 2 * turn < 25
        table.walk(*way[2 * turn : 2 * turn + 2])
        if table.state.phase != "orders":
            table.until("orders")
    assert table.state.rubble_count == 26


def recruiting(turn=3, *reserve):
    return Table().given(phase="recruit", turn=turn, at="I5", reserve=reserve)


def test_mz_32_mz_r22_reserves_enter_on_a_far_edge_block_of_their_terrain():
    table = recruiting(3, "tank", "navy-ship", "hovercraft", "helicopter")
    assert table.objects("deploy", kind="tank", at="A5") == ["wrong_terrain MZ-32"]
    assert table.objects("deploy", kind="navy-ship", at="C1") == ["wrong_terrain MZ-32"]
    assert table.objects("deploy", kind="tank", at="C3") == ["not_an_edge MZ-32"]
    for kind in ("hovercraft", "helicopter"):
        assert {"A5", "C1"} <= set(deployment.places_for(table.state, kind))
    assert table.do("deploy", kind="tank", at="N5").living == {"tank-1"}


def test_mz_31_a_recruit_may_wait_and_a_missile_must():
    table = recruiting(3, "tank", "nuke")
    with pytest.raises(ValidationError):
        table.do("deploy", kind="nuke", at="N5")
    assert table.next().state.reserve == ("nuke", "tank")


def test_mz_36_mz_e10_surprise():
    table = recruiting(2, "helicopter", "jet", "nuke")
    assert table.objects("deploy", kind="helicopter", at="I1") == ["too_near MZ-32"]
    assert table.objects("deploy", kind="jet", at="N5") == ["surprise MZ-36"]
    assert table.do("deploy", kind="helicopter", at="N5").living == {"helicopter-1"}
    assert recruiting(1, "helicopter").objects("deploy", kind="helicopter", at="N5") == ["surprise MZ-36"]
    assert recruiting(3, "jet").do("deploy", kind="jet", at="N5").living == {"jet-1"}
    for kind in ("nuke", "cruise-missile"):
        blind = Table().given(phase="move", turn=2, reserve=[kind])
        assert blind.objects("launch", kind=kind, at="G5") == ["surprise MZ-36"]
