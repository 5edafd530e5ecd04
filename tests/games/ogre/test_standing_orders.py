import pytest

from assistant.games.ogre.rules.state import Crater
from tests.games.ogre.table import Table, godzilla, heavy_tank


@pytest.mark.parametrize(
    ("order", "sheet"),
    [
        ({"order": "fully"}, (56, 0)),
        ({"order": "keep", "body": 20}, (20, 36)),
        ({"order": "keep", "body": 2}, (3, 53)),
        ({"order": "offer"}, (3, 53)),
        ({"order": "never"}, (3, 53)),
    ],
)
def test_an_order_applies_as_it_is_set(order, sheet):
    assert Table().given(godzilla(body=3, energy=53)).give_order(**order).sheet == sheet


def test_an_order_heals_no_dead_monster():
    assert Table().given(godzilla(body=0, energy=53)).give_order("fully").sheet == (0, 53)


def test_an_order_that_lacked_energy_applies_when_he_stomps_the_reactor():
    table = Table().given(godzilla(body=3, energy=0), heavy_tank("H1"), during="godzilla move")
    table.give_order("keep", body=5).stomp("reactor")
    assert table.sheet == (5, 60 - table.reactor - 2)


def test_an_order_that_lacked_energy_applies_when_a_crater_feeds_him():
    basking = godzilla(body=3, energy=0, craters=(0,), basking=(0,))
    table = Table().given(basking, heavy_tank("H1"), craters=(Crater(1),)).give_order("fully")
    fed = table.state.species(basking).crater_energy
    assert table.play_until("godzilla move").sheet == (3 + fed, 0)
