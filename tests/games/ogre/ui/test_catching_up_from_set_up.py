import pytest

from tests.web.screen import Form


@pytest.mark.parametrize("deployment", ["auto", "by_hand"])
def test_catching_up_only_his_body_leaves_him_his_first_turn(client, service, deployment):
    game = service.create("tokyo", None, {"deployment": deployment})
    assert game.state.phase == "setup"
    address = f"/games/{game.id}/catch-up"
    client.post(address, data=Form(client.get(address).text).fields | {"godzilla/body": "31"})
    state = service.open(game.id).state
    assert (state.turn, state.side, state.phase, state.monsters["godzilla"].body) == (
        1,
        "godzilla",
        "move",
        31,
    )
