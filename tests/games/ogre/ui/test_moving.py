"""Tests the Move panels, and the cost of a dragged path."""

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
    return Device.at_new_game(client, service, deployment="none")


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


def test_from_the_roster_a_unit_enters_a_swamp_in_one_tap_and_a_die(service, unmapped):
    unmapped.do("correct_turn", **DEFENDERS_MOVE)
    unmapped.send(tap="heavy-tank-1")
    unmapped.send(**offered(unmapped, "enter", terrain="swamp"))
    assert "stuck for the rest of the game" in unmapped.roll(1)
    unmapped.send(**offered(unmapped, "correct_travel", is_stuck=False))
    assert not state_of(service, unmapped).units["heavy-tank-1"].travel.is_stuck


def test_from_the_roster_he_falls_on_the_picked_unit(unmapped):
    unmapped.send(tap="heavy-tank-1")
    assert "Remove: H1" in unmapped.send(**offered(unmapped, "fall", levels=1))


def test_stomping_the_reactor_keeps_the_picked_blocks(unmapped):
    unmapped.send(set={"picked": ["block-A1", "reactor"]})
    unmapped.send(**offered(unmapped, "stomp", targets=["reactor", "reactor"]))
    assert unmapped.draft["picked"] == ["block-A1"]
