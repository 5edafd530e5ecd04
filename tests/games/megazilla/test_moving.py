"""Tests the turn, the sealed order, and what the JDF does blind."""

import pytest

from assistant.games.megazilla.rules.jdf_actions import destinations
from tests.games.megazilla.table import GAME, HOME, NEXT_DOOR, THREE_AWAY, TWO_AWAY, Table

DOMINO = "domino-effect"


def test_mz_10_a_full_turn_passes_through_every_phase_with_a_decision():
    table = Table().given("tank H5", "artillery N1", hand=["stomp"] * 4, reserve=["nuke"])
    phases = [table.state.phase] + [table.next().state.phase for _ in range(8)]
    assert " ".join(phases) == "orders move artillery missiles damage destroy recruit draw orders"
    assert table.state.turn == 4


def test_a_quiet_turn_takes_two_steps():
    table = Table().given("tank N1", turn=1, reserve=["jet"]).walk(NEXT_DOOR)
    assert (table.state.turn, table.state.phase) == (2, "orders")


def test_a_later_phases_command_goes_on_to_it_and_an_earlier_ones_warns():
    table = Table().given("tank H5", "artillery N1", phase="move", reserve=["nuke"])
    assert table.do("launch", kind="nuke", at=HOME).state.phase == "missiles"
    assert table.objects("move", to={"tank-1": TWO_AWAY}) == ["wrong_phase MZ-10"]
    assert "Done anyway" in table.do("move", ["wrong_phase"], to={"tank-1": TWO_AWAY}).log()


def test_mz_11_mz_19_the_order_is_sealed_until_the_reveal():
    table = Table().given().do("order", path=[NEXT_DOOR, TWO_AWAY])
    assert TWO_AWAY in table.log("monster")
    assert TWO_AWAY not in table.log("jdf")
    assert (table.view("jdf")["order"], table.view("jdf")["monster"]["at"]) == (None, HOME)
    assert table.refuses("order", path=[]) == "wrong_phase"
    assert "G5 → H5 → I5" in table.do("reveal").log()
    assert table.state.monster.at == TWO_AWAY


@pytest.mark.parametrize(("damage", "speed"), [(49, 2), (50, 1)])
def test_mz_12_mz_e6_damage_slows_the_monster(damage, speed):
    table, way = Table().given(damage=damage), [NEXT_DOOR, TWO_AWAY, THREE_AWAY]
    assert table.refuses("order", path=way[: speed + 1], anyway=["bad_order"]) == "bad_order"
    assert table.walk(*way[:speed]).state.monster.at == way[speed - 1]


@pytest.mark.parametrize(("is_permanent", "speed"), [(False, 2), (True, 1)])
def test_mz_r21_mz_e6_healing_and_speed(is_permanent, speed):
    table = Table(slow_is_permanent=is_permanent).given("tank H5", damage=48, phase="move")
    table.do("reveal").until("orders")
    table.given(hand=["regeneration"], damage=table.damage, was_slowed=table.state.monster.was_slowed)
    assert (table.damage, table.do("regenerate").damage, table.state.speed) == (51, 48, speed)


@pytest.mark.parametrize(("before", "domino", "after"), [(20, False, 17), (20, True, 11), (2, False, 0)])
def test_mz_6_regeneration(before, domino, after):
    table = Table().given(hand=["regeneration", DOMINO], damage=before).do("regenerate", domino=domino)
    assert (table.damage, len(table.state.discards)) == (after, 1 + domino)


@pytest.mark.parametrize(("hustles", "dominoes", "most"), [(1, 0, 2), (1, 1, 4), (2, 1, 5)])
def test_mz_r20_mz_e6_megahustle(hustles, dominoes, most):
    table = Table().given(hand=["megahustle"] * 2 + [DOMINO] * 2, damage=50)
    way, cards = [f"{column}5" for column in "HIJKLM"], {"hustles": hustles, "dominoes": dominoes}
    assert table.refuses("order", path=way[: most + 1], **cards) == "bad_order"
    assert table.refuses("order", hustles=1, dominoes=2) == "bad_order"
    assert table.refuses("order", hustles=3) == "not_in_hand"
    assert table.walk(*way[:most], **cards).state.monster.at == way[most - 1]


def test_mz_r17_regeneration_shows_at_once_and_megahustle_stays_sealed():
    table = Table().given("tank H5", hand=["regeneration", "regeneration", "megahustle", DOMINO], damage=9)
    table.do("regenerate").do("order", hustles=1, dominoes=1)
    assert (table.view()["discards"], table.view()["sizes"]["hand"]) == (["regeneration"], 3)
    assert table.refuses("regenerate", domino=True, anyway=["wrong_phase"]) == "not_in_hand"
    assert table.do("reveal").view()["discards"] == ["regeneration", "megahustle", DOMINO]


