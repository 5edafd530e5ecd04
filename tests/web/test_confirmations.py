"""Tests that no single tap or drag ends a game, or takes a model off the board, without asking."""

import pytest

from assistant.games.megazilla.game import MegazillaGame
from tests.games.megazilla.table import Table
from tests.web.screen import Device

SELF_HARM = "High Altitude Bombing"


def confirm(device):
    (gesture,) = (each for each in device.controls.gestures if each.get("is_confirmed"))
    return device.send(**gesture)


def asked(device, command_type, /, **fields):
    """Sends a command that must wait for confirmation, and returns the screen's text."""
    revision = device.revision
    text = device.send(do={"type": command_type, **fields})
    assert (device.revision, device.draft.get("dialog")) == (revision, "confirm")
    return text


@pytest.fixture
def tokyo(client, service):
    return Device.at_new_game(client, service)


@pytest.mark.parametrize("to", [[30, 48.1], [30, 60], [-0.1, 47], [48.1, 47]])
def test_a_monster_leaves_only_when_that_is_confirmed(tokyo, service, to):
    text = asked(tokyo, "move", to={"godzilla": to}, slack=1.2, by_road=True)
    assert "Godzilla will leave the board for good. This ends the game. Overwhelming defence victory." in text
    tokyo.send(set={"dialog": None})
    assert "will leave" not in tokyo.send()
    assert service.open(tokyo.game_id).state.ending is None


def test_a_confirmed_command_is_applied(tokyo, service):
    asked(tokyo, "move", to={"godzilla": [30, 50]})
    confirm(tokyo)
    assert (service.open(tokyo.game_id).state.ending, tokyo.draft.get("dialog")) == ("left", None)


def test_a_question_lapses_when_another_device_changes_the_game(tokyo, client, service):
    asked(tokyo, "end_game")
    Device(client, tokyo.game_id).do("next_phase")
    assert "Not applied" in confirm(tokyo)
    assert (service.open(tokyo.game_id).state.ending, tokyo.draft.get("dialog")) == (None, None)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"type": "leave", "models": ["gev-1", "gev-2"]}, "GEV 1 and GEV 2 will leave the board for good."),
        ({"type": "bridge_falls", "models": ["gev-1"]}, "The bridge falls under GEV 1."),
        ({"type": "place", "to": {"gev-1": None}}, "The map forgets the place of GEV 1."),
        ({"type": "deploy", "how": "none"}, "Every model comes off the map."),
        ({"type": "end_game"}, "This ends the game. Overwhelming defence victory."),
        ({"type": "end_game", "how": "unopposed"}, "This ends the game. Nothing can stop the monster"),
        ({"type": "correct_monster", "monster": "godzilla", "body": 0}, "The monster is dead."),
        ({"type": "correct_monster", "monster": "godzilla", "has_left": True}, "This ends the game."),
    ],
)
def test_ogre_asks_first(tokyo, command, words):
    assert words in asked(tokyo, command.pop("type"), **command)


def test_only_the_very_last_next_phase_asks(tokyo):
    tokyo.do("set_rules", changes={"house": {"turn_limit": 1}})
    for _ in range(4):
        tokyo.send(do={"type": "next_phase"})
    assert tokyo.revision == 5
    assert "The last turn has been played." in asked(tokyo, "next_phase")


def test_a_plotted_group_stays_on_the_board_with_its_leader(tokyo, service):
    tokyo.do("correct_turn", turn=2, side="defenders", phase="move")
    tokyo.do("place", to={"gev-1": [3, 30], "gev-2": [1, 32]})
    tokyo.send(set={"planned_move": {"is_plotting": True, "models": ["gev-1", "gev-2"], "via": [[1, 30]]}})
    tokyo.send(**next(each for each in tokyo.controls.gestures if "via" in each.get("do", {})))
    follower = service.open(tokyo.game_id).state.units["gev-2"]
    assert (follower.at, follower.status) == ((0, 32), "active")


def test_king_of_tokyo_asks_before_a_correction_or_a_card_ends_the_game(client, service):
    device = Device.at_new_game(client, service, "king-of-tokyo")
    device.do("begin", monster=0)
    assert "This knocks Rumble out of the game." in asked(device, "correct", monster=1, health=0)
    device.do("correct", monster=0, health=1, energy=20)
    device.do("correct_turn", monster=0, phase="buy")
    assert "This ends the game. Rumble wins." in asked(device, "buy", card=SELF_HARM)


def test_king_of_tokyo_asks_before_a_card_knocks_out_its_buyer(client, service):
    device = Device.at_new_game(client, service, "king-of-tokyo", monsters=["Ann", "Bo", "Cy"])
    device.do("begin", monster=0)
    device.do("correct", monster=0, health=1, energy=20)
    device.do("correct_turn", monster=0, phase="buy")
    assert "This knocks Ann out of the game." in asked(device, "buy", card=SELF_HARM)


@pytest.mark.parametrize(("players", "words"), [(2, "This ends the game."), (3, "is knocked out.")])
def test_battle_kaiju_asks_before_a_team_gives_up(client, service, players, words):
    device = Device.at_new_game(client, service, "battle-kaiju", teams=["Red", "Blue", "Green"][:players])
    assert words in asked(device, "concede", team="Red")
    confirm(device)
    assert not service.open(device.game_id).state.surviving_kaiju("Red")


def test_rockets_asks_before_a_correction_kills_ming(client, service):
    device = Device.at_new_game(client, service, "rockets-and-rayguns")
    assert "The Rebels win: Ming is dead." in asked(device, "correct", units=["Ming"], status="destroyed")


@pytest.mark.parametrize("command_type", ["defend", "next_phase"])
def test_megazilla_asks_before_a_death_that_a_card_would_prevent(client, service, monkeypatch, command_type):
    state = Table().given("tank H5", phase="damage", damage=74, hand=["tough-hide"]).state
    monkeypatch.setattr(MegazillaGame, "start", lambda *_: state)
    game_id = service.create("megazilla").id
    client.post(f"/games/{game_id}/seats", data={"action": "take", "seat": "monster"})
    assert "its cards could save it" in asked(Device(client, game_id), command_type)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ({"type": "set_boxes", "target": "godzilla", "left": 0}, "This ends the game."),
        ({"type": "remove_models", "models": ["godzilla"]}, "takes Godzilla out of the game"),
    ],
)
def test_a_sheet_asks_before_it_ends_the_game_or_is_removed(client, service, command, words):
    device = Device.at_new_game(client, service, tracking="sheets")
    assert words in device.send(do=command)
    assert device.revision == 0
