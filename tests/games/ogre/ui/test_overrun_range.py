"""Tests that the overrun panel offers the breath for the target's range band (GZ-17)."""

from tests.web.screen import Device


def his_round(client, service, spots=None):
    device = Device.at_new_game(client, service)
    device.do("place", to=spots or {"godzilla": None, "heavy-tank-1": None})
    device.do("overrun", movers=["godzilla"], holders=["heavy-tank-1"])
    device.do("overrun_pass")
    return device


def energy(device, service):
    return service.open(device.game_id).state.monsters["godzilla"].energy


def test_at_his_tail_the_map_halves_the_breath(client, service):
    device = his_round(client, service, {"godzilla": [24, 40], "heavy-tank-1": [24, 43.4]})
    device.send(set={"breath": 4})
    device.roll(1)
    assert energy(device, service) == 52


def test_without_positions_the_band_is_chosen_once_for_the_overrun(client, service):
    device = his_round(client, service)
    device.send(set={"breath": 4})
    device.send(put=["ranges", "heavy-tank-1", 4])
    for _ in ("his breath", "the tank's shot", "his next breath"):
        device.roll(1)
    assert energy(device, service) == 44
