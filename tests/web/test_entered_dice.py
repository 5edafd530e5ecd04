"""Tests that entered dice are stored with the game, and stay with the roll that they were entered for."""

import io
import re
from contextlib import closing

import pytest

from assistant.engine.objections import Refusal
from assistant.games import GAMES
from assistant.session import GameService, Submission
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY, joined_client
from tests.web.screen import Device

GUNS = ["howitzer-1", "howitzer-2", "heavy-tank-1", "missile-tank-1"]
WAITING = "Dice are entered but not yet applied"


def submit(service, game_id, command_type, anyway=(), **fields):
    revision = service.revision(game_id)
    command = {"type": command_type, **fields}
    return service.submit(
        game_id, Submission(request_id=f"r{revision}", revision=revision, command=command, anyway=anyway)
    )


def offered(device, command_type):
    return next(each for each in device.controls.gestures if each.get("do", {}).get("type") == command_type)


def rows(service, device):
    return {die.label: die.total for die in service.open(device.game_id).roll.entered}


@pytest.fixture
def device(client, service):
    device = Device.at_new_game(client, service)
    device.do("place", to={"godzilla": [24, 14.5], "missile-tank-1": [24, 17]})
    device.do("correct_turn", turn=2, side="defenders", phase="fire")
    return device


@pytest.fixture
def run(device):
    device.send(set={"picked": GUNS, "one_by_one": True})
    return device


@pytest.fixture
def three_hits(run):
    for index, die in enumerate((6, 5, 6)):
        run.roll(die, index)
    return run


def test_every_device_shows_the_roll_and_can_finish_it(three_hits, client):
    other = Device(client, three_hits.game_id)
    assert "Roll under way: 6, 5, 6." in other.controls.text
    assert "Roll under way: 6, 5, 6." in client.get(f"/games/{other.game_id}").text
    assert "44 body" in other.roll(1, index=3)
    assert "Roll under way" not in three_hits.send()
    assert "pending" not in three_hits.draft
    assert "picked" not in three_hits.draft


def test_another_device_can_stop_the_run(three_hits, client):
    assert "44 body" in Device(client, three_hits.game_id).send(stop=True)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "next_phase"},
        {"type": "rewind", "step": 0},
        {"type": "correct_monster", "monster": "godzilla", "body": 30},
        {"type": "place", "to": {"heavy-tank-1": [2, 34]}},
        {"type": "fire", "firers": ["howitzer-1"], "target": "godzilla"},
    ],
    ids=lambda command: command["type"],
)
def test_no_other_step_drops_the_dice_or_changes_what_they_did(three_hits, client, command):
    other = Device(client, three_hits.game_id)
    assert f"{WAITING}: 6, 5, 6." in other.send(do=command, roll=True)
    assert "44 body" in three_hits.roll(1, index=3)


def test_a_program_is_refused_until_it_cancels_the_roll(three_hits, service):
    for command_type in ("next_phase", "undo"):
        with pytest.raises(Refusal) as refusal:
            submit(service, three_hits.game_id, command_type)
        assert refusal.value.code == "roll_under_way"
    assert submit(service, three_hits.game_id, "cancel_roll").roll is None
    assert submit(service, three_hits.game_id, "next_phase").state.phase != "fire"


def test_a_cancelled_roll_is_logged_and_undo_brings_it_back(three_hits, client):
    Device(client, three_hits.game_id).send(set={"pending": None})
    assert "Roll cancelled, with these dice entered: 6, 5, 6." in three_hits.send()
    assert "Roll under way: 6, 5, 6." in three_hits.do("undo")
    assert "44 body" in three_hits.roll(1, index=3)


def test_cancelling_a_roll_keeps_what_redo_can_reach(run, service):
    run.do("note", text="Tea")
    run.do("undo")
    run.send(set={"picked": GUNS, "one_by_one": True})
    run.roll(6)
    run.send(set={"pending": None})
    assert "Tea" in run.do("redo")
    assert "Roll cancelled" in service.history(run.game_id, 2)[0].events[-1].text


def test_the_dice_outlast_a_restart_and_an_export(three_hits, service, data_dir):
    save = io.BytesIO()
    service.export_game(three_hits.game_id, save)
    service.close()
    with closing(GameService(data_dir, GAMES)) as again:
        client = joined_client(create_app(again, AccessKey(data_dir, KEY)))
        for game_id in (three_hits.game_id, again.import_game(io.BytesIO(save.getvalue()), "a.kaiju").id):
            assert "44 body" in Device(client, game_id).roll(1, index=3)


def test_undo_takes_back_the_die_that_was_entered_last(run):
    run.roll(6, index=3)
    run.roll(2, index=1)
    run.roll(5, index=3)
    for dice in ([None, 2, None, 6], [None, None, None, 6]):
        run.do("undo")
        assert run.draft["pending"]["dice"] == dice
    assert "Roll under way" not in run.do("undo")
    assert run.draft["picked"] == GUNS


def test_stop_here_does_not_drop_dice_below_a_skipped_row(run):
    run.roll(6)
    run.roll(5, index=2)
    assert "A row was skipped" in run.send(stop=True)
    run.roll(1, index=1)
    assert "50 body" in run.send(stop=True)


def test_dice_that_a_pause_leaves_unused_stay_on_the_screen_while_he_heals(device):
    device.do("correct_monster", monster="godzilla", body=10, energy=30)
    device.send(set={"picked": GUNS, "one_by_one": True})
    device.roll(5, index=2)
    assert "Paused" in device.roll(6)
    assert "Dice not used: 5 for Heavy 1" in device.do("heal", monster="godzilla")


