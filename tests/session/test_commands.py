from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.engine.dice import NeedsDice
from assistant.engine.events import Event
from assistant.engine.objections import ObjectionsRaised, Refusal
from assistant.session import LogEntry, NoSuchGame, StaleRevision, StorageFailure
from tests.race_setup import race_service, send


def test_a_command_is_one_step(service, race):
    snapshot = send(service, race, "throw", dice=[4])
    assert (snapshot.revision, snapshot.state.score) == (1, 4)
    assert replace(snapshot.last, events=()) == LogEntry(1, "Score 0", ())
    logged = [(event.text, event.rule, event.kind, event.seat) for event in snapshot.last.events]
    assert logged == [("A go.", "T-1", "action", None), ("Gains 4.", None, "effect", None)]
    assert service.open(race) == snapshot
    assert service.revision(race) == 1


def test_a_repeated_request_is_applied_once_even_after_a_restart(service, race, data_dir):
    first = send(service, race, "throw", dice=[4], request_id="once", revision=0)
    assert send(service, race, "throw", dice=[4], request_id="once", revision=0) == first
    service.close()
    with closing(race_service(data_dir)) as restarted:
        assert send(restarted, race, "throw", dice=[4], request_id="once", revision=0) == first


def test_a_stale_command_is_told_the_current_game(service, race):
    current = send(service, race, "throw", dice=[4])
    with pytest.raises(StaleRevision) as stale:
        send(service, race, "throw", dice=[1], revision=0)
    assert stale.value.snapshot == current == service.open(race)


def test_of_devices_acting_at_once_only_one_wins(service, race):
    def act(device):
        try:
            return send(service, race, "throw", dice=[3], request_id=f"device {device}", revision=0)
        except StaleRevision:
            return None

    with ThreadPoolExecutor(8) as pool:
        assert len(list(filter(None, pool.map(act, range(8))))) == 1
    assert service.open(race).state.score == 3


def test_a_question_uses_up_neither_id_nor_revision(service, race):
    with pytest.raises(NeedsDice):
        send(service, race, "throw", request_id="same")
    assert send(service, race, "throw", request_id="same", revision=0, dice=[2]).state.score == 2


def test_an_objection_can_be_overridden_and_is_logged(service, race):
    with pytest.raises(ObjectionsRaised):
        send(service, race, "cheat")
    assert send(service, race, "cheat", anyway=["cheating"]).last.events[-1].kind == "override"


def test_roll_for_me_fills_the_gaps_of_a_checklist(service, race):
    thrown = send(service, race, "throw", {"dice": 3}, dice=[6, None, 6], roll=True, anyway=["greedy"])
    assert 13 <= thrown.state.score <= 18


def test_undo_cannot_fish_for_a_better_roll(service, race):
    scores = set()
    for _ in range(5):
        scores.add(send(service, race, "throw", {"dice": 50}, roll=True, anyway=["greedy"]).state.score)
        send(service, race, "undo")
    assert len(scores) == 1


def test_seeded_dice_move_on_from_step_to_step(service, race):
    gains = {send(service, race, "throw", roll=True).last.events[-1].text for _ in range(40)}
    assert len(gains) > 1


def test_a_note_is_a_step_that_changes_no_state(service, race):
    snapshot = send(service, race, "note", {"text": " Pizza <b>break</b> "})
    assert snapshot.last.events == (Event("Pizza <b>break</b>", None, "note", type="note"),)
    assert (snapshot.state.score, snapshot.can_undo) == (0, True)


@pytest.mark.parametrize(
    ("kind", "command", "dice", "code", "cause"),
    [
        ("dance", {}, [], "bad_command", "dance"),
        (["throw"], {}, [], "bad_command", "type:"),
        ("throw", {"dice": "lots"}, [], "bad_command", "dice: Input should be a valid integer"),
        ("throw", {}, [7], "bad_die", "cannot be 7"),
        ("throw", {}, [1, 2], "unused_dice", "1 of the 2"),
        ("note", {"text": " "}, [], "bad_command", "text:"),
        ("note", {"text": "x" * 2001}, [], "bad_command", "2000"),
        ("note", {"text": "x"}, [1], "unused_dice", "0 of the 1"),
        ("undo", {}, [1], "unused_dice", "0 of the 1"),
        ("undo", {"times": 2}, [], "bad_command", "times:"),
        ("rewind", {"step": -1}, [], "bad_command", "step:"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(service, race, kind, command, dice, code, cause):
    before = send(service, race, "throw", dice=[1])
    with pytest.raises(Refusal) as refusal:
        send(service, race, kind, command, dice=dice)
    assert refusal.value.code == code
    assert cause in refusal.value.message
    assert service.open(race) == before


def test_a_refusal_stays_short_however_long_the_nonsense(service, race):
    with pytest.raises(Refusal) as refusal:
        send(service, race, "throw", {f"{n}" * 1000: 1 for n in range(100)})
    assert len(refusal.value.message) < 4000
    assert "and 95 more" in refusal.value.message


@pytest.mark.parametrize(("kind", "dice"), [("throw", [2]), ("undo", [])])
def test_a_change_that_cannot_be_written_did_not_happen(service, race, kind, dice):
    before = send(service, race, "throw", dice=[1])
    connection = service.database._connection
    connection.execute("PRAGMA query_only = ON")
    with pytest.raises(StorageFailure, match="nothing has changed"):
        send(service, race, kind, dice=dice, request_id="again")
    assert (service.open(race), service.revision(race)) == (before, 1)
    connection.execute("PRAGMA query_only = OFF")
    assert send(service, race, kind, dice=dice, request_id="again").revision == 2


def test_the_revision_does_not_wait_for_a_write(service, race):
    with ThreadPoolExecutor(1) as pool, service._lock, service.database.writing():
        assert pool.submit(service.revision, race).result(timeout=30) == 0


def test_an_unknown_game_is_named_as_such(service):
    for call in (service.open, service.revision, service.delete, service.restore):
        with pytest.raises(NoSuchGame):
            call("nothing")
