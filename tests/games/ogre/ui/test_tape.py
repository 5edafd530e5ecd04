"""Tests the keypad, without a browser."""

import pytest

from tests.web.screen import Device


@pytest.fixture
def device(client, service):
    """A device in the defenders' fire phase. H2 is 4.2″ from Godzilla on the map."""
    device = Device.at_new_game(client, service)
    device.do("place", to={"godzilla": [24, 14.5]})
    device.do("correct_turn", turn=2, side="defenders", phase="fire")
    return device


@pytest.fixture
def model(device, service):
    return lambda thing: service.open(device.game_id).state.model(thing)


def enter(device, *lengths):
    for length in lengths:
        device.type(length)
        device.send(key="Enter")
    return device.controls.text


def measure(device, thing, length):
    (gesture,) = (
        gesture
        for gesture in device.controls.gestures
        if gesture.get("set", {}).get("keypad", {}).get("thing") == thing
    )
    device.send(**gesture)
    enter(device, length)
    return device.send(key="Escape")


def from_spots(device, *spots):
    device.do("place", to=dict(zip(("gev-1", "gev-2"), spots, strict=True)), how="given")
    device.send(tape="heavy-tank-1")
    device.send(put=["anchors", "0", "gev-1"])
    device.send(put=["anchors", "1", None])
    device.send(tap="gev-2")


def test_the_picked_models_are_taped_in_turn_and_the_attack_waits(device, model):
    device.send(set={"picked": ["heavy-tank-1", "howitzer-2"]})
    device.send(tape="heavy-tank-1")
    assert "Placed on the map by tape: Heavy 1." in enter(device, "20½", "25.4 cm")
    assert (model("heavy-tank-1").at, model("heavy-tank-1").fix.doubt) == ((20.5, 10), 0.1)
    assert device.draft["keypad"]["thing"] == "howitzer-2"
    device.do("undo")
    device.do("redo")
    assert "Fire at Godzilla" in device.send(key="Escape")


def test_a_bare_number_is_in_the_devices_unit(device, client, model):
    client.get("/unit/cm")
    device.send(tape="godzilla")
    enter(device, "50.8", "5 in")
    assert model("godzilla").at == (20, 5)


def test_a_fault_is_named_and_loses_nothing_typed(device):
    device.send(tape="godzilla")
    assert "put a space after the 7" in enter(device, "12", "71/2")
    assert device.draft["keypad"]["typed"] == ["12", "71/2"]
    assert "Tape 2 ends off the board, which is 48″ across" in enter(device, "90")
    too_long = {**device.draft["keypad"], "typed": ["12", "9" * 100]}
    assert device.post({"set": {"keypad": too_long}}).status_code == 422


def test_two_spots_wait_for_a_choice(device, model):
    from_spots(device, [10, 30], [16, 30])
    assert "Two spots fit" in enter(device, "5", "5")
    assert "A: 13″ from the west, 26″ from the north" in device.controls.text
    device.send(key="B")
    assert model("heavy-tank-1").at == (13, 34)


def test_tapes_that_miss_or_cross_too_shallowly_say_so(device, model):
    from_spots(device, [10, 30], [30, 30])
    assert "together they are 5″ too short" in enter(device, "10.1", "4.9")
    assert "too shallow to trust" in device.type("10")
    device.send(key="A")
    assert model("heavy-tank-1").fix.doubt > 0.4


def test_a_measured_range_counts_a_gun_in_or_out_for_that_target_only(device):
    assert "All in range · 20" in measure(device, "heavy-tank-2", "3.9")
    device.send(tap="heavy-tank-2")
    assert "Heavy 2 is 4.5″ away" in measure(device, "heavy-tank-2", "4½")
    assert "4.5″" not in device.send(tap="reactor")
    assert "Heavy 2 is 4.5″ away" in device.send(tap="reactor")
    device.do("correct_turn", turn=3, side="defenders", phase="fire")
    assert "measured" not in device.draft


def test_a_measured_range_wins_over_a_map_that_has_it_far_away(device):
    device.send(tap="heavy-tank-6")
    assert not device.answers()
    measure(device, "heavy-tank-6", "10.2 cm")
    assert "Heavy 6 fires 4 at Godzilla" in device.roll(6)


def test_a_measured_range_sets_the_cost_of_a_breath(device):
    device.do("correct_turn", turn=3, side="godzilla", phase="fire")
    device.send(tap="heavy-tank-6")
    assert "Each point costs 1 energy" in measure(device, "heavy-tank-6", "2")
    assert "Each point costs 2 energy" in measure(device, "heavy-tank-6", "3½")
    device.send(set={"breath": 2})
    assert "Heavy 6 is 9″ away" in measure(device, "heavy-tank-6", "9")
    assert "Costs 2 energy" in device.send(put=["ranges", "heavy-tank-6", 3])


def test_a_measured_range_gives_or_takes_a_shot_at_a_missile(device):
    device.do("place", to={"godzilla": [40, 40]})
    assert "Too far to shoot" in device.do("launch", launcher="cruise-missile-1", at=[5, 30])
    assert "Godzilla may shoot" in measure(device, "godzilla", "2")
    assert device.answers()
    assert "The blast" in measure(device, "godzilla", "30")


def test_a_measured_range_puts_a_doubtful_model_in_its_ring(device):
    device.send(tap="cruise-missile-1")
    device.send(at=[24, 18.6], handle=["at", 0])
    device.send(**next(one for one in device.controls.gestures if "keypad" in one.get("set", ())))
    assert "The blast to Godzilla" in device.send(tap="godzilla")
    enter(device, "½")
    assert device.draft["ranges"] == {"godzilla": 0.5}


def test_taping_in_set_up_goes_on_after_an_objection_is_overruled(client, service):
    device = Device.at_new_game(client, service, deployment="by_hand")
    device.send(tape="heavy-tank-1")
    assert "Heavy 1 starts" in enter(device, "5", "40")
    assert "by tape: Heavy 1" in device.send(
        **next(one for one in device.controls.gestures if "anyway" in one)
    )
    assert device.draft["keypad"]["done"] == ["heavy-tank-1"]


def test_undo_takes_the_keypad_back_to_the_model_that_it_unplaced(device):
    device.send(tape="heavy-tank-1")
    enter(device, "12", "10")
    following = device.draft["keypad"]["thing"]
    device.do("undo")
    assert device.draft["keypad"]["thing"] == "heavy-tank-1" != following
    enter(device, "12", "11")
    assert device.draft["keypad"]["thing"] == following
