"""Tests getting a seat back with its PIN, and the log of who has seen which secrets."""

import re

import pytest

from assistant.web.rate_limit import ALLOWED
from tests.conftest import joined_client
from tests.web.screen import Controls, Device

LOOKED = "The shared tablet showed the secrets of the monster out of turn"


class Phone:
    """A browser with no seat cookie, as every one is at a new address."""

    def __init__(self, app, game_id):
        self.client, self.game_id = joined_client(app), game_id

    def sit(self, action, *seats, **fields):
        data = {"action": action, "seat": list(seats), **fields}
        return self.client.post(f"/games/{self.game_id}/seats", data=data, follow_redirects=True).text

    @property
    def page(self):
        return self.client.get(f"/games/{self.game_id}").text

    @property
    def pin(self):
        found = re.search(r'data-pin="(\d+)"', self.page)
        return found and found[1]

    @property
    def screen(self):
        return Device(self.client, self.game_id)

    @property
    def log(self):
        screen = self.screen
        screen.send(set={"dialog": "log"})
        return Controls(screen.html.partition('<ol class="log">')[2]).text


@pytest.fixture
def phone(app, service):
    game_id = service.create("megazilla").id
    return lambda: Phone(app, game_id)


@pytest.fixture
def players(phone):
    monster, jdf = phone(), phone()
    monster.sit("take", "monster")
    jdf.sit("take", "jdf")
    return monster, jdf


@pytest.fixture
def tablet(phone):
    tablet = phone()
    tablet.sit("take", "monster", "jdf")
    return tablet


def test_a_pin_takes_its_seat_back_and_no_other(phone, players):
    monster, jdf = players
    pin, new = monster.pin, phone()
    assert "Note your PIN" in monster.page
    assert pin not in jdf.page + new.page + new.client.get(f"/games/{new.game_id}/seats").text
    assert "That is not the PIN" in new.sit("take", "monster", pin=jdf.pin)
    assert new.screen.draft.get("seat") is None
    new.sit("take", "monster", pin=f" {pin[:3]} {pin[3:]}")
    assert (new.screen.draft["seat"], new.pin, monster.pin) == ("monster", pin, None)
    assert (
        "A wrong PIN was tried for the seat of the monster. The seat of the monster was taken again"
        in jdf.log
    )


def test_a_player_can_choose_a_pin(phone, players):
    monster, _ = players
    assert "A PIN has 4 to 12 digits" in monster.sit("set_pin", pin="12")
    assert "Note your PIN" not in monster.sit("set_pin", pin="1954")
    assert "This device has no seat" in phone().sit("set_pin", pin="0000")
    (new := phone()).sit("take", "monster", pin="1954")
    assert new.screen.draft["seat"] == "monster"


def test_a_guesser_has_to_wait_and_the_holder_does_not(phone, players):
    monster, jdf = players
    monster.sit("set_pin", pin="1954")
    jdf.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    for guess in range(ALLOWED):
        jdf.sit("take", "monster", pin=f"{guess:04}")
    jdf.sit("set_pin", pin="2076")
    assert "Too many wrong keys or PINs" in jdf.sit("take", "monster", pin="1954")
    (new := phone()).sit("take", "monster", pin="1954")
    assert new.screen.draft["seat"] == "monster"


def test_a_shared_tablets_pin_takes_both_seats_back_covered(phone, tablet):
    assert "Pass the tablet" in phone().sit("take", "jdf", pin=tablet.pin)


@pytest.mark.parametrize("is_chosen", [False, True])
def test_a_pin_that_both_knew_stops_working_when_they_part(phone, tablet, is_chosen):
    if is_chosen:
        tablet.sit("set_pin", pin="1954")
    known = tablet.pin
    tablet.sit("leave", "jdf")
    assert "That is not the PIN" in phone().sit("take", "monster", pin=known)


def test_a_look_in_turn_is_not_logged(tablet):
    tablet.sit("show", "jdf")
    tablet.screen.do("next_phase")
    tablet.sit("show", "monster")
    assert "out of turn" not in tablet.log


def test_a_look_out_of_turn_is_logged_past_any_undo_and_shown_to_that_seat(tablet):
    tablet.sit("show", "jdf")
    tablet.screen.do("note", text="Tea")
    tablet.sit("cover")
    tablet.sit("show", "monster")
    tablet.sit("cover")
    tablet.sit("show", "jdf")
    assert "Undone: Tea" in tablet.screen.do("undo")
    tablet.screen.do("next_phase")
    assert LOOKED in tablet.sit("show", "monster")
    tablet.screen.do("land", at="N9", edge="south")
    assert LOOKED not in tablet.page
    assert tablet.log.count(LOOKED) == 1


def test_giving_up_ones_own_seat_to_see_the_other_is_logged(tablet):
    tablet.sit("leave", "jdf")
    assert LOOKED in tablet.log


def test_a_request_is_no_way_round_the_log(tablet):
    tablet.sit("show", "jdf")
    tablet.screen.do("correct_monster", damage=3)
    tablet.sit("show", "monster")
    tablet.screen.do("decline")
    assert f"{LOOKED}, to answer a request." in tablet.log
