"""Tests the Move panels, and the cost of a dragged path."""

import json
import re

import pytest

from tests.web.screen import Device

DEFENDERS_MOVE = {"turn": 2, "side": "defenders", "phase": "move"}


def offered(device, kind, **fields):
    wanted = {"type": kind, **fields}.items()
    return next(gesture for gesture in device.controls.gestures if wanted <= gesture.get("do", {}).items())


def state_of(service, device):
    return service.open(device.game_id).state


@pytest.fixture
def mapped(client, service):
    return Device.at_new_game(client, service)


@pytest.fixture
def unmapped(client, service):
    """A device at the map, on which only a howitzer has a position."""
    device = Device.at_new_game(client, service, deployment="none")
    device.do("place", to={"howitzer-1": [5, 9]})
    device.send(set={"view": "map"})
    return device


def test_a_path_is_priced_by_terrain_and_stores_nothing(client, service, mapped):
    mapped.do("place", to={"light-tank-1": [1, 9]})
    sketch = client.post(f"/games/{mapped.game_id}/path", json={"to": {"light-tank-1": [1, 3]}}).json
    assert (sketch["words"], sketch["notes"]) == ("9″ of 6″, too far", ["3″ clear + 3″ town ×2"])
    assert sketch["paths"][0]["signs"] == [{"at": [1, 4.5], "sign": "0"}]
    assert service.revision(mapped.game_id) == 1


@pytest.mark.parametrize("body", [{}, {"to": {"nobody": [1, 1]}}, {"to": {"godzilla": [1, 1e9]}}])
def test_a_bad_path_is_refused(client, mapped, body):
    assert client.post(f"/games/{mapped.game_id}/path", json=body).status_code == 422


def test_with_positions_an_overrun_is_a_move_into_contact(service, mapped):
    mapped.do("correct_turn", **DEFENDERS_MOVE)
    mapped.do("place", to={"godzilla": [24, 20]})
    mapped.send(tap="gev-1")
    mapped.do("place", to={"gev-1": [24, 40], "gev-2": [24, 15]})
    mapped.send(set={"picked": ["gev-1"]})
    assert "of Move left" in mapped.send(**offered(mapped, "move"))
    mapped.send(set={"picked": ["gev-2"]})
    mapped.send(**offered(mapped, "move"))
    state = state_of(service, mapped)
    assert state.overrun.movers == ("gev-2",)
    assert state.units["gev-2"].at == pytest.approx((24, 18.8), abs=0.1)


def test_with_no_position_a_unit_enters_a_swamp_in_one_tap_and_a_die(service, unmapped):
    unmapped.do("correct_turn", **DEFENDERS_MOVE)
    unmapped.send(tap="heavy-tank-1")
    unmapped.send(**offered(unmapped, "enter", terrain="swamp"))
    assert "stuck for the rest of the game" in unmapped.roll(1)
    unmapped.send(**offered(unmapped, "correct_travel", is_stuck=False))
    assert not state_of(service, unmapped).units["heavy-tank-1"].travel.is_stuck


def test_with_no_position_he_falls_on_the_picked_unit(unmapped):
    unmapped.send(tap="heavy-tank-1")
    assert "Remove H1" in unmapped.send(**offered(unmapped, "fall", levels=1))


def test_stomping_the_reactor_keeps_the_picked_blocks(unmapped):
    block = "block-A1"
    unmapped.send(set={"picked": [block, "reactor"]})
    unmapped.send(**offered(unmapped, "stomp", targets=["reactor", "reactor"]))
    assert unmapped.draft["picked"] == [block]


def moves_on(device):
    """Maps each piece whose drag would move the game on to the side and phase that it would begin."""
    found = re.findall(r"""data-piece="([\w-]+)"[^>]* data-move-on='(.*?)'""", device.html)
    return {piece: tuple(json.loads(later)[key] for key in ("side", "phase")) for piece, later in found}


def test_once_he_has_moved_with_nothing_in_reach_a_defender_can_be_dragged(client, service, mapped):
    assert not moves_on(mapped)
    mapped.do("move", to={"godzilla": [24, 42]})
    assert moves_on(mapped)["heavy-tank-1"] == ("defenders", "move")
    assert not {"godzilla", "howitzer-1"} & moves_on(mapped).keys()
    mapped.do("next_phase")
    move = {"type": "move", "to": {"heavy-tank-1": [23.25, 13]}}
    assert "heavy-tank-1" in moves_on(mapped)
    mapped.send(do={"type": "move_on", "side": "defenders", "phase": "move", "then": move})
    state = state_of(service, mapped)
    assert (state.side, state.phase, state.units["heavy-tank-1"].at) == ("defenders", "move", (23.25, 13))
    mapped.do("undo")
    assert state_of(service, mapped).phase == "fire"


def test_a_path_that_moves_play_on_is_priced_in_its_own_phase(client, mapped):
    mapped.do("place", to={"gev-1": [24, 13]})
    mapped.do("correct_turn", **DEFENDERS_MOVE | {"phase": "fire"})
    assert set(moves_on(mapped).values()) == {("defenders", "second_move")}
    asked = {"to": {"gev-1": [24, 16]}, "move_on": {"side": "defenders", "phase": "second_move"}}
    assert client.post(f"/games/{mapped.game_id}/path", json=asked).json["words"] == "3″ of 6″"
    asked["move_on"]["side"] = "nobody"
    assert client.post(f"/games/{mapped.game_id}/path", json=asked).status_code == 422


@pytest.mark.parametrize(
    "command",
    [
        {"type": "place", "to": {"heavy-tank-1": [24, 45]}},
        {"type": "place", "to": {"heavy-tank-1": None}},
        {"type": "correct_unit", "unit": "gev-1", "disabled_until": "on_a_roll"},
        {"type": "hand_over", "side": "defenders", "bot": "smart"},
    ],
    ids=["a target in reach", "a target that may be", "a roll to recover", "the tablet moves next"],
)
def test_no_drag_passes_over_something_to_record(mapped, command):
    mapped.do("next_phase")
    assert moves_on(mapped)
    mapped.send(do=command, is_confirmed=True)
    assert not moves_on(mapped)


def test_an_empty_map_offers_the_old_positions_and_goes_on_to_adjusting(service, mapped):
    before = state_of(service, mapped).units["gev-1"].at
    assert "The map is empty" in mapped.do("track", way="tally")
    assert "Drag each counter" in mapped.send(**offered(mapped, "track", way="map"))
    assert state_of(service, mapped).units["gev-1"].at == before
    assert ("place", "gev-1") in mapped.controls.drags


def test_a_game_that_never_had_positions_can_take_those_of_the_set_up(client, service):
    device = Device.at_new_game(client, service, tracking="tally", deployment="none")
    assert "where they last stood" not in device.send(set={"view": "map"})
    assert "Godzilla moves" in device.send(**offered(device, "deploy", how="auto"))
    assert state_of(service, device).tracking == "map"
