"""Tests that the tablet plays either side of each battle from the play screen."""

import random

import pytest

from assistant.games.ogre.ui.play import auto_steps
from tests.games.ogre.forecast.matches import BATTLES
from tests.games.ogre.table import scenario_data
from tests.games.ogre.ui.test_solo import play_on
from tests.web.screen import Device

SEATS = [(scenario, side["id"]) for scenario in BATTLES for side in scenario_data(scenario)["sides"]]


@pytest.mark.parametrize(("scenario", "side"), SEATS)
@pytest.mark.long
def test_the_tablet_plays_its_turns_against_a_person_who_does_nothing(
    client, service, monkeypatch, scenario, side
):
    monkeypatch.setattr("secrets.token_bytes", random.Random(1).randbytes)
    monkeypatch.setattr(auto_steps, "SECONDS_PER_REQUEST", 1000)
    device = Device.at_new_game(client, service, scenario, bots={side: "smart"})
    for _ in range(40):
        state = service.open(device.game_id).state
        if state.turn > 2 or state.ending or (state.overrun and state.side == side):
            break
        if state.side == side:
            device.send(**play_on(device))
        else:
            device.do(
                "correct_turn",
                turn=state.turn + (side == state.scenario.sides[0].id),
                side=side,
                phase="move",
            )
    else:
        pytest.fail("The tablet did not finish its turns.")
