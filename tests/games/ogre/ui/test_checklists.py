"""Tests that the list of things to do on the table, and its ticks, stay until play moves on."""

import re

import pytest

from tests.web.screen import Device


def ticks(html):
    """Maps each row's name to whether it is ticked."""
    return {name: bool(checked) for name, checked in re.findall(r'data-tick="(\w+)"( checked)?', html)}


@pytest.fixture
def kill(client, service):
    """A device at a game in which Godzilla is wounded, and has just destroyed a tank."""
    device = Device.at_new_game(client, service)
    device.do("place", to={"godzilla": [24, 14.5]})
    device.do("correct_turn", turn=2, side="godzilla", phase="fire")
    device.do("correct_monster", monster="godzilla", body=40)
    breath = {"type": "breathe", "monster": "godzilla", "target": "heavy-tank-1", "strength": 6}
    assert "Remove H1." in device.send(do=breath, die=[0, 6], anyway=["too_strong"])
    return device


def test_a_chore_outlasts_what_is_not_play(kill, client):
    kill.do("heal", monster="godzilla", points=1)
    kill.do("note", text="Tea")
    kill.do("undo")
    assert "Remove H1." in Device(client, kill.game_id).controls.text
    assert "Remove H1." not in kill.do("next_phase")


def test_a_chore_goes_when_its_step_is_undone(kill):
    assert "Remove H1." not in kill.do("undo")


def places(device):
    """Opens Exact places, and gives the ticks on its rows."""
    device.send(set={"shows_places": True})
    return ticks(device.html)


@pytest.fixture
def marching(client, service):
    """A device at a game in which the bot has ordered the army to move."""
    device = Device.at_new_game(client, service, bots={"defenders": "smart"})
    device.do("place", to={"godzilla": [24, 4]})
    device.do("correct_monster", monster="godzilla", body=59)
    device.do("correct_turn", turn=2, side="defenders", phase="move")
    assert len(places(device)) > 5
    return device


def test_ticks_on_a_move_list_outlast_healing_and_the_tab(marching, client):
    first, second, *_ = places(marching)
    for name, is_ticked in ((first, True), (second, True), (first, False)):
        marching.send(tick=[name, is_ticked])
    assert "60 body" in marching.do("heal", monster="godzilla", points=1)
    another = Device(client, marching.game_id)
    assert [name for name, is_ticked in places(another).items() if is_ticked] == [second]


def test_healing_does_not_change_the_tablets_moves(marching):
    marching.do("place", to={"godzilla": [24, 16]})
    marching.do("correct_monster", monster="godzilla", body=20, energy=40)
    rows = places(marching)
    assert "60 body" in marching.do("heal", monster="godzilla")
    assert places(marching) == rows != {}


def test_ticks_end_with_their_phase(marching, service):
    marching.send(tick=[next(iter(places(marching))), True])
    marching.do("correct_turn", turn=3, side="defenders", phase="move")
    assert service.open(marching.game_id).ticks == ()


def test_undoing_moved_brings_the_ticks_back(marching, service):
    marching.do("place", to={"godzilla": [24, 47]})
    first = next(iter(places(marching)))
    marching.send(tick=[first, True])
    before = service.open(marching.game_id).last.number
    order = next(each["do"] for each in marching.controls.gestures if "play_on" in each)
    marching.send(do=order, roll=True)
    assert service.open(marching.game_id).state.phase != "move"
    marching.do("rewind", step=before)
    assert [name for name, is_ticked in places(marching).items() if is_ticked] == [first]


def test_ticks_on_the_put_back_page_are_for_that_undo_only(client, service):
    device = Device.at_new_game(client, service)
    address = f"/games/{device.game_id}/put-back"

    def move_and_undo():
        device.do("place", to={"gev-1": [30, 30]})
        device.do("undo")
        return ticks(client.get(address).text)

    (name,) = move_and_undo()
    device.send(tick=[name, True])
    assert ticks(client.get(address).text) == {name: True}
    assert list(move_and_undo().values()) == [False]
