"""Tests games in which only some models are on the map, and the panels' offers at the edge of its doubt."""

import pytest

from tests.games.ogre.ui.tally_device import TallyDevice


@pytest.fixture
def device(client, service):
    """A device at a map with Godzilla and one heavy tank on it, as the defenders fire."""
    device = TallyDevice.start(client, service, tracking="map", deployment="monsters")
    device.do("place", to={"godzilla": [24, 20], "heavy-tank-6": [24, 17]})
    go_to(device, "defenders", "fire")
    return device


def go_to(device, side, phase):
    device.do("correct_turn", turn=2, side=side, phase=phase)


def on_the_map(device):
    return {model.id for model in device.state.models.values() if model.at}


def send_offered(device, key, value):
    return device.send(**next(one for one in device.controls.gestures if one.get(key) == value))


def commands(device, kind):
    return [one["do"] for one in device.controls.gestures if one.get("do", {}).get("type") == kind]


def test_a_game_starts_with_only_its_giants_on_the_map_and_does_not_ask_for_more(client, service):
    device = TallyDevice.start(client, service, "party-crasher", tracking="map", deployment="monsters")
    state = device.state
    assert on_the_map(device) == {model.id for model in state.models.values() if state.is_giant(model)}
    assert (state.phase, device.draft["view"]) == ("move", "map")
    assert "In the tally" in device.text
    assert "place" not in device.part("views")
    assert "not on the map" not in device.text


def test_guns_in_the_tally_fire_by_count_with_those_on_the_map(device):
    device.press("All in range")
    for key, number in (("heavy-tank", 2), ("infantry", 4)):
        send_offered(device, "set", {"focus": f"{key}-1"})
        device.count("guns", key, number)
    assert "16 strength" in device.text
    device.roll(5)
    fired = {unit.id: unit.fired for unit in device.state.units.values() if unit.fired}
    assert fired == {
        "heavy-tank-6": 1,
        "heavy-tank-1": 1,
        "heavy-tank-2": 1,
        "infantry-1": 3,
        "infantry-2": 1,
    }
    assert (device.state.monsters["godzilla"].body, device.draft.get("picked", [])) == (44, [])


def test_he_breathes_at_a_kind_in_the_tally_and_then_at_the_next_like_it(device):
    go_to(device, "godzilla", "fire")
    send_offered(device, "tap", "gev-1")
    device.send(set={"breath": 4})
    device.roll(6)
    device.roll(6)
    assert [unit.id for unit in device.state.units.values() if not unit.is_active] == ["gev-1", "gev-2"]


def test_he_overruns_a_kind_in_the_tally(device):
    go_to(device, "godzilla", "move")
    send_offered(device, "set", {"picked": ["gev-1"]})
    device.press("Overrun GEV 1")
    assert device.state.overrun.holders == ("gev-1",)


def test_a_step_in_the_tally_view_keeps_the_map_until_the_players_drop_it(device):
    device.press("Tally")
    device.fire(heavy_tank=2)
    device.dice(5)
    assert [unit.id for unit in device.state.units.values() if unit.fired] == ["heavy-tank-1", "heavy-tank-6"]
    device.press("End turn")
    assert (device.state.side, on_the_map(device)) == ("godzilla", {"godzilla", "heavy-tank-6"})
    device.press("Stop using the map")
    assert (device.state.tracking, on_the_map(device)) == ("tally", set())


def test_one_tap_confirms_every_doubtful_range(device):
    device.do("place", to={"heavy-tank-1": [20, 20], "heavy-tank-2": [28.3, 20]})
    assert "All in range · 4" in device.text
    device.press("All of these are in range")
    assert "All in range · 12" in device.text
    assert "Check with the tape" not in device.part("action")
    device.press("All in range")
    device.roll(5)
    assert device.state.monsters["godzilla"].body == 48


def test_confirmed_guns_join_an_attack_that_has_all_the_others(device):
    device.do("place", to={"heavy-tank-1": [20, 20]})
    device.press("All in range")
    device.press("It is in range")
    assert "8 strength" in device.text


def test_one_tap_confirms_the_targets_of_his_breath(device):
    device.do("place", to={"heavy-tank-1": [19.8, 20]})
    go_to(device, "godzilla", "fire")
    device.press("All of these are in range")
    assert {one["thing"]: one["length"] for one in device.draft["measured"]} == {
        "heavy-tank-6": 3,
        "heavy-tank-1": 4,
    }


def test_a_trusted_map_asks_for_no_tape(device):
    device.do("place", to={"heavy-tank-1": [20.1, 20], "heavy-tank-2": [28.1, 20]})
    device.press("Trust the map")
    assert "All in range · 8" in device.text
    assert "check with the tape" not in device.html


def test_a_unit_at_the_edge_of_spillover_is_offered_in_the_panel(device):
    radius = device.state.rules.house.spillover_radius
    device.do("place", to={"gev-1": [24 + radius + 0.3, 20]})
    device.send(tap="heavy-tank-6")
    assert "Spillover also hits" not in device.text
    assert "Spillover also hits GEV 1." in send_offered(device, "set", {"near": ["gev-1"]})


def test_a_move_that_ends_just_short_of_him_offers_the_overrun(device):
    go_to(device, "defenders", "move")
    device.do("place", to={"gev-1": [25.5, 21]})
    device.do("move", to={"heavy-tank-6": [24, 18.4]})
    assert "may be in contact Overrun Godzilla" in device.part("action")
    device.press("Overrun Godzilla")
    assert "In contact too?" in device.part("action")
    device.send(do=commands(device, "overrun")[0])
    assert device.state.overrun.movers == ("heavy-tank-6", "gev-1")


def test_a_structure_that_he_may_touch_is_offered_for_stomping(device):
    go_to(device, "godzilla", "move")
    device.do("place", to={"godzilla": [24, 10.3]})
    assert "He may touch" in device.part("action")
    send_offered(device, "tap", "reactor")
    device.press("Stomp the reactor")
    assert device.state.structure_points["reactor"] == 44


@pytest.mark.parametrize("address", ["/tracking?scenario=tokyo", "/new/tokyo"])
@pytest.mark.parametrize(
    ("way", "is_trusted", "placed"), [("map", False, 38), ("board", True, 38), ("monsters", False, 1)]
)
def test_the_new_game_question_offers_each_use_of_the_map(client, service, address, way, is_trusted, placed):
    assert f'value="{way}"' in client.get(address).text
    state = service.open(client.post(address, data={"tracking": way}).location.rsplit("/", 1)[1]).state
    assert (state.tracking, state.trusts_map) == ("map", is_trusted)
    assert sum(bool(model.at) for model in state.models.values()) == placed
    solo = client.post("/solo/tokyo", data={"side": "godzilla"}).location.rsplit("/", 1)[1]
    assert service.open(solo).state.trusts_map == is_trusted