@pytest.mark.parametrize(
    ("path", "rubble"), [([], set()), ([NEXT_DOOR], {NEXT_DOOR}), ([NEXT_DOOR, HOME], {NEXT_DOOR, HOME})]
)
def test_mz_29_mz_r10_an_order_may_be_empty_or_double_back(path, rubble):
    table = Table().given("police H5")
    assert table.refuses("order", path=[TWO_AWAY]) == "bad_order"
    assert table.refuses("order", path=["Z99"]) == "unknown_block"
    assert set(table.walk(*path).state.rubble) == rubble


def test_mz_13_a_move_is_counted_from_where_the_unit_began():
    table = Table().given("tank C3", phase="move").do("move", to={"tank-1": "E3"})
    assert table.objects("move", to={"tank-1": "F3"}) == ["too_far MZ-13"]
    assert table.do("move", to={"tank-1": "C5"}).state.units["tank-1"].at == "C5"
    table.until("move", turn=4).do("move", to={"tank-1": "E5"})


def test_mz_14_mz_r12_terrain_bars_a_move_and_the_monster_does_not():
    units = ("tank C5", "navy-ship B5", "hovercraft C5", "helicopter C5", "police H5")
    table = Table().given(*units, phase="move")
    assert table.objects("move", to={"tank-1": "B5"}) == ["wrong_terrain MZ-14"]
    assert table.objects("move", to={"navy-ship-1": "C5"}) == ["wrong_terrain MZ-14"]
    table.do("move", to={"hovercraft-1": "A5", "helicopter-1": "A5", "police-1": HOME})
    ship = Table().given("navy-ship B7", phase="move").state
    assert {ship.board.terrain[block] for block in destinations(ship, ship.living[0])} == {"water"}


def test_mz_15_any_number_share_a_block():
    table = Table().given(*["soldiers C3"] * 18, phase="move")
    table.do("move", to=dict.fromkeys(table.living, "D3"))
    assert {unit.at for unit in table.state.living} == {"D3"}


def test_mz_16_a_jet_flies_four_to_eight():
    table = Table().given("jet A5", phase="move")
    assert table.objects("move", to={"jet-1": "D5"}) == ["too_short MZ-16"]
    assert table.objects("move", to={"jet-1": "J5"}) == ["too_far MZ-13"]
    table.do("move", to={"jet-1": "E5"}).do("move", to={"jet-1": "I5"})


def test_mz_r11_a_jet_must_move_unless_the_option_lets_it_stay():
    table = Table().given("jet A5", "navy-ship A5", phase="move", reserve=["nuke"])
    leaving = {"next_phase": {}, "reveal": {}, "shell": {"at": {"navy-ship-1": HOME}}}
    for command, fields in (leaving | {"launch": {"kind": "nuke", "at": HOME}}).items():
        assert table.objects(command, **fields) == ["jet_must_move MZ-R11"]
    assert Table(jets_must_move=False).given("jet A5", phase="move").do("reveal").state.order is None


def test_mz_r11_a_jet_with_nowhere_to_go_stays():
    small = GAME.read_scenario({"game": "megazilla", "title": "Small", "map": "W C R"})
    assert Table(scenario=small).given("jet C1", phase="move", at="A1").do("reveal").state.order is None


def test_mz_17_artillery_that_moved_cannot_fire_and_ships_can():
    table = Table().given("artillery C3", "artillery C3", "navy-ship A5", "tank C3", phase="move")
    table.do("move", to={"artillery-1": "D3", "navy-ship-1": "B5"})
    assert table.objects("shell", at={"artillery-1": HOME}) == ["has_moved MZ-17"]
    assert table.refuses("shell", at={"tank-1": HOME}) == "unarmed"
    table.do("shell", at={"artillery-2": HOME, "navy-ship-1": HOME})
    assert table.objects("shell", at={"navy-ship-1": HOME}) == ["already_fired MZ-17"]


def test_mz_r13_shells_reach_from_0_to_8_from_turn_1():
    table = Table().given("navy-ship A5", "navy-ship A5", phase="move", turn=1)
    assert table.objects("shell", at={"navy-ship-1": "J5"}) == ["out_of_range MZ-17"]
    assert len(table.do("shell", at={"navy-ship-1": "I5", "navy-ship-2": "A5"}).state.strikes) == 2


def test_mz_18_any_number_of_missiles_go_anywhere():
    table = Table().given(phase="move", reserve=["cruise-missile"] * 3 + ["nuke"])
    table.do("launch", kind="cruise-missile", at="A1", count=3).do("launch", kind="nuke", at="N9")
    assert table.refuses("launch", kind="nuke", at="N9") == "not_in_reserve"
    assert len(table.state.strikes) == 4