def test_healing_in_the_middle_of_a_run_names_the_way_out(three_hits):
    three_hits.send(set={"pending": None})
    three_hits.do("correct_monster", monster="godzilla", body=50)
    three_hits.roll(6)
    assert "Stop here applies the dice so far" in three_hits.do("heal", monster="godzilla")


@pytest.fixture
def undone(three_hits):
    three_hits.roll(6, index=3)
    three_hits.do("undo")
    return three_hits


def test_undoing_a_finished_roll_leaves_only_its_last_die_to_enter_again(undone, client):
    assert undone.draft["pending"]["dice"] == [6, 5, 6]
    assert "44 body" in Device(client, undone.game_id).roll(1, index=3)


def test_the_dice_of_an_undone_roll_can_be_changed(undone):
    assert "Roll under way: 6, 1, 6." in undone.roll(1, index=1)


@pytest.mark.parametrize(
    "gesture",
    [
        {"do": {"type": "undo"}},
        {"do": {"type": "redo"}},
        {"do": {"type": "next_phase"}},
        {"set": {"pending": None}},
        {"tap": "howitzer-1"},
        {"clear": True},
    ],
    ids=str,
)
def test_the_dice_of_an_undone_roll_hold_nothing_up(undone, client, gesture):
    assert WAITING not in undone.send(**gesture)
    assert "pending" not in undone.draft
    assert "pending" not in Device(client, undone.game_id).draft


def test_dice_that_a_device_makes_up_are_not_used(run, service):
    (gesture,) = (each for each in run.answers() if each["die"] == [3, 1])
    run.draft["pending"] = {"command": gesture["do"], "dice": [6, 6, 6]}
    assert "Roll under way: 1." in run.send(**gesture)


@pytest.fixture
def blast(device, service):
    """Sets up a blast whose checklist starts with Godzilla, Heavy 2 and Heavy 1."""
    device.do("deploy", how="none")
    device.do("place", to={"godzilla": [10, 5], "heavy-tank-2": [10, 9], "heavy-tank-1": [10.5, 10.8]})
    submit(service, device.game_id, "launch", launcher="cruise-missile-1", at=[10, 5])
    if "Damage to" not in device.send():
        device.do("let_through")
    device.send(**offered(device, "blast"))
    assert re.search("Damage to Godzilla.* Heavy 2, .* Heavy 1, ", device.controls.text)
    return device


def test_a_die_is_not_handed_on_when_its_model_leaves_the_blast(blast, client, service):
    blast.roll(20)
    blast.roll(6, index=1)
    Device(client, blast.game_id).do("place", to={"heavy-tank-2": [40, 30]})
    assert rows(service, blast) == {"Damage to Godzilla": 20}
    assert (
        service.open(blast.game_id).last.events[-1].text == "These dice no longer count: 6 for Heavy 2, 2-1."
    )
    blast.send()
    blast.roll(1, index=1)
    blast.send(do=blast.draft["pending"]["command"], roll=True)
    state = service.open(blast.game_id).state
    assert state.flight is None
    assert state.units["heavy-tank-1"].is_active


def test_a_die_moves_up_the_list_with_its_model(blast, client, service):
    blast.roll(6, index=2)
    Device(client, blast.game_id).do("place", to={"heavy-tank-2": [40, 30]})
    blast.send()
    assert (rows(service, blast), blast.draft["pending"]["dice"]) == ({"Heavy 1, 1-1": 6}, [None, 6])


def test_a_die_stays_with_its_model_when_labels_are_swapped(blast, client):
    blast.roll(6, index=1)
    Device(client, blast.game_id).do("rename", labels={"heavy-tank-1": "H2", "heavy-tank-2": "H1"})
    blast.send()
    assert blast.draft["pending"]["dice"] == [None, 6]


def test_a_total_does_not_count_for_another_number_of_dice(blast, client, service):
    blast.roll(12)
    Device(client, blast.game_id).do("place", to={"godzilla": [14, 5]})
    game = service.open(blast.game_id)
    assert (game.roll, game.last.events[-1].text) == (
        None,
        "These dice no longer count: 12 for Damage to Godzilla.",
    )


@pytest.fixture
def tray(client, service):
    device = Device.at_new_game(client, service, "king-of-tokyo")
    device.send(do={"type": "begin"}, roll=True)
    for face in "AAE":
        device.send(tap=face)
    return device


def test_king_of_tokyos_tray_is_shared_and_cannot_be_skipped(tray, client, service):
    other = Device(client, tray.game_id)
    assert "Roll under way: attack, attack, energy." in other.controls.text
    state = service.open(tray.game_id).state
    assert WAITING in other.do("correct_turn", monster=(state.turn.who + 1) % len(state.monsters))
    assert "Roll under way: attack, attack." in other.do("undo")
    for face in "1112":
        other.send(tap=face)
    other.send(**offered(other, "resolve"))
    assert "Roll under way" not in tray.send()
    assert "faces" not in tray.draft


def test_king_of_tokyos_tray_comes_back_on_every_device_after_an_undo(tray, client):
    for face in "123":
        tray.send(tap=face)
    tray.send(**offered(tray, "resolve"))
    tray.do("undo")
    assert tray.draft["faces"] == Device(client, tray.game_id).draft["faces"] == "AAE123"


def test_advice_to_keep_nothing_empties_the_tray(tray, service):
    assert WAITING not in tray.send(set={"dialog": None, "faces": "", "rolls_made": 2})
    assert service.open(tray.game_id).roll is None
